"""What any recorded loop comes to, traced or yielded: visits, and a verdict on each."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

from sweeplib.boards import Board, Cell

Verdict = Literal[
    "crash", "wrap", "stray", "off", "skipped", "centre", "bomb", "adds", "empty", "unclear"
]
VISITS_OF_AN_ENDLESS_LOOP = 60  # those that are kept


class Visit(NamedTuple):
    """One look from `cell` at `target`, and what was heard of it."""

    cell: Cell
    target: Cell
    read: Cell | None = None  # in a `Recording`: the cell that the loop really looked at
    notes: range = range(0)  # in a `Trace`: these two point into its notes and touches
    touches: range = range(0)

    @property
    def offset(self) -> Cell:
        return self.target[0] - self.cell[0], self.target[1] - self.cell[1]


class Run(ABC):
    board: Board
    visits: Sequence[Visit]

    @abstractmethod
    def verdict(self, n: int) -> Verdict: ...

    def on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self.board) and 0 <= cell[1] < len(self.board[0])

    def visits_back(self, cell: Cell, n: int) -> Iterator[int]:
        """From visit `n` backwards, those that `cell` has made since the loop came to it."""
        earlier = range(min(n, len(self.visits) - 1), max(-1, n - 200), -1)
        return takewhile(lambda k: self.visits[k].cell == cell, earlier)

    @cached_property
    def off_board(self) -> int:
        """How many visits were turned away at the edge: not skipped, and not wrapped round."""
        outside = (n for n, visit in enumerate(self.visits) if not self.on_board(visit.target))
        return sum(self.verdict(n) == "off" for n in outside)


@contextmanager
def uncollected() -> Iterator[None]:
    """A large board makes a million small objects, and none of them is garbage."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
