"""Run a sketch's own loop, a generator that yields `i, j, di, dj`, and record what it did.

Each yield is one visit: cell [i][j] goes to its neighbour [i + di][j + dj]. The loop gets a board
whose rows report each read and write, so its code may be edited in any way.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from itertools import product
from traceback import walk_tb
from types import FrameType
from typing import Any

from sweeplib.boards import BOMB, Board, Cell, board_size, bombs_of
from sweeplib.runtime.faults import explain_error
from sweeplib.support.errors import InputError, brief
from sweeplib.tracing.event_log import NO_VALUE, CellAccess
from sweeplib.tracing.loop_run import VISITS_OF_AN_ENDLESS_LOOP, LoopRun, Visit
from sweeplib.tracing.paused_loop import FailedTest, PausedLoop
from sweeplib.tracing.visit_report import VisitReports

Visits = Iterator[tuple[int, int, int, int]]

# Between two yields. A loop that never yields must not fill the memory.
_MAX_PENDING_ACCESSES = 1000

# A loop counts as endless once it has made this many visits and changes together.
_BASE_BUDGET = 20_000
_BUDGET_PER_CELL = 60


class _Row(list[Any]):
    """A row that passes each read and write of a cell to `on_access`."""

    i: int
    given_i: int  # the index by which it was last taken from the board, which may be negative
    on_access: Callable[[CellAccess], None]

    def __getitem__(self, j: Any) -> Any:
        value = super().__getitem__(j)
        if type(j) is int:
            self.on_access(CellAccess((self.given_i, j), (self.i, j % len(self)), value, NO_VALUE))
        return value

    def __setitem__(self, j: Any, value: Any) -> None:
        if type(j) is int:
            old = super().__getitem__(j)
            self.on_access(CellAccess((self.given_i, j), (self.i, j % len(self)), old, value))
        super().__setitem__(j, value)


class _Board(list[Any]):
    """A list of rows that stores in each `_Row` the index by which it was taken."""

    def __getitem__(self, i: Any) -> Any:
        row = super().__getitem__(i)
        if type(row) is _Row:
            row.given_i = i
        return row


class GeneratorRun(LoopRun):
    """The record of running `loop` to its end on a copy of `board`."""

    def __init__(self, loop: Callable[[Board], Visits], board: Board) -> None:
        self.board = board
        self.h, self.w = board_size(board)
        self.visits: list[Visit] = []
        self.accesses: list[CellAccess] = []
        self.failed_tests: list[FailedTest | None] = []  # one for each visit
        self.fault: InputError | None = None  # what ended the loop early
        self.fatal_visit: Visit | None = None  # the visit off the board that raised that fault

        self._bombs = set(bombs_of(board))
        # For each cell: the number of each visit from which on it has a new value, and that value.
        self._history: dict[Cell, list[tuple[int, Any]]] = {}
        self._budget = _BASE_BUDGET + _BUDGET_PER_CELL * self.h * self.w
        # Since the last yield: each access with the generator's line, and each cell's last write.
        self._pending_accesses: deque[tuple[int, CellAccess]] = deque(maxlen=_MAX_PENDING_ACCESSES)
        self._pending_values: dict[Cell, Any] = {}
        self._frame: FrameType | None = None  # the generator's
        self._loops_by_yield_line: dict[int, PausedLoop] = {}
        self._access_lines: set[int] = set()
        self._rows = _Board(_Row(row) for row in board)
        for i, row in enumerate(self._rows):
            row.i = row.given_i = i
            row.on_access = self._log_access

        try:
            self._run(loop(self._rows))
            for cell in product(range(self.h), range(self.w)):
                self._start_history(cell)
        except (Exception, SystemExit) as error:
            self.fault = explain_error(error, lambda name: name == loop.__code__.co_filename)
            self.fatal_visit = self._fatal_visit(error)
        self._store_pending_values()
        if self._yields_before_reading():
            self.sees_reads = False
        self.reports = VisitReports(self)

    def value(self, cell: Cell, n: int) -> Any:
        """What the cell holds after visit `n`. None if the loop has not come to it."""
        history = self._history.get(cell, [])
        changes_so_far = bisect_right(history, n, key=lambda change: change[0])
        if changes_so_far:
            _, value = history[changes_so_far - 1]
            return value
        return BOMB if cell in self._bombs else None

    def is_skipped(self, n: int) -> bool:
        failed = self.failed_tests[n]
        return failed is not None and failed.chooses_directions

    def _log_access(self, access: CellAccess) -> None:
        line = self._frame.f_lineno if self._frame else 0
        self._pending_accesses.append((line, access))
        if access.reached and access.is_write:
            self._pending_values[access.reached] = access.new

    def _run(self, generator: Any) -> None:
        if not isinstance(generator, Iterator):  # a function without a yield has run already
            return
        self._frame = getattr(generator, "gi_frame", None)
        for yielded in generator:
            if self._budget <= 0:
                error = self._endless_error()
                self._keep_only_first_visits()
                raise error
            match yielded:
                case [int(i), int(j), int(di), int(dj)]:
                    self._add_visit((i, j), (i + di, j + dj))
                case _:
                    raise self._bad_yield_error(yielded)

    def _add_visit(self, cell: Cell, target: Cell) -> None:
        """Make a visit of all that has happened since the last yield."""
        self._start_history(cell)
        self._store_pending_values()
        loop = self._paused_loop()

        first_access = len(self.accesses)
        for line, access in self._pending_accesses:
            if line in loop.lines:  # the others are the tests that skip bombs
                self.accesses.append(access)
                self._access_lines.add(line)
        accesses = range(first_access, len(self.accesses))

        grid, read_indices = loop.grid_and_indices(self.h, self.w)
        reads_other_list = read_indices is not None and grid is not self._rows
        may_have_lost_accesses = len(self._pending_accesses) == _MAX_PENDING_ACCESSES
        if reads_other_list or not loop.lines or may_have_lost_accesses:
            self.sees_reads = False
        self._pending_accesses.clear()

        self.failed_tests.append(None if accesses else loop.failed_test())
        if read_indices == target:
            read_indices = target  # one tuple for both: a large board makes 90,000 visits
        self.visits.append(Visit(cell, target, read_indices, accesses))
        self._budget -= 1

    def _paused_loop(self) -> PausedLoop:
        """The loop around the yield at which the generator stands."""
        line = self._frame.f_lineno if self._frame else 0
        if line not in self._loops_by_yield_line:
            self._loops_by_yield_line[line] = PausedLoop(self._frame)
        return self._loops_by_yield_line[line]

    def _yields_before_reading(self) -> bool:
        """Whether an access stands below the last yield, and so ends up in the next visit."""
        return max(self._access_lines, default=0) > max(self._loops_by_yield_line, default=0)

    def _start_history(self, cell: Cell) -> None:
        """Give the cell its initial value from this visit on, if the loop is new to it."""
        if cell not in self._history and self.on_board(cell):
            i, j = cell
            self._history[cell] = [(len(self.visits), self.board[i][j])]

    def _store_pending_values(self) -> None:
        while self._pending_values:
            cell, value = self._pending_values.popitem()
            self._history.setdefault(cell, []).append((len(self.visits), value))
            self._budget -= 1

    def _keep_only_first_visits(self) -> None:
        del self.visits[VISITS_OF_AN_ENDLESS_LOOP:]
        self._pending_values.clear()
        for history in self._history.values():
            history[:] = [(n, value) for n, value in history if n < len(self.visits)]

    def _endless_error(self) -> InputError:
        error = InputError(
            f"the loop does not end: it was stopped after {len(self.visits)} visits. "
            "Check its ranges and conditions.",
            f"ループが終わらないため、{len(self.visits)} 回で止めました。"
            "繰り返しの範囲と条件を確かめてください。",
        )
        return self._at_current_line(error)

    def _bad_yield_error(self, yielded: object) -> InputError:
        error = InputError(
            f"yield four whole numbers, as in “yield i, j, di, dj”, not {brief(yielded)}.",
            f"「yield i, j, di, dj」のように整数を 4 つ渡してください（今は {brief(yielded)}）。",
        )
        return self._at_current_line(error)

    def _at_current_line(self, error: InputError) -> InputError:
        frame = self._frame
        return error.at(frame.f_code.co_filename, frame.f_lineno) if frame else error

    def _fatal_visit(self, error: BaseException) -> Visit | None:
        """The visit whose read off the board raised `error`, if there is one.

        That visit never got to its yield, so its counters are looked up by name.
        """
        if not isinstance(error, IndexError):
            return None
        for frame, line in walk_tb(error.__traceback__):
            match dict(frame.f_locals):
                case {"i": int(i), "j": int(j), "di": int(di), "dj": int(dj)}:
                    loop = PausedLoop(frame)
                    _, read_indices = loop.grid_and_indices(self.h, self.w)
                    if read_indices and line == loop.read_line and self.on_board((i, j)):
                        if self._raises_index_error(read_indices):
                            return Visit((i, j), (i + di, j + dj), read_indices)
        return None

    def _raises_index_error(self, indices: Cell) -> bool:
        i, j = indices
        return not (-self.h <= i < self.h and -self.w <= j < self.w)
