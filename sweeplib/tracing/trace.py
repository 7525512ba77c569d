"""Run a counting function once and keep what happened. Everything shown is an index into that."""

import ast
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sweeplib.boards import BOMB, Board, Cell
from sweeplib.student_code.program import Answer
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.tracing.event_log import Note, Touch
from sweeplib.tracing.instrument import Site
from sweeplib.tracing.loop_run import Change, Run, Visit
from sweeplib.tracing.neighbor_read import Position, direction_tests, position
from sweeplib.tracing.visit_report import Accounts, Verdict

Shown = list[list[Any]]  # a board with None for each cell that is not counted yet


@dataclass(frozen=True, eq=False)
class Trace(Run):
    source: Source
    board: Board
    visits: tuple[Visit, ...]
    answer: Answer
    loop_lines: frozenset[int]
    sites: tuple[Site, ...]
    notes: tuple[Note, ...]
    touches: tuple[Touch, ...]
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
    def accounts(self) -> Accounts:
        return Accounts(self)

    def verdict(self, n: int) -> Verdict:
        return self.accounts.verdict(n)

    def lines(self, n: int) -> list[int]:
        """The lines that ran in visit `n`. The last one decided it."""
        return [self.line_of(note) for note in self.visits[n].notes]

    def line_of(self, note: int) -> int:
        return self.sites[self.notes[note].site].node.lineno

    def wrap_to_bomb(self) -> Touch | None:
        """The first touch by which a negative index reached a bomb on the far edge."""
        return next((t for t in self.touches if t.reached != t.asked and t.old == BOMB), None)

    def crashes_at(self, n: int) -> bool:
        if not self.crash or n != len(self.visits) - 1:
            return False
        return self.visits[n].notes.stop == len(self.notes) and self.crash.line in self.lines(n)

    def error_at(self, n: int) -> str:
        return self.crash.kind if self.crash and self.crashes_at(n) else ""

    def is_skipped(self, n: int) -> bool:
        notes = self.visits[n].notes
        if not notes:
            return False
        return position(self.sites[self.notes[notes[-1]].site].node) in self._direction_tests

    def changes(self, n: int) -> list[Change]:
        """Of cells, and of counting variables."""
        tallies = (self.tally_change(self.notes[k]) for k in self.visits[n].notes)
        return super().changes(n) + [tally for tally in tallies if tally and tally.old != tally.new]

    def tally_change(self, note: Note) -> Change | None:
        """If that note is of a line like ``count += 1``. A value that is not known is None."""
        node, names, tally = self.sites[note.site]
        old = note.values[names.index(tally)] if tally else None
        if not isinstance(old, int) or not isinstance(note.result, int):
            return None
        match node:
            case ast.AugAssign(op=ast.Add()):
                return Change(tally, old, old + note.result)
            case ast.AugAssign(op=ast.Sub()):
                return Change(tally, old, old - note.result)
            case ast.AugAssign():
                return Change(tally, old, None)
        return Change(tally, old, note.result)

    def shown(self, n: int) -> Shown:
        """The board as it stood at the end of visit `n`."""
        shown = uncounted(self.board)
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
            if k >= self.visits[n].touches.stop:
                break
            for i in touch.rows:
                shown[i][touch.asked[1] % len(shown[i])] = touch.new
        return shown

    def outcome(self) -> Shown:
        """The result, or the board as far as the loop got."""
        if self.result:
            return self.result
        if self.visits:
            return self.shown(len(self.visits) - 1)
        return uncounted(self.board)

    def _tally(self, n: int) -> int | None:
        """The counting variable, after visit `n`. None if the code has none."""
        first = self.visits[self._first_visits[self.visits[n].cell]].notes.start
        changes = map(self.tally_change, reversed(self.notes[first : self.visits[n].notes.stop]))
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
            for note in self.notes[visit.notes.start : visit.notes.stop]:
                names = self.sites[note.site].names
                used = zip(names, note.values, strict=True)
                if any(type(n) is int and meant.get(name, n) != n for name, n in used):
                    return False
                seen.update(names)
        if any({"di", "dj"} & {*site.names} for site in self.sites):
            return {"di", "dj"} <= seen
        accounts = (self.accounts[n] for n in range(len(visits)))
        pairs = zip(accounts, visits, strict=True)
        return all(told.is_target_known and told.target == visit.target for told, visit in pairs)

    @cached_property
    def _first_visits(self) -> dict[Cell, int]:
        first: dict[Cell, int] = {}
        for n, visit in enumerate(self.visits):
            first.setdefault(visit.cell, n)
        return first

    @cached_property
    def _writes(self) -> list[tuple[int, Touch]]:
        return [(k, touch) for k, touch in enumerate(self.touches) if touch.is_write]

    @cached_property
    def _counts_in_place(self) -> bool:
        """False if the code counts in a variable, so a cell has no number until it is done."""
        if any(site.tally for site in self.sites):
            return False
        adds = any(isinstance(site.node, ast.AugAssign) for site in self.sites)
        return adds or any(len(touch.turn.counters) > 2 for _, touch in self._writes)


def uncounted(board: Board) -> Shown:
    """The bombs alone."""
    return [[BOMB if value == BOMB else None for value in row] for row in board]
