"""The lock that an export holds while it changes the output folder."""

import errno
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_SECONDS_UNTIL_ABANDONED = 600


@contextmanager
def locked(path: Path, timeout: float) -> Iterator[None]:
    """Lock that file, and remove it afterwards. Raises TimeoutError after `timeout` seconds.

    The system releases the lock if its process dies. On a network drive without locks, the file's
    existence is the lock, which expires after some minutes.
    """
    import filelock  # slow to import, and most commands need no lock

    has_locks = _drive_has_locks(path.parent)
    lock: filelock.BaseFileLock
    if has_locks:
        lock = filelock.FileLock(path)
    else:
        warnings.simplefilter("ignore", filelock.SoftFileLockLifetimeWarning)
        lock = filelock.SoftFileLock(path, lifetime=_SECONDS_UNTIL_ABANDONED)
    try:
        lock.acquire(timeout)
    except filelock.Timeout:
        raise TimeoutError(errno.ETIMEDOUT, "another export is using it") from None
    try:
        yield
    finally:
        # filelock removes the other kinds of lock file itself. This one has to go while it is
        # still held, or a process that has just locked it would lose it.
        if has_locks and sys.platform != "win32":
            with suppress(OSError):
                path.unlink()
        lock.release()


def _drive_has_locks(folder: Path) -> bool:
    """filelock's own test knows one error, ENOSYS. NFS and SMB drives give others."""
    import filelock

    with tempfile.TemporaryFile(dir=folder) as file:
        try:
            return filelock.lock_descriptor(file.fileno(), blocking=False)
        except OSError:
            return False
