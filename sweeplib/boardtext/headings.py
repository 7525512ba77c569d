"""Find and remove headings: the numbers or letters above a board's columns and before its rows.

In this module `rows` are the lines as written, and a `candidate` is the same file with the cells
that may be headings removed.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile

from sweeplib.boardtext.heading_faults import find_heading_fault
from sweeplib.boardtext.interpret import has_right_counts, is_grid, marks_in, miscounted_cells
from sweeplib.boardtext.lines import BoardText, TextLine, split_cells
from sweeplib.boardtext.marks import COUNTS
from sweeplib.boardtext.padding import without_padding
from sweeplib.boardtext.sequences import is_sequence

_HEADING_THEN_CELLS = re.compile(r"\s*(\S+?)(?:\s*[:|]\s*|\s+)(\S.*)")
_LONG_SEQUENCE = 4  # counts hardly ever rise by one this many times
_DOUBTFUL_SEQUENCE = 2  # headings no longer than this get a notice


def without_headings(board_text: BoardText) -> BoardText:
    """Remove the headings from `rows`, if there are any, and record which sides had them."""
    rows = board_text.rows
    for candidate in _candidates(board_text):
        if _is_counted_board(board_text):
            return board_text
        if not is_grid(rows):  # with its headings, it could not be a board
            return candidate
        if _are_headings(without_padding(board_text).rows, candidate):
            is_short = _longest_sequence(candidate) <= _DOUBTFUL_SEQUENCE
            if is_short and not _has_blank_corner(rows, candidate):
                return candidate._replace(doubtful_headings=_without_margins(rows)[0])
            return candidate
    fault = find_heading_fault(_as_table(board_text), first_column_number=_margin(rows) + 1)
    if fault and not _is_counted_board(board_text):
        raise fault
    return board_text


def _is_counted_board(board_text: BoardText) -> bool:
    """Small numbers that look like headings are counts, if the bombs agree with them."""
    return has_right_counts(without_padding(board_text).rows)


def _are_headings(rows: list[TextLine], candidate: BoardText) -> bool:
    """Whether the cells that `candidate` lacks are headings, where `rows` is a valid grid too."""
    if _has_blank_corner(rows, candidate):
        return True
    if marks_in(rows) <= {"", "0", "1"}:
        raise rows[0].error(
            "0 and 1 could be headings or cells here: write * for each bomb.",
            "0 と 1 が見出しなのかマスなのか分かりません。爆弾は * にしてください。",
        )
    inner_marks = marks_in(candidate.rows)
    if inner_marks & COUNTS and inner_marks - {"", "0", "1"}:  # the board itself holds counts
        return _longest_sequence(candidate) >= _LONG_SEQUENCE or has_right_counts(candidate.rows)
    for row, j in miscounted_cells(rows, 8):
        is_at_top_or_left = row is rows[0] or j == 0
        if is_at_top_or_left and row.cells[j].isdigit():
            return True
    return False


def _as_table(board_text: BoardText) -> list[TextLine]:
    """The lines without any margin or blank line, and with each row's heading as its first cell."""
    lines = [line for line in _without_margins(board_text.rows) if not line.is_blank()]
    if not lines:
        return []
    top, below = _split_off_top_row(lines)
    rows = [row._replace(cells=_heading_and_cells(row, board_text.separator)) for row in below]
    return [lines[0]._replace(cells=top), *rows]


def _has_blank_corner(rows: list[TextLine], candidate: BoardText) -> bool:
    """Whether there are headings on both sides, and the cell where they meet is blank."""
    if not (candidate.has_column_headings and candidate.has_row_headings):
        return False
    top_row = _without_margins(rows)[0]
    return top_row.cells[0] == ""


def _longest_sequence(candidate: BoardText) -> int:
    """The number of headings on the side that has more of them."""
    row_headings = len(candidate.rows) if candidate.has_row_headings else 0
    column_headings = len(candidate.rows[0].cells) if candidate.has_column_headings else 0
    return max(row_headings, column_headings)


def _candidates(board_text: BoardText) -> Iterator[BoardText]:
    """Yield each reading that fits: headings on both sides, above only, and at the left only."""
    lines = _without_margins(board_text.rows)
    if len(lines) < 2:
        return
    board_text = board_text._replace(left_padding=_margin(board_text.rows))
    separator = board_text.separator
    top, below = _split_off_top_row(lines)

    # Headings may count down, as a chessboard's rows do, but only in a file that surely has some:
    # one with a blank corner, or that is no board as it stands.
    may_count_down = not top[0] or not is_grid(lines)
    headed = [row for row in below if not row.is_blank()]  # one without a heading is only a gap
    rows = _without_row_headings(headed, separator, may_count_down)
    if rows and _heads_columns_after_corner(top, headed, rows, separator, may_count_down):
        yield board_text._replace(rows=rows, has_column_headings=True, has_row_headings=True)

    had_blank_columns = len(top) < len(lines[0].cells)
    fewest_headings = 3 if had_blank_columns else 2
    if len(top) >= fewest_headings and is_sequence(top) and len(top) == len(below[0].cells):
        yield board_text._replace(rows=below, has_column_headings=True)

    rows = _without_row_headings(lines, separator)
    if len(rows) > 1:
        yield board_text._replace(rows=rows, has_row_headings=True)


def _split_off_top_row(lines: list[TextLine]) -> tuple[list[str], list[TextLine]]:
    """The first line's cells and the other lines, without wholly blank columns at the right."""
    top, below = lines[0].cells, lines[1:]
    width = len(top)
    while width > 1 and not top[width - 1]:
        if any(any(row.cells[width - 1 :]) for row in below):
            break
        width -= 1
    if width == len(top):
        return top, below
    return top[:width], [row._replace(cells=row.cells[:width]) for row in below]


def _heads_columns_after_corner(
    top: list[str],
    below: list[TextLine],
    rows: list[TextLine],
    separator: str,
    may_count_down: bool,
) -> bool:
    """Whether `top` is a corner, if any, and then a heading for each column of `rows`.

    `below` are the lines under `top`, and `rows` are those lines without their row headings.
    """
    h, w = len(rows), len(rows[0].cells)
    corner, headings = top[:-w], top[-w:]
    # Below 0 1 2, rows that begin with 0 and 1 hold ones for bombs, and have no headings.
    if corner and is_sequence(top) and (h == 1 or w == 1 or below[0].cells[0] != "1"):
        return False
    if separator and len(corner) > 1:
        return False
    return len(headings) == w and is_sequence(headings, may_count_down) and h * w > 1


def _without_margins(rows: list[TextLine]) -> list[TextLine]:
    """Remove the blank rows above a table and the blank columns to the left of it."""
    margin = _margin(rows)
    return [row._replace(cells=row.cells[margin:]) for row in dropwhile(TextLine.is_blank, rows)]


def _margin(rows: list[TextLine]) -> int:
    """The number of blank columns to the left of a table."""
    return min((_leading_blanks(row) for row in rows if not row.is_blank()), default=0)


def _leading_blanks(row: TextLine) -> int:
    return next(j for j, cell in enumerate(row.cells) if cell)


def _without_row_headings(
    rows: list[TextLine], separator: str, may_count_down: bool = False
) -> list[TextLine]:
    """The rows without their headings and without blank rows at the end. [] if they have none."""
    rows = list(rows)
    while rows and rows[-1].is_blank():
        rows.pop()
    table = [_heading_and_cells(row, separator) for row in rows]
    if any(len(cells) < 2 for cells in table):
        return []
    if not is_sequence([cells[0] for cells in table], may_count_down):
        return []
    return [row._replace(cells=cells[1:]) for row, cells in zip(rows, table, strict=True)]


def _heading_and_cells(row: TextLine, separator: str) -> list[str]:
    """Split a row so that a heading would be its first cell, even in a row like "0 ..*"."""
    if separator:
        return row.cells
    match = _HEADING_THEN_CELLS.fullmatch(row.text)
    if not match:
        return row.cells
    heading, rest = match.groups()
    return [heading.casefold(), *split_cells(rest, "")]
