"""Parts of a picture beside its board: headline, caption, code, working and tables."""

from collections.abc import Callable, Collection, Sequence

from sweeplib.drawing import colors, marks
from sweeplib.drawing.current_py5 import group, py5
from sweeplib.drawing.grid import Box
from sweeplib.drawing.layer import layer
from sweeplib.drawing.text import PITCH, code, code_columns, line_in, text, text_width
from sweeplib.support.language import Translate
from sweeplib.tracing.listing import CodeLine
from sweeplib.tracing.worked_lines import WorkedLine

BODY = Box(50, 150, 1820, 810)  # of a 1920×1080 slide
INDEX_SIZE = 32
CAPTION_HEIGHT = 84
CODE_SIZE = 40
LINE_HEIGHT = 56
_LABELS = {  # by a row's kind; any other row is labelled with its line
    "straight": ("straight?", "上下左右？"),
    "offset": ("offset?", "方向は？"),
    "row": ("row", "行"),
    "column": ("column", "列"),
    "row inside": ("row inside?", "行は盤面内？"),
    "column inside": ("col. inside?", "列は盤面内？"),
    "bomb": ("bomb?", "爆弾？"),
    "count": ("count", "個数"),
}


@layer()
def draw_headline(title: str, counter: str = "") -> None:
    """The top line of a slide."""
    box, taken = Box(BODY.x, 28, BODY.w, 100), max(170, text_width(counter, 34))
    line_in(box.inset(right=taken + 20), "title", title, 64)
    line_in(box.inset(box.w - taken), "counter", counter, 34, colors.GREY, "right")


@layer()
def draw_caption(title: str, detail: str = "", counter: str = "", top: float | None = None) -> None:
    """One or two lines on a white strip, along the bottom or from `top` down."""
    top = py5.height - CAPTION_HEIGHT if top is None else top
    marks.block(Box(0, top, py5.width, py5.height - top), colors.PAPER)
    room = max(26, min(CAPTION_HEIGHT, py5.height - top) - 22)  # the window's key hints take 22
    line = room / (2 if detail else 1)
    size, first = min(22, line * 0.72), Box(12, top + line * 0.05, py5.width - 24, line)
    last, taken = first._replace(y=top + line) if detail else first, text_width(counter, 16) + 4
    line_in(first if detail else first.inset(right=taken + 8), "title", title, size)
    line_in(last.inset(right=taken + 8), "paragraph", detail, size * 0.92)
    line_in(last.inset(last.w - taken), "counter", counter, 16, colors.GREY, "right")


def draw_code(
    lines: Sequence[CodeLine],
    box: Box,
    current: int | None = None,
    faulty: Collection[int] = (),
    size: float = CODE_SIZE,
    height: float = LINE_HEIGHT,
    numbering: Callable[[int], int] | None = None,
    marked: Collection[int] = (),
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
        more = [CodeLine(0, "…")]
        before, after = start > 0, start + room < len(rows)
        rows = more * before + rows[start + before : start + room - after] + more * after
    with group("code", box=box._replace(h=len(rows) * height)):
        for k, row in enumerate(rows):
            band = Box(box.x, box.y + k * height, box.w, height)
            x, y = box.x + gutter / 2, band.middle[1]
            first = k == 0 or rows[k - 1].number != row.number
            if row.number == current:
                marks.block(band, colors.VISITED_TINT)
            elif row.number in marked:
                marks.block(band, colors.CURRENT_TINT)
            elif row.number in faulty:
                marks.block(band, colors.WRONG_TINT)
            if first and row.number in faulty:
                marks.cross((x, y), size * 0.5, colors.WRONG)
            elif first and row.number == current:
                py5.fill(colors.INK)
                r = size * 0.33
                py5.triangle(x - r, y - r, x - r, y + r, x + r, y)
            elif first and numbering and row.number:
                number = str(numbering(row.number))
                text(number, x, y, size * 0.65, colors.GREY, align="centre", width=gutter)
            color = colors.GREY if row.number in comments else colors.INK
            code(row.text, box.x + gutter, y, size, color, band=band)
    return box.y + len(rows) * height


def _folded(lines: Sequence[CodeLine], columns: int) -> list[CodeLine]:
    rows = []
    for number, rest in lines:
        indent = " " * min(len(rest) - len(rest.lstrip()) + 3, columns // 3)
        while code_columns(rest) > columns:
            fits = max(k for k in range(columns + 1) if code_columns(rest[:k]) <= columns)
            joints = [rest.rfind(joint, 0, fits + len(joint)) for joint in (" and ", " or ", " ")]
            cut = next((k for k in joints if k > columns // 3), fits)
            rows.append(CodeLine(number, rest[:cut]))
            rest = indent + rest[cut:].lstrip()
        rows.append(CodeLine(number, rest))
    return rows


def draw_working(rows: Sequence[WorkedLine], box: Box, t: Translate, height: float) -> None:
    """If there are more rows than room, the last ones, which decide the visit, are shown."""
    room = int(box.h / height + 0.01)
    for k, row in enumerate(rows[-room:]):
        y = box.y + (k + 0.5) * height
        label = t(*_LABELS.get(row.kind, (f"line {row.line}", f"{row.line} 行目")))
        text(label, box.x, y, 32, colors.GREY, bold=True, width=192)
        worked = row.text
        color = colors.CURRENT if row.changes else colors.INK
        if row.raises:
            color = colors.WRONG
        if code_columns(worked) > 46:
            worked = f"{worked[:24]}…{worked[-21:]}"
        code(worked, box.x + 208, y, CODE_SIZE, color, width=box.w - 208)


def draw_table(
    rows: Sequence[Sequence[str]], box: Box, size: float, picked: Collection[int] = ()
) -> None:
    """The first row is the header. `picked` rows are tinted and bold."""
    height = box.h / len(rows)
    with group("table", box=box):
        for k, row in enumerate(rows):
            band = Box(box.x, box.y + k * height, box.w, height)
            with group("row", box=band):
                for cell, words in zip(band.columns(len(row), 0), row, strict=True):
                    _draw_table_cell(cell, words, size, k == 0, k in picked)


def _draw_table_cell(box: Box, words: str, size: float, is_header: bool, picked: bool) -> None:
    with group("cell", words, box):
        py5.fill(colors.VISITED_TINT if picked else colors.PAPER)
        marks.pen(colors.GREY, 2)
        py5.rect(*box)
        text(words, *box.middle, size, align="centre", bold=is_header or picked, width=box.w - 12)
