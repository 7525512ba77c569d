"""Put new frames in the place of an earlier export: all of them, or on any failure none."""

import errno
import itertools
import os
import re
from pathlib import Path

from sweeplib.formats.png import is_untouched_frame


def frame_name(name: str, number: int) -> str:
    return f"{name}-{number:04}.png"


def replace_frames(
    new: list[Path], folder: Path, attic: Path, keep_others: bool
) -> tuple[list[Path], int]:
    """Move `new` into `folder`, and the frames that they replace into `attic`.

    A file that only has a frame's name is never removed: if it is in the way, it is renamed.
    Returns those new names, and how many frames went without a successor.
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
            renamed.append(_name_to_keep(old))
            moves.append((old, renamed[-1]))
    _move_all([*moves, *((path, folder / path.name) for path in new)])
    return renamed, sum(old.name not in incoming for old, _ in moves)


def replace_still(new: Path, target: Path) -> list[Path]:
    """The same, for the one picture of a still sketch."""
    foreign = os.path.lexists(target) and not is_untouched_frame(target, 1)
    renamed = [_name_to_keep(target)] if foreign else []
    _move_all([*((target, name) for name in renamed), (new, target)])
    return renamed


def _name_to_keep(path: Path) -> Path:
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "a folder is in the way", str(path))
    names = (path.with_name(f"kept{k}-{path.name}") for k in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    begun = []
    try:
        for move in moves:
            begun.append(move)
            os.replace(*move)
    except BaseException:
        for source, target in reversed(begun):
            if not os.path.lexists(source) and len(moves) > 1:  # one move alone is atomic
                os.replace(target, source)
        raise
