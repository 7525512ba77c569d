"""Find every file that was handed in, given paths of files, folders and zips."""

import glob
import os
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from sweeplib.hand_ins.submitted_file import (
    EMPTY_FOLDER,
    Submission,
    is_zip,
    left_by_a_tool,
    may_be_a_students,
    with_error_unless_code,
)
from sweeplib.hand_ins.zip_files import unpack_if_zip
from sweeplib.support.errors import InputError, in_japanese


def find_submissions(paths: Sequence[Path]) -> list[Submission]:
    """The files named, and all files in the folders and zips named.

    A path may lead into a zip, as the names in the report do: class.zip/yamada/loop.py.
    """
    # The key holds the file's absolute path, so that a file named twice is found once, and the
    # path that was given, if that leads into the file.
    found: dict[tuple[str, Path | None], Submission] = {}
    for path in paths:
        path_into_zip = path if _part_on_disk(path) != path else None
        for file in _files_matching(path):
            found.setdefault((os.path.abspath(file.path), path_into_zip), file)

    submissions: list[Submission] = []
    for (_, path_into_zip), file in found.items():
        contents = unpack_if_zip(file)
        if path_into_zip:
            contents = [inner for inner in contents if _is_selected(inner, path_into_zip)]
            if not contents:
                raise _nothing_found(path_into_zip)
        submissions += contents
    return submissions


def single_submission(path: Path) -> Submission:
    """The file itself, or the one file of code that a folder or a zip has at `path`."""
    if not path.is_dir() and not is_zip(_part_on_disk(path).name):
        return Submission(str(path), path)
    submissions = find_submissions([path])
    runnable = [submission for submission in submissions if not submission.error]
    first = runnable[0] if runnable else submissions[0]
    if first.error:
        raise InputError(first.error.en, first.error.ja, place=first.name)
    if len(runnable) > 1:
        raise InputError(
            f"{path} holds {len(runnable)} files of code: name one, such as {first.name}.",
            f"{path} にはコードが {len(runnable)} 個あります。"
            f"{first.name} のように 1 つ指定してください。",
        )
    return first


def _part_on_disk(path: Path) -> Path:
    """class.zip for class.zip/a/b.py. A path that leads into no file is returned as it is."""
    for parent in path.parents:
        if os.path.isfile(parent):
            return parent
    return path


def _files_matching(path: Path) -> list[Submission]:
    """The files on disk that one path or pattern stands for. Zips are not opened yet."""
    named = _part_on_disk(path)
    files: list[Submission] = []
    if os.path.exists(named):
        files += _walk(named, is_named=True)
    else:  # Windows leaves *.py for the program to expand
        for match in sorted(map(Path, glob.glob(str(path)))):
            files += _walk(match, is_named=match == named)
    if not files:
        raise _nothing_found(path)
    return files


def _walk(
    path: Path, is_named: bool = False, outer_folders: tuple[str, ...] = ()
) -> Iterator[Submission]:
    """The file at `path`, or every file under it. `is_named`: the command line gave this path."""
    name = unicodedata.normalize("NFC", str(path))
    try:
        if not path.is_dir():
            path.stat()  # raises for a broken link
            yield with_error_unless_code(Submission(name, path), is_named)
            return
        real_path = os.path.realpath(path)
        if real_path in outer_folders:  # a link leads back up
            return
        names = set(os.listdir(path))
        found: list[Submission] = []
        for child in sorted(path / each for each in names - left_by_a_tool(names)):
            found += _walk(child, outer_folders=(*outer_folders, real_path))
        yield from found
        if outer_folders and not found and may_be_a_students(path.name, names):
            yield Submission(name, path, EMPTY_FOLDER)
    except OSError as error:
        unreadable = InputError(
            f"cannot read this ({error.strerror}).", f"読み込めません（{in_japanese(error)}）。"
        )
        yield Submission(name, path, unreadable)


def _is_selected(submission: Submission, path_into_zip: Path) -> bool:
    """Whether it lies at or under that path, or is a zip on the way that could not be opened."""
    name = Path(submission.name)
    wanted = Path(unicodedata.normalize("NFC", str(path_into_zip)))
    if name.is_relative_to(wanted):
        return True
    return submission.error is not None and wanted.is_relative_to(name)


def _nothing_found(path: Path) -> InputError:
    return InputError(
        f"there is no solution at {path}: name a .py file, a folder or a zip.",
        f"{path} に提出物がありません。.py かフォルダか zip を指定してください。",
    )
