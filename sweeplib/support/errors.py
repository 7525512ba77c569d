"""The error that a user can mend, and the checks that several modules share."""

import errno
import operator
import os
from typing import Any, Self

_REASONS = {
    "ENOENT": "見つかりません",
    "EACCES": "権限がないか、使用中です",
    "EPERM": "権限がありません",
    "EROFS": "読み取り専用です",
    "ENOSPC": "ディスクに空きがありません",
    "EISDIR": "同じ名前のフォルダがあります",
    "ENOTDIR": "同じ名前のファイルがあります",
    "EEXIST": "同じ名前のファイルがあります",
    "ENAMETOOLONG": "名前が長すぎます",
    "ETIMEDOUT": "ほかの処理が使用中です",
}


class InputError(ValueError):
    """The one record of what went wrong: a sentence that names a cause and its cure.

    `star` names the ★ parameter at fault, so that a host can point at its line.
    `place` is the file that holds `line`. `kind` is the name of what was raised.
    """

    def __init__(
        self, en: str, ja: str = "", *, star: str = "", place: str = "", line: int | None = None
    ) -> None:
        super().__init__(en)
        self.en, self.ja, self.star, self.place, self.line = en, ja or en, star, place, line
        self.kind = type(self).__name__

    def at(self, place: str, line: int | None = None) -> Self:
        """The same fault, found in that file. A line that is known already stays."""
        self.place, self.line = place, line or self.line
        return self

    def words(self, lang: str) -> str:
        return self.ja if lang == "ja" else self.en

    def where(self, lang: str) -> str:
        """ "visits.py, line 3", or as much of that as is known."""
        name = os.path.basename(self.place) if os.path.isabs(self.place) else self.place
        line = f"{self.line} 行目" if lang == "ja" else f"line {self.line}"
        parts = filter(None, [name, line if self.line else ""])
        return (" の " if lang == "ja" else ", ").join(parts)

    def sentence(self, lang: str) -> str:
        return f"{self.where(lang)}: {self.words(lang)}".removeprefix(": ")

    def __str__(self) -> str:
        return self.sentence("en")


def in_japanese(error: OSError) -> str:
    """The system's reason in Japanese, which Python gives in English."""
    return _REASONS.get(errno.errorcode.get(error.errno or 0, ""), error.strerror or str(error))


def unreadable(error: OSError) -> InputError:
    return InputError(
        f"cannot read this file ({error.strerror}): check its name.",
        f"このファイルを読めません（{in_japanese(error)}）。ファイル名を確かめてください。",
    )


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
