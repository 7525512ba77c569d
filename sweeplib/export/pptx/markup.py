"""Small pieces of DrawingML. Lengths come in pixels of a 1920×1080 slide."""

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
_EMU = 6350  # in a pixel
_FARTHEST = 80_000  # pixels, so that any length, and any sum of four, fits in 32 bits
_CAPS = {"round": "rnd", "butt": "flat", "square": "sq"}
_JOINS = {"miter": '<a:miter lim="1000000"/>', "round": "<a:round/>", "bevel": "<a:bevel/>"}


class Placement(NamedTuple):
    """Where a shape is: a box, turned clockwise about its middle."""

    box: Box
    angle: float = 0
    is_flipped: bool = False

    def xml(self, tag: str = "a:xfrm", more: str = "") -> str:
        turn = round(math.degrees(self.angle) * 60_000) % 21_600_000
        how = f' rot="{turn}"' * bool(turn) + ' flipV="1"' * self.is_flipped
        return f"<{tag}{how}>{offset_and_extent(self.box)}{more}</{tag}>"

    def bounds(self) -> Box:
        (x, y), (_, _, w, h) = self.box.middle, self.box
        cos, sin = abs(math.cos(self.angle)), abs(math.sin(self.angle))
        w, h = w * cos + h * sin, w * sin + h * cos
        return Box(x - w / 2, y - h / 2, w, h)


def emu(pixels: float) -> int:
    return round(max(-_FARTHEST, min(pixels, _FARTHEST)) * _EMU)


def hundredths(pixels: float) -> int:
    """A font size, to half a point, in hundredths of a point."""
    return max(100, min(int(pixels + 0.01) * 50, 400_000))


def offset_and_extent(box: Box, off: str = "off", ext: str = "ext") -> str:
    x, y, w, h = map(emu, box)
    return f'<a:{off} x="{x}" y="{y}"/><a:{ext} cx="{max(0, w)}" cy="{max(0, h)}"/>'


def fill(color: Color | None) -> str:
    if color is None:
        return "<a:noFill/>"
    alpha = color >> 24 & 255
    faint = f'<a:alpha val="{round(alpha / 255 * 100_000)}"/>' * (alpha < 255)
    return f'<a:solidFill><a:srgbClr val="{color & 0xFFFFFF:06X}">{faint}</a:srgbClr></a:solidFill>'


def line(stroke: Stroke | None, scale: float, tag: str = "a:ln") -> str:
    if not stroke:
        return f"<{tag}><a:noFill/></{tag}>"
    width = max(0, min(emu(stroke.weight * scale), 20_116_800))
    inside = fill(stroke.color) + _JOINS[stroke.join]
    return f'<{tag} w="{width}" cap="{_CAPS[stroke.cap]}">{inside}</{tag}>'


def quoted(words: str) -> str:
    """Users' text, safe as an element's content and as an attribute's value."""
    return escape(printable(words)).replace("\n", "&#10;")


def language_tag(lang: str) -> str:
    return "ja-JP" if lang == "ja" else "en-US"
