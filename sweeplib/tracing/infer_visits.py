"""Find the visits in a run's raw events, whatever the loop's variables are called.

A visit is a turn of a loop inside the loops over the cells: the first two counters give the cell,
and the others the neighbour. Code without such a loop, like eight ifs in a row, gets a visit for
each neighbour that it reads. These are readings of what happened, and one may be mistaken.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from sweeplib.boards import Cell
from sweeplib.tracing.event_log import CellAccess, EventLog, Iteration
from sweeplib.tracing.instrument import Site
from sweeplib.tracing.loop_run import Visit

_SAMPLE = 500  # accesses that are enough to tell how a loop counts
_CellOf = Callable[[Iteration], Cell]
_ORDERS: list[_CellOf] = [
    lambda turn: (turn.counters[0], turn.counters[1]),
    lambda turn: (turn.counters[1], turn.counters[0]),  # columns first
]
_Aim = Callable[[int, int, int, int], Cell]
_AIMS: list[_Aim] = [
    lambda i, j, a, b: (i + a, j + b),  # for di in range(-1, 2)
    lambda i, j, a, b: (a, b),  # for row in range(i - 1, i + 2)
    lambda i, j, a, b: (i + b, j + a),  # columns first
    lambda i, j, a, b: (b, a),
    lambda i, j, a, b: (i + a - 1, j + b - 1),  # for k in range(3)
    lambda i, j, a, b: (i - a, j - b),
]
VisitFinder = Callable[[EventLog], tuple[list[Visit], set[int]]]  # the visits, and their loops
_Target = Callable[[Iteration, Cell], Cell | None]


def visit_finders(runs: Sequence[EventLog], sites: Sequence[Site]) -> Iterator[VisitFinder]:
    """The ways to read these runs of one function, the likeliest first."""
    accesses = [touch for run in runs for touch in run.accesses[:_SAMPLE]]
    inner = [touch for touch in accesses if _is_inner(touch.turn)]
    turns = [touch.turn for touch in inner] or [
        turn for run in runs for turn in run.turns[:_SAMPLE] if len(turn.counters) >= 4
    ]
    loops = {turn.loop for turn in turns} - {turn.outer.loop for turn in turns if turn.outer}
    inner = [touch for touch in inner if touch.turn.loop in loops]
    orders = sorted(_likely_orders(accesses, turns), key=lambda cell_of: -_votes(accesses, cell_of))
    aims: list[_Target] = [partial(_aimed, aim) for aim in _AIMS]
    for cell_of in orders:
        for target in *aims, _table(inner, cell_of):
            if _agreeing(inner, cell_of, target) == len(inner):
                yield partial(_visits_by_turns, loops, cell_of, target)
    # It reads other cells than its counters give, as when it wraps round.
    yield partial(_visits_by_turns, loops, orders[0], _nearest(inner, orders[0], aims))
    for cell_of in orders:
        yield partial(_visits_by_reads, sites, cell_of)


def _is_inner(turn: Iteration) -> bool:
    """Whether it lies inside the loops over the cells."""
    return len(turn.counters) >= 4 or bool(
        turn.outer and len(turn.counters) > len(turn.outer.counters) >= 2
    )


def _likely_orders(accesses: list[CellAccess], inner_turns: list[Iteration]) -> list[_CellOf]:
    """Those that best fit what is touched just outside the inner loops, as in the bomb test."""
    cell_loops = set()
    for turn in inner_turns:
        while turn.outer and len(turn.outer.counters) >= 2:
            turn = turn.outer
        cell_loops.add(turn.loop)
    outside = [t for t in accesses if t.turn.loop in cell_loops and len(t.turn.counters) == 2]
    most = max(_votes(outside, cell_of) for cell_of in _ORDERS)
    return [cell_of for cell_of in _ORDERS if _votes(outside, cell_of) == most]


def _votes(accesses: list[CellAccess], cell_of: _CellOf) -> int:
    own = [
        t for t in accesses if len(t.turn.counters) >= 2 and (t.is_write or not _is_inner(t.turn))
    ]
    return sum(touch.asked == cell_of(touch.turn) for touch in own)


def _agreeing(accesses: list[CellAccess], cell_of: _CellOf, target_of: _Target) -> int:
    """How many of these are of the cell itself or of its target, if the loop is read that way."""
    cells = ((touch, cell_of(touch.turn)) for touch in accesses)
    return sum(touch.asked in (cell, target_of(touch.turn, cell)) for touch, cell in cells)


def _nearest(accesses: list[CellAccess], cell_of: _CellOf, aims: list[_Target]) -> _Target:
    """The aim that the code reads with row and column swapped, or else agrees with the most."""
    for aim in aims:
        if _agreeing(accesses, cell_of, partial(_swapped, aim)) == len(accesses):
            return aim
    best = max(aims, key=partial(_agreeing, accesses, cell_of))
    return best if _agreeing(accesses, cell_of, best) >= len(accesses) / 2 else aims[0]


def _swapped(target_of: _Target, turn: Iteration, cell: Cell) -> Cell | None:
    target = target_of(turn, cell)
    return target and (target[1], target[0])


def _aimed(aim: _Aim, turn: Iteration, cell: Cell) -> Cell | None:
    return aim(*cell, *turn.counters[-2:]) if len(turn.counters) >= 4 else None


def _table(accesses: list[CellAccess], cell_of: _CellOf) -> _Target:
    """For `i + DI[k]`: where each k led on the board is also where it leads beyond the edge."""
    offsets = {}
    for touch in accesses:
        (i, j), (ni, nj), turn = cell_of(touch.turn), touch.asked, touch.turn
        if len(turn.counters) == 3 and (i, j) != (ni, nj):
            offsets[turn.loop, turn.counters[2]] = ni - i, nj - j

    def target(turn: Iteration, cell: Cell) -> Cell | None:
        offset = offsets.get((turn.loop, turn.counters[-1]))
        return offset and (cell[0] + offset[0], cell[1] + offset[1])

    return target


def _visits_by_turns(
    loops: set[int], cell_of: _CellOf, target_of: _Target, run: EventLog
) -> tuple[list[Visit], set[int]]:
    turns = [turn for turn in run.turns if turn.loop in loops and len(turn.counters) >= 3]
    visits = []
    for turn in turns:
        if target := target_of(turn, cell := cell_of(turn)):
            evaluations = range(turn.first_note, turn.end_note)
            accesses = range(turn.first_touch, turn.end_touch)
            visits.append(Visit(cell, target, turn.aim, accesses, evaluations))
    return visits, _offset_loops(turns)


def _offset_loops(turns: list[Iteration]) -> set[int]:
    """The innermost loops, and those between them and the loops over the cells."""
    loops = set()
    for turn in {turn.loop: turn for turn in turns}.values():
        while turn.outer and len(turn.outer.counters) >= 2:
            loops.add(turn.loop)
            turn = turn.outer
    return loops


def _visits_by_reads(
    sites: Sequence[Site], cell_of: _CellOf, run: EventLog
) -> tuple[list[Visit], set[int]]:
    def line(evaluation: int) -> int:
        return sites[run.evaluations[evaluation].site].node.lineno

    reads = [
        (k, touch)
        for k, touch in enumerate(run.accesses)
        if not touch.is_write and len(touch.turn.counters) >= 2 and touch.evaluation >= 0
        if touch.asked != cell_of(touch.turn)
    ]
    visits = []
    for k, touch in reads:
        turn, first, end = touch.turn, touch.evaluation, touch.evaluation + 1
        while first > turn.first_note and line(first - 1) == line(touch.evaluation):
            first -= 1
        last = k + 1
        if end < turn.end_note and line(end) - line(touch.evaluation) in (0, 1):
            if (
                run.evaluations[touch.evaluation].result is True
            ):  # the line that the test lets through
                last += last < len(run.accesses) and run.accesses[last].is_write
                end += 1
        evaluations, accesses = range(first, end), range(k, last)
        visits.append(Visit(cell_of(turn), touch.asked, evaluations=evaluations, accesses=accesses))
    return visits, set()
