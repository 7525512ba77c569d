"""The py5 that the host has provided: the real one, or a recorder's. Layers draw on either."""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from sweeplib.scene.fonts import DEFAULT_FONT_IN_JAR, font_file
from sweeplib.scene.items import Box, Face
from sweeplib.support.py5_globals import set_py5_names

if TYPE_CHECKING:
    import py5
else:

    class _Current:
        def __getattr__(self, name: str) -> Any:
            return getattr(sys.modules["py5"], name)

    py5 = _Current()

__all__ = ["board_group", "font", "group", "py5"]


def group(
    name: str, text: str = "", box: Box | None = None, name_ja: str = "", is_diagram: bool = False
) -> AbstractContextManager[None]:
    """What is drawn inside the block becomes one `Group` of a scene. Real py5 just draws it."""
    record = vars(sys.modules["py5"]).get("__group__")
    return record(name, text, box, name_ja, is_diagram) if record else nullcontext()


def board_group(alt_text: str) -> AbstractContextManager[None]:
    """The group for one board, with its cells and all that is drawn on them."""
    return group("board", alt_text, name_ja="盤面", is_diagram=True)


def font(face: Face) -> "py5.Py5Font":
    """The face as `py5.text_font` takes it."""
    if "__fonts__" not in vars(sys.modules["py5"]):  # a recorder starts with all four
        set_py5_names(__fonts__={})
    fonts = vars(sys.modules["py5"])["__fonts__"]
    if face not in fonts:
        if face == "default":
            fonts[face] = py5.create_font(DEFAULT_FONT_IN_JAR, 12)
        else:  # Processing does not kern at the size that a font was made in: let that be none
            fonts[face] = py5.create_font(str(font_file(face)), 32.001)
    return fonts[face]
