"""Run a sketch's own loop, a generator that yields `i, j, di, dj`, and keep what it did.

The loop gets a board whose rows tell of each read and write, so it may be edited in any way.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import pairwise, product
from traceback import walk_tb
from typing import Any

from sweeplib.boards import BOMB, OFFSETS, Board, Cell, board_size, bombs_of
from sweeplib.core.faults import explain
from sweeplib.errors import InputError, brief
from sweeplib.loops.run import VISITS_OF_AN_ENDLESS_LOOP, Run, Verdict, Visit

Visits = Iterator[tuple[int, int, int, int]]


class _Row(list[Any]):
    i: int
    reads: deque[Cell]
    writes: dict[Cell, Any]

    def __getitem__(self, j: Any) -> Any:
        value = super().__getitem__(j)
        if type(j) is int:
            self.reads.append((self.i, j % len(self)))
        return value

    def __setitem__(self, j: Any, value: Any) -> None:
        super().__setitem__(j, value)
        if type(j) is int:
            self.writes[cell := (self.i, j % len(self))] = value
            if self.reads and self.reads[-1] == cell:  # that was the first half of +=
                self.reads.pop()


class Recording(Run):
    """`fault` is what ended the loop early, and `fatal` the visit off the board that raised it."""

    def __init__(self, loop: Callable[[Board], Visits], board: Board, directions: int) -> None:
        self.board, self.directions, (self.h, self.w) = board, directions, board_size(board)
        self.visits: list[Visit] = []
        self.fault: InputError | None = None
        self.fatal: Visit | None = None
        self._bombs = set(bombs_of(board))
        self._changes: dict[Cell, list[tuple[int, Any]]] = {}  # each value, from which visit on
        self._reads, self._writes = deque[Cell](maxlen=32), dict[Cell, Any]()
        self._room = 20_000 + 60 * self.h * self.w  # for visits and changes together
        rows = [_Row(row) for row in board]
        for i, row in enumerate(rows):
            row.i, row.reads, row.writes = i, self._reads, self._writes
        try:
            self._run(loop(list(rows)))
            for cell in product(range(self.h), range(self.w)):
                self._arrive(cell)
        except (Exception, SystemExit) as error:
            self.fault = explain(error, lambda name: name == loop.__code__.co_filename)
            self.fatal = self._fatal_visit(error)
        self._keep_writes()

    def value(self, cell: Cell, n: int) -> Any:
        """What the cell holds after visit `n`. None if the loop has not come to it."""
        changes = self._changes.get(cell, [])
        if k := bisect_right(changes, n, key=lambda change: change[0]):
            return changes[k - 1][1]
        return BOMB if cell in self._bombs else None

    def added(self, cell: Cell, n: int) -> float:
        """By how much visit `n` changed the cell."""
        with suppress(TypeError):
            return self.value(cell, n) - (self.value(cell, n - 1) or 0)
        return 0

    def verdict(self, n: int) -> Verdict:
        cell, target, read, *_ = visit = self.visits[n]
        if self._is_unclear:
            return "unclear"
        if read and read != target:
            return "wrap" if read == self._wrapped(target) else "stray"
        if read and self.value(read, n - 1) == BOMB:
            return "bomb"
        if target == cell:
            return "centre"
        if read:
            return "adds" if self.added(read, n) else "empty"
        return "skipped" if self.on_board(target) or visit.offset in self._skipped else "off"

    @cached_property
    def _is_unclear(self) -> bool:
        """The loop looks into another list, or yields before it looks."""
        return any(
            before.target == visit.read != self._wrapped(visit.target)
            or (not visit.read and self.added(visit.cell, n))
            for n, (before, visit) in enumerate(pairwise(self.visits), 1)
        )

    @cached_property
    def _skipped(self) -> set[Cell]:
        """The offsets that the loop leaves out, on the board or off it."""
        unread = {visit.offset for visit in self.visits if self.on_board(visit.target)}
        unread |= {offset for offset in OFFSETS if self.directions == 4 and sum(offset) % 2 == 0}
        return unread - {visit.offset for visit in self.visits if visit.read}

    def _wrapped(self, cell: Cell) -> Cell:
        return cell[0] % self.h, cell[1] % self.w

    def _run(self, loop: Any) -> None:
        for yielded in loop if isinstance(loop, Iterator) else ():  # without a yield it has run
            match yielded:
                case [int(i), int(j), int(di), int(dj)] if self._room > 0:
                    self._visit((i, j), (i + di, j + dj))
                case _:
                    raise self._refusal(yielded, getattr(loop, "gi_frame", None))

    def _visit(self, cell: Cell, target: Cell) -> None:
        reads = self._reads
        if not self.visits or self.visits[-1].cell != cell:
            while cell in reads and reads.popleft() != cell:
                pass  # these were the tests that skip bombs
            self._arrive(cell)
        read: Cell | None = self._wrapped(target)
        if read not in reads:
            read = next((other for other in reversed(reads) if other != cell), None)
        reads.clear()
        self._keep_writes()
        self.visits.append(Visit(cell, target, read))
        self._room -= 1

    def _arrive(self, cell: Cell) -> None:
        if self.on_board(cell) and cell not in self._changes:
            self._changes[cell] = [(len(self.visits), self.board[cell[0]][cell[1]])]

    def _keep_writes(self) -> None:
        while self._writes:
            cell, value = self._writes.popitem()
            self._changes.setdefault(cell, []).append((len(self.visits), value))
            self._room -= 1

    def _refusal(self, yielded: object, frame: Any) -> InputError:
        fault = InputError(
            f"yield four whole numbers, as in `yield i, j, di, dj`, not {brief(yielded)}.",
            f"`yield i, j, di, dj` のように整数を 4 つ渡してください（今は {brief(yielded)}）。",
        )
        if self._room <= 0:
            fault = InputError(
                f"the loop does not end: it was stopped after {len(self.visits)} visits. "
                "Check its ranges and conditions.",
                f"ループが終わらないため、{len(self.visits)} 回で止めました。"
                "繰り返しの範囲と条件を確かめてください。",
            )
            del self.visits[VISITS_OF_AN_ENDLESS_LOOP:]
            self._writes.clear()
            for changes in self._changes.values():
                changes[:] = [change for change in changes if change[0] < len(self.visits)]
        return fault.at(frame.f_code.co_filename, frame.f_lineno) if frame else fault

    def _fatal_visit(self, error: BaseException) -> Visit | None:
        """That visit never got to its yield, so its counters are looked up by name."""
        for frame, _ in walk_tb(error.__traceback__) if isinstance(error, IndexError) else ():
            match dict(frame.f_locals):
                case {"i": int(i), "j": int(j), "di": int(di), "dj": int(dj)}:
                    visit = Visit((i, j), (i + di, j + dj))
                    is_new = not self.visits or self.visits[-1][:2] != visit[:2]
                    if is_new and self.on_board(visit.cell) and not self.on_board(visit.target):
                        return visit
        return None
