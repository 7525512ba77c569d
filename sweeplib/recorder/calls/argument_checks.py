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


def wrong(call: str, needs: str, arguments: Iterable[object]) -> TypeError:
    given = ", ".join(brief(argument, 20) for argument in arguments)
    return TypeError(f"{call}() takes {needs}, not {call}({given})")


def numbers(*counts: int, in_3d: tuple[int, ...] = ()) -> Callable[[F], F]:
    """The method gets one of these counts of floats. It is skipped if one is not finite."""
    needs = " or ".join(map(str, counts)) + (" number" if counts == (1,) else " numbers")

    def decorate(method: Callable[..., Any]) -> Any:
        name = method.__name__

        @wraps(method)
        def checked(self: object, *arguments: Any) -> Any:
            try:
                values = array("d", arguments)
            except TypeError:
                raise wrong(name, needs, arguments) from None
            if len(values) in counts:
                return method(self, *values) if hypot(*values) < MAX_FLOAT else None
            if len(values) in in_3d:
                raise Unsupported(f"{name}() with {len(values)} numbers")
            raise wrong(name, needs, arguments)

        return checked

    return decorate


def constant(call: str, value: Any) -> int:
    if not hasattr(value, "__index__"):
        raise wrong(call, "one of py5's constants", [value])
    return int(value)
