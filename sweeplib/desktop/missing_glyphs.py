"""Collect the characters that were drawn in a font which lacks them, to tell the user.

This concerns the window, PNG, GIF and PDF, which show a box. A browser or an office program takes
such a character from another font.
"""

import unicodedata
from collections.abc import Iterable

from sweeplib.scene import fonts
from sweeplib.scene.items import Scene
from sweeplib.support.errors import InputError

_MOST_NAMED = 3
_missing: set[str] = set()


def add(characters: Iterable[str]) -> None:
    """Controls, spaces and marks that only modify another character are passed over."""
    for character in characters:
        if unicodedata.category(character)[0] in "LNPS":  # letter, number, punctuation, symbol
            _missing.add(character)


def add_from_scene(scene: Scene) -> None:
    for face, characters in fonts.characters_used([scene]).items():
        add(character for character in characters if not fonts.has_glyph(face, character))


def forget() -> None:
    _missing.clear()


def notice() -> InputError | None:
    """It gives each character's code too, as a window or a terminal may not show the character."""
    if not _missing:
        return None
    named = [f"{character} (U+{ord(character):04X})" for character in sorted(_missing)]
    if len(named) > _MOST_NAMED:
        named = [*named[:_MOST_NAMED], "…"]
    return InputError(
        f"the font has no {', '.join(named)}: write another character, such as ● or ★.",
        f"フォントに {'、'.join(named)} がありません。● や ★ など、別の文字にしてください。",
    )
