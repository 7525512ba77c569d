"""A workbook's sheet as it is seen, whatever its format, and the grid that is ruled on it."""

from itertools import groupby
from typing import NamedTuple

from sweeplib.boards import MAX_SIDE

SIDES = ("left", "right", "top", "bottom")


class SheetCell(NamedTuple):
    value: object = None  # None if nothing is typed; a formula may give ""
    fill: str = ""  # the same for the same colour, and "" for none or white
    borders: tuple[str, ...] = ()  # of SIDES
    is_merged: bool = False
    lacks_result: bool = False  # a formula that no spreadsheet has computed


class Sheet(NamedTuple):
    name: str
    cells: dict[tuple[int, int], SheetCell]  # by row and column, which count from 1
    hidden_rows: set[int]
    hidden_columns: set[int]

    def at(self, row: int, column: int) -> SheetCell:
        return self.cells.get((row, column)) or SheetCell()


class RuledGrid(NamedTuple):
    rows: range
    columns: range


def find_ruled_grid(sheet: Sheet) -> RuledGrid | None:
    """The largest block of ruled rows, if it has a border all the way round."""
    lines: dict[int, set[int]] = {}  # for each row, the columns that have a line to their left
    for (row, column), cell in sheet.cells.items():
        if "left" in cell.borders:
            lines.setdefault(row, set()).add(column)
        if "right" in cell.borders:
            lines.setdefault(row, set()).add(column + 1)
    runs = groupby(range(1, max(lines, default=0) + 1), key=lambda row: row in lines)
    rows = max((list(run) for is_ruled, run in runs if is_ruled), key=len, default=[])
    if not rows:
        return None
    left = min(min(lines[row]) for row in rows)
    right = max(max(lines[row]) for row in rows)
    grid = RuledGrid(range(rows[0], rows[-1] + 1), range(left, right))
    if not grid.columns or max(len(rows), len(grid.columns)) > MAX_SIDE:
        return None  # a single line, or borders on whole rows or columns of the sheet
    has_sides = all({left, right} <= lines[row] for row in rows)
    has_top_and_bottom = all(
        "top" in sheet.at(row, column).borders or "bottom" in sheet.at(row - 1, column).borders
        for row in (grid.rows.start, grid.rows.stop)
        for column in grid.columns
    )
    return grid if has_sides and has_top_and_bottom else None
