"""The random numbers of NumPy's `default_rng(seed)`, which py5 uses, computed without NumPy."""

import math
from collections.abc import Callable
from functools import cache

_MASK_32 = 2**32 - 1
_MASK_64 = 2**64 - 1
_MASK_128 = 2**128 - 1
_PCG_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645

# The ziggurat covers the bell curve with layers of equal area. Layer 0 holds the tail.
_LAYERS = 256
_LAYER_AREA = 0.004928673233974658
_TAIL_START = 3.6541528853610088

_POOL_SIZE = 4  # how many 32-bit words `SeedSequence` mixes a seed into


class Pcg64:
    """The PCG64 generator of M. E. O'Neill, with the distributions that py5 takes from it."""

    def __init__(self, seed: int) -> None:
        start_high, start_low, stream_high, stream_low = _expand_seed(seed)
        start = start_high << 64 | start_low
        stream = stream_high << 64 | stream_low
        self._increment = (stream << 1 | 1) & _MASK_128
        self._state = self._increment + start
        self._unused_halves: list[int] = []
        self._bits64()

    def uniform(self) -> float:
        """A float from 0 up to, but not including, 1."""
        return (self._bits64() >> 11) / 2**53

    def int_up_to(self, highest: int) -> int:
        """A whole number from 0 to `highest` inclusive, by Lemire's method."""
        if highest == 0:
            return 0
        if highest <= _MASK_32:
            modulus, next_bits = 2**32, self._bits32
        else:
            modulus, next_bits = 2**64, self._bits64
        while True:
            number, remainder = divmod(next_bits() * (highest + 1), modulus)
            if remainder >= modulus % (highest + 1):
                return number

    def masked_int_up_to(self, highest: int) -> int:
        """Like `int_up_to`, but by masking and rejection, as in NumPy's shuffle."""
        mask = 2 ** highest.bit_length() - 1
        while True:
            number = self._bits32() & mask
            if number <= highest:
                return number

    def normal(self) -> float:
        """A sample of the standard normal distribution, by the ziggurat of Marsaglia and Tsang."""
        widths = _layer_widths()
        while True:
            # From the lowest: 8 bits choose the layer, 1 the sign, and 52 the place in the layer.
            bits = self._bits64()
            layer = bits & 255
            sign = -1 if bits & 256 else 1
            x = (bits >> 9) % 2**52 / 2**52 * widths[layer]
            width_above = widths[layer - 1] if layer != 1 else 0
            if x < width_above:
                return sign * x
            if layer == 0:
                tail_sign = -1 if bits >> 17 & 1 else 1
                return tail_sign * self._normal_tail()
            top, bottom = _bell(width_above), _bell(widths[layer])
            if (top - bottom) * self.uniform() + bottom < _bell(x):
                return sign * x

    def _normal_tail(self) -> float:
        while True:
            x = -math.log1p(-self.uniform()) / _TAIL_START
            y = -math.log1p(-self.uniform())
            if 2 * y > x * x:
                return _TAIL_START + x

    def _bits64(self) -> int:
        self._state = (self._state * _PCG_MULTIPLIER + self._increment) & _MASK_128
        # The two halves of the state are XORed, then rotated right by the state's top six bits.
        folded = ((self._state >> 64) ^ self._state) & _MASK_64
        rotation = self._state >> 122
        return ((folded >> rotation) | (folded << (64 - rotation))) & _MASK_64

    def _bits32(self) -> int:
        """The low half of 64 new bits, and on the next call the high half."""
        if not self._unused_halves:
            self._unused_halves = list(divmod(self._bits64(), 2**32))
        return self._unused_halves.pop()


def _expand_seed(seed: int) -> list[int]:
    """Four well-mixed 64-bit numbers, by the method and the constants of NumPy's `SeedSequence`."""
    bit_count = max(32 * _POOL_SIZE, seed.bit_length())
    words = [(seed >> shift) & _MASK_32 for shift in range(0, bit_count, 32)]
    hash_in = _make_hasher(0x43B0D7E5, 0x931E8875)
    pool = [hash_in(word) for word in words[:_POOL_SIZE]]
    for source, word in enumerate(words):
        for target in range(_POOL_SIZE):
            if target != source:
                other = hash_in(pool[source] if source < _POOL_SIZE else word)
                mixed = (0xCA01F9DD * pool[target] - 0x4973F715 * other) & _MASK_32
                pool[target] = mixed ^ (mixed >> 16)
    hash_out = _make_hasher(0x8B51F9DD, 0x58F38DED)
    halves = [hash_out(word) for word in pool + pool]
    return [low | high << 32 for low, high in zip(halves[::2], halves[1::2], strict=True)]


def _make_hasher(key: int, multiplier: int) -> Callable[[int], int]:
    """A hash function for 32-bit words, whose key changes with each call."""

    def hash_word(word: int) -> int:
        nonlocal key
        word ^= key
        key = (key * multiplier) & _MASK_32
        word = (word * key) & _MASK_32
        return word ^ (word >> 16)

    return hash_word


def _bell(x: float) -> float:
    return math.exp(-x * x / 2)


@cache
def _layer_widths() -> list[float]:
    """The width of each layer of the ziggurat: first the base, then from the top down."""
    widths = [_TAIL_START]
    while len(widths) < _LAYERS - 1:
        widths.append(math.sqrt(-2 * math.log(_LAYER_AREA / widths[-1] + _bell(widths[-1]))))
    return [_LAYER_AREA / _bell(_TAIL_START), *reversed(widths)]
