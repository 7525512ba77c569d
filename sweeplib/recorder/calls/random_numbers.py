"""Random numbers and noise. After the same seed they are real py5's, so the pictures agree."""

import math
import operator
import os
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from sweeplib.recorder.calls.argument_checks import numbers, wrong
from sweeplib.recorder.pcg64 import Generator
from sweeplib.recorder.unsupported import Unsupported


class Chance:
    def __init__(self) -> None:
        self.random_seed(int.from_bytes(os.urandom(8)))
        self.noise_seed(int.from_bytes(os.urandom(6)))
        self._octaves, self._falloff = 4, 0.5

    def random_seed(self, seed: int) -> None:
        if not hasattr(seed, "__index__") or seed < 0:
            raise wrong("random_seed", "a whole number from 0 up", [seed])
        self._generator = Generator(int(seed))

    @numbers(0, 1, 2)
    def random(self, *ends: float) -> float:
        low, high = _span("random", ends)
        return low + (high - low) * self._generator.share()

    def random_int(self, *ends: int) -> int:
        if len(ends) > 2 or not all(hasattr(end, "__index__") for end in ends):
            raise wrong("random_int", "0 or 1 or 2 whole numbers", ends)
        low, high = _span("random_int", [int(end) for end in ends])
        if high - low >= 2**64:
            raise ValueError("random_int() takes numbers of up to 64 bits")
        return low + self._generator.up_to(high - low)

    @numbers(0, 1, 2)
    def random_gaussian(self, middle: float = 0, spread: float = 1) -> float:
        return middle + spread * self._generator.normal()

    def random_choice(self, seq: Sequence[Any]) -> Any:
        return seq[self._generator.up_to(len(seq) - 1)] if len(seq) else None

    def random_sample(self, seq: Sequence[Any], size: int = 1, replace: bool = True) -> list[Any]:
        if replace or not len(seq):
            return [self.random_choice(seq) for _ in range(size if len(seq) else 0)]
        if size > len(seq):
            raise ValueError(f"random_sample() cannot take {size} different items of {len(seq)}")
        chosen: dict[int, Any] = {}
        for top in range(len(seq) - size, len(seq)):  # Floyd's method
            k = self._generator.up_to(top)
            k = top if k in chosen else k
            chosen[k] = seq[k]
        return _shuffled(list(chosen.values()), self._generator.up_to)

    def random_permutation(self, seq: Sequence[Any]) -> list[Any]:
        return _shuffled(list(seq), self._generator.masked_up_to)

    def noise_seed(self, seed: int, /) -> None:
        self._noise_seed = operator.index(seed)
        self._heights: list[float] = []

    @numbers(1, 2)
    def noise_detail(self, octaves: float, falloff: float = 0) -> None:
        self._octaves = int(octaves) if octaves > 0 else self._octaves
        self._falloff = falloff if falloff > 0 else self._falloff

    def noise(self, *place: Any) -> float:
        """Processing's: random heights on a grid, eased between, at several scales."""
        if any(hasattr(value, "ndim") and value.ndim for value in place):
            raise Unsupported("noise() of an array")
        if not 1 <= len(place) <= 3 or not all(hasattr(value, "__float__") for value in place):
            raise wrong("noise", "1 or 2 or 3 numbers", place)
        if not math.isfinite(sum(place)):
            return math.nan
        heights = self._heights = self._heights or _java_floats(self._noise_seed, 4096)
        total = 0.0
        for octave in range(self._octaves):
            axes = [_sides(abs(value) * 2**octave, 16**k) for k, value in enumerate(place)]
            for corner in product(*axes):
                steps, weights = zip(*corner, strict=True)
                total += heights[sum(steps) % 4096] * math.prod(weights) * self._falloff**octave
        return total / 2


def _span(call: str, ends: Sequence[Any]) -> tuple[Any, Any]:
    low, high = (0, *ends)[-2:] if ends else (0, 1)
    if high < low:
        raise ValueError(f"{call}() cannot choose from {low} up to {high}")
    return low, high


def _shuffled(items: list[Any], up_to: Callable[[int], int]) -> list[Any]:
    for k in range(len(items) - 1, 0, -1):
        other = up_to(k)
        items[k], items[other] = items[other], items[k]
    return items


def _sides(value: float, stride: int) -> list[tuple[int, float]]:
    """The grid lines on both sides, each with its weight. Cosines go by half degrees."""
    line = int(value)
    weight = (1 - math.cos(math.radians(int((value - line) * 360) / 2))) / 2
    return [(line * stride, 1 - weight), ((line + 1) * stride, weight)]


def _java_floats(seed: int, count: int) -> list[float]:
    """What `java.util.Random(seed).nextFloat()` gives, by its specification."""
    state, floats = seed ^ 0x5DEECE66D, []
    for _ in range(count):
        state = (state * 0x5DEECE66D + 11) % 2**48
        floats.append((state >> 24) / 2**24)
    return floats
