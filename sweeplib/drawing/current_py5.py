"""The py5 that the host has provided: the real one, or a recorder's. Layers draw on either."""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from sweeplib.scene.fonts import DEFAULT_FONT_IN_JAR, font_file
from sweeplib.scene.items import Box, Face

if TYPE_CHECKING:
    import py5
else:

    class _Current:
        def __getattr__(self, name: str) -> Any:
            return getattr(sys.modules["py5"], name)

    py5 = _Current()

__all__ = ["font", "group", "py5"]


def group(name: str, text: str = "", box: Box | None = None) -> AbstractContextManager[None]:
    """What is drawn inside the block becomes one `Group` of a scene. Real py5 just draws it."""
    record = vars(sys.modules["py5"]).get("__group__")
    return record(name, text, box) if record else nullcontext()


def font(face: Face) -> "py5.Py5Font":
    """The face as `py5.text_font` takes it."""
    fonts = vars(sys.modules["py5"]).setdefault("__fonts__", {})  # a recorder has all four
    if face not in fonts:
        if face == "default":
            fonts[face] = py5.create_font(DEFAULT_FONT_IN_JAR, 12)
        else:  # Processing does not kern at the size that a font was made in: let that be none
            fonts[face] = py5.create_font(str(font_file(face)), 32.001)
    return fonts[face]
