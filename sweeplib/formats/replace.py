"""Put new frames in the place of an earlier export: all of them, or on any failure none."""

import errno
import itertools
import os
import re
from pathlib import Path

from sweeplib.formats.png import is_untouched_frame


def frame_name(name: str, number: int) -> str:
    return f"{name}-{number:04}.png"


def replace_frames(new: list[Path], folder: Path, attic: Path, keep_others: bool) -> list[Path]:
    """Move `new` into `folder`, and the frames that they replace into `attic`.

    A file that only has a frame's name is never removed: if it is in the way, it is renamed.
    Returns those new names.
    """
    folder.mkdir(exist_ok=True)
    incoming = {path.name for path in new}
    moves, renamed = [], []
    for old in sorted(folder.iterdir()):
        match = re.fullmatch(rf"{re.escape(folder.name)}-(\d{{4,9}})\.png", old.name)
        if not match or (keep_others and old.name not in incoming):
            continue
        if is_untouched_frame(old, int(match[1])):
            moves.append((old, attic / f"old-{old.name}"))
        elif old.name in incoming:
            if old.is_dir():
                raise IsADirectoryError(errno.EISDIR, "a folder is in the way", str(old))
            names = (folder / f"kept{k}-{old.name}" for k in itertools.count(1))
            renamed.append(next(name for name in names if not os.path.lexists(name)))
            moves.append((old, renamed[-1]))
    moves += [(path, folder / path.name) for path in new]
    begun = []
    try:
        for move in moves:
            begun.append(move)
            os.replace(*move)
    except BaseException:
        for source, target in reversed(begun):
            if not os.path.lexists(source):
                os.replace(target, source)
        raise
    return renamed
