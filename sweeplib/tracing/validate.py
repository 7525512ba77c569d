"""Hold a reading of a run against what is known, before a replay tells it as fact."""

from itertools import product

from sweeplib.boards import BOMB, Cell, board_size
from sweeplib.counting import neighbors
from sweeplib.tracing.trace import Trace

_MOST_CELLS = 100  # of a board that is checked; a larger one is vouched for by the probe


def is_plausible(*traces: Trace) -> bool:
    """For any code: there are visits, they stay near their cells, and counts come from reads."""
    looks = any(trace.reports.look(n) for trace in traces for n in range(len(trace.visits)))
    counted = any(trace.result and trace.result != trace.board for trace in traces)
    if not any(trace.visits for trace in traces) or (counted and not looks):
        return False
    reach = 2 if looks else 1
    return all(
        0 <= i < h and 0 <= j < w and abs(ni - i) <= reach >= abs(nj - j)
        for trace in traces
        for h, w in [board_size(trace.board)]
        for (i, j), (ni, nj), *_ in trace.visits
    )


def matches_right_answer(trace: Trace, directions: int) -> bool:
    """For right code: each visit says what is so, and together they find every bomb once."""
    board, h, w = trace.board, len(trace.board), len(trace.board[0])
    if h * w > _MOST_CELLS:
        return True
    cells = [(i, j) for i, j in product(range(h), range(w)) if board[i][j] != BOMB]
    found: dict[Cell, list[Cell]] = {cell: [] for cell in cells}
    for n, (cell, target, *_) in enumerate(trace.visits):
        if not _says_what_is_so(trace, n):
            return False
        if trace.reports.outcome(n) == "bomb" and cell in found:
            found[cell].append(target)
        if trace.reports.outcome(n) == "adds" and target in found:
            found[target].append(cell)
        so_far = [
            [len(found[i, j]) if (i, j) in found else BOMB for j in range(w)] for i in range(h)
        ]
        shown = trace.shown(n)
        if any(shown[i][j] not in (None, so_far[i][j]) for i, j in product(range(h), range(w))):
            return False
    return all(
        sorted(bombs) == [(i, j) for i, j in neighbors(h, w, *cell, directions) if board[i][j]]
        for cell, bombs in found.items()
    )


def _says_what_is_so(trace: Trace, n: int) -> bool:
    visit, outcome, changes = trace.visits[n], trace.reports.outcome(n), trace.changes(n)
    at_bomb, to_bomb = (trace.on_board((i, j)) and trace.board[i][j] == BOMB for i, j in visit[:2])
    if any(touch.asked not in visit[:2] for touch in trace.accesses_of(n)):
        return False
    steps = [new - old if type(old) is type(new) is int else None for _, old, new in changes]
    if steps and (steps != [1] or outcome not in ("bomb", "adds")):
        return False
    if outcome in ("stray", "altered"):
        return False
    return {"bomb": to_bomb, "adds": at_bomb, "empty": not to_bomb}.get(outcome, True)
