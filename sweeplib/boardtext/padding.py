"""Tell whether a blank row or column of a CSV is padding or part of the board."""

from sweeplib.boardtext.interpret import can_all_mean_bomb, has_right_counts, marks_in
from sweeplib.boardtext.lines import BoardText, TextLine
from sweeplib.boardtext.marks import BLANKS, BOMBS
from sweeplib.boardtext.titles import has_its_stated_size
from sweeplib.support.language import Message


def without_padding(board_text: BoardText) -> BoardText:
    """Remove the blank rows and columns around the board, but not those that have a heading."""
    rows = board_text.rows
    if len({len(row.cells) for row in rows}) > 1 or not has_written_empty_cells(rows):
        return board_text
    blanks_may_be_zeros = not marks_in(rows) & BLANKS and has_right_counts(rows)
    if blanks_may_be_zeros or has_its_stated_size(board_text):
        return board_text
    if not board_text.has_row_headings:
        filled = [i for i, row in enumerate(rows) if not row.is_blank()]
        rows = rows[filled[0] : filled[-1] + 1]
    left = 0
    if not board_text.has_column_headings:
        filled = [j for j, column in enumerate(columns_of(rows)) if any(column)]
        left = filled[0]
        rows = [row._replace(cells=row.cells[left : filled[-1] + 1]) for row in rows]
    return board_text._replace(rows=rows, left_padding=board_text.left_padding + left)


def check_blanks_are_cells(board_text: BoardText, has_known_edges: bool = False) -> None:
    """Refuse a blank row or column that `without_padding` has left, and that may be only a gap."""
    if board_text.size_line:
        return
    rows = board_text.rows
    blank_rows = [] if board_text.has_row_headings else [row for row in rows if row.is_blank()]
    columns = dict(enumerate(columns_of(rows), board_text.first_column_number))
    blank_columns = [j for j in columns if not (board_text.has_column_headings or any(columns[j]))]
    is_below_title = board_text.has_title and not board_text.has_column_headings
    if has_written_empty_cells(rows):
        cure = Message("fill it in like the others", "ほかのマスと同じように埋めて")
    elif has_known_edges:
        return
    elif is_below_title and rows[0] in blank_rows and len(rows) != len(columns):
        # A blank row that makes the board square is its first row.
        cure = Message("write 0 in the top left cell", "左上のマスに 0 を入れて")
    else:  # among blank cells, only the last row and column are in doubt
        blank_rows = [row for row in blank_rows if row is rows[-1]]
        blank_columns = [j for j in blank_columns if j == max(columns)]
        cure = Message("write 0 in the bottom right cell", "右下のマスに 0 を入れて")
    en = f"could be a gap or part of the board: delete it, or {cure.en}."
    ja = f"余白なのか盤面の一部なのか分かりません。消すか、{cure.ja}ください。"
    if blank_rows:
        raise blank_rows[0].error(f"this blank row {en}", f"この空の行が、{ja}")
    if blank_columns:
        j = blank_columns[0]
        raise rows[0].error(f"column {j} is blank in every row, and {en}", f"{j} 列目は空で、{ja}")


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
