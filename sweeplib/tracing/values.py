"""Turn a program's values into plain data for a trace, and that data into text."""

import math
import operator
from enum import Enum
from numbers import Integral
from typing import Any

from sweeplib.support.errors import brief

# A number, a truth value, a short string or None stands for itself. Any other value is a tuple
# that holds its text, such as ("(1, 2)",), or that is empty if it is too long to show.
Value = bool | int | float | str | None | tuple[str, ...]

NOT_SHOWN: Value = ()
_LARGEST_EXACT_NUMBER = 10**20
_LONGEST_TEXT = 20  # characters
_MOST_ITEMS = 4
_LONGEST_FLOAT = 7  # characters
_LARGE_FOR_A_CELL = 10**7


def plain(value: Any) -> Value:
    """A copy of the value that cannot change later, and that JSON can hold.

    None of the program's own code is called, not even a __repr__.
    """
    kind = type(value)
    if kind is int and -_LARGEST_EXACT_NUMBER < value < _LARGEST_EXACT_NUMBER:
        return value
    if kind is bool or value is None:
        return value
    if kind is str:
        return value if len(value) <= _LONGEST_TEXT else NOT_SHOWN
    if kind is int:
        return (_with_exponent(value),) if value.bit_length() < 1000 else NOT_SHOWN
    if kind in (tuple, list):
        return _plain_sequence(value)
    if isinstance(value, Enum):
        return (value.name,)
    if isinstance(value, Integral):  # such as NumPy's
        return plain(operator.index(value))
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else (str(float(value)),)
    return NOT_SHOWN


def _plain_sequence(items: tuple[Any, ...] | list[Any]) -> Value:
    if len(items) > _MOST_ITEMS or any(type(item) not in (int, float, str, bool) for item in items):
        return NOT_SHOWN
    text = repr(type(items)(plain(item) for item in items))
    return (text,) if len(text) <= _LONGEST_TEXT and "()" not in text[1:] else NOT_SHOWN


def is_shown(value: Value) -> bool:
    return not isinstance(value, tuple) or len(value) > 0


def is_number(value: Value) -> bool:
    """True for 3 and 0.5, and false for True."""
    return type(value) in (int, float)


def as_code(value: Value) -> str:
    """The value as a program would write it: 3, 0.33333… or "#", with its quotes."""
    if isinstance(value, tuple):
        return value[0] if value else "…"
    text = brief(value)
    if isinstance(value, str) and text.startswith("'") and '"' not in value:
        return f'"{text[1:-1]}"'  # single quotes are hard to see from the back row
    if isinstance(value, float) and len(text) > _LONGEST_FLOAT:
        if "e" in text:
            return _with_exponent(value)
        return text[: max(_LONGEST_FLOAT, text.index(".") + 2)] + "…"
    return text


def in_cell(value: Value) -> str:
    """The value as it stands in a cell: a string has no quotes, and a long number is rounded."""
    if isinstance(value, str):
        return value
    if isinstance(value, int | float) and abs(value) >= _LARGE_FOR_A_CELL:
        return _with_exponent(value)
    if isinstance(value, float):
        decimals = 1 if abs(value) >= 10 else 2
        rounded = round(value, decimals)
        return f"{value:.1g}" if value and not rounded else as_code(rounded)
    return as_code(value)


def _with_exponent(number: float) -> str:
    """Such as 1e9 or 2.5e28."""
    digits, _, exponent = f"{number:.1e}".partition("e")
    return f"{digits.removesuffix('.0')}e{int(exponent)}"
