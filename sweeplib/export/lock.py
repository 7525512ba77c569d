"""A lock between exports, from the filelock library, whose file is removed on release."""

import errno
import os
import sys
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:  # it takes long to import, and most runs of `staging.recover` need no lock
    import filelock


class ExportLock:
    """A lock on a file. Take it with `acquire`; a `with` block only releases it at its end.

    The system releases the lock when its process dies. On a network drive without locks, the file's
    existence is the lock, which then expires `stale_after` seconds after the last `refresh`.
    """

    def __init__(self, path: Path, stale_after: float) -> None:
        self._path = path
        self._stale_after = stale_after
        self._lock: filelock.BaseFileLock | None = None
        self._is_unix_lock = False

    def acquire(self, timeout: float = 0) -> Self:
        """Raises TimeoutError if another export still holds it after that many seconds."""
        import filelock

        if _drive_has_locks(self._path.parent):
            self._lock = filelock.FileLock(self._path)
            self._is_unix_lock = sys.platform != "win32"
        else:
            warnings.simplefilter("ignore", filelock.SoftFileLockLifetimeWarning)
            self._lock = filelock.SoftFileLock(self._path, lifetime=self._stale_after)
        try:
            self._lock.acquire(timeout)
        except filelock.Timeout:
            raise TimeoutError(errno.ETIMEDOUT, "another export is using it") from None
        return self

    def refresh(self) -> None:
        with suppress(OSError):
            os.utime(self._path)

    def release(self) -> None:
        if not self._lock or not self._lock.is_locked:
            return
        # filelock removes the other kinds of lock file itself. This one has to go while it is
        # still held, or a process that has just locked it would lose it.
        if self._is_unix_lock:
            with suppress(OSError):
                self._path.unlink()
        self._lock.release()

    def __enter__(self) -> None:
        assert self._lock and self._lock.is_locked, "write `with lock.acquire():`"

    def __exit__(self, *_: object) -> None:
        self.release()


def _drive_has_locks(folder: Path) -> bool:
    """Whether a temporary file in that folder can be locked.

    filelock's own test knows one error, ENOSYS. NFS and SMB drives give others.
    """
    import filelock

    with tempfile.TemporaryFile(dir=folder) as file:
        try:
            return filelock.lock_descriptor(file.fileno(), blocking=False)
        except OSError:
            return False
