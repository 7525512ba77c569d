"""Find and remove headings: the numbers or letters above a board's columns and before its rows.

In this module a `candidate` is the file without the cells that may be headings.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile

from sweeplib.boardtext.interpret import (
    has_right_counts,
    is_grid,
    marks_in,
    miscounted_cells,
    with_lone_mark_as_bomb,
    wrong_numbers,
)
from sweeplib.boardtext.lines import BoardText, TextLine, split_cells
from sweeplib.boardtext.marks import BOMBS, MARKS
from sweeplib.boardtext.padding import without_padding
from sweeplib.boardtext.sequences import is_sequence

_HEADING_THEN_CELLS = re.compile(r"\s*(\S+?)(?:\s*[:|]\s*|\s+)(\S.*)")
_NEVER_HEADINGS = {"", "."} | BOMBS - {"b"}


def without_headings(board_text: BoardText) -> BoardText:
    """Remove the headings from `rows`, if there are any, and record which sides had them."""
    rows = board_text.rows
    margin = min((j for row in rows for j, cell in enumerate(row.cells) if cell), default=0)
    lines = [row._replace(cells=row.cells[margin:]) for row in dropwhile(TextLine.is_blank, rows)]
    if len(lines) < 2:
        return board_text
    table = board_text._replace(rows=lines, left_padding=margin)
    as_cells = without_padding(board_text).rows
    for candidate in sorted(_candidates(table), key=_leaves_wrong_numbers):
        if has_right_counts(as_cells):  # small numbers only look like headings
            return board_text
        has_both = candidate.has_column_headings and candidate.has_row_headings
        has_blank_corner = has_both and not lines[0].cells[0]
        if has_blank_corner or not is_grid(rows) or _has_wrong_count_at_edge(as_cells):
            return candidate
    if not has_right_counts(as_cells):
        _refuse_broken_headings(table)
    return board_text


def _leaves_wrong_numbers(candidate: BoardText) -> bool:
    return bool(wrong_numbers(with_lone_mark_as_bomb(candidate).rows))


def _has_wrong_count_at_edge(rows: list[TextLine]) -> bool:
    """Whether a number in the top row or the left column cannot be its cell's count."""
    if marks_in(rows) <= {"", "0", "1"}:
        raise rows[0].error(
            "0 and 1 could be headings or cells here: write * for each bomb.",
            "0 と 1 が見出しなのかマスなのか分かりません。爆弾は * にしてください。",
        )
    at_edge = [row.cells[j] for row, j in miscounted_cells(rows, 8) if row is rows[0] or j == 0]
    return any(cell.isdigit() for cell in at_edge)


def _refuse_broken_headings(table: BoardText) -> None:
    """Refuse headings that fit no candidate, which would otherwise be refused as unknown marks."""
    top, *rows = [row for row in table.rows if not row.is_blank()]
    above = top.cells if is_sequence(top.cells) else top.cells[1:]  # without the corner
    left = [_heading_and_cells(row, table.separator)[0] for row in rows]
    below = rows[-1].cells[1:] if rows else []
    right = [row.cells[-1] for row in rows]
    if _are_in_order(above) and len(set(left) - _NEVER_HEADINGS) > 1:
        faulty = [row for n, row in enumerate(rows, 1) if not is_sequence(left[:n])]
        if _are_in_order(left):
            faulty = [row for row in rows if len(row.cells) != len(above) + 1]
    elif _are_in_order(left) and len(set(above) - _NEVER_HEADINGS) > 1:
        faulty = [top]
    elif _are_in_order(below) and not set(below) <= MARKS:  # as in chess
        faulty = rows[-1:]
    else:  # as in shogi
        faulty = rows if _are_in_order(right) and not set(right) <= MARKS else []
    if faulty:
        raise faulty[0].error(
            "the headings do not fit here: put one above each column and one before each row, "
            "in order like 1, 2, 3, and keep nothing to the right of the board or below it.",
            "ここで見出しが合いません。どの列の上と行の左にも 1、2、3 のように順に見出しを付け、"
            "盤面の右や下には何も書かないでください。",
        )


def _are_in_order(cells: list[str]) -> bool:
    return len(cells) > 2 and is_sequence(cells, may_count_down=True)  # two may be so by chance


def _candidates(table: BoardText) -> Iterator[BoardText]:
    """Yield each reading that fits: headings on both sides, above only, and at the left only."""
    lines = table.rows
    top, below = _split_off_top_row(lines)

    # Headings may count down, as a chessboard's rows do, but only in a file that surely has some:
    # one with a blank corner, or that is no board as it stands.
    may_count_down = not top[0] or not is_grid(lines)
    headed = [row for row in below if not row.is_blank()]  # one without a heading is only a gap
    if rows := _without_row_headings(headed, table.separator, may_count_down):
        h, w = len(rows), len(rows[0].cells)
        corner, headings = top[:-w], top[-w:]
        # Below 0 1 2, rows that begin with 0 and 1 hold ones for bombs, and have no headings.
        rows_are_cells = corner and is_sequence(top) and (1 in (h, w) or headed[0].cells[0] != "1")
        fits = len(headings) == w and h * w > 1 and not (table.separator and len(corner) > 1)
        if fits and is_sequence(headings, may_count_down) and not rows_are_cells:
            yield table._replace(rows=rows, has_column_headings=True, has_row_headings=True)

    had_blank_columns = len(top) < len(lines[0].cells)
    fewest_headings = 3 if had_blank_columns else 2
    if len(top) >= fewest_headings and is_sequence(top) and len(top) == len(below[0].cells):
        yield table._replace(rows=below, has_column_headings=True)

    rows = _without_row_headings(lines, table.separator)
    if len(rows) > 1:
        yield table._replace(rows=rows, has_row_headings=True)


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
