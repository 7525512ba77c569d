"""End the process, with a message, when a sketch that has no window yet does not come back."""

import faulthandler
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sweeplib.pysource import place_of
from sweeplib.runner import java
from sweeplib.watchdog import Watchdog, running_line

WINDOW_SECONDS = 10


class Deadline:
    def __init__(
        self, sketch: Path, seconds: int, advice: str = "", tidy: Callable[[], None] = lambda: None
    ) -> None:
        self._sketch, self._seconds, self._advice, self._tidy = sketch, seconds, advice, tidy
        self._watchdog = Watchdog(self._give_up)

    @contextmanager
    def running(self) -> Iterator[None]:
        # The watchdog is Python code, so one endless C call, like 9**9**9, would starve it.
        faulthandler.dump_traceback_later(self._seconds + 5, exit=True, file=2)
        try:
            with self._watchdog.allow(self._seconds):
                yield
        finally:
            faulthandler.cancel_dump_traceback_later()

    def _give_up(self, thread: threading.Thread) -> None:
        line = running_line(thread, str(self._sketch))
        print(
            f"sweeplib: {place_of(self._sketch.name, line)}: "
            f"the sketch did not finish a frame in {self._seconds} s and was stopped: "
            f"look for a loop that never ends{self._advice}.",
            file=sys.__stderr__,
        )
        self._tidy()
        java.leave(1)
