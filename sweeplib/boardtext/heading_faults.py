"""Name what is wrong in a file that has headings, but fits no way of reading them.

Otherwise its first heading would be refused as an unknown mark, or read as a count.
"""

from sweeplib.boardtext.interpret import is_grid
from sweeplib.boardtext.lines import TextLine
from sweeplib.boardtext.marks import COUNTS, MARKS
from sweeplib.boardtext.sequences import first_out_of_order, is_sequence
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import plural

_NEVER_HEADINGS = MARKS - COUNTS - {"0", "b"}  # b marks a bomb, but also heads a second column
_CONVINCING_LENGTH = 3  # fewer cells may be in order by chance


def find_heading_fault(lines: list[TextLine], first_column_number: int) -> InputError | None:
    """`lines` are those that are not blank, split so that a row's heading is its first cell."""
    if len(lines) < 3:
        return None
    if fault := _wrong_side_fault(lines):
        return fault
    top, *rows = lines
    if set(top.cells) <= MARKS or (is_grid(lines) and len(rows) < _CONVINCING_LENGTH):
        return None  # the top line may be cells
    has_corner = not is_sequence(top.cells, may_count_down=True)
    column_headings = top.cells[1:] if has_corner else top.cells
    row_headings = [row.cells[0] for row in rows]
    has_room_for_row_headings = any(len(row.cells) > len(column_headings) for row in rows)
    if not (has_room_for_row_headings and _are_meant_as_headings(row_headings)):
        return None
    if not _are_meant_as_headings(column_headings):
        return None
    bad_column = first_out_of_order(column_headings)
    bad_row = first_out_of_order(row_headings)
    if bad_column is not None and bad_row is not None:  # they may be no headings at all
        return None
    if bad_column is not None:
        column = first_column_number + 1 + bad_column
        return _column_heading_fault(top, column_headings[bad_column], column)
    if bad_row is not None:
        return _row_heading_fault(rows[bad_row])
    return _length_fault(rows, len(column_headings))


def _are_meant_as_headings(cells: list[str]) -> bool:
    possible = [cell for cell in cells if cell and cell not in _NEVER_HEADINGS]
    return len(possible) >= 2 and 2 * len(possible) >= len(cells)


def _wrong_side_fault(lines: list[TextLine]) -> InputError | None:
    """For letters below the board, as in chess, or to its right, as in shogi."""
    bottom = [cell for cell in lines[-1].cells if cell]
    right = [line.cells[-1] for line in lines[1:]]
    for line, cells in (lines[-1], bottom), (lines[1], right):
        if len(cells) >= _CONVINCING_LENGTH and is_sequence(cells) and cells[0] not in MARKS:
            return line.error(
                "these headings are below the board or to its right: "
                "put headings above it and to its left only.",
                "見出しが盤面の下か右にあります。見出しは上と左だけに付けてください。",
            )
    return None


def _row_heading_fault(row: TextLine) -> InputError:
    heading = brief(row.cells[0], 20)
    en, ja = f"{heading} does not fit the rows' headings", f"{heading} は行の見出しに合いません"
    if not row.cells[0]:
        en, ja = "this row has no heading", "この行には見出しがありません"
    return row.error(
        f"{en}: number the rows 1, 2, 3 and so on, and keep nothing below the board.",
        f"{ja}。行には 1、2、3 と順に番号を付け、盤面の下には何も書かないでください。",
    )


def _column_heading_fault(top: TextLine, heading: str, column: int) -> InputError:
    en = f"{brief(heading, 20)} in column {column} does not fit the columns' headings"
    ja = f"{column} 列目の {brief(heading, 20)} は列の見出しに合いません"
    if not heading:
        en, ja = f"column {column} has no heading", f"{column} 列目には見出しがありません"
    return top.error(
        f"{en}: head the columns in order, like A, B, C, and keep nothing beside the board.",
        f"{ja}。列には A、B、C のように順に見出しを付け、盤面の横には何も書かないでください。",
    )


def _length_fault(rows: list[TextLine], width: int) -> InputError | None:
    for row in rows:
        length = len(row.cells) - 1
        if length != width:
            return row.error(
                f"this row has {plural(length, 'cell')} but there are {width} column headings: "
                "give every row one cell for each.",
                f"この行は {length} マスですが、列の見出しは {width} 個です。"
                "どの行も、見出しと同じ数のマスにしてください。",
            )
    return None
