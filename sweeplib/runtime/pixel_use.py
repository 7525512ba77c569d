"""Tell from a sketch's code whether it reads or sets the pixels of a canvas.

Shapes and text can be drawn at any scale. But pixels are counted, so such a sketch goes wrong if
its canvas has more of them than it expects.
"""

import ast
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, auto

from sweeplib.recorder.unsupported import py5_names_in
from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import find_nodes

_PIXEL_NAMES = {
    "pixels", "load_pixels", "update_pixels", "get_pixels", "set_pixels",
    "np_pixels", "load_np_pixels", "update_np_pixels", "get_np_pixels", "set_np_pixels", "to_pil",
}  # fmt: skip
_OTHERS_THAT_COUNT_PIXELS = {"copy", "blend", "BLUR", "ERODE", "DILATE"}
_OTHER_CANVASES = {"create_graphics", "get_graphics", "get_current_sketch", "g"}
_PIXEL_SIZES = {"pixel_width", "pixel_height"}


class PixelUse(Enum):
    NONE = auto()  # the pixels of a loaded image do not count
    BY_WIDTH = auto()  # it takes the canvas to have width × height of them
    BY_PIXEL_WIDTH = auto()  # it asks how many there are


def pixel_use(sources: Iterable[Source]) -> PixelUse:
    """`sources` are the sketch and its own modules."""
    py5_names: set[str] = set()
    attributes: set[str] = set()  # of anything
    for source in sources:
        with suppress(SyntaxError):  # a module that the sketch could not import, and does without
            tree = source.parse()
            py5_names.update(py5_names_in(tree).values())
            attributes.update(node.attr for node in find_nodes(tree, ast.Attribute))
    on_own_canvas = py5_names & (_PIXEL_NAMES | _OTHERS_THAT_COUNT_PIXELS)
    on_another = py5_names & _OTHER_CANVASES and attributes & _PIXEL_NAMES
    if not on_own_canvas and not on_another:
        return PixelUse.NONE
    if (py5_names | attributes) & _PIXEL_SIZES:
        return PixelUse.BY_PIXEL_WIDTH
    return PixelUse.BY_WIDTH
