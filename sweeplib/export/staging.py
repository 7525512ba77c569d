"""The hidden folder in which an export is made, and the clearing up after one that was killed.

Each export holds a lock inside its own staging folder for as long as it lives. To make, swap or
clear staging folders, exports take turns by one more lock, in the folder that they share.
"""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from sweeplib.export import replace
from sweeplib.export.lock import Lock

_PREFIX = ".unfinished-"
_MADE = "made"  # holds one byte for each folder that was made only for this export
_PATIENCE = 120


class Staging:
    def __init__(self, folder: Path) -> None:
        self.path = folder / f"{_PREFIX}{os.urandom(4).hex()}"
        self._alive = _life(self.path)
        turn, made = _enter(folder)
        with turn:
            made = max(made, _clear(folder))
            self.path.mkdir()  # not mkdtemp, whose private rights the files would keep
            self._alive.take()
            (self.path / _MADE).write_bytes(bytes(made))

    def file(self, name: str) -> Path:
        self._alive.refresh()
        return self.path / name

    def swap(self, new: dict[int, Path], folder: Path, drop_others: bool) -> replace.Swapped:
        with _turn(self.path.parent).take(_PATIENCE):
            _clear(self.path.parent, but=self.path)  # another may have died since this one began
            return replace.swap(self.path, new, folder, drop_others)

    def close(self) -> None:
        self._alive.release()
        _recover(self.path.parent, _PATIENCE)


def recover(folder: Path) -> None:
    """Restore what dead exports were replacing, and remove what they left. Never raises."""
    # Whoever has the turn for longer does this anyway. A process just killed may still hold locks.
    _recover(folder, patience=2, grace=0.3)


def _recover(folder: Path, patience: float, grace: float = 0) -> None:
    with suppress(OSError):
        if any(name.startswith(_PREFIX) for name in os.listdir(folder)):
            with _turn(folder).take(patience):
                made = _clear(folder, grace=grace)
            for path in _upwards(folder)[:made]:
                path.rmdir()


def _enter(folder: Path) -> tuple[Lock, int]:
    """The turn in a folder that may have to be made, and how many folders that took."""
    for tries_left in range(5, -1, -1):
        made = sum(not os.path.exists(path) for path in _upwards(folder))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            turn = _turn(folder).take(_PATIENCE)
            break
        except FileNotFoundError:  # an export that failed has just removed the folder
            if not tries_left:
                raise
    return turn, made


def _clear(folder: Path, but: Path | None = None, grace: float = 0) -> int:
    """During a turn. Returns how many folders had been made only for the dead."""
    made = 0
    for staging in folder.iterdir():
        if not re.fullmatch(rf"{re.escape(_PREFIX)}[0-9a-f]{{8}}", staging.name) or staging == but:
            continue
        if staging.is_symlink() or not staging.is_dir():
            continue
        with suppress(OSError):  # it is alive, or must wait until a file in use is closed
            replace.undo(staging)  # no live export is midway outside its turn
            with _life(staging).take(grace):
                if (staging / _MADE).exists():
                    made = max(made, (staging / _MADE).stat().st_size)
                else:
                    replace.mend_unjournalled(staging)
            shutil.rmtree(staging)
    return made


def _upwards(folder: Path) -> list[Path]:
    whole = Path(os.path.abspath(folder))
    return [whole, *whole.parents]


def _turn(folder: Path) -> Lock:
    return Lock(folder / f"{_PREFIX}turn", stale_after=30)


def _life(staging: Path) -> Lock:
    return Lock(staging / "alive", stale_after=600)
