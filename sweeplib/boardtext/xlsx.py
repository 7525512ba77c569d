"""Read the visible sheets of an .xlsx workbook."""

import io
import re
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell import MergedCell

from sweeplib.boardtext.sheet import SIDES, Sheet, SheetCell

_WHITE = re.compile(r"(..FFFFFF|0|9) 0.0")  # its code, or number in theme or palette; then no tint


def visible_sheets(data: bytes) -> Iterator[Sheet]:
    # A program that cannot compute saves 0 for each formula, with this request to the spreadsheet.
    # openpyxl reports the request for every file, so look for it here.
    settings = ZipFile(io.BytesIO(data)).read("xl/workbook.xml")
    placeholders = [None, 0] if re.search(rb'fullCalcOnLoad="(1|true)"', settings) else [None]
    results = load_workbook(io.BytesIO(data), data_only=True)
    formulas = load_workbook(io.BytesIO(data))
    if not results.worksheets:
        raise ValueError("openpyxl finds no sheet in a Strict Open XML workbook")
    for sheet in results.worksheets:
        if sheet.sheet_state != "visible":
            continue
        cells = {}
        formula_cells = formulas[sheet.title]._cells
        for place, cell in sheet._cells.items():  # iter_rows would make every cell in between
            value = "" if cell.data_type == "str" else cell.value  # a formula that gave ""
            lines = {side: getattr(cell.border, side) for side in SIDES}
            cells[place] = SheetCell(
                value,
                fill=_fill(cell.fill),
                borders=tuple(side for side, line in lines.items() if line and line.style),
                is_merged=isinstance(cell, MergedCell),
                lacks_result=formula_cells[place].data_type == "f" and value in placeholders,
            )
        rows = {i for i, row in sheet.row_dimensions.items() if row.hidden or row.height == 0}
        columns: set[int] = set()
        for group in sheet.column_dimensions.values():
            if group.hidden or group.width == 0:
                columns.update(range(group.min, group.max + 1))
        yield Sheet(sheet.title, cells, rows, columns)


def _fill(fill: Any) -> str:
    if fill.fill_type != "solid":  # none, a pattern or a gradient
        return fill.fill_type or ""
    colour = f"{fill.fgColor.value} {fill.fgColor.tint}"
    return "" if _WHITE.fullmatch(colour) else colour
