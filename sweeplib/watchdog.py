"""Notice code that does not come back."""

import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Watchdog:
    """Calls `on_overdue`, from a thread of its own, with the thread that took too long."""

    def __init__(self, on_overdue: Callable[[threading.Thread], None]) -> None:
        self._on_overdue = on_overdue
        self._watched: tuple[float, threading.Thread] | None = None
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def allow(self, seconds: float) -> Iterator[None]:
        """While the block overruns, `on_overdue` is called ten times a second."""
        self._watched = time.monotonic() + seconds, threading.current_thread()
        try:
            yield
        finally:
            self._watched = None

    def _watch(self) -> None:
        while True:
            time.sleep(0.1)
            watched = self._watched
            if watched and time.monotonic() > watched[0]:
                self._on_overdue(watched[1])


def running_line(thread: threading.Thread, filename: str) -> int | None:
    """The line of that file which `thread` is in."""
    frames = traceback.walk_stack(sys._current_frames()[thread.ident or 0])
    return next((line for frame, line in frames if frame.f_code.co_filename == filename), None)
