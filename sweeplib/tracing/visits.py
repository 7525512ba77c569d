"""Cut a trace into visits.

A visit is a pass through the innermost loop that uses a board, a call of a recursive function, or
a write that comes after those. A pass that makes a recursive call is one visit with that call. A
visit ends where the next begins, even if its pass goes on later.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sweeplib.boards import Cell
from sweeplib.tracing.passes import AimedAt, Pass, TraceOutline
from sweeplib.tracing.trace import CELL_EVENTS, Scope, Trace

_FURTHEST_NEIGHBOR = 2  # rows or columns away, unless the source spells out the offset


@dataclass(slots=True, eq=False)
class Visit:
    """The events from index `start` up to `stop`, and the places that they are about.

    With no bounds check and i = 0, di = -1, `cell` is in row 0 and `target` in row -1. So are the
    `indices`, unless the code has ``% h``.
    """

    start: int
    stop: int
    inside: Pass | None  # the innermost pass at its start
    cell: Cell | None = None  # the one that is being worked on
    board: int | None = None  # that of `target`, or else of `cell`
    target: Cell | None = None  # the place that it means to look at
    indices: Cell | None = None  # with which the code uses that place, or would
    # Whether `cell` is that of a loop or a call around it, as it is in the lesson's loop.
    is_from_cell: bool = False
    is_cut_short: bool = False  # its pass goes on after it, and may use more cells
    cell_names: Sequence[str] = ()  # the variables that hold `cell`, if it is known
    yielded_offset: Cell | None = None  # the di and dj that a sketch's generator gave for it
    number: int = 1  # its place in `round`, from 1
    round: Sequence["Visit"] = ()  # all the visits from its cell, this time round

    @property
    def has_direction(self) -> bool:
        return self.is_from_cell and self.target is not None

    @property
    def offset(self) -> Cell:
        """From `cell` to `target`; if either is unknown, what a sketch yielded, or else (0, 0)."""
        if self.cell and self.target:
            return self.target[0] - self.cell[0], self.target[1] - self.cell[1]
        return self.yielded_offset or (0, 0)


def find_visits(trace: Trace, outline: TraceOutline) -> list[Visit]:
    visits, aims = _visits_of_passes(trace, outline)
    _add_places(trace, visits, aims)
    visits += _writes_between(trace, outline, visits)
    visits.sort(key=lambda visit: visit.start)
    assign_numbers([visit for visit in visits if visit.is_from_cell])
    return visits


def assign_numbers(visits: Sequence[Visit]) -> None:
    """Number the visits from each cell, from 1 again when the loop comes back for another round."""
    rounds: dict[Cell | None, list[Visit]] = {}
    previous_cell = None
    for visit in visits:
        so_far = rounds.get(visit.cell)
        has_come_back = visit.cell != previous_cell
        if not so_far or (has_come_back and _is_same_visit(visit, so_far[0])):
            so_far = rounds[visit.cell] = []
        so_far.append(visit)
        visit.number, visit.round = len(so_far), so_far
        previous_cell = visit.cell


def place_by_accesses(trace: Trace, visit: Visit) -> bool:
    """If a visit from a cell used one other cell, make that its target. False if it used more."""
    others = {
        (event[2], (event[3], event[4]))
        for event in trace.events[visit.start : visit.stop]
        if event[0] in CELL_EVENTS and (event[3], event[4]) != visit.cell
    }
    places = {indices for _, indices in others}
    if len(places) == 1:
        visit.board, visit.indices = min(others)
        visit.target = visit.indices
    return len(places) <= 1


def _is_same_visit(one: Visit, other: Visit) -> bool:
    scopes = [visit.inside.scope if visit.inside else None for visit in (one, other)]
    return one.target == other.target and scopes[0] == scopes[1]


def _visiting_scopes(trace: Trace, passes: list[Pass]) -> set[int]:
    """The recursive functions that use cells, and the innermost loops that do."""
    using_cells = {each.scope for each in passes if each.uses_cells or each.aim_event}
    recursive = {scope for scope in using_cells if trace.scopes[scope].is_recursive}
    loops = {scope for scope in using_cells if trace.scopes[scope].kind != "function"}
    outer_scopes = set()
    for scope, outer in {(each.scope, each.outer) for each in passes if each.scope in loops}:
        while outer and outer.scope not in recursive and outer.scope != scope:
            outer_scopes.add(outer.scope)
            outer = outer.outer
    return recursive | (loops - outer_scopes)


def _visits_of_passes(trace: Trace, outline: TraceOutline) -> tuple[list[Visit], list[Pass]]:
    """The visits without their places, and for each the pass whose aim it has."""
    visiting = _visiting_scopes(trace, outline.passes)
    visits: list[Visit] = []
    aiming: list[Pass] = []
    for each in outline.passes:
        if each.scope not in visiting:
            continue
        scope = trace.scopes[each.scope]
        if not (each.has_body or each.uses_cells or scope.test_checks_aim):
            continue
        previous = visits[-1] if visits else None
        if previous and previous.stop > each.start:
            caller = previous.inside
            is_called_by_loop = caller is each.outer and scope.is_recursive
            if caller and is_called_by_loop and not trace.scopes[caller.scope].is_recursive:
                previous.stop = each.stop
                aiming[-1] = caller if caller.aim_event else each
                continue
            previous.stop, previous.is_cut_short = each.start, True
        visits.append(Visit(each.start, each.stop, each))
        aiming.append(each)
    return visits, aiming


def _add_places(trace: Trace, visits: list[Visit], aiming: list[Pass]) -> None:
    """All visits of one scope are read in the same way, so that the picture stays steady."""
    by_scope: dict[int, list[tuple[Visit, AimedAt]]] = defaultdict(list)
    without_aim: dict[int, list[Visit]] = defaultdict(list)
    for visit, each in zip(visits, aiming, strict=True):
        if aim := each.aim:
            by_scope[each.scope].append((visit, aim))
        else:
            without_aim[each.scope].append(visit)
    for number, aimed in by_scope.items():
        _place_by_aims(trace, trace.scopes[number], aimed)
    for unaimed in without_aim.values():
        _place_without_aims(trace, unaimed)


def _place_by_aims(trace: Trace, scope: Scope, aimed: list[tuple[Visit, AimedAt]]) -> None:
    if scope.has_offsets and all(_starts_on_board(trace, aim) for _, aim in aimed):
        for visit, aim in aimed:
            visit.board, visit.cell = aim.board, aim.cell
            visit.indices, visit.target = aim.indices, aim.target
            visit.cell_names, visit.is_from_cell = scope.cell_names, True
        return
    for visit, aim in aimed:
        visit.board, visit.indices, visit.target = aim.board, aim.indices, aim.indices
        _take_outer_cell(trace, visit)
    # A loop like `for k in range(n)` around a[i][k] sweeps a row, however small the board is.
    is_sweep = len(scope.variables) == 1 and scope.variables[0] in scope.cell_names
    distance = _furthest([visit for visit, _ in aimed])
    are_neighbors = 0 < distance <= _FURTHEST_NEIGHBOR and not (is_sweep and scope.kind != "while")
    for visit, aim in aimed:
        if not visit.cell or not are_neighbors:
            visit.cell, visit.is_from_cell = aim.indices, False
            visit.cell_names = () if scope.has_offsets else scope.cell_names


def _place_without_aims(trace: Trace, visits: list[Visit]) -> None:
    """They are visits from a cell if none uses more than one other cell, and that one is near."""
    for visit in visits:
        _take_outer_cell(trace, visit)
    if all(visit.cell and place_by_accesses(trace, visit) for visit in visits):
        if _furthest(visits) <= _FURTHEST_NEIGHBOR:
            return
    for visit in visits:
        visit.target = visit.indices = None
        visit.is_from_cell = False
        events = trace.events[visit.start : visit.stop]
        used = [event for event in events if event[0] in CELL_EVENTS]
        written = [event for event in used if event[0] == "write"]
        if written or (used and not visit.cell):
            _, _, visit.board, i, j, *_ = (written or used)[0]
            visit.cell, visit.cell_names = (i, j), ()


def _take_outer_cell(trace: Trace, visit: Visit) -> None:
    """Give the visit the cell of the nearest pass around it that names one, as cell[i][j] does."""
    outer = visit.inside.outer if visit.inside else None
    while outer:
        names = trace.scopes[outer.scope].cell_names
        if names and (aim := outer.aim) and _starts_on_board(trace, aim):
            visit.cell, visit.cell_names, visit.is_from_cell = aim.cell, names, True
            if visit.board is None:
                visit.board = aim.board
            return
        outer = outer.outer


def _writes_between(trace: Trace, outline: TraceOutline, visits: list[Visit]) -> list[Visit]:
    """A visit for each statement that writes after a visit. Earlier ones give the first values."""
    starts = [visit.start for visit in visits]
    found: list[Visit] = []
    for index, inside in outline.effects:
        before = bisect_right(starts, index)
        if before == 0:
            continue
        free_from = max(visits[before - 1].stop, found[-1].stop if found else 0)
        if index < free_from:
            continue
        event = trace.events[index]
        board, i, j = event[1:4] if event[0] == "change" else event[2:5]
        start, stop = _start_of_lead_up(trace, index, free_from), _end_of_statement(trace, index)
        found.append(Visit(start, stop, inside, (i, j), board))
    return found


def _start_of_lead_up(trace: Trace, index: int, earliest: int) -> int:
    """Where the lines begin that lead up to that event: after the last start or end of a loop."""
    while index > earliest:
        kind, *fields = trace.events[index - 1]
        if kind in ("enter", "leave") and trace.scopes[fields[0]].kind != "function":
            break
        index -= 1
    return index


def _end_of_statement(trace: Trace, index: int) -> int:
    events = trace.events
    while index < len(events) and events[index][0] in (*CELL_EVENTS, "change", "names", "result"):
        index += 1
    return index


def _starts_on_board(trace: Trace, aim: AimedAt) -> bool:
    """Whether the aim's cell is one: a recursion with no bounds check may go on from row -1."""
    rows = trace.boards[aim.board]
    h, w = len(rows), len(rows[0])
    i, j = aim.cell
    return -h <= i < h and -w <= j < w


def _furthest(visits: list[Visit]) -> int:
    """The most rows or columns between a visit's cell and its target."""
    return max(abs(step) for visit in visits for step in visit.offset)
