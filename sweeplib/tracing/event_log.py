"""Collect the events of one run of instrumented code. trace.py lists their kinds.

instrument.py inserts the calls to `EventLog`, and refers to its methods by their names.
"""

import sys
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import suppress
from dataclasses import dataclass
from types import FrameType
from typing import Any, NamedTuple

from sweeplib.support.errors import is_whole
from sweeplib.tracing.instrument import LOG_VARIABLE, InstrumentedCode
from sweeplib.tracing.trace import Event
from sweeplib.tracing.values import plain
from sweeplib.tracing.watched_boards import WatchedBoard, WatchedBoards

Getter = Callable[[], tuple[Any, ...]]  # a lambda in the program, which may raise


class LimitReached(BaseException):
    """Not an Exception, so that the program's own `except Exception` lets it through."""


class Stop(NamedTuple):
    """Where a run reached its limit."""

    event_count: int
    scope: int  # the loop that seems endless, or else the scope that was about to be entered
    endless_from: int | None  # the event at which that loop began


class _RunningLoop(NamedTuple):
    first_event: int
    turns_left: int  # to the run when the loop began
    items: object  # None for a while loop
    length: int | None  # of the items when the loop began


class EventLog:
    """It stops the program after `most_turns` passes through loops and calls of functions."""

    def __init__(self, code: InstrumentedCode, most_turns: int) -> None:
        self.events: list[Event] = []
        self.boards = WatchedBoards(code.subscripts, self.events)
        self.stop: Stop | None = None
        self._code = code
        self._most_turns = self._turns_left = most_turns
        self._running_loops: dict[int, _RunningLoop] = {}  # by scope
        self._leave_events = [("leave", scope) for scope in range(len(code.scopes))]
        self._last_starts = [0] * len(code.statements)  # each is an index into `events`
        self._last_cell_event = -1
        self._call_depth = 0
        self._depth_of_names = 0  # of the call whose variables were last searched for boards

    def enter(self, scope: int, *values: Any) -> bool:
        self._turns_left -= 1
        if self._turns_left < 0:
            self.stop = self.stop or self._stop_at(scope)
            raise LimitReached
        self.events.append(("enter", scope, *map(plain, values)))
        return True

    def passes(self, scope: int, items: Iterable[Any]) -> Iterator[Any]:
        """Yield the items of a for loop, and log the end of each pass."""
        self.begin_loop(scope, items)
        leave = self._leave_events[scope]
        try:
            for item in items:
                try:
                    yield item
                finally:
                    self.events.append(leave)
        finally:
            self._running_loops.pop(scope, None)

    def begin_loop(self, scope: int, items: Any = None) -> None:
        length = len(items) if type(items) in (list, tuple, str, dict, set) else None
        self._running_loops[scope] = _RunningLoop(len(self.events), self._turns_left, items, length)

    def enter_while(self, scope: int, getter: Getter) -> bool:
        try:
            values = getter()
        except NameError:  # the test need not read all its variables
            values = ()
        return self.enter(scope, *values)

    def done(self, scope: int) -> None:
        self.events.append(("done", scope))

    def end_while(self, scope: int) -> None:
        self._running_loops.pop(scope, None)
        self.events.append(self._leave_events[scope])

    def call(self, scope: int, *values: Any) -> None:
        self.enter(scope, *values)
        self._call_depth += 1

    def end_call(self, scope: int) -> None:
        self.events.append(self._leave_events[scope])
        self._call_depth -= 1
        caller = sys._getframe(1).f_back
        if self._depth_of_names > self._call_depth and caller and LOG_VARIABLE in caller.f_globals:
            self._find_names_in(caller)  # the function's own names may have hidden the caller's

    def aim(self, scope: int, getter: Getter) -> bool:
        try:
            table, *places = getter()
        except Exception:  # the program itself may never work these out
            return True
        board = self._board(self._code.scopes[scope].board_name, table)
        if board and set(map(type, places)) == {int}:
            self.events.append(("aim", scope, board.number, *places))
        return True

    def item(self, items: Any, index: Any) -> Any:
        """``items[index]`` for a getter, unless that might change `items`, as in a defaultdict."""
        if type(items) not in (list, tuple, str, dict):
            raise TypeError
        return items[index]

    def start(self, statement: int, *values: Any) -> int:
        self._last_starts[statement] = len(self.events)
        self.events.append(("start", statement, *map(plain, values)))
        return statement

    def result(self, statement: int, value: Any) -> Any:
        """Log the value and return it, so that this call can replace the expression."""
        self.events.append(("result", statement, plain(value)))
        return value

    def assigned(self, statement: int, *values: Any) -> None:
        """Log an assignment's result. A table that it worked out from a board becomes a board."""
        self.events.append(("result", statement, *map(plain, values)))
        if self._last_cell_event > self._last_starts[statement] and len(values) == 1:
            if type(values[0]) is list and self.boards.is_like_a_board(values[0]):
                self._find_names_in(sys._getframe(1), *self._code.statements[statement].assigned)

    def row(self, subscript: int, is_read: bool, table: Any, i: Any) -> Any:
        """``table[i]``, or if `table` is a board, a stand-in that logs the use of its cell."""
        board = self._board(self._code.subscripts[subscript], table)
        if board and (type(i) is int or is_whole(i)):
            return _Row(self, subscript, is_read, board, int(i))
        return table[i]

    def named_row(self, subscript: int, is_read: bool, row: Any, getter: Getter) -> Any:
        """The same for a variable that holds a row. `getter` gives its table and its index."""
        with suppress(Exception):
            table, i = getter()
            if self.item(table, i) is row:
                board = self._board(self._code.subscripts[subscript], table)
                return _Row(self, subscript, is_read, board, int(i)) if board else row
        return row

    def compare(self, getter: Getter) -> None:
        """Log what a statement has changed in the lists that `getter` gives."""
        with suppress(Exception):
            for changed in getter():
                self.boards.compare(changed)

    def find_names(self) -> None:
        self._find_names_in(sys._getframe(1))

    def add_cell_event(self, event: Event) -> None:
        self._last_cell_event = len(self.events)
        self.events.append(event)

    def _board(self, name: str, table: Any) -> WatchedBoard | None:
        """The board that the program uses under that name, two calls up from here."""
        board = self.boards.named.get(name)
        if board and board.table is table:
            return board
        board = self.boards.watch(table)
        if board:
            self._find_names_in(sys._getframe(2), name)
            self.boards.add_name(name, board)
        return board

    def _find_names_in(self, frame: FrameType, *more_names: str) -> None:
        self._depth_of_names = self._call_depth
        self.boards.find_names(ChainMap(frame.f_locals, frame.f_globals), *more_names)

    def _stop_at(self, scope: int) -> Stop:
        """A loop seems endless if it need not end, and has taken a tenth of the run or more.

        Of several, it is the innermost that has taken most of the outermost's turns. A recursion
        seems endless if so many of its calls have not returned.
        """
        a_tenth = self._most_turns / 10
        turns_by_loop = {
            number: loop.turns_left
            for number, loop in self._running_loops.items()
            if loop.turns_left >= a_tenth and not _is_sure_to_end(loop)
        }
        if not turns_by_loop:
            return Stop(len(self.events), scope, 0 if self._call_depth >= a_tenth else None)
        half = max(turns_by_loop.values()) / 2
        _, endless = min((turns, loop) for loop, turns in turns_by_loop.items() if turns > half)
        return Stop(len(self.events), endless, self._running_loops[endless].first_event)


def _is_sure_to_end(loop: _RunningLoop) -> bool:
    """Whether it goes over a range, or over a list or the like that has not grown."""
    if loop.length is None:
        return isinstance(loop.items, range)
    return isinstance(loop.items, Sized) and len(loop.items) <= loop.length


@dataclass(slots=True)
class _Row:
    """The stand-in for ``x[i]`` in ``x[i][j]``.

    The row is not looked up until the column is known, so that the use of a row beyond the board
    is logged before it raises.
    """

    log: EventLog
    subscript: int
    is_read: bool  # false if the cell is being assigned to, even by +=
    board: WatchedBoard
    i: int

    def __getitem__(self, j: Any) -> Any:
        if type(j) is not int and not is_whole(j):
            return self.board.table[self.i][j]
        value = self._cell(int(j))
        if self.is_read:
            event = "read", self.subscript, self.board.number, self.i, int(j), plain(value)
            self.log.add_cell_event(event)
        return value

    def __setitem__(self, j: Any, value: Any) -> None:
        if type(j) is not int and not is_whole(j):
            self.board.table[self.i][j] = value
            self.log.boards.compare(self.board.table)
            return
        old, new = plain(self._cell(int(j))), plain(value)
        self.board.table[self.i][j] = value
        event = "write", self.subscript, self.board.number, self.i, int(j), old, new
        self.log.add_cell_event(event)
        self.log.boards.set_cell(self.board, self.i, int(j), new)

    def _cell(self, j: int) -> Any:
        """The cell's value. If the log did not expect it, the log first catches up."""
        board, i = self.board, self.i
        try:
            row = board.table[i]
            value = row[j]
        except IndexError:
            self.log.add_cell_event(("miss", self.subscript, board.number, i, j))
            raise
        is_known_row = len(board.table) == len(board.rows) and row is board.rows[i]
        if (
            not is_known_row
            or len(row) != len(board.values[i])
            or plain(value) != board.values[i][j]
        ):
            self.log.boards.compare(board.table)
            self.board = self.log.boards.watch(board.table) or board
        return value
