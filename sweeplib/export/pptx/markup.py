"""Build small pieces of DrawingML, the XML of PowerPoint's shapes: positions, fills and lines.

Lengths are given in pixels of a 1920×1080 slide, where a pixel is half a point. DrawingML counts
them in EMU (English Metric Units), of which there are 12,700 in a point.
"""

import math
from html import escape
from typing import NamedTuple

from sweeplib.scene.items import Box, Color, Stroke
from sweeplib.support.language import printable

SLIDE = Box(0, 0, 1920, 1080)
NAMESPACES = (
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"'
)
CENTIPOINTS_PER_PIXEL = 50  # font sizes and line spacing are in hundredths of a point
_EMU_PER_PIXEL = 6350
_UNITS_PER_DEGREE = 60_000
_FULLY_OPAQUE = 100_000  # thousandths of a percent
_LONGEST = 80_000  # pixels, so that any length, and any sum of four, fits in 32 bits
# The limits of the file format.
_SMALLEST_FONT = 100  # hundredths of a point
_LARGEST_FONT = 400_000
_WIDEST_LINE = 20_116_800  # EMU

_CAPS = {"round": "rnd", "butt": "flat", "square": "sq"}
_JOINS = {"miter": '<a:miter lim="1000000"/>', "round": "<a:round/>", "bevel": "<a:bevel/>"}


class Placement(NamedTuple):
    """Where a shape is on the slide: a box, rotated clockwise about its middle."""

    box: Box
    angle: float = 0  # radians
    is_flipped: bool = False  # upside down

    def xml(self, tag: str = "a:xfrm", extra_content: str = "") -> str:
        rotation = round(math.degrees(self.angle) * _UNITS_PER_DEGREE) % (360 * _UNITS_PER_DEGREE)
        attributes = ""
        if rotation:
            attributes += f' rot="{rotation}"'
        if self.is_flipped:
            attributes += ' flipV="1"'
        return f"<{tag}{attributes}>{offset_and_extent(self.box)}{extra_content}</{tag}>"

    def bounds(self) -> Box:
        """The upright box around the rotated one."""
        x, y = self.box.middle
        cos, sin = abs(math.cos(self.angle)), abs(math.sin(self.angle))
        w = self.box.w * cos + self.box.h * sin
        h = self.box.w * sin + self.box.h * cos
        return Box(x - w / 2, y - h / 2, w, h)


def emu(pixels: float) -> int:
    return round(max(-_LONGEST, min(pixels, _LONGEST)) * _EMU_PER_PIXEL)


def font_size(pixels: float) -> int:
    """The size in hundredths of a point, rounded down to half a point."""
    whole_pixels = int(pixels + 0.01)  # so that a rounding error does not cost half a point
    return max(_SMALLEST_FONT, min(whole_pixels * CENTIPOINTS_PER_PIXEL, _LARGEST_FONT))


def offset_and_extent(box: Box, offset_tag: str = "off", extent_tag: str = "ext") -> str:
    x, y, w, h = map(emu, box)
    return f'<a:{offset_tag} x="{x}" y="{y}"/><a:{extent_tag} cx="{max(0, w)}" cy="{max(0, h)}"/>'


def fill_xml(color: Color | None) -> str:
    if color is None:
        return "<a:noFill/>"
    alpha = color >> 24 & 255
    opacity = f'<a:alpha val="{round(alpha / 255 * _FULLY_OPAQUE)}"/>' if alpha < 255 else ""
    rgb = color & 0xFFFFFF
    return f'<a:solidFill><a:srgbClr val="{rgb:06X}">{opacity}</a:srgbClr></a:solidFill>'


def line_xml(stroke: Stroke | None, scale: float, tag: str = "a:ln") -> str:
    if not stroke:
        return f"<{tag}><a:noFill/></{tag}>"
    width = max(0, min(emu(stroke.weight * scale), _WIDEST_LINE))
    content = fill_xml(stroke.color) + _JOINS[stroke.join]
    return f'<{tag} w="{width}" cap="{_CAPS[stroke.cap]}">{content}</{tag}>'


def escaped(text: str) -> str:
    """The text, made safe as an element's content and as an attribute's value."""
    return escape(printable(text)).replace("\n", "&#10;")


def language_tag(lang: str) -> str:
    return "ja-JP" if lang == "ja" else "en-US"
