"""English and Japanese. Each sentence stands beside its translation: ``t("Bomb", "爆弾")``."""

from collections.abc import Callable

from sweeplib.errors import one_of

LANGUAGES = ("en", "ja")
Translate = Callable[[str, str], str]

_DIRECTIONS = {
    (-1, -1): ("upper left", "左上"),
    (-1, 0): ("above", "真上"),
    (-1, 1): ("upper right", "右上"),
    (0, -1): ("left", "左"),
    (0, 0): ("centre", "中央"),
    (0, 1): ("right", "右"),
    (1, -1): ("lower left", "左下"),
    (1, 0): ("below", "真下"),
    (1, 1): ("lower right", "右下"),
}
OFFSETS = tuple(_DIRECTIONS)


def translator(lang: str) -> Translate:
    """A function that picks the sentence in `lang` from an English and a Japanese one."""
    one_of("lang", lang, *LANGUAGES)
    return lambda en, ja: ja if lang == "ja" else en


def direction_name(offset: tuple[int, int], t: Translate) -> str:
    """ "upper left" for (-1, -1). An offset beyond the eight neighbours stays as numbers."""
    return t(*_DIRECTIONS[offset]) if offset in _DIRECTIONS else str(offset)


def circled(number: int) -> str:
    """① for 1, up to ⑳."""
    return chr(ord("①") + number - 1) if 1 <= number <= 20 else f"({number})"


def plural(count: int, noun: str) -> str:
    """ "1 bomb", "2 bombs"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def indices(cell: tuple[int, int]) -> str:
    """A cell as the code writes it: "[1][2]"."""
    return f"[{cell[0]}][{cell[1]}]"
