"""Notice that a file was saved, in place or by renaming another over it."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

_SETTLE_SECONDS = 0.01  # an editor may write a file in pieces
_MISSING_SECONDS = 1.0  # or empty it, or remove it for a moment


class _Version(NamedTuple):
    size: int
    modified: int
    inode: int


class FileWatcher:
    """It polls, and can be pickled: the command watches too, in case the window is stuck."""

    def __init__(self) -> None:
        self._loaded: dict[Path, _Version | None] = {}  # None for a file that is missing
        self._last_seen: dict[Path, _Version | None] = {}
        self._last_changed_at = 0.0

    def add(self, paths: Iterable[Path]) -> None:
        """Watch these too. A file that is new here counts as loaded in its present version."""
        for path in paths:
            if path not in self._loaded:
                self._loaded[path] = _version_of(path)

    def has_changes(self) -> bool:
        """Whether a file differs from when it was last loaded, and has stopped changing."""
        now = {path: _version_of(path) for path in self._loaded}
        if now != self._last_seen:
            self._last_seen = now
            self._last_changed_at = time.monotonic()
        changed = [version for path, version in now.items() if version != self._loaded[path]]
        if not changed:
            return False
        may_be_unfinished = any(version is None or version.size == 0 for version in changed)
        wait = _MISSING_SECONDS if may_be_unfinished else _SETTLE_SECONDS
        return time.monotonic() - self._last_changed_at >= wait

    def mark_loaded(self) -> None:
        """The files are about to be loaded as `has_changes` last saw them."""
        self._loaded |= self._last_seen


def _version_of(path: Path) -> _Version | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return _Version(status.st_size, status.st_mtime_ns, status.st_ino)
