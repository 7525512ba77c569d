"""Make real py5's `create_font` open our own fonts where they are.

Processing gives Java a font as a stream, which Java copies to a temporary file: 16 MB for each
Japanese font, at every start. The font that results here is the same.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import jpype
import py5

from sweeplib.scene.fonts import FONTS, font_file
from sweeplib.support.py5_globals import replace_py5_method


def install() -> None:
    replace_py5_method(py5.Sketch, "create_font", _opening_bundled_fonts)


def _opening_bundled_fonts(create_font: Callable[..., Any]) -> Callable[..., Any]:
    paths = [str(font_file(face)) for face in FONTS if face != "default"]

    @wraps(create_font)
    def create(sketch: Any, *arguments: Any) -> Any:
        if len(arguments) == 2 and arguments[0] in paths:
            path, size = arguments
            return _open_font(path, size, sketch._instance.sketchPixelDensity())
        return create_font(sketch, *arguments)

    return create


def _open_font(path: str, size: float, density: int) -> Any:
    font_class = jpype.JClass("java.awt.Font")
    font = font_class.createFont(font_class.TRUETYPE_FONT, jpype.JClass("java.io.File")(path))
    font = font.deriveFont(jpype.JFloat(size * density))
    is_smooth, charset, is_from_file = True, None, True
    pfont_class = jpype.JClass("processing.core.PFont")
    return py5.Py5Font(pfont_class(font, is_smooth, charset, is_from_file, density))
