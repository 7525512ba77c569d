"""Run a counting function once and keep what happened. Everything shown is an index into that."""

import ast
import gc
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from sweeplib.boards import BOMB, Board, Cell
from sweeplib.loops.instrument import RECORDER, Instrumenter, Site
from sweeplib.loops.recorder import EndlessError, Note, Recorder, Touch
from sweeplib.loops.student import Crash, answer, crash_of, load_counter, muted
from sweeplib.loops.visits import Visit, find_visits
from sweeplib.pysource import Source

Verdict = Literal["crash", "wrap", "stray", "off", "skipped", "centre", "bomb", "adds", "empty"]
Shown = list[list[Any]]  # a board with None for each cell that is not counted yet
_VISITS_OF_AN_ENDLESS_LOOP = 60


@dataclass(frozen=True, eq=False)
class Trace:
    source: Source
    board: Board
    visits: tuple[Visit, ...]
    result: Board | None
    crash: Crash | None
    loop_lines: frozenset[int]
    sites: tuple[Site, ...]
    notes: tuple[Note, ...]
    touches: tuple[Touch, ...]

    def touches_of(self, n: int) -> tuple[Touch, ...]:
        span = self.visits[n].touches
        return self.touches[span.start : span.stop]

    def look(self, n: int) -> Touch | None:
        """The touch by which visit `n` looked at its neighbour, if it got that far."""
        touches, visit = self.touches_of(n), self.visits[n]
        away = [touch for touch in touches if touch.asked != visit.cell]
        reads = [touch for touch in touches if not touch.is_write]
        return next(iter(away or reads), None)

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

    def counts_at(self, n: int) -> bool:
        """Whether visit `n` added to a count."""
        if any(touch.is_write and touch.new != touch.old for touch in self.touches_of(n)):
            return True
        notes = (self.notes[k] for k in self.visits[n].notes)
        changes = (self.tally_change(note) for note in notes)
        return any(change and change[0] != change[1] for change in changes)

    def tally_change(self, note: Note) -> tuple[int, int] | None:
        """Before and after, if that note is of a line like ``count += 1``."""
        node, names, tally = self.sites[note.site]
        old = note.values[names.index(tally)] if tally else None
        if not isinstance(old, int) or not isinstance(note.result, int):
            return None
        if isinstance(node, ast.AugAssign):
            return (old, old + note.result) if isinstance(node.op, ast.Add) else None
        return old, note.result

    def is_on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self.board) and 0 <= cell[1] < len(self.board[0])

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
        if not self.is_on_board(visit.target):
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


def record(source: Source, board: Board, names: dict[str, Any] | None = None) -> Trace:
    """Run the `count_bombs` of `source` on a copy of `board`. A crash keeps what came before.

    A file that cannot even be loaded raises its error.
    """
    instrumenter = Instrumenter()
    tree = ast.fix_missing_locations(instrumenter.visit(source.parse()))
    cell = [list(row) for row in board]
    run = Recorder(cell)
    result = crash = None
    collecting = gc.isenabled()
    gc.disable()  # a large board makes a million small objects, and none of them is garbage
    try:
        with muted():
            code = compile(tree, source.filename, "exec")
            counter = load_counter(code, (names or {}) | {RECORDER: run})
            run.clear(turns=100_000 + 100 * run.h * run.w)
            try:
                result = answer(counter, cell)
            except BaseException as error:
                crash = crash_of(error, source.filename)
        visits, loops = find_visits(run, instrumenter.sites)
    finally:
        if collecting:
            gc.enable()
    if crash and crash.kind == EndlessError.__name__:
        visits = visits[:_VISITS_OF_AN_ENDLESS_LOOP]
    lines = frozenset(line for loop in loops for line in instrumenter.loops[loop])
    events = tuple(instrumenter.sites), tuple(run.notes), tuple(run.touches)
    return Trace(source, board, tuple(visits), result, crash, lines, *events)
