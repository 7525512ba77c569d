"""py5's maths functions, its clock and `println`, without NumPy."""

import math
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any

from sweeplib.recorder.unsupported import Unsupported


def _refuse_arrays(call: str, values: Iterable[Any]) -> None:
    if any(hasattr(value, "__len__") and not isinstance(value, str) for value in values):
        raise Unsupported(f"{call}() of an array")


def _like_numpy(function: Callable[..., Any], *parameters: str) -> Callable[..., Any]:
    """Make `function` return NaN or infinity where NumPy's does, and refuse arrays.

    `parameters` are py5's names for its arguments, by which a sketch may give them.
    """
    name = function.__name__

    def calculate(*values: Any, **keywords: Any) -> Any:
        if keywords:
            remaining = parameters[len(values) :]
            if set(keywords) != set(remaining):
                raise TypeError(f"the arguments of {name}() are {', '.join(parameters)}")
            values += tuple(keywords[parameter] for parameter in remaining)
        _refuse_arrays(name, values)
        try:
            return function(*values)
        except ValueError:
            return -math.inf if values == (0,) else math.nan  # log(0) is -inf
        except OverflowError:
            return math.inf

    return calculate


sin = _like_numpy(math.sin, "angle")
cos = _like_numpy(math.cos, "angle")
tan = _like_numpy(math.tan, "angle")
asin = _like_numpy(math.asin, "value")
acos = _like_numpy(math.acos, "value")
atan = _like_numpy(math.atan, "value")
atan2 = _like_numpy(math.atan2, "y", "x")
degrees = _like_numpy(math.degrees, "radians")
radians = _like_numpy(math.radians, "degrees")
floor = _like_numpy(math.floor, "value")
ceil = _like_numpy(math.ceil, "value")
exp = _like_numpy(math.exp, "value")
log = _like_numpy(math.log, "value")


def constrain(amt: float, low: float, high: float) -> float:
    _refuse_arrays("constrain", [amt, low, high])
    return low if amt < low else min(amt, high)


def lerp(start: float, stop: float, amt: float) -> float:
    return start + (stop - start) * amt


def norm(value: float, start: float, stop: float) -> float:
    return (value - start) / (stop - start)


def remap(value: float, start1: float, stop1: float, start2: float, stop2: float) -> float:
    if start1 == stop1:
        return math.nan
    return lerp(start2, stop2, norm(value, start1, stop1))


def sq(value: float) -> float:
    return value * value


def sqrt(value: float) -> float:
    return value**0.5


def mag(*parts: float) -> float:
    return sqrt(sum(map(sq, parts)))


def dist(*coordinates: float) -> float:
    if len(coordinates) % 2 != 0:
        raise TypeError(f"dist() takes two points, not {len(coordinates)} numbers")
    half = len(coordinates) // 2
    start, end = coordinates[:half], coordinates[half:]
    return mag(*[a - b for a, b in zip(start, end, strict=True)])


def _clock(field: str) -> Callable[[], int]:
    """A function that returns one field of the local time."""
    return lambda: getattr(time.localtime(), field)


year = _clock("tm_year")
month = _clock("tm_mon")
day = _clock("tm_mday")
hour = _clock("tm_hour")
minute = _clock("tm_min")
second = _clock("tm_sec")


def println(
    *values: object, sep: str = " ", end: str = "\n", stderr: bool = False, flush: bool = False
) -> None:
    print(*values, sep=sep, end=end, file=sys.stderr if stderr else sys.stdout, flush=flush)


__all__ = [
    "acos", "asin", "atan", "atan2", "ceil", "constrain", "cos", "day", "degrees", "dist", "exp",
    "floor", "hour", "lerp", "log", "mag", "minute", "month", "norm", "println", "radians",
    "remap", "second", "sin", "sq", "sqrt", "tan", "year",
]  # fmt: skip
