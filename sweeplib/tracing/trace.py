"""Run a counting function once and keep what happened. Everything shown is an index into that."""

import ast
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sweeplib.boards import BOMB, Board, Cell
from sweeplib.student_code.program import Answer
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.tracing.event_log import CellAccess, Evaluation
from sweeplib.tracing.instrument import Site
from sweeplib.tracing.loop_run import Change, LoopRun, Visit
from sweeplib.tracing.neighbor_read import Position, direction_tests, position
from sweeplib.tracing.visit_report import VisitReports

PartialBoard = list[list[Any]]  # a board with None for each cell that is not counted yet


@dataclass(frozen=True, eq=False)
class Trace(LoopRun):
    source: Source
    board: Board
    visits: tuple[Visit, ...]
    answer: Answer
    loop_lines: frozenset[int]
    sites: tuple[Site, ...]
    evaluations: tuple[Evaluation, ...]
    accesses: tuple[CellAccess, ...]
    function: str
    offsets_confirmed_elsewhere: frozenset[Cell] = frozenset()
    counters_misled_elsewhere: bool = False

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
        """The lines that ran in visit `n`. The last one decided it."""
        return [self.line_of(evaluation) for evaluation in self.visits[n].evaluations]

    def line_of(self, evaluation: int) -> int:
        return self.sites[self.evaluations[evaluation].site].node.lineno

    def wrap_to_bomb(self) -> CellAccess | None:
        """The first touch by which a negative index reached a bomb on the far edge."""
        return next((t for t in self.accesses if t.reached != t.asked and t.old == BOMB), None)

    def crashes_at(self, n: int) -> bool:
        if not self.crash or n != len(self.visits) - 1:
            return False
        return self.visits[n].evaluations.stop == len(
            self.evaluations
        ) and self.crash.line in self.lines(n)

    def error_at(self, n: int) -> str:
        return self.crash.kind if self.crash and self.crashes_at(n) else ""

    def is_skipped(self, n: int) -> bool:
        evaluations = self.visits[n].evaluations
        if not evaluations:
            return False
        return (
            position(self.sites[self.evaluations[evaluations[-1]].site].node)
            in self._direction_tests
        )

    def changes(self, n: int) -> list[Change]:
        """Of cells, and of counting variables."""
        tallies = (self.tally_change(self.evaluations[k]) for k in self.visits[n].evaluations)
        return super().changes(n) + [tally for tally in tallies if tally and tally.old != tally.new]

    def tally_change(self, evaluation: Evaluation) -> Change | None:
        """If that evaluation is of a line like ``count += 1``. A value that is not known is None."""
        node, names, tally = self.sites[evaluation.site]
        old = evaluation.values[names.index(tally)] if tally else None
        if not isinstance(old, int) or not isinstance(evaluation.result, int):
            return None
        match node:
            case ast.AugAssign(op=ast.Add()):
                return Change(tally, old, old + evaluation.result)
            case ast.AugAssign(op=ast.Sub()):
                return Change(tally, old, old - evaluation.result)
            case ast.AugAssign():
                return Change(tally, old, None)
        return Change(tally, old, evaluation.result)

    def shown(self, n: int) -> PartialBoard:
        """The board as it stood at the end of visit `n`."""
        shown = bombs_only(self.board)
        for (i, j), first in self._first_visits.items():
            if first > n:
                break
            if self._counts_in_place:
                shown[i][j] = self.board[i][j]
            elif self.result and (i, j) != self.visits[n].cell:
                shown[i][j] = self.result[i][j]
        if not self._counts_in_place and self._stores_tallies:
            i, j = self.visits[n].cell
            shown[i][j] = shown[i][j] or self._tally(n)
        for k, touch in self._writes:
            if k >= self.visits[n].accesses.stop:
                break
            for i in touch.rows:
                shown[i][touch.asked[1] % len(shown[i])] = touch.new
        return shown

    def final_board(self) -> PartialBoard:
        """The result, or the board as far as the loop got."""
        if self.result:
            return self.result
        if self.visits:
            return self.shown(len(self.visits) - 1)
        return bombs_only(self.board)

    def _tally(self, n: int) -> int | None:
        """The counting variable, after visit `n`. None if the code has none."""
        first = self.visits[self._first_visits[self.visits[n].cell]].evaluations.start
        changes = map(
            self.tally_change, reversed(self.evaluations[first : self.visits[n].evaluations.stop])
        )
        start = 0 if any(site.tally for site in self.sites) else None
        return next((change.new for change in changes if change), start)

    @cached_property
    def _stores_tallies(self) -> bool:
        """Whether each cell ends up holding what was counted for it, so that may be drawn there."""
        last_visits = {visit.cell: n for n, visit in enumerate(self.visits)}
        if self.result:
            stored = {(i, j): self.result[i][j] for i, j in last_visits}
        else:
            stored = {touch.asked: touch.new for _, touch in self._writes}
            last_visits.popitem()  # the crash came before this cell's count could be stored
        counted = [cell for cell in last_visits if self.board[cell[0]][cell[1]] != BOMB]
        return all(stored.get(cell) == self._tally(last_visits[cell]) for cell in counted)

    @cached_property
    def _direction_tests(self) -> set[Position]:
        return direction_tests(self.source.parse())

    @cached_property
    def names_agree(self) -> bool:
        """Whether a visit may be told by the lesson's i, j, di and dj.

        Not if the code gives one of them another meaning, or has no di and goes other ways.
        """
        visits, seen = self.visits[:200], set[str]()
        for visit in visits:
            meant = dict(zip(("i", "j", "di", "dj"), visit.cell + visit.offset, strict=True))
            for evaluation in self.evaluations[visit.evaluations.start : visit.evaluations.stop]:
                names = self.sites[evaluation.site].names
                used = zip(names, evaluation.values, strict=True)
                if any(type(n) is int and meant.get(name, n) != n for name, n in used):
                    return False
                seen.update(names)
        if any({"di", "dj"} & {*site.names} for site in self.sites):
            return {"di", "dj"} <= seen
        reports = (self.reports[n] for n in range(len(visits)))
        pairs = zip(reports, visits, strict=True)
        return all(told.is_target_known and told.target == visit.target for told, visit in pairs)

    @cached_property
    def _first_visits(self) -> dict[Cell, int]:
        first: dict[Cell, int] = {}
        for n, visit in enumerate(self.visits):
            first.setdefault(visit.cell, n)
        return first

    @cached_property
    def _writes(self) -> list[tuple[int, CellAccess]]:
        return [(k, touch) for k, touch in enumerate(self.accesses) if touch.is_write]

    @cached_property
    def _counts_in_place(self) -> bool:
        """False if the code counts in a variable, so a cell has no number until it is done."""
        if any(site.tally for site in self.sites):
            return False
        adds = any(isinstance(site.node, ast.AugAssign) for site in self.sites)
        return adds or any(len(touch.turn.counters) > 2 for _, touch in self._writes)


def bombs_only(board: Board) -> PartialBoard:
    """The bombs alone."""
    return [[BOMB if value == BOMB else None for value in row] for row in board]
