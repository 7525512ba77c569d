"""What was observed of a loop, traced or yielded: its visits, and the cells that each touched."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from sweeplib.boards import Board, Cell
from sweeplib.tracing.event_log import CellAccess

VISITS_OF_AN_ENDLESS_LOOP = 60  # those that are kept


class Visit(NamedTuple):
    """One iteration of the loops over the neighbours of `cell`."""

    cell: Cell
    target: Cell  # [i + di][j + dj], by the loop's counters
    aim: Cell | None = None  # the indices of the source's read, if those are known
    accesses: range = range(0)  # these two point into the run's lists of those names
    evaluations: range = range(0)

    @property
    def offset(self) -> Cell:
        return self.target[0] - self.cell[0], self.target[1] - self.cell[1]


class Change(NamedTuple):
    place: Cell | str  # a cell, or the name of a counting variable
    old: Any
    new: Any


class LoopRun(ABC):
    """Observations only. `account.py` decides what may be said of them."""

    board: Board
    visits: Sequence[Visit]
    accesses: Sequence[CellAccess]
    sees_reads = True  # false if the loop's reads cannot be matched with its visits
    offsets_confirmed_elsewhere: frozenset[Cell] = frozenset()  # by a run on another board
    counters_misled_elsewhere: bool = False  # there, [i + di][j + dj] was not where it went

    @abstractmethod
    def is_skipped(self, n: int) -> bool:
        """Whether visit `n` ended at a test that chooses directions."""

    def error_at(self, n: int) -> str:
        """The name of what visit `n` raised, if it did."""
        return ""

    def accesses_of(self, n: int) -> Sequence[CellAccess]:
        span = self.visits[n].accesses
        return self.accesses[span.start : span.stop]

    def changes(self, n: int) -> list[Change]:
        """What has another value after visit `n` than before."""
        writes = [touch for touch in self.accesses_of(n) if touch.is_change]
        return [Change(touch.reached or touch.asked, touch.old, touch.new) for touch in writes]

    def on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self.board) and 0 <= cell[1] < len(self.board[0])


@contextmanager
def garbage_collection_paused() -> Iterator[None]:
    """A large board makes a million small objects, and none of them is garbage."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
