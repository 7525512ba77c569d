"""The error that a user can mend, and the checks that several modules share."""

import operator
from typing import Any


class InputError(ValueError):
    """One sentence that names a cause and its cure.

    `star` names the ★ parameter at fault, so that the runner can point at its line.
    `place` is a file and line, for a fault that lies in some other file.
    """

    def __init__(self, en: str, ja: str = "", *, star: str = "", place: str = "") -> None:
        super().__init__(f"{place}: {en}" if place else en)
        self.en, self.ja, self.star, self.place = en, ja or en, star, place


def brief(value: object, limit: int = 60) -> str:
    """A user's value as it reads in a message."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def is_whole(value: Any) -> bool:
    """True for 3 and NumPy's 3; false for 3.0, "3" and True."""
    return hasattr(type(value), "__index__") and not isinstance(value, bool)


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """`value` as an int, if it is a whole number from `low` to `high`."""
    if not is_whole(value) or not low <= value <= high:
        raise InputError(
            f"{name} must be a whole number from {low} to {high}, not {brief(value)}.",
            f"{name} は {low} から {high} までの整数にしてください（今は {brief(value)}）。",
            star=name,
        )
    return operator.index(value)


def one_of(name: str, value: Any, *choices: object) -> None:
    """Refuse a `value` that is not among `choices`. 8.0 is not 8, and 1 is not True."""
    plain = operator.index(value) if is_whole(value) else value
    if not any(type(plain) is type(choice) and plain == choice for choice in choices):
        listed = [repr(choice) for choice in choices]
        raise InputError(
            f"{name} must be {' or '.join(listed)}, not {brief(value)}.",
            f"{name} は {' か '.join(listed)} にしてください（今は {brief(value)}）。",
            star=name,
        )
