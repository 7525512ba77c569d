"""Tell the files that sweeplib made, and nobody edited, from the work that students handed in."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath

from sweeplib.hand_ins.submitted_file import Submission
from sweeplib.runtime import catalog
from sweeplib.support.errors import InputError

_OUR_FOLDERS = ("sketches", "exports")


def choose_rows(found: list[Submission], named_paths: list[Path]) -> list[Submission]:
    """The files that get a row: all work, and one unedited file of anyone who sent nothing else.

    An unedited file belongs to the folder that it is in, or that its `sketches` or `exports` folder
    is in. But a sketch may be anyone's if it was renamed, or lies loose in the folder of the class.
    """
    files = [replace(file, is_unedited=_is_unedited(file)) for file in found]
    folders_with_row: set[PurePath] = set()
    for file in files:
        if not file.is_unedited:
            folders_with_row.update(PurePath(file.name).parents)
    rows = []
    for file in files:
        path = PurePath(file.name)
        if not file.is_unedited or _may_be_anyones(path, named_paths):
            rows.append(file)
        elif (owner := _owners_folder(path)) not in folders_with_row:
            folders_with_row.add(owner)
            rows.append(file)
    return rows


def _may_be_anyones(path: PurePath, named_paths: list[Path]) -> bool:
    if _owners_folder(path) != path.parent:
        return False
    is_renamed = not (catalog.PACKAGED_FOLDER / path.name).exists()
    return is_renamed or path.parent in named_paths or path in named_paths


def _owners_folder(path: PurePath) -> PurePath:
    if path.parent.parts[-2:] == ("sketches", catalog.PROGRAM_FOLDER):
        return path.parents[2]
    for folder in path.parents[:2]:  # frames are in a folder of their own inside `exports`
        if folder.name in _OUR_FOLDERS and (folder == path.parent or path.suffix != ".py"):
            return folder.parent
    return path.parent


def _is_unedited(file: Submission) -> bool:
    """An export counts only while it is in `exports`."""
    with suppress(InputError, OSError):
        if not file.error and file.name.endswith(".py"):
            return catalog.is_unedited_sketch(file.read())
        # Anywhere else, it may be all that a student handed in.
        if "exports" in file.path.parts and file.unpacked is None:
            from sweeplib.export.checksums import is_unedited_export

            numbered = re.search(r"-(\d{4,9})$", file.path.stem)
            frame_number = int(numbered[1]) if numbered else 1
            return is_unedited_export(file.path, frame_number)
    return False
