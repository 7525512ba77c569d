"""Access to whichever py5 is in `sys.modules`: the real one, or the recorder's imitation.

The recorder turns drawing calls into a scene, a list of shapes and text that can be exported. The
`py5` of this module looks up each name at the time of the call, so code can draw on either.
"""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from sweeplib.scene.fonts import DEFAULT_FONT_IN_JAR, font_file
from sweeplib.scene.items import Box, Face
from sweeplib.support.py5_globals import set_py5_names

if TYPE_CHECKING:
    import py5
else:

    class _Py5Proxy:
        def __getattr__(self, name: str) -> Any:
            return getattr(sys.modules["py5"], name)

    py5 = _Py5Proxy()

__all__ = ["board_group", "font", "group", "py5"]


def group(
    name: str, text: str = "", box: Box | None = None, name_ja: str = "", is_diagram: bool = False
) -> AbstractContextManager[None]:
    """Record what the `with` block draws as one `Group` of the scene. Real py5 just draws it."""
    record_group = vars(sys.modules["py5"]).get("__group__")
    if not record_group:
        return nullcontext()
    return record_group(name, text, box, name_ja, is_diagram)


def board_group(alt_text: str) -> AbstractContextManager[None]:
    """The group for one board, with its cells and all that is drawn on them."""
    return group("board", alt_text, name_ja="盤面", is_diagram=True)


def font(face: Face) -> "py5.Py5Font":
    """The font of that face, for `py5.text_font`. It is created on first use."""
    if "__fonts__" not in vars(sys.modules["py5"]):  # a recorder starts with all four faces
        set_py5_names(__fonts__={})
    fonts = vars(sys.modules["py5"])["__fonts__"]
    if face not in fonts:
        if face == "default":
            fonts[face] = py5.create_font(DEFAULT_FONT_IN_JAR, 12)
        else:
            # Processing does not kern at the size that a font was made in, so use an odd size.
            fonts[face] = py5.create_font(str(font_file(face)), 32.001)
    return fonts[face]
