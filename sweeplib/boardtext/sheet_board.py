"""Find the board on a sheet. Its values are read as CSV, and how it looks must agree with them."""

import csv
import io

from sweeplib.boards import MAX_SIDE, Board
from sweeplib.boardtext.headings import without_headings
from sweeplib.boardtext.interpret import marks_in, to_board, with_lone_mark_as_bomb
from sweeplib.boardtext.lines import MAX_LINES, BoardText, TextLine, split_text
from sweeplib.boardtext.marks import BOMBS
from sweeplib.boardtext.padding import check_blanks_are_cells, without_padding
from sweeplib.boardtext.refusals import check_readable
from sweeplib.boardtext.sequences import is_sequence
from sweeplib.boardtext.sheet import RuledGrid, Sheet, find_ruled_grid
from sweeplib.boardtext.titles import has_word, is_caption, without_titles
from sweeplib.support.errors import InputError
from sweeplib.support.language import Message

NOTHING_TYPED = Message(
    "no bomb is typed, and colours and shapes are not read: type * in each bomb's cell, "
    "or 0 in every cell of a board without bombs.",
    "爆弾が入力されていません。色や図形は読み取れないので、爆弾のセルに * を入力してください。"
    "爆弾のない盤面なら、すべてのセルに 0 を入力してください。",
)
Marks = dict[tuple[int, int], str]  # of the board's cells, by their row and column on the sheet


def board_on(sheet: Sheet) -> Board:
    _check_formulas_have_results(sheet)
    grid = find_ruled_grid(sheet)
    board_text = split_text(_as_csv(sheet, grid))
    rows = [row for row in board_text.rows if not (grid and _is_title_above(row, grid))]
    board_text = without_headings(without_titles(board_text._replace(rows=rows)))
    ruled = _cut_to_grid(board_text, grid) if grid else None
    board_text = with_lone_mark_as_bomb(ruled or without_padding(board_text))
    marks = {
        (row.number, column): mark
        for row in board_text.rows
        for column, mark in enumerate(row.cells, board_text.first_column_number)
    }
    _check_cells_are_seen(sheet, marks)
    check_readable(board_text)
    check_blanks_are_cells(board_text, has_known_edges=True)
    _check_bombs_are_typed(sheet, marks)
    has_headings = board_text.has_row_headings and board_text.has_column_headings
    if not (ruled or has_headings or board_text.size_line):
        _check_values_show_the_edge(sheet, marks)
    return to_board(board_text.rows)


def _as_csv(sheet: Sheet, grid: RuledGrid | None) -> str:
    """From cell A1 to the farthest value or ruled cell, with one line for each row."""
    places = [place for place, cell in sheet.cells.items() if cell.value is not None]
    if not places:
        raise InputError(*NOTHING_TYPED)
    if grid:
        places.append((grid.rows[-1], grid.columns[-1]))
    h, w = max(row for row, _ in places), max(column for _, column in places)
    if max(h, w) > MAX_LINES:
        raise InputError(
            f"the sheet reaches row {h} and column {w}, and a board has at most {MAX_SIDE} of "
            "each: keep only the board in it.",
            f"シートは {h} 行目、{w} 列目まで使われていますが、"
            f"盤面は {MAX_SIDE} 行、{MAX_SIDE} 列までです。盤面だけを残してください。",
        )
    text = io.StringIO()
    for row in range(1, h + 1):
        values = [sheet.at(row, column).value for column in range(1, w + 1)]
        csv.writer(text).writerow(_as_text(value) for value in values)
    return text.getvalue()


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else " ".join(str(value).split())


def _is_title_above(row: TextLine, grid: RuledGrid) -> bool:
    """Above a ruled grid, a title may stand in any column."""
    if row.number >= grid.rows.start or is_sequence([cell for cell in row.cells if cell]):
        return False
    return is_caption(row) or (has_word(row) and BOMBS.isdisjoint(row.cells))


def _cut_to_grid(board_text: BoardText, grid: RuledGrid) -> BoardText | None:
    """None if the borders only decorate: they are round bombs alone, or miss some mark."""
    rows = board_text.rows
    if not board_text.has_row_headings:
        rows = [row for row in rows if row.number in grid.rows]
    left = 0
    if not board_text.has_column_headings:
        left = max(0, grid.columns.start - board_text.first_column_number)
        right = max(0, grid.columns.stop - board_text.first_column_number)
        rows = [row._replace(cells=row.cells[left:right]) for row in rows]
    if len(marks_in(rows)) < 2 or _count_marks(rows) < _count_marks(board_text.rows):
        return None
    if rows[0].number > grid.rows.start and not board_text.has_column_headings:
        return None  # the first ruled row was taken for a title, and may be a row with a slip
    return board_text._replace(rows=rows, left_padding=board_text.left_padding + left)


def _count_marks(rows: list[TextLine]) -> int:
    return sum(1 for row in rows for cell in row.cells if cell)


def _check_formulas_have_results(sheet: Sheet) -> None:
    for (row, column), cell in sheet.cells.items():
        if cell.lacks_result:
            raise InputError(
                f"the formula in column {column} still has to be computed: open the workbook, "
                "recalculate it (Ctrl+Shift+F9 in LibreOffice), and save it.",
                f"{column} 列目の数式が未計算です。ブックを開いて再計算し"
                "（LibreOffice では Ctrl+Shift+F9）、保存し直してください。",
                line=row,
            )


def _check_cells_are_seen(sheet: Sheet, marks: Marks) -> None:
    for row, column in marks:
        if row in sheet.hidden_rows:
            en, ja = "this row is hidden or filtered out", "この行は非表示かフィルターで隠れていて"
        elif column in sheet.hidden_columns:
            en, ja = f"column {column} is hidden", f"{column} 列目は非表示で"
        elif sheet.at(row, column).is_merged:
            en, ja = f"the cell in column {column} is merged", f"{column} 列目は結合されていて"
        else:
            continue
        raise InputError(
            f"{en}, so the board's size is not clear: undo that, or delete the row or column.",
            f"{ja}、盤面の大きさが分かりません。解除するか、その行や列を削除してください。",
            line=row,
        )


def _check_bombs_are_typed(sheet: Sheet, marks: Marks) -> None:
    """Refuse a board whose bombs may be colours, or shapes that lie over the cells."""
    has_bombs = not BOMBS.isdisjoint(marks.values())
    # Beside typed bombs, a cell that is written as empty is so in any colour.
    fills = {place: sheet.at(*place).fill for place in marks if not (has_bombs and marks[place])}
    if len(set(fills.values())) > 1 and not (has_bombs and _is_pattern(fills)):
        row, column = next(place for place, fill in fills.items() if fill)
        raise InputError(
            f"the colour in column {column} could mean a bomb: type * in each bomb's cell, "
            "and remove the colour from the others.",
            f"{column} 列目の色が爆弾の印なのか分かりません。"
            "爆弾のセルには * を入力し、ほかのセルの色は消してください。",
            line=row,
        )
    if not has_bombs and "" in marks.values():
        raise InputError(*NOTHING_TYPED)


def _is_pattern(fills: Marks) -> bool:
    """Whether the colours are stripes or a chessboard: one for each row, column or square."""
    by_row = {(row, fill) for (row, _), fill in fills.items()}
    by_column = {(column, fill) for (_, column), fill in fills.items()}
    by_square = {((row + column) % 2, fill) for (row, column), fill in fills.items()}
    return any(len(pairs) == len(dict(pairs)) for pairs in (by_row, by_column, by_square))


def _check_values_show_the_edge(sheet: Sheet, marks: Marks) -> None:
    """Blank cells go on for ever, so bombs among them do not tell where the board ends."""
    if all(mark or sheet.at(*place).value is not None for place, mark in marks.items()):
        return
    (top, left), far_corner = min(marks), marks[max(marks)]
    filled = [place for place, mark in marks.items() if mark]
    has_start = any(row == top for row, _ in filled) and any(j == left for _, j in filled)
    if not (has_start and far_corner and far_corner not in BOMBS):
        raise InputError(
            "it is not clear where the board ends: rule borders on all its cells and no others, "
            "or number its rows and columns.",
            "盤面の範囲が分かりません。盤面のセルだけに格子の罫線を引くか、"
            "行と列に番号の見出しを付けてください。",
        )
