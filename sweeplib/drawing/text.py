"""Draw text and code in the bundled fonts.

`y` is always the middle of a line, and text shrinks rather than overflow the room it is given.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from sweeplib.drawing.colors import BLACK
from sweeplib.drawing.current_py5 import font, group, py5
from sweeplib.scene import fonts
from sweeplib.scene.fonts import ALIGN_FRACTION
from sweeplib.scene.items import Align, Box, Face
from sweeplib.scene.wrapping import wrap_text
from sweeplib.support.language import printable

CODE_CHAR_WIDTH = 0.6  # the width of a character of code, as a share of its size
_LEADING = 1.4  # the height of a line, as a multiple of the text size
_BASELINE_DROP = 0.37  # from the middle of a line to its baseline, likewise
_SMALLEST_PARAGRAPH_SIZE = 6
# Code is drawn in pieces. Two adjacent symbols never share a piece, or the code font would join
# <= into ≤ and != into ≠.
_PIECES = re.compile(r"\S(?:(?<=[^\W_])\S|[^\W_]| \S)*")


def _draw_string(
    string: str, x: float, y: float, size: float, face: Face, align: Align = "left"
) -> None:
    py5.text_font(font(face), size)
    constant_name = "CENTER" if align == "centre" else align.upper()
    py5.text_align(getattr(py5, constant_name), py5.BASELINE)
    py5.text(string, x, y + _BASELINE_DROP * size)


def text_width(string: str, size: float, bold: bool = False) -> float:
    return fonts.text_width(string, "bold" if bold else "regular", size)


def text(
    text: str,
    x: float,
    y: float,
    size: float,
    color: int = BLACK,
    *,
    align: Align = "left",
    bold: bool = False,
    width: float = float("inf"),
) -> float:
    """Draw one line, no wider than `width`, and return its width."""
    string = printable(str(text))  # a sketch may give a number
    needed = text_width(string, size, bold)
    if needed > width:
        size = size * width / needed
        needed = width
    py5.fill(color)
    _draw_string(string, x, y, size, "bold" if bold else "regular", align)
    return needed


def draw_text_in_box(
    box: Box, group_name: str, string: str, size: float, color: int = BLACK, align: Align = "left"
) -> None:
    """Draw one line halfway down `box`, as a group of that name. The group "title" is bold."""
    if not string:
        return
    x = box.x + box.w * ALIGN_FRACTION[align]
    _, y = box.middle
    with group(group_name, printable(string), box):
        text(string, x, y, size, color, align=align, bold=group_name == "title", width=box.w)


def draw_paragraph(
    string: str,
    box: Box,
    size: float,
    color: int = BLACK,
    *,
    align: Align = "left",
    bold: bool = False,
    middle: bool = False,
) -> float:
    """Draw wrapped text at the top or the `middle` of `box`. Returns the y at which it ends."""
    string = printable(string)
    face: Face = "bold" if bold else "regular"
    lines = wrap_text(string, box.w, face, size)
    while len(lines) * size * _LEADING > box.h and size > _SMALLEST_PARAGRAPH_SIZE:
        size *= 0.95
        lines = wrap_text(string, box.w, face, size)
    height = len(lines) * size * _LEADING
    top = box.middle[1] - height / 2 if middle else box.y
    x = box.x + box.w * ALIGN_FRACTION[align]
    with group("paragraph", string, box):
        for k, line in enumerate(lines):
            text(line, x, top + (k + 0.5) * size * _LEADING, size, color, align=align, bold=bold)
    return top + height


def _code_runs(string: str) -> Iterator[tuple[Face, str]]:
    """Split code into runs of one font. Characters that the code font lacks use the text font."""
    for face, characters in groupby(string, _face_in_code):
        yield face, "".join(characters)


def _face_in_code(character: str) -> Face:
    return "code" if character.isascii() or fonts.has_glyph("code", character) else "regular"


def code_columns(string: str) -> float:
    """The width of a line of code, in characters of the code font."""
    return round(
        sum(fonts.text_width(run, face, 1 / CODE_CHAR_WIDTH) for face, run in _code_runs(string)), 3
    )


def draw_code_line(
    string: str,
    x: float,
    y: float,
    size: float,
    color: int = BLACK,
    *,
    width: float = float("inf"),
    band: Box | None = None,
) -> None:
    """Draw one line in the fixed-width font. `band` is the box to record for its group."""
    string = printable(string)
    columns = max(1, code_columns(string))
    size = min(size, width / columns / CODE_CHAR_WIDTH)
    band = band or Box(
        x, y - size * _LEADING / 2, columns * size * CODE_CHAR_WIDTH, size * _LEADING
    )
    py5.fill(color)
    with group("code line", string, band):
        for face, run in _code_runs(string):
            for piece in _PIECES.finditer(run):
                indent = fonts.text_width(run[: piece.start()], face, size)
                _draw_string(piece.group(), x + indent, y, size, face)
            x += fonts.text_width(run, face, size)
