"""Notice that a file was saved, in place or by renaming another over it."""

import time
from collections.abc import Iterable
from pathlib import Path

_SETTLE_SECONDS = 0.01  # an editor may write a file in pieces
_MISSING_SECONDS = 1.0  # or empty it, or take it away for a moment
_Stamp = tuple[int, int, int] | None


class FileWatcher:
    def __init__(self) -> None:
        self._loaded: dict[Path, _Stamp] = {}
        self._seen: dict[Path, _Stamp] = {}
        self._seen_at = 0.0

    def add(self, paths: Iterable[Path]) -> None:
        self._loaded = {path: _stamp(path) for path in paths} | self._loaded

    def has_news(self) -> bool:
        """Whether a file differs from when it was last loaded, and has come to rest."""
        now = {path: _stamp(path) for path in self._loaded}
        if now != self._seen:
            self._seen, self._seen_at = now, time.monotonic()
        changed = [stamp for path, stamp in now.items() if stamp != self._loaded[path]]
        unfinished = any(stamp is None or stamp[0] == 0 for stamp in changed)
        wait = _MISSING_SECONDS if unfinished else _SETTLE_SECONDS
        return bool(changed) and time.monotonic() - self._seen_at >= wait

    def accept(self) -> None:
        """The files are about to be loaded as they were last seen."""
        self._loaded |= self._seen


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns, status.st_ino
