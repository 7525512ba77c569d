"""Numbers or letters above a board's columns and before its rows."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from sweeplib.boardtext.lines import (
    COUNTS,
    BoardText,
    Line,
    cells_of,
    is_counted,
    is_grid,
    marks_in,
    miscounts,
)

_ALPHABETS = (
    [*"abcdefghijklmnopqrstuvwxyz", *(a + b for a in "abc" for b in "abcdefghijklmnopqrstuvwxyz")],
    [*"アイウエオカキクケコサシスセソタチツテト"],
    [*"あいうえおかきくけこさしすせそたちつてと"],
    [*"一二三四五六七八九十"],
)
_LABEL = re.compile(r"(?:[ij] ?=|row|col(?:umn)?|[行列第])? ?[\[(]?(\w+?) ?(?:[\]):|]|[行列]目?)?")
_LONG_RUN = 4  # counts hardly ever rise by one this many times


def without_headings(sheet: BoardText) -> BoardText:
    for bare in _candidates(sheet):
        if not is_grid(sheet.rows):
            return bare
        if _are_headings(sheet.rows, bare):
            is_sure = _longest_run(bare) > 2 or _has_blank_corner(sheet.rows, bare)
            return bare._replace(doubtful_headings=None if is_sure else _trimmed(sheet.rows)[0])
    return sheet


def _are_headings(rows: list[Line], bare: BoardText) -> bool:
    """Small numbers could be counts too. They are, if the bombs agree with them."""
    if is_counted(rows):
        return False
    if _has_blank_corner(rows, bare):
        return True
    if marks_in(rows) <= {"", "0", "1"}:
        raise rows[0].error(
            "0 and 1 could be headings or cells here: write * for each bomb.",
            "0 と 1 が見出しなのかマスなのか分かりません。爆弾は * にしてください。",
        )
    if COUNTS & marks_in(bare.rows) and marks_in(bare.rows) - {"", "0", "1"}:
        return _longest_run(bare) >= _LONG_RUN or is_counted(bare.rows)
    wrong = (row.cells[j] for row, j in miscounts(rows, 8) if j == 0 or row is rows[0])
    return any(cell.isdigit() for cell in wrong)


def _has_blank_corner(rows: list[Line], bare: BoardText) -> bool:
    return bare.has_column_headings and bare.has_row_headings and not _trimmed(rows)[0].cells[0]


def _longest_run(bare: BoardText) -> int:
    h, w = len(bare.rows), len(bare.rows[0].cells)
    return max(h * bare.has_row_headings, w * bare.has_column_headings)


def _candidates(sheet: BoardText) -> Iterator[BoardText]:
    """The sheet without headings on both sides, above only, and at the left only."""
    lines = _trimmed(sheet.rows)
    if len(lines) < 2:
        return
    top, below = lines[0].cells, lines[1:]
    while len(top) > 1 and not top[-1] and not any(any(r.cells[len(top) - 1 :]) for r in below):
        top = top[:-1]  # a blank column with no heading
    beside = [row._replace(cells=row.cells[: len(top)]) for row in below]
    beside = beside if len(top) < len(lines[0].cells) else below
    if rows := _without_labels(beside, sheet.separator):
        width = len(rows[0].cells)
        corner, labels = top[:-width], top[-width:]
        # Below 0 1 2, rows that begin with 0 and 1 hold ones for bombs, and have no headings.
        is_one_run = (
            corner and _is_run(top) and (1 in (len(rows), width) or below[0].cells[0] != "1")
        )
        fits = len(labels) == width and (len(corner) <= 1 or not sheet.separator)
        if fits and _is_run(labels) and len(rows) * width > 1 and not is_one_run:
            yield sheet._replace(rows=rows, has_column_headings=True, has_row_headings=True)
    if len(top) > 1 + (top != lines[0].cells) and _is_run(top) and len(top) == len(beside[0].cells):
        yield sheet._replace(rows=beside, has_column_headings=True)
    if len(rows := _without_labels(lines, sheet.separator)) > 1:
        yield sheet._replace(rows=rows, has_row_headings=True)


def _trimmed(rows: list[Line]) -> list[Line]:
    """Without the blank rows above, and columns to the left of, a table that has headings."""
    rows = list(dropwhile(lambda row: not any(row.cells), rows))
    margin = min(
        (next(j for j, c in enumerate(r.cells) if c) for r in rows if any(r.cells)), default=0
    )
    return [row._replace(cells=row.cells[margin:]) for row in rows]


def _without_labels(rows: list[Line], separator: str) -> list[Line]:
    """The rows without their headings, or none if they have none."""
    rows = list(dropwhile(lambda row: not any(row.cells), reversed(rows)))[::-1]
    split = [_labelled(row, separator) for row in rows]
    if not all(len(cells) > 1 for cells in split) or not _is_run([cells[0] for cells in split]):
        return []
    return [row._replace(cells=cells[1:]) for row, cells in zip(rows, split, strict=True)]


def _labelled(row: Line, separator: str) -> list[str]:
    """A row's cells, also where a heading stands apart from cells that do not, as in 0 ..*"""
    if separator:
        return row.cells
    match = re.fullmatch(r"\s*(\S+?)(?:\s*[:|]\s*|\s+)(\S.*)", row.text)
    return [match[1].casefold(), *cells_of(match[2], "")] if match else row.cells


def _is_run(cells: list[str]) -> bool:
    labels = [match[1] if (match := _LABEL.fullmatch(cell)) else "" for cell in cells]
    numbers = [str(number) for number in range(len(labels) + 1)]
    return bool(labels) and any(
        labels == run[: len(labels)] for run in (numbers, numbers[1:], *_ALPHABETS)
    )
