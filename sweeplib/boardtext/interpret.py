"""Interpret the marks in a board file's rows: where the bombs are, and whether counts are right."""

from sweeplib.boards import BOMB, MAX_SIDE, Board
from sweeplib.boardtext.lines import BoardText, TextLine
from sweeplib.boardtext.marks import BOMBS, COUNTS, MARKS, is_circle
from sweeplib.counting import count_bombs


def marks_in(rows: list[TextLine]) -> set[str]:
    """The different contents of the cells, known marks or not. "" is a blank cell."""
    return {cell for row in rows for cell in row.cells}


def to_board(rows: list[TextLine]) -> Board:
    return [[BOMB if cell in BOMBS else 0 for cell in row.cells] for row in rows]


def is_grid(rows: list[TextLine]) -> bool:
    """Whether the rows make a rectangle of an allowed size, with only known marks and blanks."""
    widths = {len(row.cells) for row in rows}
    if len(widths) != 1:
        return False
    (width,) = widths
    return 0 < width <= MAX_SIDE and len(rows) <= MAX_SIDE and marks_in(rows) <= {*MARKS, ""}


def miscounted_cells(rows: list[TextLine], directions: int) -> list[tuple[TextLine, int]]:
    """The row and column index of each cell of a grid that holds neither a bomb nor its count.

    A cell without a number is taken to hold 0.
    """
    counted = count_bombs(to_board(rows), directions)
    miscounted = []
    for row, counts in zip(rows, counted, strict=True):
        for j, cell in enumerate(row.cells):
            written = int(cell) if cell in COUNTS else 0
            if counts[j] not in (BOMB, written):
                miscounted.append((row, j))
    return miscounted


def wrong_numbers(rows: list[TextLine]) -> list[tuple[TextLine, int]]:
    """The miscounted cells of a grid that hold 1 to 8, unless all are right for 4 directions."""
    if not is_grid(rows) or not marks_in(rows) & COUNTS:
        return []
    if not any(row.cells[j] in COUNTS for row, j in miscounted_cells(rows, 4)):
        return []
    return [(row, j) for row, j in miscounted_cells(rows, 8) if row.cells[j] in COUNTS]


def has_right_counts(rows: list[TextLine]) -> bool:
    """Whether the rows are a grid with every count filled in and right, for 8 or 4 directions."""
    return is_grid(rows) and (not miscounted_cells(rows, 8) or not miscounted_cells(rows, 4))


def with_lone_mark_as_bomb(board_text: BoardText) -> BoardText:
    """Turn circles, or 1s, into bombs if they are the only marks among blank cells.

    A 0 is not a mark here: people write it to make a spreadsheet keep a blank row or column.
    """
    contents = marks_in(board_text.rows)
    marks = contents - {"", "0"}
    if "" not in contents or not can_all_mean_bomb(marks):
        return board_text
    rows = [
        row._replace(cells=["*" if cell in marks else cell for cell in row.cells])
        for row in board_text.rows
    ]
    return board_text._replace(rows=rows)


def can_all_mean_bomb(marks: set[str]) -> bool:
    if marks == {"1"}:
        return True
    # Beside ●, which is always a bomb, ○ is an empty cell.
    only_some_are_bombs = bool(marks & BOMBS) and bool(marks - BOMBS)
    return all(map(is_circle, marks)) and not only_some_are_bombs
