"""Run a sketch's own loop, a generator that yields `i, j, di, dj`, and keep what it did.

The loop gets a board whose rows tell of each read and write, so it may be edited in any way.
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
_MOST_TOUCHES = 1000  # between two yields; a loop that never yields must not fill the memory


class _Row(list[Any]):
    i: int
    asked_i: int  # the index by which it was last taken from the board, which may be negative
    tell: Callable[[CellAccess], None]

    def __getitem__(self, j: Any) -> Any:
        value = super().__getitem__(j)
        if type(j) is int:
            self.tell(CellAccess((self.asked_i, j), (self.i, j % len(self)), value, NO_VALUE))
        return value

    def __setitem__(self, j: Any, value: Any) -> None:
        if type(j) is int:
            old = super().__getitem__(j)
            self.tell(CellAccess((self.asked_i, j), (self.i, j % len(self)), old, value))
        super().__setitem__(j, value)


class _Board(list[Any]):
    def __getitem__(self, i: Any) -> Any:
        row = super().__getitem__(i)
        if type(row) is _Row:
            row.asked_i = i
        return row


class GeneratorRun(LoopRun):
    """`fault` is what ended the loop early, and `fatal` the visit off the board that raised it."""

    def __init__(self, loop: Callable[[Board], Visits], board: Board) -> None:
        self.board, (self.h, self.w) = board, board_size(board)
        self.visits: list[Visit] = []
        self.accesses: list[CellAccess] = []
        self.failed_tests: list[FailedTest | None] = []  # one for each visit
        self.fault: InputError | None = None
        self.fatal: Visit | None = None
        self._bombs = set(bombs_of(board))
        self._history: dict[Cell, list[tuple[int, Any]]] = {}  # each value, from which visit on
        self._room = 20_000 + 60 * self.h * self.w  # for visits and changes together
        # Since the last yield: each touch with the generator's line, and each cell's last write.
        self._new_touches: deque[tuple[int, CellAccess]] = deque(maxlen=_MOST_TOUCHES)
        self._new_values: dict[Cell, Any] = {}
        self._frame: FrameType | None = None
        self._paused_at: dict[int, PausedLoop] = {}  # by the line of the yield
        self._touching_lines: set[int] = set()
        self._rows = _Board(_Row(row) for row in board)
        for i, row in enumerate(self._rows):
            row.i, row.asked_i, row.tell = i, i, self._hear
        try:
            self._run(loop(self._rows))
            for cell in product(range(self.h), range(self.w)):
                self._arrive(cell)
        except (Exception, SystemExit) as error:
            self.fault = explain_error(error, lambda name: name == loop.__code__.co_filename)
            self.fatal = self._fatal_visit(error)
        self._keep_values()
        if self._yields_before_reading():
            self.sees_reads = False
        self.reports = VisitReports(self)

    def value(self, cell: Cell, n: int) -> Any:
        """What the cell holds after visit `n`. None if the loop has not come to it."""
        history = self._history.get(cell, [])
        if k := bisect_right(history, n, key=lambda change: change[0]):
            return history[k - 1][1]
        return BOMB if cell in self._bombs else None

    def is_skipped(self, n: int) -> bool:
        failed = self.failed_tests[n]
        return failed is not None and failed.chooses_directions

    def _hear(self, touch: CellAccess) -> None:
        self._new_touches.append((self._frame.f_lineno if self._frame else 0, touch))
        if touch.reached and touch.is_write:
            self._new_values[touch.reached] = touch.new

    def _run(self, loop: Any) -> None:
        if not isinstance(loop, Iterator):  # without a yield, it has run already
            return
        self._frame = getattr(loop, "gi_frame", None)
        for yielded in loop:
            match yielded:
                case [int(i), int(j), int(di), int(dj)] if self._room > 0:
                    self._visit((i, j), (i + di, j + dj))
                case _:
                    raise self._refusal(yielded)

    def _visit(self, cell: Cell, target: Cell) -> None:
        self._arrive(cell)
        self._keep_values()
        paused, first = self._paused_loop(self._frame), len(self.accesses)
        for line, touch in self._new_touches:
            if line in paused.lines:  # the others are the tests that skip bombs
                self.accesses.append(touch)
                self._touching_lines.add(line)
        grid, aim = paused.aim(self.h, self.w)
        reads_other_list = aim is not None and grid is not self._rows
        if reads_other_list or not paused.lines or len(self._new_touches) == _MOST_TOUCHES:
            self.sees_reads = False
        self._new_touches.clear()
        self.failed_tests.append(paused.failed_test() if first == len(self.accesses) else None)
        if aim == target:
            aim = target  # one tuple for both: a large board makes 90,000 visits
        self.visits.append(Visit(cell, target, aim, range(first, len(self.accesses))))
        self._room -= 1

    def _paused_loop(self, frame: FrameType | None) -> PausedLoop:
        line = frame.f_lineno if frame else 0
        if line not in self._paused_at:
            self._paused_at[line] = PausedLoop(frame)
        return self._paused_at[line]

    def _yields_before_reading(self) -> bool:
        """Each step would then hold the accesses of the one before it."""
        return max(self._touching_lines, default=0) > max(self._paused_at, default=0)

    def _arrive(self, cell: Cell) -> None:
        if cell not in self._history and self.on_board(cell):
            self._history[cell] = [(len(self.visits), self.board[cell[0]][cell[1]])]

    def _keep_values(self) -> None:
        while self._new_values:
            cell, value = self._new_values.popitem()
            self._history.setdefault(cell, []).append((len(self.visits), value))
            self._room -= 1

    def _refusal(self, yielded: object) -> InputError:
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
            self._new_values.clear()
            for history in self._history.values():
                history[:] = [change for change in history if change[0] < len(self.visits)]
        frame = self._frame
        return fault.at(frame.f_code.co_filename, frame.f_lineno) if frame else fault

    def _fatal_visit(self, error: BaseException) -> Visit | None:
        """That visit never got to its yield, so its counters are looked up by name."""
        if not isinstance(error, IndexError):
            return None
        for frame, line in walk_tb(error.__traceback__):
            match dict(frame.f_locals):
                case {"i": int(i), "j": int(j), "di": int(di), "dj": int(dj)}:
                    paused = PausedLoop(frame)
                    _, aim = paused.aim(self.h, self.w)
                    if aim and line == paused.reading_line and self.on_board((i, j)):
                        if not (-self.h <= aim[0] < self.h and -self.w <= aim[1] < self.w):
                            return Visit((i, j), (i + di, j + dj), aim)
        return None
