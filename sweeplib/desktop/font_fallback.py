"""Make real py5 use our Japanese font for text that its default font would draw as boxes.

Any character that is still missing from the font is recorded in `missing_glyphs`.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import py5

from sweeplib.desktop import missing_glyphs
from sweeplib.drawing.current_py5 import font
from sweeplib.scene.fonts import has_glyph
from sweeplib.support.py5_globals import replace_py5_method


def install() -> None:
    """Wrap `text` and `text_width`, for the sketch and for its off-screen graphics."""
    for owner in py5.Sketch, py5.Py5Graphics:
        replace_py5_method(owner, "text", _recording_missing_glyphs)
        for name in "text", "text_width":
            replace_py5_method(owner, name, _with_fallback)


def _with_fallback(call: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(call)
    def with_fallback(owner: Any, *arguments: Any) -> Any:
        string = arguments[0] if arguments else ""
        if not isinstance(string, str) or string.isascii():
            return call(owner, *arguments)
        graphics = _graphics_of(owner)
        graphics.textAscent()  # makes the default font, as drawing would
        style = graphics.getStyle()
        is_default = str(style.textFont.getPostScriptName()).startswith("ProcessingSansPro")
        if not is_default or all(c.isascii() or has_glyph("default", c) for c in string):
            return call(owner, *arguments)
        try:
            graphics.textFont(font("regular")._instance, style.textSize)
            graphics.textLeading(style.textLeading)
            return call(owner, *arguments)
        finally:
            graphics.textFont(style.textFont, style.textSize)
            graphics.textLeading(style.textLeading)

    return with_fallback


def _recording_missing_glyphs(call: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(call)
    def recording(owner: Any, *arguments: Any) -> Any:
        result = call(owner, *arguments)
        string = arguments[0]
        if isinstance(string, str) and not string.isascii():
            java_font = _graphics_of(owner).getStyle().textFont.getNative()
            # A .vlw font has no native one.
            if java_font and java_font.canDisplayUpTo(string) != -1:
                missing_glyphs.add(c for c in string if java_font.canDisplayUpTo(c) != -1)
        return result

    return recording


def _graphics_of(owner: Any) -> Any:
    """The Java renderer of a sketch or of a Py5Graphics."""
    return owner._instance.g if isinstance(owner, py5.Sketch) else owner._instance
