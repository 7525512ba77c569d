"""py5's random numbers and noise. For one seed they equal real py5's, so the pictures agree."""

import math
import operator
import os
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from sweeplib.recorder.calls.argument_checks import argument_error, takes_numbers
from sweeplib.recorder.pcg64 import Pcg64
from sweeplib.recorder.unsupported import Unsupported

_NOISE_TABLE_SIZE = 4096
_NOISE_STRIDES = (1, 16, 256)  # how far a step along x, y and z moves in the table
_JAVA_MULTIPLIER = 0x5DEECE66D


class RandomCalls:
    """Each public method becomes the py5 function of the same name."""

    def __init__(self) -> None:
        self.random_seed(int.from_bytes(os.urandom(8)))
        self.noise_seed(int.from_bytes(os.urandom(6)))
        self._octaves = 4
        self._falloff = 0.5

    def random_seed(self, seed: int) -> None:
        if not hasattr(seed, "__index__") or seed < 0:
            raise argument_error("random_seed", "a whole number from 0 up", [seed])
        self._generator = Pcg64(int(seed))

    @takes_numbers(0, 1, 2)
    def random(self, *bounds: float) -> float:
        low, high = _low_and_high("random", bounds)
        return low + (high - low) * self._generator.uniform()

    def random_int(self, *bounds: int) -> int:
        if len(bounds) > 2 or not all(hasattr(bound, "__index__") for bound in bounds):
            raise argument_error("random_int", "0 or 1 or 2 whole numbers", bounds)
        low, high = _low_and_high("random_int", [int(bound) for bound in bounds])
        if high - low >= 2**64:
            raise ValueError("random_int() takes numbers of up to 64 bits")
        return low + self._generator.int_up_to(high - low)

    @takes_numbers(0, 1, 2)
    def random_gaussian(self, mean: float = 0, deviation: float = 1) -> float:
        return mean + deviation * self._generator.normal()

    def random_choice(self, seq: Sequence[Any]) -> Any:
        if len(seq) == 0:  # `not seq` fails for a NumPy array
            return None
        return seq[self._generator.int_up_to(len(seq) - 1)]

    def random_sample(self, seq: Sequence[Any], size: int = 1, replace: bool = True) -> list[Any]:
        if len(seq) == 0:
            return []
        if replace:
            return [self.random_choice(seq) for _ in range(size)]
        if size > len(seq):
            raise ValueError(f"random_sample() cannot take {size} different items of {len(seq)}")
        chosen: dict[int, Any] = {}
        for highest in range(len(seq) - size, len(seq)):  # Floyd's method
            index = self._generator.int_up_to(highest)
            if index in chosen:
                index = highest
            chosen[index] = seq[index]
        return _shuffle(list(chosen.values()), self._generator.int_up_to)

    def random_permutation(self, seq: Sequence[Any]) -> list[Any]:
        return _shuffle(list(seq), self._generator.masked_int_up_to)

    def noise_seed(self, seed: int, /) -> None:
        self._noise_seed = operator.index(seed)
        self._noise_table: list[float] = []  # filled by the next call of noise()

    @takes_numbers(1, 2)
    def noise_detail(self, octaves: float, falloff: float = 0) -> None:
        if octaves > 0:
            self._octaves = int(octaves)
        if falloff > 0:
            self._falloff = falloff

    def noise(self, *point: Any) -> float:
        """Processing's noise: random values on a grid, interpolated, and summed over octaves."""
        if any(hasattr(value, "ndim") and value.ndim for value in point):
            raise Unsupported("noise() of an array")
        if not 1 <= len(point) <= 3 or not all(hasattr(value, "__float__") for value in point):
            raise argument_error("noise", "1 or 2 or 3 numbers", point)
        if not math.isfinite(sum(point)):
            return math.nan
        if not self._noise_table:
            self._noise_table = _java_floats(self._noise_seed, _NOISE_TABLE_SIZE)
        total = 0.0
        for octave in range(self._octaves):
            axes = [
                _nearest_grid_lines(abs(value) * 2**octave, _NOISE_STRIDES[axis])
                for axis, value in enumerate(point)
            ]
            for corner in product(*axes):
                offsets, weights = zip(*corner, strict=True)
                corner_value = self._noise_table[sum(offsets) % _NOISE_TABLE_SIZE]
                total += corner_value * math.prod(weights) * self._falloff**octave
        return total / 2


def _low_and_high(call: str, bounds: Sequence[Any]) -> tuple[Any, Any]:
    """The range that the arguments (), (high) or (low, high) mean."""
    if len(bounds) == 0:
        low, high = 0, 1
    elif len(bounds) == 1:
        low, high = 0, bounds[0]
    else:
        low, high = bounds
    if high < low:
        raise ValueError(f"{call}() cannot choose from {low} up to {high}")
    return low, high


def _shuffle(items: list[Any], int_up_to: Callable[[int], int]) -> list[Any]:
    """Shuffle `items` in place, by the Fisher-Yates method, and return them."""
    for i in range(len(items) - 1, 0, -1):
        j = int_up_to(i)
        items[i], items[j] = items[j], items[i]
    return items


def _nearest_grid_lines(value: float, stride: int) -> list[tuple[int, float]]:
    """The grid line on each side of `value`, as its offset in the noise table and its weight."""
    line = int(value)
    degrees = int((value - line) * 360) / 2  # Processing's cosines go by half degrees
    weight = (1 - math.cos(math.radians(degrees))) / 2
    return [(line * stride, 1 - weight), ((line + 1) * stride, weight)]


def _java_floats(seed: int, count: int) -> list[float]:
    """The first `count` results of `java.util.Random(seed).nextFloat()`, by its specification."""
    state = seed ^ _JAVA_MULTIPLIER
    floats = []
    for _ in range(count):
        state = (state * _JAVA_MULTIPLIER + 11) % 2**48
        floats.append((state >> 24) / 2**24)
    return floats
