"""Find the blank rows and columns of a CSV whose empty cells are written out, as 0 or the like.

Around the board, a wholly blank row or column is then padding. `refusals` refuses one inside it.
"""

from sweeplib.boardtext.interpret import can_all_mean_bomb
from sweeplib.boardtext.lines import BoardText, TextLine
from sweeplib.boardtext.marks import BOMBS
from sweeplib.boardtext.titles import has_its_stated_size


def without_padding(board_text: BoardText) -> BoardText:
    """Remove the blank rows and columns around the board, but not those that have a heading."""
    rows = board_text.rows
    if len({len(row.cells) for row in rows}) > 1 or not has_written_empty_cells(rows):
        return board_text
    if has_its_stated_size(board_text):
        return board_text
    if not board_text.has_row_headings:
        filled = [i for i, row in enumerate(rows) if not row.is_blank()]
        rows = rows[filled[0] : filled[-1] + 1]
    left = 0
    if not board_text.has_column_headings:
        filled = [j for j, column in enumerate(columns_of(rows)) if any(column)]
        left = filled[0]
        rows = [row._replace(cells=row.cells[left : filled[-1] + 1]) for row in rows]
    if rows == board_text.rows:
        return board_text
    left_padding = board_text.left_padding + left
    return board_text._replace(rows=rows, has_padding=True, left_padding=left_padding)


def has_written_empty_cells(rows: list[TextLine]) -> bool:
    """Whether some cells are marked as empty, and none is blank but in a blank row or column."""
    written: list[str] = []
    for column in columns_of([row for row in rows if not row.is_blank()]):
        if any(column):
            written += column
    empty_cells = [cell for cell in written if cell not in BOMBS]
    if empty_cells in ([], ["0"]):  # a single 0 only makes a spreadsheet keep its far corner
        return False
    return "" not in written and not can_all_mean_bomb(set(written))


def columns_of(rows: list[TextLine]) -> list[tuple[str, ...]]:
    """The rows must have one length."""
    return list(zip(*[row.cells for row in rows], strict=True))
