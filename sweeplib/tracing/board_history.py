"""What each board of a trace held, and what it was called, at any moment of the run.

A moment is an index into the events: all that came before that event has happened.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from sweeplib.boards import Cell, is_on_board
from sweeplib.tracing.passes import TraceOutline
from sweeplib.tracing.trace import Rows, Trace
from sweeplib.tracing.values import Value


class BoardHistory:
    def __init__(self, trace: Trace, outline: TraceOutline) -> None:
        self._trace = trace
        self._renamings = outline.renamings
        # For each board and cell, the indices of the events that set it.
        self._settings: dict[int, dict[Cell, list[int]]] = defaultdict(dict)
        for index, _ in outline.effects:
            match trace.events[index]:
                case ("write", _, board, i, j, _, _) | ("change", board, i, j, _, _):
                    self._settings[board].setdefault(self.reached(board, (i, j)), []).append(index)

    def size(self, board: int) -> tuple[int, int]:
        rows = self._trace.boards[board]
        return len(rows), len(rows[0])

    def are_alike(self, one: int, other: int) -> bool:
        """Whether they have one size, so that a cell is the same place on both."""
        return self.size(one) == self.size(other)

    def is_on(self, board: int, place: Cell) -> bool:
        return is_on_board(self._trace.boards[board], place)

    def reached(self, board: int, indices: Cell) -> Cell:
        """The cell that they stand for if opposite edges are joined, as they are for -1."""
        h, w = self.size(board)
        return indices[0] % h, indices[1] % w

    def values(self, board: int, moment: int) -> Rows:
        rows = [list(row) for row in self._trace.boards[board]]
        for (i, j), value in self.written(board, moment).items():
            rows[i][j] = value
        return rows

    def written(self, board: int, moment: int) -> dict[Cell, Value]:
        """The cells that have been set so far, with their values."""
        values = {}
        for cell, settings in self._settings[board].items():
            if so_far := bisect_left(settings, moment):
                values[cell] = self._trace.events[settings[so_far - 1]][-1]
        return values

    def boards_written(self) -> list[int]:
        """The boards that were ever set, with the one that was set last at the end."""
        last_settings = {
            board: max(settings[-1] for settings in cells.values())
            for board, cells in self._settings.items()
            if cells
        }
        return sorted(last_settings, key=lambda board: last_settings[board])

    def all_values(self) -> Iterator[Value]:
        """Each value that a cell had at first, or was set to."""
        for rows in self._trace.boards:
            yield from chain.from_iterable(rows)
        for cells in self._settings.values():
            for index in chain.from_iterable(cells.values()):
                yield self._trace.events[index][-1]

    def names(self, moment: int) -> dict[str, int]:
        """The board that each name stands for."""
        so_far = bisect_left(self._renamings, moment)
        return self._trace.events[self._renamings[so_far - 1]][1] if so_far else {}
