"""Refuse the arguments that real py5 refuses."""

from array import array
from collections.abc import Callable, Iterable
from functools import wraps
from math import hypot
from typing import Any, TypeVar

from sweeplib.recorder.constants import MAX_FLOAT
from sweeplib.recorder.unsupported import Unsupported
from sweeplib.support.errors import brief

F = TypeVar("F", bound=Callable[..., Any])


def argument_error(call: str, expected: str, arguments: Iterable[object]) -> TypeError:
    """An error such as "circle() takes 3 numbers, not circle(1, 2)"."""
    given = ", ".join(brief(argument, 20) for argument in arguments)
    return TypeError(f"{call}() takes {expected}, not {call}({given})")


def takes_numbers(*counts: int, in_3d: tuple[int, ...] = ()) -> Callable[[F], F]:
    """Decorate a method whose arguments are all numbers, to check them and make them floats.

    `counts` says how many there may be. `in_3d` holds the counts that real py5 takes only for 3D,
    which raise `Unsupported`. The call is skipped if a number is NaN or too large for a Java float.
    """
    expected = " or ".join(map(str, counts)) + (" number" if counts == (1,) else " numbers")

    def decorate(method: Callable[..., Any]) -> Any:
        name = method.__name__

        @wraps(method)
        def checked(self: object, *arguments: Any) -> Any:
            try:
                values = array("d", arguments)
            except TypeError:
                raise argument_error(name, expected, arguments) from None
            if len(values) in counts:
                if hypot(*values) < MAX_FLOAT:  # one quick test of them all; NaN fails it too
                    return method(self, *values)
                return None
            if len(values) in in_3d:
                raise Unsupported(f"{name}() with {len(values)} numbers")
            raise argument_error(name, expected, arguments)

        return checked

    return decorate


def check_constant(call: str, value: Any) -> int:
    """`value` as an int, for an argument that should be a constant such as `CENTER`."""
    if not hasattr(value, "__index__"):
        raise argument_error(call, "one of py5's constants", [value])
    return int(value)
