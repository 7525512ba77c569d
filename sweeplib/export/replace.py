"""Put new files in the place of an earlier export: all of them, or on any failure none.

The new files wait in a staging folder inside the output folder, and the replaced ones are moved
there too. A journal lists the moves while they are under way, so that `undo` works after a kill.
"""

import errno
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sweeplib.export.checksums import is_unedited_export
from sweeplib.support.files import move_file, remove_file

_JOURNAL = "journal"
_FRAME_NUMBER = r"-(?P<number>\d{4,9})"


class Replacement(NamedTuple):
    """What became of the files that were in the output folder."""

    kept: list[Path]  # the new names of the user's own files, which were in the way
    removed: int  # the number of old frames that no new frame replaced


class _Move(NamedTuple):
    source: Path
    target: Path
    new_frame: int = 0  # the frame number if this moves a new file, or 0 if it moves an old one


def replace_export(
    staging: Path, files: dict[int, Path], folder: Path, remove_others: bool
) -> Replacement:
    """Move `files`, given by their frame numbers, from `staging` into `folder`."""
    moves = []
    kept = []
    for number, path in files.items():
        old = folder / path.name
        if is_unedited_export(old, number):
            moves.append(_Move(old, staging / f"replaced-{old.name}"))
        elif os.path.lexists(old):
            new_name = name_to_keep(old)
            kept.append(new_name)
            moves.append(_Move(old, new_name))
    others = _other_frames(folder, files) if remove_others and folder.is_dir() else []
    moves += [_Move(old, staging / f"replaced-{old.name}") for old in others]
    moves += [_Move(path, folder / path.name, number) for number, path in files.items()]

    _write_journal(staging, moves)
    try:
        folder.mkdir(exist_ok=True)
        for move in moves:
            move_file(move.source, move.target)
        remove_file(staging / _JOURNAL)
    except BaseException:
        undo(staging)
        raise
    return Replacement(kept, len(others))


def undo(staging: Path) -> None:
    """Reverse a replacement that did not finish. A new file that was edited meanwhile stays."""
    if not (staging / _JOURNAL).exists():
        return
    for move in reversed(_read_journal(staging)):
        if move.new_frame:
            has_arrived = is_unedited_export(move.target, move.new_frame)
        else:
            has_arrived = os.path.lexists(move.target)
        if has_arrived and not os.path.lexists(move.source):
            move.source.parent.mkdir(exist_ok=True)
            move_file(move.target, move.source)
        if move.new_frame and move.target.parent != staging.parent:
            with suppress(OSError):
                move.target.parent.rmdir()  # if it was created for these frames, it is empty
    remove_file(staging / _JOURNAL)


def recover_without_journal(staging: Path) -> None:
    """Finish or undo a killed export of release 0.1, which kept no journal.

    It moved all old frames into `staging` as old-NAME-0001.png, then all new ones out.
    """
    old_moves = []
    new_moves = []
    has_begun_on_new_frames = False
    for path in staging.iterdir():
        match = re.fullmatch(rf"(?P<old>old-)?(?P<sketch>.+){_FRAME_NUMBER}\.png", path.name)
        if not match:
            continue
        place = staging.parent / match["sketch"] / path.name.removeprefix(match["old"] or "")
        if not match["old"]:
            new_moves.append(_Move(path, place))
            continue
        old_moves.append(_Move(place, path))
        if is_unedited_export(place, int(match["number"])):
            has_begun_on_new_frames = True
    if has_begun_on_new_frames:
        for move in new_moves:
            if not os.path.lexists(move.target):
                move_file(move.source, move.target)
    elif old_moves:
        _write_journal(staging, old_moves)
        undo(staging)


def _other_frames(folder: Path, files: dict[int, Path]) -> list[Path]:
    """The unedited frames of the same sketch and format whose numbers are not among `files`."""
    suffix = next(iter(files.values())).suffix
    pattern = re.escape(folder.name) + _FRAME_NUMBER + re.escape(suffix)
    others = []
    for path in sorted(folder.iterdir()):
        if match := re.fullmatch(pattern, path.name):
            number = int(match["number"])
            if number not in files and is_unedited_export(path, number):
                others.append(path)
    return others


def name_to_keep(path: Path) -> Path:
    """The first free name of kept1-NAME, kept2-NAME and so on."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "a folder is in the way", str(path))
    count = 1
    while os.path.lexists(path.with_name(f"kept{count}-{path.name}")):
        count += 1
    return path.with_name(f"kept{count}-{path.name}")


def _write_journal(staging: Path, moves: list[_Move]) -> None:
    def relative(path: Path) -> tuple[str, ...]:
        return path.relative_to(staging.parent).parts

    entries = [(relative(move.source), relative(move.target), move.new_frame) for move in moves]
    (staging / _JOURNAL).write_text(json.dumps(entries), encoding="ascii")


def _read_journal(staging: Path) -> list[_Move]:
    """On a shared drive anyone may have written it, so it may name nothing outside the folder."""

    def absolute(parts: list[str]) -> Path:
        if any(part == ".." or Path(part).name != part for part in parts):
            raise ValueError(parts)
        return staging.parent.joinpath(*parts)

    try:
        entries = json.loads((staging / _JOURNAL).read_bytes())
        return [
            _Move(absolute(source), absolute(target), int(number))
            for source, target, number in entries
        ]
    except (ValueError, TypeError):  # it is half written, so no move was made
        return []
