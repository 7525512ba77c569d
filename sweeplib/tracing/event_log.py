"""Collect the raw events of one run of instrumented code: iterations, evaluations and accesses.

instrument.py inserts the calls to `EventLog`, and refers to its methods by their names.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from sweeplib.boards import Board, Cell
from sweeplib.tracing.neighbor_read import indices_if_board_sized

NO_VALUE: Any = object()

# Loops are numbered from 0. These two numbers stand for no loop of the source.
_NO_LOOP = -1
CALLERS_LOOP = -2  # our own loop over the cells, which calls a function written for one cell


@dataclass(slots=True)
class Evaluation:
    """One execution of a test, an expression or an assignment (a `TracedNode`)."""

    node_index: int  # into the list of traced nodes
    values: tuple[Any, ...]  # of that node's variables, just before it ran
    result: Any = NO_VALUE  # stays so if it raised, or has no result


@dataclass(slots=True)
class Iteration:
    """One pass through the body of a loop.

    Its counters are the integer loop variables of the loops around it and then its own, such as
    (i, j, di, dj). The `first_` and `end_` fields delimit its slices of the log's lists.
    """

    loop: int  # the loop's number
    counters: tuple[int, ...]
    outer: "Iteration | None" = None
    first_evaluation: int = 0
    first_access: int = 0
    end_evaluation: int = 0
    end_access: int = 0
    read_indices: Cell | None = None  # what its body reads if the tests pass, where that is known


OUTSIDE_LOOPS = Iteration(_NO_LOOP, ())


class CellAccess(NamedTuple):
    """A read or a write of one cell."""

    indices: Cell  # as the code gave them, so perhaps negative or too large
    reached: Cell | None  # the cell that they led to, or None if they raised IndexError
    old: Any
    new: Any  # NO_VALUE for a read
    evaluation: int = -1  # the index of the evaluation that was started last, or -1
    iteration: Iteration = OUTSIDE_LOOPS
    changed_rows: tuple[int, ...] = ()  # by a write: several rows can be one shared list

    @property
    def is_write(self) -> bool:
        return self.new is not NO_VALUE

    @property
    def is_change(self) -> bool:
        return self.is_write and self.new != self.old


class EventLog:
    """The events of one run on `board`, each kind in the order in which they happened."""

    def __init__(self, board: Board, loop_lines: list[range]) -> None:
        self.loop_lines = loop_lines  # by the loop's number
        self.h, self.w = len(board), len(board[0])
        self._board = board
        self._row_index_by_id = {id(row): i for i, row in enumerate(board)}
        self._rows = list(board)  # keeps those ids from being used again
        self.clear()

    def clear(self) -> None:
        """Forget all events: the file's top level may have tried a board of its own."""
        self.evaluations: list[Evaluation] = []
        self.iterations: list[Iteration] = []
        self.accesses: list[CellAccess] = []
        self.current_iteration = OUTSIDE_LOOPS

    def iterate(self, loop: int, items: Iterable[Any]) -> Iterator[Any]:
        """Yield the items of the loop with that number, and log an iteration for each."""
        outer = self.current_iteration
        evaluations = self.evaluations
        accesses = self.accesses
        is_enumerate = type(items) is enumerate
        for item in items:
            own_counters: tuple[int, ...]
            if type(item) is int:
                own_counters = (item,)
            elif is_enumerate:
                own_counters = item[:1]  # the other half of the pair is a value, not a counter
            else:
                own_counters = self._counters_in(item)
            iteration = Iteration(
                loop, outer.counters + own_counters, outer, len(evaluations), len(accesses)
            )
            self.current_iteration = iteration
            self.iterations.append(iteration)
            try:
                yield item
            finally:
                iteration.end_evaluation = len(evaluations)
                iteration.end_access = len(accesses)
                self.current_iteration = outer

    @contextmanager
    def while_iteration(self, loop: int, counter: Any) -> Iterator[Any]:
        """Log the body of the `with` statement as one iteration of a while loop."""
        return self.iterate(loop, [counter])

    def set_read_indices(self, grid_and_indices: Callable[[], tuple[Any, Any, Any]]) -> None:
        """Store which cell the iteration that has just begun will read if its tests pass."""
        with suppress(Exception):  # the loop's own code may never compute these indices
            grid, row, column = grid_and_indices()
            indices = indices_if_board_sized(self.h, self.w, grid, row, column)
            self.current_iteration.read_indices = indices

    def start_evaluation(self, node_index: int, values: tuple[Any, ...]) -> Evaluation:
        evaluation = Evaluation(node_index, values)
        self.evaluations.append(evaluation)
        return evaluation

    def finish_evaluation(self, evaluation: Evaluation, result: Any) -> Any:
        """Store `result` and return it, so that this call can replace the expression."""
        evaluation.result = result
        return result

    def wrap_grid(self, value: Any, is_read: bool) -> Any:
        """Replace x in ``x[i][j]`` by a proxy that logs the access, if x has the board's size."""
        if type(value) is list and len(value) == self.h:
            if type(value[0]) is list and len(value[0]) == self.w:
                return _Grid(self, value, is_read)
        return value

    def wrap_row(self, value: Any, is_read: bool) -> Any:
        """Replace x in ``x[k]`` by a proxy, to follow ``row = cell[i]`` and then ``row[j]``."""
        if value is self._board and is_read:
            return _RowPicker(value, self._row_index_by_id)
        i = self._row_index_by_id.get(id(value))
        if i is not None and -self.h <= i < len(self._board) and self._board[i] is value:
            return _Row(_Grid(self, self._board, is_read), i)
        return value

    def _counters_in(self, item: Any) -> tuple[int, ...]:
        """The integers in a loop's item, such as (di, dj) or [di, dj]. A board's row has none."""
        if type(item) is int:
            return (item,)
        is_pair = type(item) is list and len(item) == 2 and id(item) not in self._row_index_by_id
        if isinstance(item, tuple) or is_pair:
            return tuple(number for part in item for number in self._counters_in(part))
        return ()


@dataclass(slots=True)
class _Grid:
    """The proxy for x in ``x[i][j]``."""

    log: EventLog
    rows: Board
    is_read: bool  # false if ``x[i][j]`` is being assigned to or deleted

    def __getitem__(self, i: Any) -> Any:
        return _Row(self, i) if type(i) is int else self.rows[i]


@dataclass(slots=True)
class _Row:
    """The proxy for ``x[i]`` in ``x[i][j]``.

    The row is not looked up until the column is known, so that an access to a row beyond the
    board is logged before it raises.
    """

    grid: _Grid
    i: int

    def __getitem__(self, j: Any) -> Any:
        return self._log_access(j, NO_VALUE) if type(j) is int else self.grid.rows[self.i][j]

    def __setitem__(self, j: Any, new: Any) -> None:
        if type(j) is int:
            self._log_access(j, new)
        self.grid.rows[self.i][j] = new

    def __delitem__(self, j: Any) -> None:
        del self.grid.rows[self.i][j]

    def _log_access(self, j: int, new: Any) -> Any:
        """Log a write of `new`, or a read if that is NO_VALUE. Returns the cell's old value."""
        log = self.grid.log
        rows = self.grid.rows
        i = self.i
        evaluation = len(log.evaluations) - 1
        iteration = log.current_iteration
        try:
            old = rows[i][j]
        except IndexError:
            log.accesses.append(CellAccess((i, j), None, None, NO_VALUE, evaluation, iteration))
            raise
        reached = i % log.h, j % log.w
        if new is not NO_VALUE:
            changed_rows = tuple(index for index, row in enumerate(rows) if row is rows[i])
            log.accesses.append(
                CellAccess((i, j), reached, old, new, evaluation, iteration, changed_rows)
            )
        elif self.grid.is_read:  # and not the first half of +=
            log.accesses.append(CellAccess((i, j), reached, old, new, evaluation, iteration))
        return old


@dataclass(slots=True)
class _RowPicker:
    """The proxy for the board in ``row = cell[i]``. It remembers `i`, which may be negative."""

    rows: Board
    row_index_by_id: dict[int, int]

    def __getitem__(self, i: Any) -> Any:
        row = self.rows[i]
        if type(i) is int:
            self.row_index_by_id[id(row)] = i
        return row
