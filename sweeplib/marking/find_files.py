"""Find every file that was handed in, given paths of files, folders and zips."""

import glob
import os
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sweeplib.marking.submitted_file import Submission, is_system_file, make_submission
from sweeplib.marking.zip_files import unpack_if_zip
from sweeplib.support.errors import InputError, in_japanese
from sweeplib.support.temporary import temporary_folder


def find_submissions(paths: Sequence[Path], unpack_folder: Path) -> list[Submission]:
    """The files named, and all files in the folders and zips named.

    Zips are unpacked into `unpack_folder`. A path may lead into a zip, as the names in the
    report do: class.zip/yamada/loop.py.
    """
    # The key holds the file's absolute path, so that a file named twice is found once, and the
    # path that was given, if that leads into the file.
    found: dict[tuple[str, Path | None], Submission] = {}
    for path in paths:
        path_into_zip = path if _part_on_disk(path) != path else None
        for file in _files_matching(path):
            found.setdefault((os.path.abspath(file.path), path_into_zip), file)

    submissions: list[Submission] = []
    for number, ((_, path_into_zip), file) in enumerate(found.items()):
        contents = unpack_if_zip(file, unpack_folder / str(number))
        if path_into_zip:
            contents = [inner for inner in contents if _is_selected(inner, path_into_zip)]
            if not contents:
                raise _nothing_found(path_into_zip)
        submissions += contents
    return submissions


@contextmanager
def single_submission(path: Path) -> Iterator[Path]:
    """Yield the file itself, or the one file of code that a folder or a zip has at `path`."""
    if not path.is_dir() and _part_on_disk(path).suffix.lower() != ".zip":
        yield path
        return
    with temporary_folder() as unpack_folder:
        submissions = find_submissions([path], unpack_folder)
        runnable = [submission for submission in submissions if not submission.error]
        first = runnable[0] if runnable else submissions[0]
        if first.error:
            raise InputError(f"{first.name}: {first.error.en}", f"{first.name}: {first.error.ja}")
        if len(runnable) > 1:
            raise InputError(
                f"{path} holds {len(runnable)} files of code: name one, such as {first.name}.",
                f"{path} にはコードが {len(runnable)} 個あります。"
                f"{first.name} のように 1 つ指定してください。",
            )
        yield first.path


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
    try:
        if not path.is_dir():
            path.stat()  # raises for a broken link
            yield make_submission(str(path), path, is_named)
            return
        real_path = os.path.realpath(path)
        if real_path in outer_folders:  # a link leads back up
            return
        for child in sorted(path.iterdir()):
            if not is_system_file(child.name) and not _is_virtual_environment(child):
                yield from _walk(child, outer_folders=(*outer_folders, real_path))
    except OSError as error:
        unreadable = InputError(
            f"cannot read this ({error.strerror}).", f"読み込めません（{in_japanese(error)}）。"
        )
        yield Submission(str(path), path, unreadable)


def _is_virtual_environment(path: Path) -> bool:
    return os.path.exists(path / "pyvenv.cfg")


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
