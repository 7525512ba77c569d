"""Text in the bundled fonts. `y` is the middle of a line, and text shrinks rather than overflow."""

import re
from collections.abc import Iterator
from itertools import groupby

from sweeplib.drawing.colors import INK
from sweeplib.drawing.current_py5 import font, group, py5
from sweeplib.scene import fonts
from sweeplib.scene.fonts import LEFT_SHARE
from sweeplib.scene.items import Align, Box, Face
from sweeplib.scene.wrapping import wrap_text
from sweeplib.support.language import printable

PITCH = 0.6  # the width of a character of code, as a share of its size
_LEADING = 1.4
# Two symbols never share a piece, or the code font would join <= into ≤ and != into ≠.
_PIECES = re.compile(r"\S(?:(?<=[^\W_])\S|[^\W_]| \S)*")


def _put(string: str, x: float, y: float, size: float, face: Face, align: Align = "left") -> None:
    py5.text_font(font(face), size)
    py5.text_align(getattr(py5, "CENTER" if align == "centre" else align.upper()), py5.BASELINE)
    py5.text(string, x, y + 0.37 * size)


def text_width(string: str, size: float, bold: bool = False) -> float:
    return fonts.text_width(string, "bold" if bold else "regular", size)


def text(
    string: str,
    x: float,
    y: float,
    size: float,
    color: int = INK,
    *,
    align: Align = "left",
    bold: bool = False,
    width: float = float("inf"),
) -> float:
    """Draw one line, and return how wide it came out."""
    string = printable(string)
    needed = text_width(string, size, bold)
    if needed > width:
        size, needed = size * width / needed, width
    py5.fill(color)
    _put(string, x, y, size, "bold" if bold else "regular", align)
    return needed


def line_in(
    box: Box, name: str, string: str, size: float, color: int = INK, align: Align = "left"
) -> None:
    """One line in the middle of `box`, as a group of that name. A title is bold."""
    x = box.x + box.w * LEFT_SHARE[align]
    if string:
        with group(name, printable(string), box):
            bold = name == "title"
            text(string, x, box.middle[1], size, color, align=align, bold=bold, width=box.w)


def paragraph(
    string: str,
    box: Box,
    size: float,
    color: int = INK,
    *,
    align: Align = "left",
    bold: bool = False,
    middle: bool = False,
) -> float:
    """Draw wrapped text at the top or the `middle` of `box`. Returns the y at which it ends."""
    string = printable(string)
    face: Face = "bold" if bold else "regular"
    while len(lines := wrap_text(string, box.w, face, size)) * size * _LEADING > box.h and size > 6:
        size *= 0.95
    height = len(lines) * size * _LEADING
    top = box.middle[1] - height / 2 if middle else box.y
    x = box.x + box.w * LEFT_SHARE[align]
    with group("paragraph", string, box):
        for k, line in enumerate(lines):
            text(line, x, top + (k + 0.5) * size * _LEADING, size, color, align=align, bold=bold)
    return top + height


def _code_runs(string: str) -> Iterator[tuple[Face, str]]:
    """Characters that the code font lacks come from the text font."""
    for has_them, run in groupby(string, lambda c: c.isascii() or fonts.has_glyph("code", c)):
        yield "code" if has_them else "regular", "".join(run)


def code_columns(string: str) -> float:
    """The width of a line of code, in characters of the code font."""
    return round(sum(fonts.text_width(run, face, 1 / PITCH) for face, run in _code_runs(string)), 3)


def code(
    string: str,
    x: float,
    y: float,
    size: float,
    color: int = INK,
    *,
    width: float = float("inf"),
    band: Box | None = None,
) -> None:
    """Draw one line in the fixed-width font."""
    string = printable(string)
    columns = max(1, code_columns(string))
    size = min(size, width / columns / PITCH)
    band = band or Box(x, y - size * _LEADING / 2, columns * size * PITCH, size * _LEADING)
    py5.fill(color)
    with group("code line", string, band):
        for face, run in _code_runs(string):
            for piece in _PIECES.finditer(run):
                _put(
                    piece[0], x + fonts.text_width(run[: piece.start()], face, size), y, size, face
                )
            x += fonts.text_width(run, face, size)
