"""Find and remove headings: the numbers or letters above a board's columns and before its rows.

In this module `rows` are the lines as written, and a `candidate` is the same file with the cells
that may be headings removed.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile

from sweeplib.boardtext.interpret import has_right_counts, is_grid, marks_in, miscounted_cells
from sweeplib.boardtext.lines import BoardText, TextLine, split_cells
from sweeplib.boardtext.marks import COUNTS, MARKS
from sweeplib.boardtext.padding import without_padding
from sweeplib.boardtext.sequences import first_out_of_order, is_sequence
from sweeplib.support.errors import brief
from sweeplib.support.language import plural

_HEADING_THEN_CELLS = re.compile(r"\s*(\S+?)(?:\s*[:|]\s*|\s+)(\S.*)")
_MARKS_BUT_NO_HEADINGS = MARKS - COUNTS - {"0", "b"}
_LONG_SEQUENCE = 4  # counts hardly ever rise by one this many times
_DOUBTFUL_SEQUENCE = 2  # headings no longer than this get a notice


def without_headings(board_text: BoardText) -> BoardText:
    """Remove the headings from `rows`, if there are any, and record which sides had them."""
    rows = board_text.rows
    if has_right_counts(without_padding(board_text).rows):  # even if they run 0 1 2
        return board_text
    for candidate in _candidates(board_text):
        if not is_grid(rows):  # with its headings, it could not be a board
            return candidate
        if _are_headings(rows, candidate):
            is_short = _longest_sequence(candidate) <= _DOUBTFUL_SEQUENCE
            if is_short and not _has_blank_corner(rows, candidate):
                return candidate._replace(doubtful_headings=_without_margins(rows)[0])
            return candidate
    _refuse_faults_below_column_headings(board_text)
    return board_text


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


def _refuse_faults_below_column_headings(board_text: BoardText) -> None:
    """For a file that fits no reading: if its column headings are right, name the faulty row."""
    lines = [line for line in _without_margins(board_text.rows) if not _is_blank(line)]
    if len(lines) < 3:
        return
    top, below = _split_off_top_row(lines)
    has_corner = not is_sequence(top, may_count_down=True)
    headings = top[1:] if has_corner else top
    if not is_sequence(headings, may_count_down=True) or len(headings) < 2:
        return
    if set(top) <= MARKS or (is_grid(lines) and len(headings) <= _DOUBTFUL_SEQUENCE):
        return  # the top row may be cells
    table = [_heading_and_cells(row, board_text.separator) or [""] for row in below]
    row_headings = [cells[0] for cells in table]
    like_cells = [cell for cell in row_headings if not cell or cell in _MARKS_BUT_NO_HEADINGS]
    is_wider = any(len(cells) > len(headings) for cells in table)
    if 2 * len(like_cells) >= len(table) or not is_wider:  # the rows have no headings
        return
    if (i := first_out_of_order(row_headings)) is not None:
        heading = brief(row_headings[i], 20)
        raise below[i].error(
            f"this row's heading, {heading}, does not fit: number the rows 1, 2, 3 and so on.",
            f"この行の見出し {heading} が合いません。行には 1、2、3 と順に番号を付けてください。",
        )
    for row, cells in zip(below, table, strict=True):
        if len(cells) - 1 != len(headings):
            raise row.error(
                f"this row has {plural(len(cells) - 1, 'cell')} but there are {len(headings)} "
                "column headings: give every row one cell for each.",
                f"この行は {len(cells) - 1} マスですが、列の見出しは {len(headings)} 個です。"
                "どの行も、見出しと同じ数のマスにしてください。",
            )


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
    separator = board_text.separator
    top, below = _split_off_top_row(lines)

    # Headings count down on a chessboard or a shogi board. So may counts, in a file of cells alone.
    may_count_down = not top[0] or not is_grid(lines)
    rows = _without_row_headings(below, separator, may_count_down)
    if rows and _heads_columns_after_corner(top, below, rows, separator, may_count_down):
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
    rows = list(dropwhile(_is_blank, rows))
    margin = min((_leading_blanks(row) for row in rows if not _is_blank(row)), default=0)
    return [row._replace(cells=row.cells[margin:]) for row in rows]


def _is_blank(row: TextLine) -> bool:
    return not any(row.cells)


def _leading_blanks(row: TextLine) -> int:
    return next(j for j, cell in enumerate(row.cells) if cell)


def _without_row_headings(
    rows: list[TextLine], separator: str, may_count_down: bool = False
) -> list[TextLine]:
    """The rows without their headings and without blank rows at the end. [] if they have none."""
    rows = list(rows)
    while rows and _is_blank(rows[-1]):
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
