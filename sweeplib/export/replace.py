"""Save new files under their name. What is in their way is replaced, or else kept whole.

An export replaces only what the same command wrote, and nobody has edited since.
"""

import errno
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sweeplib.export.checksums import command_id, command_id_of
from sweeplib.export.document import frame_number
from sweeplib.export.staging import changing, swap
from sweeplib.support.files import names_to_keep, plain_spelling


class Replacement(NamedTuple):
    """What became of the files that were in the way."""

    earlier: list[Path]  # where they were
    kept_as: Path | None  # the file's new name, or the frames' new folder; None if they are gone


def replace_file(path: Path, source: Path, may_replace: Callable[[Path], bool]) -> Replacement:
    """Copy `source` to `path`. A file that is there is kept, unless `may_replace` is true of it."""
    with changing(path.parent):
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "a folder is in the way", str(path))
        earlier = [path] if os.path.lexists(path) else []
        return _replace(path, {path: source}, earlier, keep=not all(map(may_replace, earlier)))


def replace_frames(folder: Path, sources: list[Path], command: str, add: bool) -> Replacement:
    """Copy frames into the folder, whose earlier frames of that format go or are kept, all alike.

    With `add`, the new frames join the earlier ones, if those are the same command's.
    """
    new = {folder / source.name: source for source in sources}
    ours = command_id(command)
    with changing(folder.parent):
        earlier = _frames_in(folder, sources[0].suffix)
        # An edited frame has the id None.
        ids = {path: command_id_of(path, frame_number(path)) for path in earlier}
        if add and set(ids.values()) - {None} == {ours}:
            numbers = {frame_number(path) for path in new}
            earlier = [path for path in earlier if frame_number(path) in numbers]
        return _replace(folder, new, earlier, keep=any(ids[path] != ours for path in earlier))


def _frames_in(folder: Path, suffix: str) -> list[Path]:
    """The files NAME-0001.png and so on in the folder NAME, with any spelling of that name."""
    if not folder.exists():
        return []
    return [
        path
        for path in sorted(folder.iterdir())
        if frame_number(path)
        and path.suffix.lower() == suffix
        and plain_spelling(path.stem.rpartition("-")[0]) == plain_spelling(folder.name)
    ]


def _replace(place: Path, new: dict[Path, Path], earlier: list[Path], keep: bool) -> Replacement:
    if not keep:
        swap(place, new, earlier, keep_as=None)
        return Replacement(earlier, None)
    for kept in names_to_keep(place):
        if not os.path.lexists(kept):
            swap(place, new, earlier, keep_as=kept)
            break
        if all(_is_copy(kept / path.relative_to(place), path) for path in earlier):
            swap(place, new, earlier, keep_as=None)  # they were kept there before
            break
    return Replacement(earlier, kept)


def _is_copy(copy: Path, path: Path) -> bool:
    if copy.is_symlink() or not copy.is_file() or not path.is_file():
        return False
    return copy.stat().st_size == path.stat().st_size and copy.read_bytes() == path.read_bytes()
