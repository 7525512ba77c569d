"""The tracing exercise that the slides and the worksheet share.

It consists of a cell worth tracing, a table of that cell's nine visits, and the loop's code.
"""

from itertools import product

from sweeplib.boards import BOMB, OFFSETS, Board, Cell, order_mark
from sweeplib.counting import count_bombs, neighbors
from sweeplib.support.language import Translate
from sweeplib.support.source import Source
from sweeplib.tracing.lesson_loop import ADDITION, line_number
from sweeplib.tracing.listing import CodeLine, listing


def best_cells_to_trace(board: Board) -> list[Cell]:
    """The cells that are best to trace, or [] if every cell is a bomb.

    As far as the board allows, they are next to a bomb and on an edge, with i and j above 0: at 0,
    ni = i + di hides its addition.
    """
    h, w = len(board), len(board[0])
    counts = count_bombs(board)

    def score(i: int, j: int) -> tuple[bool, ...]:
        """The qualities of a cell, the most important first."""
        finds_bomb = counts[i][j] > 0
        both_above_zero = i > 0 and j > 0
        one_above_zero = i > 0 or j > 0
        is_on_edge = i in (0, h - 1) or j in (0, w - 1)
        return finds_bomb, both_above_zero, one_above_zero, is_on_edge

    scores = {(i, j): score(i, j) for i, j in product(range(h), range(w)) if board[i][j] != BOMB}
    best = max(scores.values(), default=None)
    return [cell for cell, cell_score in scores.items() if cell_score == best]


def visit_table(board: Board, cell: Cell, t: Translate) -> list[list[str]]:
    """The filled-in table for `cell`: a header, and a row for each (di, dj)."""
    i, j = cell
    inside = {cell, *neighbors(len(board), len(board[0]), i, j)}
    yes, no = t("yes", "はい"), t("no", "いいえ")
    rows = [
        ["", "di, dj", "ni, nj", t("inside?", "盤面内？"), t("bomb?", "爆弾？"), t("count", "個数")]
    ]
    count = 0
    for di, dj in OFFSETS:
        ni, nj = i + di, j + dj
        if (ni, nj) not in inside:
            answers = [no, "–"]
        elif board[ni][nj] == BOMB:
            answers = [yes, yes]
            count += 1
        else:
            answers = [yes, no]
        rows.append([order_mark((di, dj)), f"{di}, {dj}", f"{ni}, {nj}", *answers, str(count)])
    return rows


def without_answers(table: list[list[str]], examples: int = 0) -> list[list[str]]:
    """A `visit_table` with its answers blank, except in the first `examples` rows."""
    kept = 1 + examples  # with the header
    rows = table[:kept]
    for mark, offset, *answers in table[kept:]:
        rows.append([mark, offset] + [""] * len(answers))
    return rows


def loop_lines(source: Source) -> list[CodeLine]:
    """The lines from `for di` on, of the lesson's loop or of a variant of it."""
    last = line_number(source, ADDITION)
    first = next(number for number in range(last) if "for di in" in source.line(number))
    return listing(source, range(first, last + 1))
