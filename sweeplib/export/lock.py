"""A lock between exports, from the filelock library, that leaves no file in the user's folder."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self

import filelock

_DRIVE_HAS_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.ENOTSUP, errno.EINVAL)


class ExportLock:
    """The system releases it when its process dies.

    On a network drive without locks, the file's existence is the lock. It then expires
    `stale_after` seconds after the last `refresh`.
    """

    def __init__(self, path: Path, stale_after: float) -> None:
        self._path = path
        self._stale_after = stale_after
        self._lock: filelock.BaseFileLock = filelock.FileLock(path, fallback_to_soft=False)

    def acquire(self, timeout: float = 0) -> Self:
        """Raises TimeoutError if another export still holds it after that many seconds."""
        try:
            try:
                self._lock.acquire(timeout)
            except OSError as error:
                if error.errno not in _DRIVE_HAS_NO_LOCKS:
                    raise
                self._lock = filelock.SoftFileLock(self._path, lifetime=self._stale_after)
                self._lock.acquire(timeout)
        except filelock.Timeout:
            raise TimeoutError(errno.ETIMEDOUT, "another export is using it") from None
        return self

    def refresh(self) -> None:
        with suppress(OSError):
            os.utime(self._path)

    def release(self) -> None:
        # filelock removes the other kinds of lock file itself. This one has to go while it is
        # still held, or a process that has just locked it would lose it.
        is_unix_lock = sys.platform != "win32" and isinstance(self._lock, filelock.UnixFileLock)
        if is_unix_lock and self._lock.is_locked:
            with suppress(OSError):
                self._path.unlink()
        self._lock.release()

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.release()
