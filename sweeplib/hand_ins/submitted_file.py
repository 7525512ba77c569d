"""`Submission`, one file that was handed in, and the tests of whether a file holds code."""

import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from sweeplib.student_code.submission import MAX_BYTES, decode_submission
from sweeplib.support.errors import InputError, unreadable

NOT_CODE = InputError(
    "this is no Python file or notebook: open it yourself.",
    "Python のファイルでもノートブックでもありません。開いて確認してください。",
)
EMPTY_FOLDER = InputError(
    "this folder is empty, or holds only hidden files or a virtual environment.",
    "このフォルダは空か、隠しファイルや仮想環境しか入っていません。",
)

# Google Drive calls a copy "my_loop.ipynb のコピー".
_NAME_OF_CODE = re.compile(r"\.(pyw?|ipynb)(\.txt|[\s_(（][^./\\]*)?$", re.IGNORECASE)
_SYSTEM_FILES = {"__pycache__", "__macosx", "site-packages", "thumbs.db", "desktop.ini"}
_VIRTUAL_ENVIRONMENT_MARK = "pyvenv.cfg"
_PARTS_OF_A_VIRTUAL_ENVIRONMENT = {_VIRTUAL_ENVIRONMENT_MARK, "cachedir.tag", "bin", "scripts"}
_PARTS_OF_A_VIRTUAL_ENVIRONMENT |= {"lib", "lib64", "include", "share", "etc", "man"}
_DEF_OR_NOTEBOOK_CELL = rb'(^|[\r\n])\W{0,3}def \w+ *\(|"cell_type"'
_BYTES_TO_SEARCH = 100_000


@dataclass(eq=False)
class Submission:
    """A zip is unpacked into memory, so that a `check` that is killed leaves nothing behind."""

    name: str  # as the teacher knows it, such as class.zip/yamada/loop.py
    path: Path  # on disk: of the file, or of the zip that it is in
    error: InputError | None = None  # why it is not to be run
    is_unedited: bool = False  # it is one of our own sketches or exports, as we wrote it
    unpacked: bytes | None = field(default=None, repr=False)  # its contents, if it is in a zip
    in_same_zip: list["Submission"] = field(default_factory=list, repr=False)

    @property
    def filename(self) -> str:
        return os.path.basename(self.name)

    @property
    def location(self) -> Path:
        """The path by which a command finds it again, which may lead into a zip."""
        inside_zip = self.name.removeprefix(unicodedata.normalize("NFC", str(self.path)))
        return Path(f"{self.path}{inside_zip}")

    def read_bytes(self, limit: int) -> bytes:
        if self.unpacked is not None:
            return self.unpacked[:limit]
        with self.path.open("rb") as file:
            return file.read(limit)

    def read(self) -> str:
        """Its code, as `decode_submission` gives it."""
        try:
            return decode_submission(self.read_bytes(MAX_BYTES + 1), self.filename)
        except OSError as error:
            raise unreadable(error).at(self.name) from None
        except InputError as error:
            raise error.at(self.name) from None

    def code_in_folder(self, subfolder: str = ".") -> list["Submission"]:
        """The files of code in its folder, or in a subfolder. Links are not followed."""
        if self.unpacked is not None:
            folder = PurePosixPath(self.name).parent / subfolder
            files = [each for each in self.in_same_zip if PurePosixPath(each.name).parent == folder]
            return [file for file in files if not file.error]
        found = []
        with suppress(OSError, ValueError):
            for path in (self.path.parent.resolve() / subfolder).iterdir():
                if _NAME_OF_CODE.search(path.name) and path.is_file() and path.resolve() == path:
                    found.append(Submission(unicodedata.normalize("NFC", str(path)), path))
        return found


def with_error_unless_code(file: Submission, is_named: bool = False) -> Submission:
    """Code and zips are known by their names.

    Plain text, and a file that `is_named` on the command line, are known by their content.
    """
    if file.unpacked is not None or file.path.is_file():
        if _NAME_OF_CODE.search(file.name) or is_zip(file.name):
            return file
        if (is_named or may_hold_code(file.name)) and _looks_like_code(file):
            return file
    return replace(file, error=NOT_CODE)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def may_hold_code(name: str) -> bool:
    """Whether a file of this name is worth opening."""
    _, suffix = os.path.splitext(name.lower())
    return suffix in ("", ".txt", ".json", ".zip") or bool(_NAME_OF_CODE.search(name))


def left_by_a_tool(names_in_folder: Iterable[str]) -> set[str]:
    """Those of a folder's files and subfolders that are hidden, or that a system or a tool made.

    A student may have made a virtual environment in the very folder that holds the answer.
    """
    names = set(names_in_folder) - {".", ".."}
    unwanted = _SYSTEM_FILES
    if _VIRTUAL_ENVIRONMENT_MARK in names:
        unwanted = unwanted | _PARTS_OF_A_VIRTUAL_ENVIRONMENT
    return {name for name in names if name.lower() in unwanted or name.startswith((".", "~$"))}


def may_be_a_students(folder_name: str, names_in_folder: Iterable[str]) -> bool:
    """Whether a folder in which nothing was found should still get a row."""
    if _VIRTUAL_ENVIRONMENT_MARK in names_in_folder:
        return "env" not in folder_name.lower()
    return folder_name != "exports"


def _looks_like_code(file: Submission) -> bool:
    start = file.read_bytes(_BYTES_TO_SEARCH).replace(b"\0", b"")  # UTF-16 then reads like ASCII
    return bool(re.search(_DEF_OR_NOTEBOOK_CELL, start))
