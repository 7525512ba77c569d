"""Collect the raw events of one run of instrumented code: turns of loops, evaluations and accesses."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from sweeplib.boards import Board, Cell
from sweeplib.tracing.neighbor_read import cell_on

NO_VALUE: Any = object()
OVER_CELLS = -2  # the loop that calls a function written for one cell


@dataclass(slots=True)
class Evaluation:
    """One evaluation of a `Site`. The result stays `NO_VALUE` if it raised, or has none."""

    site: int
    values: tuple[Any, ...]
    result: Any = NO_VALUE


@dataclass(slots=True)
class Iteration:
    """One turn of a loop. `counters` holds its ints, after those of the loops around it."""

    loop: int
    counters: tuple[int, ...]
    outer: "Iteration | None" = None
    first_note: int = 0
    first_touch: int = 0
    end_note: int = 0
    end_touch: int = 0
    aim: Cell | None = None  # the indices of the read in its body, if those are known


OUTSIDE_LOOPS = Iteration(-1, ())


class CellAccess(NamedTuple):
    """A read or a write of one cell. `reached` is None if there is no such cell."""

    asked: Cell
    reached: Cell | None
    old: Any
    new: Any  # PENDING for a read
    evaluation: int = -1
    turn: Iteration = OUTSIDE_LOOPS
    rows: tuple[int, ...] = ()  # every row that a write changed: rows can be one shared list

    @property
    def is_write(self) -> bool:
        return self.new is not NO_VALUE

    @property
    def is_change(self) -> bool:
        return self.is_write and self.new != self.old


class EventLog:
    def __init__(self, board: Board, loops: list[range]) -> None:
        self.loops = loops  # the lines of each
        self.h, self.w = len(board), len(board[0])
        self._board = board
        self._row_index = {id(row): i for i, row in enumerate(board)}
        self._rows = list(board)  # keeps those ids from being used again
        self.turn = contextmanager(lambda loop, counter: self.each(loop, [counter]))
        self.clear()

    def clear(self) -> None:
        """Start afresh: the file's top level may have tried a board of its own."""
        self.evaluations: list[Evaluation] = []
        self.turns: list[Iteration] = []
        self.accesses: list[CellAccess] = []
        self.now = OUTSIDE_LOOPS

    def each(self, loop: int, items: Iterable[Any]) -> Iterator[Any]:
        outer, evaluations, accesses = self.now, self.evaluations, self.accesses
        numbered = type(items) is enumerate  # its items are values, not counters
        for item in items:
            own = (item,) if type(item) is int else item[:1] if numbered else self._ints(item)
            self.now = turn = Iteration(
                loop, outer.counters + own, outer, len(evaluations), len(accesses)
            )
            self.turns.append(turn)
            try:
                yield item
            finally:
                turn.end_note, turn.end_touch = len(evaluations), len(accesses)
                self.now = outer

    def aim(self, place: Callable[[], tuple[Any, Any, Any]]) -> None:
        """At the start of a turn: the grid, row and column that it reads if its tests pass."""
        with suppress(Exception):  # the loop's own code may never compute them
            self.now.aim = cell_on(self.h, self.w, *place())

    def start(self, site: int, values: tuple[Any, ...]) -> Evaluation:
        evaluation = Evaluation(site, values)
        self.evaluations.append(evaluation)
        return evaluation

    def done(self, evaluation: Evaluation, result: Any) -> Any:
        evaluation.result = result
        return result

    def grid(self, value: Any, reading: bool) -> Any:
        """Stands in for x in ``x[i][j]``, if x has the shape of the board."""
        if type(value) is list and len(value) == self.h:
            if type(value[0]) is list and len(value[0]) == self.w:
                return _Grid(self, value, reading)
        return value

    def row(self, value: Any, reading: bool) -> Any:
        """Stands in for x in ``x[k]``, to follow ``row = cell[i]`` and then ``row[j]``."""
        if value is self._board and reading:
            return _RowPicker(value, self._row_index)
        i = self._row_index.get(id(value))
        if i is not None and -self.h <= i < len(self._board) and self._board[i] is value:
            return _Row(_Grid(self, self._board, reading), i)
        return value

    def _ints(self, item: Any) -> tuple[int, ...]:
        if type(item) is int:
            return (item,)
        pair = type(item) is list and len(item) == 2 and id(item) not in self._row_index
        if isinstance(item, tuple) or pair:
            return tuple(number for part in item for number in self._ints(part))
        return ()


@dataclass(slots=True)
class _Grid:
    recorder: EventLog
    rows: Board
    reading: bool

    def __getitem__(self, i: Any) -> Any:
        return _Row(self, i) if type(i) is int else self.rows[i]


@dataclass(slots=True)
class _Row:
    """Waits for the column, so that a row beyond the board is still logged before it raises."""

    grid: _Grid
    i: int

    def __getitem__(self, j: Any) -> Any:
        return self._touch(j, NO_VALUE) if type(j) is int else self.grid.rows[self.i][j]

    def __setitem__(self, j: Any, new: Any) -> None:
        if type(j) is int:
            self._touch(j, new)
        self.grid.rows[self.i][j] = new

    def __delitem__(self, j: Any) -> None:
        del self.grid.rows[self.i][j]

    def _touch(self, j: int, new: Any) -> Any:
        recorder, rows, i = self.grid.recorder, self.grid.rows, self.i
        evaluation = len(recorder.evaluations) - 1
        try:
            old = rows[i][j]
        except IndexError:
            recorder.accesses.append(
                CellAccess((i, j), None, None, NO_VALUE, evaluation, recorder.now)
            )
            raise
        reached = i % recorder.h, j % recorder.w
        if new is not NO_VALUE:
            same = tuple(k for k, row in enumerate(rows) if row is rows[i])
            recorder.accesses.append(
                CellAccess((i, j), reached, old, new, evaluation, recorder.now, same)
            )
        elif self.grid.reading:  # and not the first half of +=
            recorder.accesses.append(
                CellAccess((i, j), reached, old, new, evaluation, recorder.now)
            )
        return old


@dataclass(slots=True)
class _RowPicker:
    rows: Board
    asked: dict[int, int]

    def __getitem__(self, i: Any) -> Any:
        row = self.rows[i]
        if type(i) is int:
            self.asked[id(row)] = i
        return row
