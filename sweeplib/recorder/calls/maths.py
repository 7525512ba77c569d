"""py5's maths, and its clock. Where NumPy answers NaN or infinity, so do these."""

import math
import sys
import time
from collections.abc import Callable
from typing import Any

from sweeplib.recorder.unsupported import Unsupported


def _like_numpy(function: Callable[..., Any]) -> Callable[..., Any]:
    def calculate(*values: Any) -> Any:
        if any(hasattr(value, "__len__") and not isinstance(value, str) for value in values):
            raise Unsupported(f"{function.__name__}() of an array")
        try:
            return function(*values)
        except ValueError:
            return -math.inf if values == (0,) else math.nan
        except OverflowError:
            return math.inf

    return calculate


sin, cos, tan = map(_like_numpy, [math.sin, math.cos, math.tan])
asin, acos, atan = map(_like_numpy, [math.asin, math.acos, math.atan])
atan2 = _like_numpy(math.atan2)
degrees, radians = map(_like_numpy, [math.degrees, math.radians])
floor, ceil = _like_numpy(math.floor), _like_numpy(math.ceil)
exp, log = _like_numpy(math.exp), _like_numpy(math.log)


@_like_numpy
def constrain(amt: float, low: float, high: float) -> float:
    return low if amt < low else min(amt, high)


def lerp(start: float, stop: float, amt: float) -> float:
    return start + (stop - start) * amt


def norm(value: float, start: float, stop: float) -> float:
    return (value - start) / (stop - start)


def remap(value: float, start1: float, stop1: float, start2: float, stop2: float) -> float:
    return math.nan if start1 == stop1 else lerp(start2, stop2, norm(value, start1, stop1))


def sq(value: float) -> float:
    return value * value


def sqrt(value: float) -> float:
    return value**0.5


def mag(*parts: float) -> float:
    return sqrt(sum(map(sq, parts)))


def dist(*ends: float) -> float:
    half, odd = divmod(len(ends), 2)
    if odd:
        raise TypeError(f"dist() takes two points, not {len(ends)} numbers")
    return mag(*[a - b for a, b in zip(ends[:half], ends[half:], strict=True)])


def _clock(field: int) -> Callable[[], int]:
    return lambda: time.localtime()[field]


year, month, day, hour, minute, second = map(_clock, range(6))


def println(
    *values: object, sep: str = " ", end: str = "\n", stderr: bool = False, flush: bool = False
) -> None:
    print(*values, sep=sep, end=end, file=sys.stderr if stderr else sys.stdout, flush=flush)


__all__ = [
    "acos", "asin", "atan", "atan2", "ceil", "constrain", "cos", "day", "degrees", "dist", "exp",
    "floor", "hour", "lerp", "log", "mag", "minute", "month", "norm", "println", "radians",
    "remap", "second", "sin", "sq", "sqrt", "tan", "year",
]  # fmt: skip
