"""The nine visits of one cell as a table, and the choice of a cell that makes a good one."""

from sweeplib.boards import BOMB, Board, Cell
from sweeplib.counting import count_bombs, neighbors
from sweeplib.language import Translate
from sweeplib.loops.trace import Trace
from sweeplib.steps.words import order_mark


def telling_cells(board: Board) -> list[Cell]:
    """The best cells to trace: they find a bomb and meet an edge, as far as the board allows."""
    h, w, counts = len(board), len(board[0]), count_bombs(board)

    def merit(cell: Cell) -> tuple[bool, bool]:
        return counts[cell[0]][cell[1]] > 0, len(neighbors(h, w, *cell)) < 8

    merits = {(i, j): merit((i, j)) for i in range(h) for j in range(w) if board[i][j] != BOMB}
    best = max(merits.values(), default=None)
    return [cell for cell, its_merit in merits.items() if its_merit == best]


def visits_of(trace: Trace, cell: Cell) -> list[int]:
    return [n for n, visit in enumerate(trace.visits) if visit.cell == cell]


def visit_table(trace: Trace, cell: Cell, t: Translate, filled: int = 9) -> list[list[str]]:
    """A header and a row for each visit. Rows after the first `filled` are left to fill in."""
    yes, no = t("yes", "はい"), t("no", "いいえ")
    header = [
        "",
        "di, dj",
        "ni, nj",
        t("inside?", "盤内？"),
        t("bomb?", "爆弾？"),
        t("count", "数"),
    ]
    rows, count = [header], 0
    for k, n in enumerate(visits_of(trace, cell)):
        visit, verdict = trace.visits[n], trace.verdict(n)
        count += trace.counts_at(n)
        inside, bomb = (no, "–") if verdict == "off" else (yes, yes if verdict == "bomb" else no)
        answers = ["{}, {}".format(*visit.target), inside, bomb, str(count)]
        given = [order_mark(visit.offset), "{}, {}".format(*visit.offset)]
        rows.append(given + (answers if k < filled else [""] * len(answers)))
    return rows
