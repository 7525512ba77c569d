"""Run a counting function once and keep what happened. Everything shown is an index into that."""

import ast
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sweeplib.boards import BOMB, Board, Cell
from sweeplib.core.source import Source
from sweeplib.errors import InputError
from sweeplib.loops.instrument import Site
from sweeplib.loops.recorder import Note, Touch
from sweeplib.loops.run import Run, Verdict, Visit
from sweeplib.loops.student import Answer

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
    # The sites that look at neighbours. Any other only asks whether the cell itself is a bomb.
    looking: frozenset[int] = frozenset()

    @property
    def result(self) -> Board | None:
        return None if isinstance(self.answer, InputError) else self.answer

    @property
    def crash(self) -> InputError | None:
        return self.answer if isinstance(self.answer, InputError) else None

    def touches_of(self, n: int) -> tuple[Touch, ...]:
        span = self.visits[n].touches
        return self.touches[span.start : span.stop]

    def look(self, n: int) -> Touch | None:
        """The touch by which visit `n` looked at its neighbour, if it got that far."""
        touches, visit = self.touches_of(n), self.visits[n]
        away = [touch for touch in touches if touch.asked != visit.cell]
        own = (
            touch
            for touch in touches
            if not touch.is_write and (not self.looking or self.site_of(touch) in self.looking)
        )
        return away[0] if away else next(own, None)

    def lines(self, n: int) -> list[int]:
        """The lines that ran in visit `n`. The last one decided it."""
        return [self.line_of(note) for note in self.visits[n].notes]

    def site_of(self, touch: Touch) -> int:
        return self.notes[touch.note].site if self.notes else -1

    def line_of(self, note: int) -> int:
        return self.sites[self.notes[note].site].node.lineno

    def wrap_to_bomb(self) -> Touch | None:
        """The first touch by which a negative index reached a bomb on the far edge."""
        return next((t for t in self.touches if t.reached != t.asked and t.old == BOMB), None)

    def crashes_at(self, n: int) -> bool:
        if not self.crash or n != len(self.visits) - 1:
            return False
        return self.visits[n].notes.stop == len(self.notes) and self.crash.line in self.lines(n)

    def counts_at(self, n: int) -> bool:
        """Whether visit `n` added to a count."""
        return bool(self.changes(n))

    def changes(self, n: int) -> list[tuple[Any, Any]]:
        """Before and after, of each cell and each counting variable that visit `n` changed."""
        writes = [(touch.old, touch.new) for touch in self.touches_of(n) if touch.is_write]
        tallies = (self.tally_change(self.notes[k]) for k in self.visits[n].notes)
        return [change for change in (*writes, *tallies) if change and change[0] != change[1]]

    def tally_change(self, note: Note) -> tuple[int, int] | None:
        """Before and after, if that note is of a line like ``count += 1``."""
        node, names, tally = self.sites[note.site]
        old = note.values[names.index(tally)] if tally else None
        if not isinstance(old, int) or not isinstance(note.result, int):
            return None
        if isinstance(node, ast.AugAssign):
            return (old, old + note.result) if isinstance(node.op, ast.Add) else None
        return old, note.result

    def verdict(self, n: int) -> Verdict:
        visit, look = self.visits[n], self.look(n)
        i, j = visit.target
        if self.crashes_at(n):
            return "crash"
        if look and look.reached and look.reached != look.asked:
            return "wrap"
        if look and look.asked != visit.target:
            return "stray"
        if look and any(t.is_write and t.asked != visit.cell for t in self.touches_of(n)):
            return "adds"
        if not self.on_board(visit.target):
            return "skipped" if not look and self._ends_in_equality(n) else "off"
        is_bomb = (look.old if look else self.board[i][j]) == BOMB
        if is_bomb and self.counts_at(n):
            return "bomb"
        if visit.target == visit.cell:
            return "centre"
        return "skipped" if not look else "bomb" if is_bomb else "empty"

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
        if not self._counts_in_place:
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
        return next((change[1] for change in changes if change), start)

    def _ends_in_equality(self, n: int) -> bool:
        """A filter on the direction ends like ``!= 0``, which no bounds check does."""
        notes = self.visits[n].notes
        last = self.sites[self.notes[notes[-1]].site].node if notes else None
        match last:
            case ast.Compare(ops=[ast.Eq() | ast.NotEq()], comparators=[ast.Constant()]):
                return True
        return False

    @cached_property
    def names_agree(self) -> bool:
        """False if the code has an i, j, di or dj that means something else than the lesson's."""
        for visit in self.visits[:200]:
            meant = dict(zip(("i", "j", "di", "dj"), visit.cell + visit.offset, strict=True))
            for note in self.notes[visit.notes.start : visit.notes.stop]:
                used = zip(self.sites[note.site].names, note.values, strict=True)
                if any(type(n) is int and meant.get(name, n) != n for name, n in used):
                    return False
        return True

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
