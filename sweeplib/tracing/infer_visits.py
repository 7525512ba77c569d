"""Find the visits in the raw events of a run, whatever the loop's variables are called.

A visit is an iteration of a loop inside the loops over the cells. Its counters are the values of
all the loop variables around it, outermost first. The first two give the cell, and the others give
the target, the neighbour that is visited. Code without such a loop, like eight ifs in a row, gets a
visit for each neighbour that it reads.

The counters can be interpreted in several ways. Each way is a `VisitFinder`, and may be wrong:
student_trace.py takes the first whose visits pass the checks in validate.py.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from sweeplib.boards import Cell
from sweeplib.tracing.event_log import CellAccess, EventLog, Iteration
from sweeplib.tracing.instrument import TracedNode
from sweeplib.tracing.loop_run import Visit

_SAMPLE_SIZE = 500  # so many events of a log are enough to see how a loop counts

# How many counters an iteration has:
_CELL_COUNTERS = 2  # i, j
_TABLE_COUNTERS = 3  # i, j and an index into a table of offsets
_OFFSET_COUNTERS = 4  # i, j, di, dj


class FoundVisits(NamedTuple):
    visits: list[Visit]
    loops: set[int]  # the numbers of the loops over the neighbours


# Finds the visits in a log, by one interpretation of the counters.
VisitFinder = Callable[[EventLog], FoundVisits]

# Gives the cell that an iteration is about.
_CellRule = Callable[[Iteration], Cell]
_CELL_RULES: list[_CellRule] = [
    lambda iteration: (iteration.counters[0], iteration.counters[1]),
    lambda iteration: (iteration.counters[1], iteration.counters[0]),  # columns first
]

# Gives the target of an iteration that is about that cell, or None if it has none.
_TargetRule = Callable[[Iteration, Cell], Cell | None]

# Gives the target from the cell (i, j) and the last two counters (a, b).
_TargetFormula = Callable[[int, int, int, int], Cell]
_TARGET_FORMULAS: list[_TargetFormula] = [
    lambda i, j, a, b: (i + a, j + b),  # for di in range(-1, 2)
    lambda i, j, a, b: (a, b),  # for row in range(i - 1, i + 2)
    lambda i, j, a, b: (i + b, j + a),  # columns first
    lambda i, j, a, b: (b, a),
    lambda i, j, a, b: (i + a - 1, j + b - 1),  # for k in range(3)
    lambda i, j, a, b: (i - a, j - b),
]


def visit_finders(
    logs: Sequence[EventLog], traced_nodes: Sequence[TracedNode]
) -> Iterator[VisitFinder]:
    """The ways to find the visits in these logs of one function, the likeliest first."""
    accesses = [access for log in logs for access in log.accesses[:_SAMPLE_SIZE]]
    inner_accesses = [access for access in accesses if _is_inner(access.iteration)]
    inner_iterations = [access.iteration for access in inner_accesses]
    if not inner_iterations:
        inner_iterations = _iterations_with_offsets(logs)
    loops = _innermost_loops(inner_iterations)
    visit_accesses = [access for access in inner_accesses if access.iteration.loop in loops]

    cell_rules = _likely_cell_rules(accesses, inner_iterations)
    formula_rules: list[_TargetRule] = [
        partial(_target_by_formula, formula) for formula in _TARGET_FORMULAS
    ]
    for cell_of in cell_rules:
        for target_of in *formula_rules, _table_rule(visit_accesses, cell_of):
            if _count_explained(visit_accesses, cell_of, target_of) == len(visit_accesses):
                yield partial(_visits_from_iterations, loops, cell_of, target_of)

    # The code may read other cells than its counters give, as when it wraps round.
    closest = _closest_target_rule(visit_accesses, cell_rules[0], formula_rules)
    yield partial(_visits_from_iterations, loops, cell_rules[0], closest)

    for cell_of in cell_rules:
        yield partial(_visits_from_reads, traced_nodes, cell_of)


def _has_cell(iteration: Iteration) -> bool:
    """Whether it has enough counters to be about one cell."""
    return len(iteration.counters) >= _CELL_COUNTERS


def _is_inner(iteration: Iteration) -> bool:
    """Whether its loop lies inside the loops over the cells."""
    if len(iteration.counters) >= _OFFSET_COUNTERS:
        return True
    outer = iteration.outer
    return outer is not None and _has_cell(outer) and len(iteration.counters) > len(outer.counters)


def _iterations_with_offsets(logs: Sequence[EventLog]) -> list[Iteration]:
    sample = [iteration for log in logs for iteration in log.iterations[:_SAMPLE_SIZE]]
    return [iteration for iteration in sample if len(iteration.counters) >= _OFFSET_COUNTERS]


def _innermost_loops(iterations: list[Iteration]) -> set[int]:
    loops = {iteration.loop for iteration in iterations}
    outer_loops = {iteration.outer.loop for iteration in iterations if iteration.outer}
    return loops - outer_loops


def _likely_cell_rules(
    accesses: list[CellAccess], inner_iterations: list[Iteration]
) -> list[_CellRule]:
    """The rules that best fit the accesses just outside the inner loops: `if cell[i][j] != -1`.

    If several fit those equally well, the one that best fits all accesses comes first.
    """
    cell_loops = set()
    for iteration in inner_iterations:
        while iteration.outer and _has_cell(iteration.outer):
            iteration = iteration.outer
        cell_loops.add(iteration.loop)
    just_outside = [
        access
        for access in accesses
        if access.iteration.loop in cell_loops and len(access.iteration.counters) == _CELL_COUNTERS
    ]
    best_fit = max(_count_own_cell(just_outside, rule) for rule in _CELL_RULES)
    rules = [rule for rule in _CELL_RULES if _count_own_cell(just_outside, rule) == best_fit]
    return sorted(rules, key=partial(_count_own_cell, accesses), reverse=True)


def _count_own_cell(accesses: list[CellAccess], cell_of: _CellRule) -> int:
    """How many writes, and reads outside the inner loops, go to the cell that the rule gives."""
    count = 0
    for access in accesses:
        iteration = access.iteration
        if _has_cell(iteration) and (access.is_write or not _is_inner(iteration)):
            if access.indices == cell_of(iteration):
                count += 1
    return count


def _count_explained(accesses: list[CellAccess], cell_of: _CellRule, target_of: _TargetRule) -> int:
    """How many accesses go to the cell or to the target that these rules give."""
    count = 0
    for access in accesses:
        cell = cell_of(access.iteration)
        if access.indices in (cell, target_of(access.iteration, cell)):
            count += 1
    return count


def _closest_target_rule(
    accesses: list[CellAccess], cell_of: _CellRule, rules: list[_TargetRule]
) -> _TargetRule:
    """The best rule for code that follows none exactly.

    That is one which explains every access once row and column are swapped. Failing that, it is the
    one that explains the most, or the first if none explains half.
    """
    for rule in rules:
        if _count_explained(accesses, cell_of, partial(_swapped_target, rule)) == len(accesses):
            return rule
    best = max(rules, key=partial(_count_explained, accesses, cell_of))
    if _count_explained(accesses, cell_of, best) >= len(accesses) / 2:
        return best
    return rules[0]


def _swapped_target(target_of: _TargetRule, iteration: Iteration, cell: Cell) -> Cell | None:
    target = target_of(iteration, cell)
    if target is None:
        return None
    row, column = target
    return column, row


def _target_by_formula(formula: _TargetFormula, iteration: Iteration, cell: Cell) -> Cell | None:
    if len(iteration.counters) < _OFFSET_COUNTERS:
        return None
    i, j = cell
    return formula(i, j, iteration.counters[-2], iteration.counters[-1])


def _table_rule(accesses: list[CellAccess], cell_of: _CellRule) -> _TargetRule:
    """The rule for code like `i + DI[k]`.

    The offset of each k is learnt from accesses on the board, and also holds beyond its edge.
    """
    offsets = {}  # by the loop's number and k
    for access in accesses:
        iteration = access.iteration
        i, j = cell_of(iteration)
        ni, nj = access.indices
        if len(iteration.counters) == _TABLE_COUNTERS and (i, j) != (ni, nj):
            offsets[iteration.loop, iteration.counters[-1]] = ni - i, nj - j

    def target_of(iteration: Iteration, cell: Cell) -> Cell | None:
        offset = offsets.get((iteration.loop, iteration.counters[-1]))
        if offset is None:
            return None
        return cell[0] + offset[0], cell[1] + offset[1]

    return target_of


def _visits_from_iterations(
    loops: set[int], cell_of: _CellRule, target_of: _TargetRule, log: EventLog
) -> FoundVisits:
    """A visit for each iteration of those loops that has a target."""
    iterations = [
        iteration
        for iteration in log.iterations
        if iteration.loop in loops and len(iteration.counters) > _CELL_COUNTERS
    ]
    visits = []
    for iteration in iterations:
        cell = cell_of(iteration)
        if target := target_of(iteration, cell):
            evaluations = range(iteration.first_evaluation, iteration.end_evaluation)
            accesses = range(iteration.first_access, iteration.end_access)
            visits.append(Visit(cell, target, iteration.read_indices, accesses, evaluations))
    return FoundVisits(visits, _neighbor_loops(iterations))


def _neighbor_loops(iterations: list[Iteration]) -> set[int]:
    """The loops of these iterations, and those between them and the loops over the cells."""
    last_of_each_loop = {iteration.loop: iteration for iteration in iterations}
    loops = set()
    for iteration in last_of_each_loop.values():
        while iteration.outer and _has_cell(iteration.outer):
            loops.add(iteration.loop)
            iteration = iteration.outer
    return loops


def _visits_from_reads(
    traced_nodes: Sequence[TracedNode], cell_of: _CellRule, log: EventLog
) -> FoundVisits:
    """A visit for each read of another cell, for code that has no loop over the neighbours."""

    def line_of(evaluation: int) -> int:
        return traced_nodes[log.evaluations[evaluation].node_index].node.lineno

    visits = []
    for index, read in enumerate(log.accesses):
        iteration = read.iteration
        is_in_traced_line = read.evaluation >= 0  # the index of its test or assignment
        if read.is_write or not _has_cell(iteration) or not is_in_traced_line:
            continue
        cell = cell_of(iteration)
        if read.indices == cell:
            continue

        # The visit begins with the earlier tests on the line of the read.
        line = line_of(read.evaluation)
        first_evaluation = read.evaluation
        while (
            first_evaluation > iteration.first_evaluation and line_of(first_evaluation - 1) == line
        ):
            first_evaluation -= 1

        # If the read is a test that passed, the visit ends with the statement that it guards.
        end_evaluation = read.evaluation + 1
        end_access = index + 1
        if (
            log.evaluations[read.evaluation].result is True
            and end_evaluation < iteration.end_evaluation
            and line_of(end_evaluation) in (line, line + 1)
        ):
            end_evaluation += 1
            if end_access < len(log.accesses) and log.accesses[end_access].is_write:
                end_access += 1

        evaluations = range(first_evaluation, end_evaluation)
        accesses = range(index, end_access)
        visits.append(Visit(cell, read.indices, accesses=accesses, evaluations=evaluations))
    return FoundVisits(visits, loops=set())
