"""What was observed of a counting loop, traced or yielded: its visits and their cell accesses."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from sweeplib.boards import BOMB, Board, Cell
from sweeplib.tracing.event_log import CellAccess

VISITS_OF_AN_ENDLESS_LOOP = 60  # only so many are kept


class Visit(NamedTuple):
    """One iteration of the loops over the neighbours of `cell`."""

    cell: Cell
    target: Cell  # [i + di][j + dj], by the loop's counters
    # The indices with which the source reads the neighbour, or would if its tests passed. They
    # differ from `target` in code that wraps round, for example. None if they are not known.
    read_indices: Cell | None = None
    accesses: range = range(0)  # these two are indices into the run's lists of the same names
    evaluations: range = range(0)

    @property
    def offset(self) -> Cell:
        return self.target[0] - self.cell[0], self.target[1] - self.cell[1]


class Change(NamedTuple):
    place: Cell | str  # a cell, or the name of a variable that holds a count
    old: Any
    new: Any


class LoopRun(ABC):
    """The observations of one run. visit_report.py decides what may be concluded from them.

    Throughout this package, `n` is an index into `visits`.
    """

    board: Board  # as it was before the run
    visits: Sequence[Visit]
    accesses: Sequence[CellAccess]
    sees_reads = True  # false if the loop's reads cannot be matched with its visits
    # What a run of the same code on another board has shown. See `confirmed_offsets` and
    # `counters_give_targets` of `VisitReports`.
    offsets_confirmed_by_calibration: frozenset[Cell] = frozenset()
    counters_refuted_by_calibration: bool = False  # its visits did not go to [i + di][j + dj]

    @abstractmethod
    def is_skipped(self, n: int) -> bool:
        """Whether visit `n` ended at a test that chooses directions."""

    def error_at(self, n: int) -> str:
        """The name of the exception that visit `n` raised. Empty if it raised none."""
        return ""

    def accesses_of(self, n: int) -> Sequence[CellAccess]:
        span = self.visits[n].accesses
        return self.accesses[span.start : span.stop]

    def changes(self, n: int) -> list[Change]:
        """The writes of visit `n` that gave a cell another value."""
        return [
            Change(access.reached or access.indices, access.old, access.new)
            for access in self.accesses_of(n)
            if access.is_change
        ]

    def on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self.board) and 0 <= cell[1] < len(self.board[0])

    def was_bomb(self, cell: Cell) -> bool:
        """Whether the cell is on the board, and held a bomb before the run."""
        i, j = cell
        return self.on_board(cell) and self.board[i][j] == BOMB


@contextmanager
def garbage_collection_paused() -> Iterator[None]:
    """Saves time while recording: a large board makes a million objects, and none is garbage."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
