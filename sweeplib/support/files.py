"""Write and move files so that a full disk or a virus scanner does no harm."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_ATTEMPTS = 10
_SECONDS_BETWEEN_ATTEMPTS = 0.1


def write_whole(path: Path, data: bytes) -> None:
    """Create or replace the file in one step. After a failure it is as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        temporary.write_bytes(data)
        move_file(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def move_file(source: Path, target: Path) -> None:
    """Like `os.replace`."""
    _retry_while_in_use(lambda: os.replace(source, target))


def remove_file(path: Path) -> None:
    _retry_while_in_use(path.unlink)


def _retry_while_in_use(change: Callable[[], None]) -> None:
    """On Windows, a virus scanner or OneDrive holds a new file for a moment."""
    for _ in range(_ATTEMPTS):
        try:
            change()
            return
        except PermissionError:
            time.sleep(_SECONDS_BETWEEN_ATTEMPTS)
    change()
