"""The numbers of NumPy's `default_rng(seed)`, which py5 draws from, made without NumPy."""

import math
from collections.abc import Callable
from functools import cache

_32, _64, _128 = 2**32 - 1, 2**64 - 1, 2**128 - 1
_TAIL, _LAYER_AREA = 3.6541528853610088, 0.004928673233974658  # of a ziggurat of 256 layers


class Generator:
    """PCG64, by M. E. O'Neill."""

    def __init__(self, seed: int) -> None:
        words = _spread(seed)
        start, stream = (words[k] << 64 | words[k + 1] for k in (0, 2))
        self._increment = (stream << 1 | 1) & _128
        self._state = self._increment + start
        self._spare: list[int] = []
        self._bits64()

    def share(self) -> float:
        return (self._bits64() >> 11) / 2**53

    def up_to(self, top: int) -> int:
        """A whole number from 0 to `top`, by Lemire's method."""
        size, bits = (32, self._bits32) if top <= _32 else (64, self._bits64)
        while top:
            number, rest = divmod(bits() * (top + 1), 2**size)
            if rest >= 2**size % (top + 1):
                return number
        return 0

    def masked_up_to(self, top: int) -> int:
        """The same by another method, which NumPy's shuffle uses."""
        while (number := self._bits32() % 2 ** top.bit_length()) > top:
            pass
        return number

    def normal(self) -> float:
        """By the ziggurat of Marsaglia and Tsang."""
        edges = _edges()
        while True:
            bits = self._bits64()
            layer, sign = bits & 255, -1 if bits & 256 else 1
            x = (bits >> 9) % 2**52 / 2**52 * edges[layer]
            inner = edges[layer - 1] if layer != 1 else 0
            if x < inner:
                return sign * x
            if layer == 0:
                return (-1 if bits >> 17 & 1 else 1) * self._tail()
            if (_bell(inner) - _bell(edges[layer])) * self.share() + _bell(edges[layer]) < _bell(x):
                return sign * x

    def _tail(self) -> float:
        while True:
            x, y = -math.log1p(-self.share()) / _TAIL, -math.log1p(-self.share())
            if 2 * y > x * x:
                return _TAIL + x

    def _bits64(self) -> int:
        self._state = (self._state * 0x2360ED051FC65DA44385DF649FCCF645 + self._increment) & _128
        folded, turn = (self._state >> 64 ^ self._state) & _64, self._state >> 122
        return (folded >> turn | folded << 64 - turn) & _64

    def _bits32(self) -> int:
        self._spare = self._spare or list(divmod(self._bits64(), 2**32))
        return self._spare.pop()


def _spread(seed: int) -> list[int]:
    """Four well-mixed numbers of 64 bits, as `SeedSequence` makes them."""
    words = [seed >> k & _32 for k in range(0, max(128, seed.bit_length()), 32)]
    scramble = _scrambler(0x43B0D7E5, 0x931E8875)
    pool = [scramble(word) for word in words[:4]]
    for source, word in enumerate(words):
        for k in range(4):
            if k != source:
                other = scramble(pool[source] if source < 4 else word)
                mixed = (0xCA01F9DD * pool[k] - 0x4973F715 * other) & _32
                pool[k] = mixed ^ mixed >> 16
    halves = list(map(_scrambler(0x8B51F9DD, 0x58F38DED), pool * 2))
    return [halves[k] | halves[k + 1] << 32 for k in range(0, 8, 2)]


def _scrambler(key: int, factor: int) -> Callable[[int], int]:
    def scramble(word: int) -> int:
        nonlocal key
        word, key = word ^ key, key * factor & _32
        word = word * key & _32
        return word ^ word >> 16

    return scramble


def _bell(x: float) -> float:
    return math.exp(-x * x / 2)


@cache
def _edges() -> list[float]:
    """How wide each layer is: the base, then from the top down."""
    edges = [_TAIL]
    while len(edges) < 255:
        edges.append(math.sqrt(-2 * math.log(_LAYER_AREA / edges[-1] + _bell(edges[-1]))))
    return [_LAYER_AREA / _bell(_TAIL), *reversed(edges)]
