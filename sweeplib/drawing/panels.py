"""Panels of a slide: code with its marked lines, the working beneath it, and tables."""

import re
from collections.abc import Collection, Sequence

import py5

from sweeplib.drawing import colors, marks
from sweeplib.drawing.geometry import Box
from sweeplib.drawing.text import PITCH, code, code_columns, text
from sweeplib.language import Translate
from sweeplib.loops.listing import Line
from sweeplib.loops.working import Row

CODE_SIZE = 40
LINE_HEIGHT = 56
_LABELS = {  # for the lesson's own variable names; any other row is labelled with its line
    r"\(di \+ dj\) % 2 != 0": ("straight?", "上下左右？"),
    r"d[ij] != 0": ("offset?", "方向は？"),
    r"ni = .*": ("row", "行"),
    r"nj = .*": ("column", "列"),
    r"(0 <=? )?ni <=? [hw]": ("row inside?", "行は盤内？"),
    r"(0 <=? )?nj <=? [hw]": ("col. inside?", "列は盤内？"),
    r"\w+\[.*\] == -1": ("bomb?", "爆弾？"),
    r".* \+= 1": ("count", "数える"),
}


def draw_code(
    lines: Sequence[Line],
    box: Box,
    current: int | None = None,
    faulty: Collection[int] = (),
    size: float = CODE_SIZE,
    height: float = LINE_HEIGHT,
    numbered: bool = False,
) -> float:
    """Draw the lines, and return the y at which they end.

    Letters never shrink: a long line is folded, and a long listing scrolls to `current`.
    """
    gutter = size * 1.1
    rows = _folded(lines, int((box.w - gutter) / (size * PITCH) + 0.01))
    comments = {line.number for line in lines if line.text.lstrip().startswith("#")}
    room = max(3, int(box.h / height + 0.01))
    if len(rows) > room:
        at = next((k for k, row in enumerate(rows) if row.number == current), 0)
        start = max(0, min(at - room // 2, len(rows) - room))
        more = [Line(0, "…")]
        before, after = start > 0, start + room < len(rows)
        rows = more * before + rows[start + before : start + room - after] + more * after
    for k, row in enumerate(rows):
        band = Box(box.x, box.y + k * height, box.w, height)
        x, y = box.x + gutter / 2, band.middle[1]
        first = k == 0 or rows[k - 1].number != row.number
        if row.number == current:
            marks.block(band, colors.VISITED_TINT)
        elif row.number in faulty:
            marks.block(band, colors.WRONG_TINT)
        if first and row.number in faulty:
            marks.cross((x, y), size * 0.5, colors.WRONG)
        elif first and row.number == current:
            py5.fill(colors.INK)
            r = size * 0.33
            py5.triangle(x - r, y - r, x - r, y + r, x + r, y)
        elif first and numbered and row.number:
            text(str(row.number), x, y, size * 0.65, colors.GREY, align="centre", width=gutter)
        comment = row.number in comments
        code(row.text, box.x + gutter, y, size, colors.GREY if comment else colors.INK)
    return box.y + len(rows) * height


def _folded(lines: Sequence[Line], columns: int) -> list[Line]:
    rows = []
    for number, rest in lines:
        indent = " " * min(len(rest) - len(rest.lstrip()) + 3, columns // 3)
        while code_columns(rest) > columns:
            fits = max(k for k in range(columns + 1) if code_columns(rest[:k]) <= columns)
            joints = [rest.rfind(joint, 0, fits + len(joint)) for joint in (" and ", " or ", " ")]
            cut = next((k for k in joints if k > columns // 3), fits)
            rows.append(Line(number, rest[:cut]))
            rest = indent + rest[cut:].lstrip()
        rows.append(Line(number, rest))
    return rows


def draw_working(rows: Sequence[Row], box: Box, t: Translate, height: float) -> None:
    """If there are more rows than room, the last ones, which decide the visit, are shown."""
    room = int(box.h / height + 0.01)
    for k, row in enumerate(rows[-room:]):
        y = box.y + (k + 0.5) * height
        known = (words for pattern, words in _LABELS.items() if re.fullmatch(pattern, row.code))
        label = t(*next(known, (f"line {row.line}", f"{row.line} 行目")))
        text(label, box.x, y, 32, colors.GREY, bold=True, width=180)
        worked = row.text
        color = colors.CURRENT if row.changes else colors.INK
        if row.result.endswith("Error"):
            color = colors.WRONG
        if code_columns(worked) > 46:
            worked = f"{worked[:24]}…{worked[-21:]}"
        code(worked, box.x + 208, y, CODE_SIZE, color, width=box.w - 208)


def draw_table(
    rows: Sequence[Sequence[str]], box: Box, size: float, picked: Collection[int] = ()
) -> None:
    """The first row is the header. `picked` rows are tinted and bold."""
    height = box.h / len(rows)
    for k, row in enumerate(rows):
        band = Box(box.x, box.y + k * height, box.w, height)
        if k in picked:
            marks.block(band, colors.VISITED_TINT)
        for cell, words in zip(band.columns(len(row), 0), row, strict=True):
            marks.frame(cell, colors.GREY, 2)
            bold = k == 0 or k in picked
            text(words, *cell.middle, size, align="centre", bold=bold, width=cell.w - 12)
