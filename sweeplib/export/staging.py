"""Swap new files for earlier ones in a folder, so that a failure or a kill leaves one set whole.

The files pass through a hidden staging folder, which exists only while the folder is locked:

1. The new files are copied into its subfolder `waiting`. A full disk stops here.
2. The earlier files move into `earlier`. A file that another program holds open stops here.
3. `waiting` is renamed to `new`. Then one rename empties `earlier`, and so decides the swap.
4. The files in `new` move to their places.

After a kill, files in `earlier` go back. If there are none, those in `new` go to their places.
These names are part of the stored format: a later release cleans up after this one.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sweeplib.export.lock import locked
from sweeplib.support.files import move_file, names_to_keep

_PREFIX = ".replacing-"


@contextmanager
def changing(folder: Path, timeout: float = 120) -> Iterator[None]:
    """Let no other export change the folder during the block, and mend what a killed one left."""
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder / f"{_PREFIX}lock", timeout):
        for staging in folder.glob(_PREFIX + "[0-9a-f]" * 8):
            if not staging.is_symlink():
                _clear(staging)
        yield


def recover(folder: Path) -> None:
    """Mend what a killed export left, if anything. Never raises."""
    with suppress(OSError):
        if any(folder.glob(f"{_PREFIX}*")):
            with changing(folder, timeout=2):  # an export that holds the lock has done it already
                pass


def swap(place: Path, new: dict[Path, Path], earlier: list[Path], keep_as: Path | None) -> None:
    """Put `new` files where the `earlier` ones are. Call it inside `changing(place.parent)`.

    `place` is the one file, or the folder of the files. `new` gives the source for each path.
    The earlier file, or a folder of the earlier files, gets the name `keep_as` or else is removed.
    """
    folder = place.parent
    staging = folder / f"{_PREFIX}{os.urandom(4).hex()}"
    moves = [(path, staging / "earlier" / path.relative_to(folder)) for path in earlier]
    moves.append((staging / "waiting", staging / "new"))
    if earlier:
        moves.append((staging / "earlier" / place.name, keep_as or staging / "replaced"))
    moves += [(staging / "new" / path.relative_to(folder), path) for path in new]
    try:
        for path, source in new.items():
            copy = staging / "waiting" / path.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        _move_all_or_none(moves)
    finally:
        with suppress(OSError):  # the next export tries again
            _clear(staging)


def _move_all_or_none(moves: list[tuple[Path, Path]]) -> None:
    done = []
    try:
        for source, target in moves:
            move_file(source, target)
            done.append((source, target))
    except OSError:
        for source, target in reversed(done):
            move_file(target, source)
        raise


def _clear(staging: Path) -> None:
    """Undo or finish the swap, if it is half done, and remove the staging folder."""
    if _files_in(staging / "earlier") and (staging / "new").exists():
        move_file(staging / "new", staging / "waiting")
    for subfolder in staging / "earlier", staging / "new":
        for file in _files_in(subfolder):
            path = staging.parent / file.relative_to(subfolder)
            if os.path.lexists(path):  # someone has saved a file there since the kill
                path = next(name for name in names_to_keep(path) if not os.path.lexists(name))
            move_file(file, path)
    shutil.rmtree(staging, ignore_errors=True)


def _files_in(folder: Path) -> list[Path]:
    if folder.is_symlink():  # on a shared drive, anyone may have made it
        return []
    return [path for path in folder.rglob("*") if not path.is_dir()]
