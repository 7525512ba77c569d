"""What the deck and the worksheet both ask about: a cell worth tracing, its table, the loop."""

from functools import cache

from sweeplib.boards import BOMB, OFFSETS, Board, Cell, order_mark
from sweeplib.counting import count_bombs, neighbors
from sweeplib.support.language import Translate
from sweeplib.support.source import Source
from sweeplib.tracing.listing import CodeLine, loop_listing
from sweeplib.tracing.variants import trace_variant


def telling_cells(board: Board) -> list[Cell]:
    """The best cells to trace, as far as the board allows.

    They find a bomb and meet an edge, with i and j above 0: at 0, ni = i + di hides its addition.
    """
    h, w, counts = len(board), len(board[0]), count_bombs(board)

    def merit(i: int, j: int) -> tuple[bool, ...]:
        return counts[i][j] > 0, min(i, j) > 0, max(i, j) > 0, not (0 < i < h - 1 and 0 < j < w - 1)

    merits = {(i, j): merit(i, j) for i in range(h) for j in range(w) if board[i][j] != BOMB}
    best = max(merits.values(), default=None)
    return [cell for cell, its_merit in merits.items() if its_merit == best]


def visit_table(board: Board, cell: Cell, t: Translate) -> list[list[str]]:
    """A header and a row for each visit."""
    inside = {cell, *neighbors(len(board), len(board[0]), *cell)}
    yes, no = t("yes", "はい"), t("no", "いいえ")
    questions = t("inside?", "盤面内？"), t("bomb?", "爆弾？"), t("count", "個数")
    rows, count = [["", "di, dj", "ni, nj", *questions]], 0
    for di, dj in OFFSETS:
        ni, nj = cell[0] + di, cell[1] + dj
        is_bomb = (ni, nj) in inside and board[ni][nj] == BOMB
        count += is_bomb
        answers = (yes, yes if is_bomb else no) if (ni, nj) in inside else (no, "–")
        rows.append([order_mark((di, dj)), f"{di}, {dj}", f"{ni}, {nj}", *answers, str(count)])
    return rows


def unanswered(table: list[list[str]], examples: int = 0) -> list[list[str]]:
    """The table left to fill in, but for its first rows."""
    return [row if k <= examples else row[:2] + [""] * len(row[2:]) for k, row in enumerate(table)]


@cache
def loop_lines(edition: Source) -> list[CodeLine]:
    """An edition of the lesson's real loop, from `for di` on."""
    return loop_listing(trace_variant(edition, [[0]]))
