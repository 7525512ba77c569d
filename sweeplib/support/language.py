"""English and Japanese. Each sentence stands beside its translation: ``t("Bomb", "爆弾")``."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sweeplib.support.errors import one_of

LANGUAGES = ("en", "ja")
Translate = Callable[[str, str], str]


class Message(NamedTuple):
    """One text in both languages, for when the language is not known yet. Use ``t(*message)``."""

    en: str
    ja: str


def translator(lang: str) -> Translate:
    """A function that picks the sentence in `lang` from an English and a Japanese one."""
    one_of("lang", lang, *LANGUAGES)
    return lambda en, ja: ja if lang == "ja" else en


def plural(count: int, noun: str) -> str:
    """ "1 bomb", "2 bombs"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def indices(cell: tuple[int, int]) -> str:
    """A cell as the code writes it: "[1][2]"."""
    return f"[{cell[0]}][{cell[1]}]"


def printable(text: str) -> str:
    """`text` without control characters, which a terminal would obey and XML refuses."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "?", text)
