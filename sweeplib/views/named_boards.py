"""Which of a run's boards a step shows, in which order, and how much room each needs."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from sweeplib.drawing.board import Values
from sweeplib.drawing.looks import Looks
from sweeplib.tracing.run import Run
from sweeplib.tracing.trace import CELL_EVENTS

_MOST_BOARDS = 3
_WIDEST_RING = 2  # cells


class ShownBoard(NamedTuple):
    number: int  # in the trace
    names: Sequence[str]
    values: Values


class NamedBoards:
    def __init__(self, run: Run, looks: Looks) -> None:
        self._run = run
        self._looks = looks

    def at(self, moment: int, in_use: Collection[int | None]) -> list[ShownBoard]:
        """Up to three of the boards that have names at that moment. Those `in_use` go first.

        They stand in the same order in every step.
        """
        names = self._run.boards.names(moment)
        numbers = list(dict.fromkeys(names[name] for name in sorted(names, key=self._rank)))
        kept = sorted(numbers, key=lambda number: number not in in_use)[:_MOST_BOARDS]
        return [self.board(number, moment) for number in numbers if number in kept]

    def finished(self, moment: int, last_visit: int) -> list[ShownBoard]:
        """The boards at the end. Two names are both given only if the last visit had them as one.

        A closing ``cell = new`` would otherwise look like the slip ``new = cell``.
        """
        earlier = self._run.boards.names(last_visit)
        boards = []
        for board in self.at(moment, in_use=self._run.boards.boards_written()[-_MOST_BOARDS:]):
            first = board.names[0]
            names = [name for name in board.names if earlier.get(name) == earlier.get(first)]
            boards.append(board._replace(names=names))
        return boards

    def board(self, number: int, moment: int) -> ShownBoard:
        names = sorted(self._run.names_of(number, moment), key=self._rank)
        return ShownBoard(
            number, names, self._looks.labels(self._run.boards.values(number, moment))
        )

    def shades(self, board: ShownBoard, moment: int) -> Values:
        """The board for cells that are too small for their labels."""
        return self._looks.shades(self._run.boards.values(board.number, moment))

    def ring_of(self, board: ShownBoard) -> int:
        """How many places to show beyond each edge: as far as the program goes by these names."""
        return max((self._rings_by_name.get(name, 0) for name in board.names), default=0)

    @cached_property
    def longest_label(self) -> str:
        """Of all that the boards ever show."""
        labels = map(self._looks.label, self._run.boards.all_values())
        return max((label.text for label in labels), key=len)

    def _rank(self, name: str) -> tuple[bool, int]:
        """A board that is only read comes before one that is written. Then the first used leads."""
        order = list(self._is_written_by_name)
        place = order.index(name) if name in order else len(order)
        return self._is_written_by_name.get(name, name not in order), place

    @cached_property
    def _is_written_by_name(self) -> dict[str, bool]:
        """For each name by which a cell was used, in the order of their first uses."""
        trace = self._run.trace
        is_written: dict[str, bool] = {}
        for event in trace.events:
            if event[0] == "read":
                is_written.setdefault(trace.subscripts[event[1]], False)
            elif event[0] == "write":
                is_written[trace.subscripts[event[1]]] = True
        return is_written

    @cached_property
    def _rings_by_name(self) -> dict[str, int]:
        trace = self._run.trace
        sizes = [self._run.boards.size(number) for number in range(len(trace.boards))]
        rings: dict[str, int] = {}
        for event in trace.events:
            if event[0] == "aim":
                _, scope, board, _, _, i, j, _, _ = event
                name = trace.scopes[scope].board_name
            elif event[0] in CELL_EVENTS:
                _, subscript, board, i, j = event[:5]
                name = trace.subscripts[subscript]
            else:
                continue
            h, w = sizes[board]
            beyond = max(-i, -j, i - h + 1, j - w + 1)
            if beyond > rings.get(name, 0):
                rings[name] = min(_WIDEST_RING, beyond)
        return rings
