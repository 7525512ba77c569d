"""`Trace`, the record of one run of an instrumented counting function. record.py makes it.

Everything that a replay shows is looked up in it by `n`, the index of a visit, which is one
iteration of the loops over a cell's neighbours. The code counts either in the cells themselves
(``cell[i][j] += 1``) or in a count variable (``count += 1``). A "counter" is something else: the
variable of a loop, such as i or di.
"""

import ast
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sweeplib.boards import BOMB, Board, Cell
from sweeplib.student_code.program import Answer
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.tracing.event_log import CellAccess, Evaluation
from sweeplib.tracing.instrument import TracedNode
from sweeplib.tracing.loop_run import Change, LoopRun, Visit
from sweeplib.tracing.neighbor_read import Position, direction_tests, position
from sweeplib.tracing.visit_report import VisitReports

PartialBoard = list[list[Any]]  # a board with None for each cell that is not counted yet

_SAMPLED_VISITS = 200  # enough to see what the code's variables mean


@dataclass(frozen=True, eq=False)
class Trace(LoopRun):
    source: Source
    board: Board
    visits: tuple[Visit, ...]
    answer: Answer
    loop_lines: frozenset[int]  # of the loops over the neighbours
    traced_nodes: tuple[TracedNode, ...]
    evaluations: tuple[Evaluation, ...]
    accesses: tuple[CellAccess, ...]
    function_name: str
    # What a run of the same function on record.py's fixed `CALIBRATION_BOARD` has shown.
    offsets_confirmed_by_calibration: frozenset[Cell] = frozenset()
    counters_refuted_by_calibration: bool = False

    @property
    def result(self) -> Board | None:
        return None if isinstance(self.answer, InputError) else self.answer

    @property
    def crash(self) -> InputError | None:
        return self.answer if isinstance(self.answer, InputError) else None

    @cached_property
    def reports(self) -> VisitReports:
        return VisitReports(self)

    def lines(self, n: int) -> list[int]:
        """The lines that ran in visit `n`. The last one decided its outcome."""
        return [self.line_of(evaluation) for evaluation in self.visits[n].evaluations]

    def line_of(self, evaluation: int) -> int:
        """The line of the evaluation with that index."""
        return self.traced_nodes[self.evaluations[evaluation].node_index].node.lineno

    def crashes_at(self, n: int) -> bool:
        if not self.crash or n != len(self.visits) - 1:
            return False
        nothing_ran_later = self.visits[n].evaluations.stop == len(self.evaluations)
        return nothing_ran_later and self.crash.line in self.lines(n)

    def error_at(self, n: int) -> str:
        return self.crash.kind if self.crash and self.crashes_at(n) else ""

    def is_skipped(self, n: int) -> bool:
        """Whether visit `n` ended at a test that chooses directions, like ``(di + dj) % 2``."""
        span = self.visits[n].evaluations
        if not span:
            return False
        last = self.evaluations[span[-1]]
        return position(self.traced_nodes[last.node_index].node) in self._direction_tests

    def changes(self, n: int) -> list[Change]:
        """The changes that visit `n` made to cells, and then those to count variables."""
        changes = super().changes(n)
        for index in self.visits[n].evaluations:
            change = self.count_variable_change(self.evaluations[index])
            if change and change.old != change.new:
                changes.append(change)
        return changes

    def count_variable_change(self, evaluation: Evaluation) -> Change | None:
        """What an evaluation of a line like ``count += 1`` did. None for any other line.

        The change's new value is None if it is not known.
        """
        node, names, variable = self.traced_nodes[evaluation.node_index]
        if not variable:
            return None
        old = evaluation.values[names.index(variable)]
        if not isinstance(old, int) or not isinstance(evaluation.result, int):
            return None
        match node:
            case ast.AugAssign(op=ast.Add()):
                return Change(variable, old, old + evaluation.result)
            case ast.AugAssign(op=ast.Sub()):
                return Change(variable, old, old - evaluation.result)
            case ast.AugAssign():
                return Change(variable, old, None)
        return Change(variable, old, evaluation.result)

    def shown(self, n: int) -> PartialBoard:
        """The board as it stood at the end of visit `n`."""
        visit = self.visits[n]
        shown = bombs_only(self.board)

        # Code that counts in the cells starts each from its first value. With a count variable,
        # the cells that are done show their results.
        for (i, j), first_visit in self._first_visits.items():
            if first_visit > n:
                break
            if self._counts_in_cells:
                shown[i][j] = self.board[i][j]
            elif self.result and (i, j) != visit.cell:
                shown[i][j] = self.result[i][j]

        # The current cell shows the count variable so far, unless it holds a bomb.
        if not self._counts_in_cells and self._stores_count_variable:
            i, j = visit.cell
            if shown[i][j] is None:
                shown[i][j] = self._count_variable_after(n)

        # Replay the writes so far. One write changes several rows if they are the same list, as
        # after `[[0] * w] * h`, and a negative j counts from the end of the row.
        for index, write in self._writes:
            if index >= visit.accesses.stop:
                break
            _, j = write.indices
            for i in write.changed_rows:
                shown[i][j % len(shown[i])] = write.new
        return shown

    def final_board(self) -> PartialBoard:
        """The result, or the board as far as the loop got."""
        if self.result:
            return self.result
        if self.visits:
            return self.shown(len(self.visits) - 1)
        return bombs_only(self.board)

    @cached_property
    def uses_lesson_names(self) -> bool:
        """Whether a visit may be described with the lesson's names i, j, di and dj.

        It may not if the code gives one of them another meaning, or if it has no di or dj and
        goes elsewhere than its counters say.
        """
        visits = self.visits[:_SAMPLED_VISITS]
        names_seen: set[str] = set()
        for visit in visits:
            expected = dict(zip(("i", "j", "di", "dj"), visit.cell + visit.offset, strict=True))
            for evaluation in self.evaluations[visit.evaluations.start : visit.evaluations.stop]:
                names = self.traced_nodes[evaluation.node_index].names
                for name, value in zip(names, evaluation.values, strict=True):
                    if name in expected and type(value) is int and value != expected[name]:
                        return False
                names_seen.update(names)

        if any("di" in traced.names or "dj" in traced.names for traced in self.traced_nodes):
            return {"di", "dj"} <= names_seen
        for n, visit in enumerate(visits):
            report = self.reports[n]
            if not report.is_target_known or report.target != visit.target:
                return False
        return True

    def _count_variable_after(self, n: int) -> int | None:
        """The value of the count variable after visit `n`. None if the code has none."""
        visit = self.visits[n]
        first_visit = self.visits[self._first_visits[visit.cell]]
        for_this_cell = self.evaluations[first_visit.evaluations.start : visit.evaluations.stop]
        for evaluation in reversed(for_this_cell):
            if change := self.count_variable_change(evaluation):
                return change.new
        return 0 if self._has_count_variable else None

    @cached_property
    def _has_count_variable(self) -> bool:
        return any(traced.count_variable for traced in self.traced_nodes)

    @cached_property
    def _stores_count_variable(self) -> bool:
        """Whether each cell ends up holding what was counted for it, so that may be drawn there."""
        last_visits = {visit.cell: n for n, visit in enumerate(self.visits)}
        if self.result:
            stored = {(i, j): self.result[i][j] for i, j in last_visits}
        else:
            stored = {write.indices: write.new for _, write in self._writes}
            last_visits.popitem()  # the crash came before this cell's count could be stored
        counted = [(i, j) for i, j in last_visits if self.board[i][j] != BOMB]
        return all(
            stored.get(cell) == self._count_variable_after(last_visits[cell]) for cell in counted
        )

    @cached_property
    def _counts_in_cells(self) -> bool:
        """False if the code counts in a variable, so a cell has no number until it is done."""
        if self._has_count_variable:
            return False
        if any(isinstance(traced.node, ast.AugAssign) for traced in self.traced_nodes):
            return True
        # A write with more counters than i and j is inside the loops over the neighbours.
        return any(len(write.iteration.counters) > 2 for _, write in self._writes)

    @cached_property
    def _direction_tests(self) -> set[Position]:
        return direction_tests(self.source.parse())

    @cached_property
    def _first_visits(self) -> dict[Cell, int]:
        """The index of the first visit from each cell, in increasing order."""
        first_visits: dict[Cell, int] = {}
        for n, visit in enumerate(self.visits):
            first_visits.setdefault(visit.cell, n)
        return first_visits

    @cached_property
    def _writes(self) -> list[tuple[int, CellAccess]]:
        """Each write, with its index in `accesses`."""
        return [(index, access) for index, access in enumerate(self.accesses) if access.is_write]


def bombs_only(board: Board) -> PartialBoard:
    """A copy of `board` with None in each cell that is no bomb."""
    return [[BOMB if value == BOMB else None for value in row] for row in board]
