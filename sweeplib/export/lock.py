"""A file that one process holds at a time. The system lets go of it when that process dies."""

import errno
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self


class Lock:
    """On a drive without locks the file itself is one, until it is `stale_after` seconds old."""

    def __init__(self, path: Path, stale_after: float) -> None:
        self._path, self._stale_after = path, stale_after
        self._file: int | None = None

    def take(self, patience: float = 0) -> Self:
        """Raises TimeoutError if another still holds it after that many seconds."""
        start = time.monotonic()
        while True:
            try:
                if self._try():
                    return self
            except PermissionError:  # Windows says this, too, of a file that is being deleted
                if time.monotonic() - start > 0.5:
                    raise
            else:
                if time.monotonic() - start >= patience:
                    raise TimeoutError(errno.ETIMEDOUT, "another export is using it")
            time.sleep(0.01)

    def refresh(self) -> None:
        with suppress(OSError):
            os.utime(self._path)

    def release(self) -> None:
        """The file goes too. Windows deletes none that is open, so there it is closed first."""
        file, self._file = self._file, None
        if file is not None:
            steps: list[Callable[[], None]] = [self._path.unlink, lambda: os.close(file)]
            for step in reversed(steps) if sys.platform == "win32" else steps:
                with suppress(OSError):
                    step()

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.release()

    def _try(self) -> bool:
        try:
            file, is_new = os.open(self._path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o666), True
        except FileExistsError:
            try:
                file, is_new = os.open(self._path, os.O_RDWR), False
            except FileNotFoundError:
                return False
        try:
            _lock(file)
            is_ours = os.path.samestat(os.fstat(file), self._path.stat())  # not deleted meanwhile
        except (BlockingIOError, PermissionError, FileNotFoundError):
            is_ours = False
        except OSError:  # no locks here
            is_ours = is_new or time.time() - os.fstat(file).st_mtime > self._stale_after
        if is_ours:
            self._file = file
            self.refresh()
        else:
            os.close(file)
        return is_ours


def _lock(file: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
