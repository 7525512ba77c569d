"""Draw the parts of a picture beside its board: headline, caption, code and tables."""

import re
from collections.abc import Callable, Collection, Sequence

from sweeplib.drawing import colors, marks
from sweeplib.drawing.current_py5 import group, py5
from sweeplib.drawing.grid import Box
from sweeplib.drawing.layer import layer
from sweeplib.drawing.text import (
    CODE_CHAR_WIDTH,
    code_columns,
    draw_code_line,
    draw_text_in_box,
    text,
    text_width,
)
from sweeplib.tracing.listing import CodeLine

BODY = Box(50, 150, 1820, 810)  # the area under the headline of a 1920×1080 slide
INDEX_SIZE = 32  # the text size of a board's row and column numbers on a slide
CAPTION_HEIGHT = 84
CODE_SIZE = 40
LINE_HEIGHT = 56
_GUTTER = 1.1  # the room for a line's number, as a multiple of the text size
_ROUNDING_MARGIN = 0.01  # so that a quotient of 7.9999 counts as room for 8
_ELLIPSIS_ROW = CodeLine(0, "…")


@layer()
def draw_headline(title: str, counter: str = "") -> None:
    """Draw the top line of a slide: its title, and at the right the player's step counter."""
    box = Box(BODY.x, 28, BODY.w, 100)
    counter_width = max(170, text_width(counter, 34))
    draw_text_in_box(box.inset(right=counter_width + 20), "title", title, 64)
    draw_text_in_box(
        box.inset(left=box.w - counter_width), "counter", counter, 34, colors.GREY, "right"
    )


@layer()
def draw_caption(title: str, detail: str = "", counter: str = "", top: float | None = None) -> None:
    """Draw one or two lines on a white strip, along the bottom or from `top` down."""
    if top is None:
        top = py5.height - CAPTION_HEIGHT
    marks.fill_box(Box(0, top, py5.width, py5.height - top), colors.WHITE)
    room = max(26, min(CAPTION_HEIGHT, py5.height - top) - 22)  # the window's key hints take 22
    line_height = room / (2 if detail else 1)
    size = min(22, line_height * 0.72)
    counter_width = text_width(counter, 16) + 4

    # The counter is at the right end of the last line.
    first_line = Box(12, top + line_height * 0.05, py5.width - 24, line_height)
    last_line = first_line._replace(y=top + line_height) if detail else first_line
    beside_counter = last_line.inset(right=counter_width + 8)
    counter_box = last_line.inset(left=last_line.w - counter_width)
    draw_text_in_box(first_line if detail else beside_counter, "title", title, size)
    draw_text_in_box(beside_counter, "paragraph", detail, size * 0.92)
    draw_text_in_box(counter_box, "counter", counter, 16, colors.GREY, "right")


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
    """Draw a listing with rows of that `height`, and return the y at which it ends.

    `current`, `faulty` and `marked` are line numbers, and each kind has its own tint. `numbering`
    turns a line's number into the one to print beside it; without it, none is printed.

    Letters never shrink: a long line is wrapped, and a long listing scrolls to `current`.
    """
    gutter = size * _GUTTER
    most_rows = max(3, int(box.h / height + _ROUNDING_MARGIN))
    rows = _scroll_to(current, wrap_code(lines, box.w, size), most_rows)
    comments = {line.number for line in lines if line.text.lstrip().startswith("#")}
    with group("code", box=box._replace(h=len(rows) * height)):
        for k, row in enumerate(rows):
            band = Box(box.x, box.y + k * height, box.w, height)
            x = box.x + gutter / 2
            _, y = band.middle
            starts_line = k == 0 or rows[k - 1].number != row.number
            if row.number == current:
                marks.fill_box(band, colors.VISITED_TINT)
            elif row.number in marked:
                marks.fill_box(band, colors.CURRENT_TINT)
            elif row.number in faulty:
                marks.fill_box(band, colors.WRONG_TINT)
            if starts_line and row.number in faulty:
                marks.draw_cross((x, y), size * 0.5, colors.WRONG)
            elif starts_line and row.number == current:
                _draw_pointer(x, y, size * 0.33)
            elif starts_line and numbering and row.number:
                number = str(numbering(row.number))
                text(number, x, y, size * 0.65, colors.GREY, align="centre", width=gutter)
            color = colors.GREY if row.number in comments else colors.BLACK
            draw_code_line(row.text, box.x + gutter, y, size, color, band=band)
    return box.y + len(rows) * height


def _draw_pointer(x: float, y: float, radius: float) -> None:
    """Draw the triangle that points at the current line."""
    py5.fill(colors.BLACK)
    py5.triangle(x - radius, y - radius, x - radius, y + radius, x + radius, y)


def _scroll_to(current: int | None, rows: list[CodeLine], most_rows: int) -> list[CodeLine]:
    """The rows that fit around line `current`, with "…" at each end where some are left out."""
    if len(rows) <= most_rows:
        return rows
    current_row = next((k for k, row in enumerate(rows) if row.number == current), 0)
    start = max(0, min(current_row - most_rows // 2, len(rows) - most_rows))
    stop = start + most_rows
    visible = rows[start:stop]
    if start > 0:
        visible[0] = _ELLIPSIS_ROW
    if stop < len(rows):
        visible[-1] = _ELLIPSIS_ROW
    return visible


def wrap_code(lines: Sequence[CodeLine], width: float, size: float) -> list[CodeLine]:
    """Break each line that is too long for a listing of that width. Its rows keep its number."""
    columns = int((width - size * _GUTTER) / (size * CODE_CHAR_WIDTH) + _ROUNDING_MARGIN)
    rows = []
    for number, rest in lines:
        indent = " " * min(len(rest) - len(rest.lstrip()) + 3, columns // 3)
        while code_columns(rest) > columns:
            cut = _break_position(rest, columns)
            rows.append(CodeLine(number, rest[:cut]))
            rest = indent + rest[cut:].lstrip()
        rows.append(CodeLine(number, rest))
    return rows


def _break_position(line: str, columns: int) -> int:
    """Where to break a line: before `and` or `or`, else at a space, else where the room ends.

    A space inside square brackets is the last choice.
    """
    fitting = max(k for k in range(columns + 1) if code_columns(line[:k]) <= columns)
    outside_brackets = re.sub(r"\[[^][]*\]", lambda found: "_" * len(found[0]), line)
    for code, separator in (line, " and "), (line, " or "), (outside_brackets, " "), (line, " "):
        position = code.rfind(separator, 0, fitting + len(separator))
        if position > columns // 3:  # beyond the indent of a continued row
            return position
    return fitting


def draw_table(
    rows: Sequence[Sequence[str]], box: Box, size: float, picked: Collection[int] = ()
) -> None:
    """Draw a table whose first row is the header. The `picked` rows are tinted and bold."""
    height = box.h / len(rows)
    with group("table", box=box):
        for k, row in enumerate(rows):
            band = Box(box.x, box.y + k * height, box.w, height)
            with group("row", box=band):
                for cell, words in zip(band.columns(len(row), 0), row, strict=True):
                    _draw_table_cell(cell, words, size, is_header=k == 0, picked=k in picked)


def _draw_table_cell(box: Box, words: str, size: float, is_header: bool, picked: bool) -> None:
    with group("cell", words, box):
        py5.fill(colors.VISITED_TINT if picked else colors.WHITE)
        marks.set_stroke(colors.GREY, 2)
        py5.rect(*box)
        text(words, *box.middle, size, align="centre", bold=is_header or picked, width=box.w - 12)
