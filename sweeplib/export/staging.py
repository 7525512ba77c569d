"""The hidden folder in which an export is made, and the clean-up after an export that was killed.

There are two locks. An export holds the one inside its own staging folder for as long as it runs,
so a staging folder whose lock is free was abandoned. It holds the one in the output folder only
while it creates, publishes or cleans up staging folders there.

The names of these files are part of the stored format: a later release cleans up after this one.
"""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from sweeplib.export import replace
from sweeplib.export.lock import ExportLock

_PREFIX = ".unfinished-"
# This file has one zero byte for each folder that had to be created to get the output folder.
# A length, unlike a written number, cannot be left half written and unreadable by a kill.
_CREATED_FOLDERS = "made"
_LOCK_TIMEOUT = 120  # seconds
_ATTEMPTS_TO_CREATE = 6
_FOLDER_LOCK_FILE = f"{_PREFIX}turn"
_STAGING_LOCK_FILE = "alive"
# Seconds after which each lock counts as abandoned, on a drive that has no real locks.
_FOLDER_LOCK_LIFETIME = 30
_STAGING_LOCK_LIFETIME = 600


class StagingFolder:
    def __init__(self, output_folder: Path) -> None:
        self.path = output_folder / f"{_PREFIX}{os.urandom(4).hex()}"
        self._own_lock = _staging_lock(self.path)
        folder_lock, created = _create_and_lock(output_folder)
        with folder_lock:
            created = max(created, _remove_abandoned(output_folder))
            self.path.mkdir()  # not mkdtemp, whose private permissions the files would keep
            self._own_lock.acquire()
            (self.path / _CREATED_FOLDERS).write_bytes(bytes(created))

    def file(self, name: str) -> Path:
        """The path for a new file in the staging folder."""
        self._own_lock.refresh()
        return self.path / name

    def publish(
        self, files: dict[int, Path], folder: Path, remove_others: bool
    ) -> replace.Replacement:
        """Move `files`, given by their frame numbers, into `folder`: all of them, or none."""
        with _folder_lock(self.path.parent).acquire(_LOCK_TIMEOUT):
            # Another export may have been killed since this one began.
            _remove_abandoned(self.path.parent, keep=self.path)
            return replace.replace_export(self.path, files, folder, remove_others)

    def close(self) -> None:
        """Remove the staging folder, and any folder that was created for nothing."""
        self._own_lock.release()
        _clean_up(self.path.parent, folder_timeout=_LOCK_TIMEOUT)


def recover(output_folder: Path) -> None:
    """Restore the files that killed exports were replacing, and remove the rest. Never raises."""
    # An export that holds the folder's lock for longer does the same clean-up itself.
    # A process that has just been killed may hold its own lock for a moment longer.
    _clean_up(output_folder, folder_timeout=2, staging_timeout=0.3)


def _clean_up(output_folder: Path, folder_timeout: float, staging_timeout: float = 0) -> None:
    with suppress(OSError):
        if any(name.startswith(_PREFIX) for name in os.listdir(output_folder)):
            with _folder_lock(output_folder).acquire(folder_timeout):
                created = _remove_abandoned(output_folder, timeout=staging_timeout)
            for path in _with_parents(output_folder)[:created]:
                path.rmdir()  # fails, and so ends the loop, at the first that is not empty


def _create_and_lock(output_folder: Path) -> tuple[ExportLock, int]:
    """The output folder's lock, acquired, and the number of folders that had to be created."""
    attempts = 0
    while True:
        attempts += 1
        missing = [path for path in _with_parents(output_folder) if not os.path.exists(path)]
        try:
            output_folder.mkdir(parents=True, exist_ok=True)
            return _folder_lock(output_folder).acquire(_LOCK_TIMEOUT), len(missing)
        except FileNotFoundError:  # an export that failed has just removed the folder
            if attempts == _ATTEMPTS_TO_CREATE:
                raise


def _remove_abandoned(output_folder: Path, keep: Path | None = None, timeout: float = 0) -> int:
    """Undo and remove each abandoned staging folder. The caller holds the output folder's lock.

    Returns the highest number of folders that one of those exports had created.
    """
    created = 0
    for staging in output_folder.iterdir():
        if staging == keep or not _is_staging_folder(staging):
            continue
        # An OSError means that its export still runs, or that a file to restore is in use.
        with suppress(OSError):
            # This reverses moves that were under way. A running export makes its moves only while
            # it holds the output folder's lock, so there are none of its own to reverse now.
            replace.undo(staging)
            with _staging_lock(staging).acquire(timeout):
                if (staging / _CREATED_FOLDERS).exists():
                    created = max(created, (staging / _CREATED_FOLDERS).stat().st_size)
                else:  # release 0.1 wrote no such file
                    replace.recover_without_journal(staging)
            shutil.rmtree(staging)
    return created


def _is_staging_folder(path: Path) -> bool:
    has_our_name = re.fullmatch(rf"{re.escape(_PREFIX)}[0-9a-f]{{8}}", path.name)
    return bool(has_our_name) and path.is_dir() and not path.is_symlink()


def _with_parents(folder: Path) -> list[Path]:
    """The folder, then its parent, and so on."""
    absolute = Path(os.path.abspath(folder))
    return [absolute, *absolute.parents]


def _folder_lock(output_folder: Path) -> ExportLock:
    return ExportLock(output_folder / _FOLDER_LOCK_FILE, _FOLDER_LOCK_LIFETIME)


def _staging_lock(staging: Path) -> ExportLock:
    return ExportLock(staging / _STAGING_LOCK_FILE, _STAGING_LOCK_LIFETIME)
