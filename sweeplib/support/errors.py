"""`InputError`, the error that a user can correct, and checks of values that raise it."""

import copy
import errno
import operator
import os
from typing import Any, Self

_OS_REASONS_IN_JAPANESE = {
    "ENOENT": "見つかりません",
    "EACCES": "権限がないか、使用中です",
    "EPERM": "権限がありません",
    "EROFS": "読み取り専用です",
    "ENOSPC": "ディスクに空きがありません",
    "EISDIR": "同じ名前のフォルダがあります",
    "ENOTDIR": "同じ名前のファイルがあります",
    "EEXIST": "同じ名前のファイルがあります",
    "ENAMETOOLONG": "名前が長すぎます",
    "EINVAL": "使えない名前か値です",
    "ETIMEDOUT": "ほかの処理が使用中です",
}


class InputError(ValueError):
    """The one record of a fault: a sentence with its cause and its cure, in English and Japanese.

    Our own code raises it for bad input. `runtime.faults.explain_error` makes one from any
    exception that a user's code raised.

    `star` names the ★ parameter at fault, so that the message can point at its line.
    `place` is the file that holds `line`.
    `desktop_tip` is one more sentence, in English and Japanese, that is of no use in the
    playground, such as one that names a command.
    """

    def __init__(
        self,
        en: str,
        ja: str = "",
        *,
        star: str = "",
        place: str = "",
        line: int | None = None,
        desktop_tip: tuple[str, str] | None = None,
    ) -> None:
        super().__init__(en)
        self.en = en
        self.ja = ja or en
        self._words_without_tip = self.en, self.ja
        if desktop_tip:
            tip_en, tip_ja = desktop_tip
            self.en += f" {tip_en}"
            self.ja += tip_ja
        self.star = star
        self.place = place
        self.line = line
        # The name of the exception that was raised. It is for showing, never for comparing.
        self.kind = type(self).__name__
        # Its class, or for a class of the user's own, the nearest base class that can be pickled.
        self.raised: type[BaseException] = type(self)
        # For a NameError the name that was not defined, and for an ImportError the module's.
        self.missing_name = ""

    def at(self, place: str, line: int | None = None) -> Self:
        """Set the file, and the line if one is given. Returns this same error."""
        self.place = place
        self.line = line or self.line
        return self

    def without_desktop_tip(self) -> Self:
        error = copy.copy(self)
        error.en, error.ja = self._words_without_tip
        return error

    def words(self, lang: str) -> str:
        """The cause and the cure, without the file and the line."""
        return self.ja if lang == "ja" else self.en

    def where(self, lang: str) -> str:
        """ "visits.py, line 3", or as much of that as is known."""
        parts = []
        if self.place:
            parts.append(os.path.basename(self.place) if os.path.isabs(self.place) else self.place)
        if self.line:
            parts.append(f"{self.line} 行目" if lang == "ja" else f"line {self.line}")
        separator = " の " if lang == "ja" else ", "
        return separator.join(parts)

    def sentence(self, lang: str) -> str:
        """The whole message: "visits.py, line 3: " and then the cause and the cure."""
        where = self.where(lang)
        return f"{where}: {self.words(lang)}" if where else self.words(lang)

    def __str__(self) -> str:
        return self.sentence("en")


def in_japanese(error: OSError) -> str:
    """The system's reason in Japanese, which Python gives in English."""
    code = errno.errorcode.get(error.errno or 0, "")
    return _OS_REASONS_IN_JAPANESE.get(code, error.strerror or str(error))


def unreadable(error: OSError) -> InputError:
    """The error for a file that could not be opened or read."""
    return InputError(
        f"cannot read this file ({error.strerror}): check its name.",
        f"このファイルを読めません（{in_japanese(error)}）。ファイル名を確かめてください。",
    )


def brief(value: object, limit: int = 60) -> str:
    """`repr(value)`, cut to `limit` characters, for use in a message."""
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
