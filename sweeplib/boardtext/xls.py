"""Read the visible sheets of an .xls workbook."""

import io
from collections.abc import Iterator
from itertools import product
from typing import Any

import xlrd

from sweeplib.boardtext.sheet import SIDES, Sheet, SheetCell


def visible_sheets(data: bytes) -> Iterator[Sheet]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    for sheet in book.sheets():
        if sheet.visibility != 0:
            continue
        places = product(range(sheet.nrows), range(sheet.ncols))
        cells = {(i + 1, j + 1): _cell(sheet.cell(i, j), book) for i, j in places}
        for top, bottom, left, right in sheet.merged_cells:
            for place in product(range(top + 1, bottom + 1), range(left + 1, right + 1)):
                cells[place] = cells[place]._replace(is_merged=True)
        rows = {i + 1 for i, row in sheet.rowinfo_map.items() if row.hidden}
        columns = {j + 1 for j, each in sheet.colinfo_map.items() if each.hidden or not each.width}
        yield Sheet(sheet.name, cells, rows, columns)


def _cell(cell: Any, book: Any) -> SheetCell:
    value = cell.value
    if cell.ctype in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
        value = None
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        value = xlrd.error_text_from_code[value]
    style = book.xf_list[cell.xf_index]
    colour = book.colour_map.get(style.background.pattern_colour_index)
    fill = str(colour) if style.background.fill_pattern and colour != (255, 255, 255) else ""
    borders = tuple(side for side in SIDES if getattr(style.border, f"{side}_line_style"))
    return SheetCell(value, fill, borders)
