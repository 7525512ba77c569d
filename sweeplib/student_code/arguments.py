"""Guess from a function's parameters which arguments it takes, and in which order."""

from types import FunctionType
from typing import Any

_CO_VARARGS = 4  # the flag for `*args`, as in `inspect`, which is slow to import

_ARGUMENT_ORDERS = [
    ("board",),
    ("board", "i", "j"),
    ("board", "h", "w"),
    ("i", "j", "board"),
    ("h", "w", "board"),
    ("board", "i", "j", "h", "w"),
    ("board", "h", "w", "i", "j"),
]
_ON_OTHER_AXIS = {"board": "board", "i": "j", "j": "i", "h": "w", "w": "h"}
# One of these among the first two parameters suggests that the column comes before the row.
_COLUMN_NAMES = {"x", "col", "column", "w", "width", "cols", "yoko"}


def possible_arguments(function: Any) -> list[tuple[str, ...]]:
    """The argument lists that may fit. Those that share most names with its parameters lead."""
    parameters = required_parameters(function)
    orders = [order for order in _ARGUMENT_ORDERS if len(order) == len(parameters)]
    if len(parameters) > 1 and _COLUMN_NAMES.intersection(parameters[:2]):
        orders += [_column_first(order) for order in orders]
    return sorted(orders, key=lambda order: len(set(order) & set(parameters)), reverse=True)


def required_parameters(function: Any) -> tuple[str, ...]:
    """The names of the parameters that a caller must give.

    The answer is ("cell",) if it cannot be inspected, or if all its parameters are optional.
    """
    unwrapped = unwrap_function(function)
    if unwrapped is None:
        return ("cell",)
    code = unwrapped.__code__
    defaults = unwrapped.__defaults__ or ()
    required = code.co_varnames[: code.co_argcount - len(defaults)]
    if hasattr(function, "__self__"):  # a bound method has its first argument already
        required = required[1:]
    if not required and (defaults or code.co_flags & _CO_VARARGS):
        return ("cell",)
    return required


def unwrap_function(function: Any) -> FunctionType | None:
    """The Python function itself, out of a method or a decorator. None if there is none."""
    function = getattr(function, "__func__", function)
    function = getattr(function, "__wrapped__", function)
    return function if isinstance(function, FunctionType) else None


def _column_first(order: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_ON_OTHER_AXIS[name] for name in order)
