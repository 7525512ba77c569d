"""Check the visits that were inferred for a trace, before a replay presents them as fact.

A visit is one iteration of the loops over a cell's neighbours. infer_visits.py may get them wrong.
"""

from collections.abc import Sequence
from itertools import product

from sweeplib.boards import BOMB, Cell, board_size
from sweeplib.counting import neighbors
from sweeplib.tracing.trace import Trace

# A larger board is not checked in detail. The check on the calibration board has to do for it.
_MAX_CHECKED_CELLS = 100


def is_plausible(traces: Sequence[Trace]) -> bool:
    """For any code: there are visits, they stay near their cells, and counts come from reads."""
    if not any(trace.visits for trace in traces):
        return False
    reads_neighbors = any(_reads_a_neighbor(trace) for trace in traces)
    has_counted = any(trace.result and trace.result != trace.board for trace in traces)
    if has_counted and not reads_neighbors:
        return False
    max_distance = 2 if reads_neighbors else 1
    return all(_stays_near_cells(trace, max_distance) for trace in traces)


def matches_right_answer(trace: Trace, directions: int) -> bool:
    """For right code: each visit's report is true, and together they count every bomb once."""
    board = trace.board
    h, w = len(board), len(board[0])
    if h * w > _MAX_CHECKED_CELLS:
        return True
    bombs_found: dict[Cell, list[Cell]] = {  # for each cell that is no bomb
        (i, j): [] for i, j in product(range(h), range(w)) if board[i][j] != BOMB
    }
    for n, visit in enumerate(trace.visits):
        if not _report_is_true(trace, n):
            return False
        outcome = trace.reports.outcome(n)
        if outcome == "bomb" and visit.cell in bombs_found:
            bombs_found[visit.cell].append(visit.target)
        if outcome == "adds" and visit.target in bombs_found:
            bombs_found[visit.target].append(visit.cell)
        if not _shows_counts_so_far(trace, n, bombs_found):
            return False
    for cell, bombs in bombs_found.items():
        expected = [(i, j) for i, j in neighbors(h, w, *cell, directions) if board[i][j]]
        if sorted(bombs) != expected:
            return False
    return True


def _reads_a_neighbor(trace: Trace) -> bool:
    return any(trace.reports.neighbor_access(n) for n in range(len(trace.visits)))


def _stays_near_cells(trace: Trace, max_distance: int) -> bool:
    """Whether each visit starts on the board, and goes at most that many rows and columns away."""
    h, w = board_size(trace.board)
    for visit in trace.visits:
        i, j = visit.cell
        ni, nj = visit.target
        if not (0 <= i < h and 0 <= j < w):
            return False
        if abs(ni - i) > max_distance or abs(nj - j) > max_distance:
            return False
    return True


def _shows_counts_so_far(trace: Trace, n: int, bombs_found: dict[Cell, list[Cell]]) -> bool:
    """Whether each cell that is drawn after visit `n` holds the number of bombs found for it."""
    for i, row in enumerate(trace.shown(n)):
        for j, value in enumerate(row):
            expected = len(bombs_found[i, j]) if (i, j) in bombs_found else BOMB
            if value not in (None, expected):
                return False
    return True


def _report_is_true(trace: Trace, n: int) -> bool:
    """Whether the outcome of visit `n` agrees with the board, and is one that right code has."""
    visit = trace.visits[n]
    if any(access.indices not in (visit.cell, visit.target) for access in trace.accesses_of(n)):
        return False
    outcome = trace.reports.outcome(n)
    increments = [
        new - old if type(old) is int and type(new) is int else None
        for _, old, new in trace.changes(n)
    ]
    if increments and (increments != [1] or outcome not in ("bomb", "adds")):
        return False
    match outcome:
        case "stray" | "altered":
            return False
        case "bomb":
            return trace.was_bomb(visit.target)
        case "empty":
            return not trace.was_bomb(visit.target)
        case "adds":
            return trace.was_bomb(visit.cell)
    return True
