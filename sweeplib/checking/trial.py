"""Try one file. This runs as a process of its own: ``python -m ... FILE RESULT.json``."""

import json
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from sweeplib.boards import BOMB, Board
from sweeplib.checking.cases import boards, shrunk
from sweeplib.checking.diagnosis import diagnose
from sweeplib.checking.result import Result
from sweeplib.counting import count_bombs
from sweeplib.errors import brief
from sweeplib.loops.student import Counter, Crash, answer, crash_of, load_counter, muted
from sweeplib.loops.trace import record
from sweeplib.pysource import Source, read_source
from sweeplib.watchdog import Watchdog, running_line

LOAD_SECONDS, CALL_SECONDS = 5, 2


class Trial:
    def __init__(self, path: Path, report_to: Path) -> None:
        self.path, self.report_to = path, report_to
        self.board: Board | None = None  # the one being tried
        self.verdict: Result | None = None  # once known, a later endless loop can't undo it
        self.watchdog = Watchdog(self._out_of_time)

    def run(self) -> Result:
        try:
            source = read_source(self.path)
            if "import py5" in source.text:  # a count_bombs inside a sketch: draw nothing
                from unittest.mock import MagicMock

                sys.modules["py5"] = sys.modules["sweeplib.sketch"] = MagicMock()
            with self.watchdog.allow(LOAD_SECONDS):
                counter = load_counter(compile(source.text, source.filename, "exec"), {})
        except BaseException as error:
            crash = crash_of(error, str(self.path))
            return Result(line=crash.line, error=(crash.en, crash.ja))

        def fails(board: Board) -> bool:
            return self._try(counter, board) != count_bombs(board)

        board = next(filter(fails, boards()), None)
        if board is None:
            return Result(passed=len(boards()))
        board = shrunk(board, fails)
        got = self._try(counter, board)
        if isinstance(got, Crash):
            self.verdict = Result(board=board, line=got.line, error=(got.en, got.ja))
        else:
            cells = [["*" if value == BOMB else brief(value, 8) for value in row] for row in got]
            self.verdict = Result(board=board, actual=cells)
        outcomes = (self._try(counter, each) for each in boards())
        mistake = diagnose(boards(), [o.kind if isinstance(o, Crash) else o for o in outcomes])
        self.verdict = self.verdict._replace(mistake=mistake.name if mistake else "")
        if isinstance(got, Crash):
            return self.verdict
        return self.verdict._replace(line=self._line_that_wraps(source, board))

    def _line_that_wraps(self, source: Source, board: Board) -> int | None:
        """Where a negative index reached a bomb on the far edge, if one did."""
        with suppress(BaseException), self.watchdog.allow(CALL_SECONDS):
            trace = record(source, board)
            if touch := trace.wrap_to_bomb():
                return trace.line_of(touch.note)
        return None

    def finish(self, result: Result) -> NoReturn:
        self.report_to.write_text(json.dumps(result), encoding="utf-8")
        os._exit(0)  # the file may have left threads running

    def _try(self, counter: Counter, board: Board) -> Board | Crash:
        self.board = board
        try:
            with self.watchdog.allow(CALL_SECONDS):
                return answer(counter, [list(row) for row in board])
        except BaseException as error:
            return crash_of(error, str(self.path))

    def _out_of_time(self, thread: threading.Thread) -> None:
        error = (
            "it did not finish: look for a loop that never ends.",
            "処理が終わりません。終わらないループがないか確かめてください。",
        )
        line = running_line(thread, str(self.path))
        self.finish(self.verdict or Result(board=self.board, line=line, error=error))


if __name__ == "__main__":
    trial = Trial(Path(sys.argv[1]), Path(sys.argv[2]))
    with muted():
        trial.finish(trial.run())
