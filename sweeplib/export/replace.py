"""Put new files in the place of an earlier export: all of them, or on any failure none.

The new files wait in a staging folder, beside their places, and the replaced ones go there too.
A journal lists the moves for as long as they are under way, so that `undo` works after a kill.
"""

import errno
import itertools
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sweeplib.export.checksums import is_unedited_export

_JOURNAL = "journal"
_FRAME = r"-(\d{4,9})"
_Move = tuple[Path, Path, int]  # from, to, and for a new file its frame number, else 0


class Swapped(NamedTuple):
    kept: list[Path]  # the new names of files that were in the way, and not ours to remove
    removed: int  # frames that went without a successor


def swap(staging: Path, new: dict[int, Path], folder: Path, drop_others: bool) -> Swapped:
    """Move `new`, files by their frame numbers, into `folder`."""
    moves, kept = [], []
    for number, path in new.items():
        old = folder / path.name
        if is_unedited_export(old, number):
            moves.append((old, staging / f"replaced-{old.name}", 0))
        elif os.path.lexists(old):
            kept.append(_name_to_keep(old))
            moves.append((old, kept[-1], 0))
    others = _other_frames(folder, new) if drop_others and folder.is_dir() else []
    moves += [(old, staging / f"replaced-{old.name}", 0) for old in others]
    moves += [(path, folder / path.name, number) for number, path in new.items()]
    _write_journal(staging, moves)
    try:
        folder.mkdir(exist_ok=True)
        for source, target, _ in moves:
            os.replace(source, target)
        (staging / _JOURNAL).unlink()
    except BaseException:
        undo(staging)
        raise
    return Swapped(kept, len(others))


def undo(staging: Path) -> None:
    """Take back a swap that did not finish. A new file that was edited meanwhile stays."""
    if not (staging / _JOURNAL).exists():
        return
    for source, target, number in reversed(_read_journal(staging)):
        is_placed = is_unedited_export(target, number) if number else os.path.lexists(target)
        if is_placed and not os.path.lexists(source):
            source.parent.mkdir(exist_ok=True)
            os.replace(target, source)
        if number and target.parent != staging.parent:
            with suppress(OSError):
                target.parent.rmdir()  # if it was made for this swap, it is empty
    (staging / _JOURNAL).unlink()


def mend_unjournalled(staging: Path) -> None:
    """The first release kept no journal. It moved all old frames here, then all new ones out."""
    old, new = {}, {}
    for path in staging.iterdir():
        if match := re.fullmatch(rf"old-((.+){_FRAME}\.png)", path.name):
            old[path] = staging.parent / match[2] / match[1], int(match[3])
        elif match := re.fullmatch(rf"(.+){_FRAME}\.png", path.name):
            new[path] = staging.parent / match[1] / path.name, int(match[2])
    if any(is_unedited_export(*place) for place in old.values()):  # new ones have arrived: go on
        for path, (place, _) in new.items():
            if not os.path.lexists(place):
                os.replace(path, place)
    elif old:
        _write_journal(staging, [(place, path, 0) for path, (place, _) in old.items()])
        undo(staging)


def _other_frames(folder: Path, new: dict[int, Path]) -> list[Path]:
    """Untouched frames of the same sketch and format, which `new` has none for."""
    pattern = re.escape(folder.name) + _FRAME + re.escape(next(iter(new.values())).suffix)
    found = ((path, re.fullmatch(pattern, path.name)) for path in sorted(folder.iterdir()))
    return [
        path
        for path, m in found
        if m and int(m[1]) not in new and is_unedited_export(path, int(m[1]))
    ]


def _name_to_keep(path: Path) -> Path:
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "a folder is in the way", str(path))
    names = (path.with_name(f"kept{k}-{path.name}") for k in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def _write_journal(staging: Path, moves: list[_Move]) -> None:
    entries = [
        (source.relative_to(staging.parent).parts, target.relative_to(staging.parent).parts, number)
        for source, target, number in moves
    ]
    (staging / _JOURNAL).write_text(json.dumps(entries), encoding="ascii")


def _read_journal(staging: Path) -> list[_Move]:
    """On a shared drive anyone may have written it, so it can name nothing outside the folder."""

    def inside(parts: list[str]) -> Path:
        if any(part == ".." or Path(part).name != part for part in parts):
            raise ValueError(parts)
        return staging.parent.joinpath(*parts)

    try:
        entries = json.loads((staging / _JOURNAL).read_bytes())
        return [(inside(source), inside(target), int(number)) for source, target, number in entries]
    except (ValueError, TypeError):  # half written, so no move was made
        return []
