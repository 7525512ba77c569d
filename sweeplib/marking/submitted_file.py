"""`Submission`, one file that was handed in, and the tests of whether a file holds code."""

import os
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from sweeplib.support.errors import InputError

NOT_CODE = InputError(
    "this is no Python file or notebook: open it yourself.",
    "Python のファイルでもノートブックでもありません。開いて確認してください。",
)

_CODE_SUFFIXES = (".py", ".pyw", ".py.txt", ".ipynb")
_SYSTEM_FILES = {"__pycache__", "__macosx", "site-packages", "thumbs.db", "desktop.ini"}
_DEF_OR_NOTEBOOK_CELL = rb'(^|[\r\n])\W{0,3}def \w+ *\(|"cell_type"'
_BYTES_TO_SEARCH = 100_000


class Submission(NamedTuple):
    name: str  # as the teacher knows it, such as class.zip/yamada/loop.py
    path: Path  # where it is on disk, perhaps after unpacking
    error: InputError | None = None  # why it is not to be run
    is_unedited: bool = False  # it is one of our own sketches or exports, as we wrote it


def make_submission(name: str, path: Path, is_named: bool = False) -> Submission:
    """The submission for a file on disk. It has an error unless the file is code or a zip.

    Code is known by its suffix. Plain text, and a file that `is_named` on the command line, are
    known by their content.
    """
    name_to_show = unicodedata.normalize("NFC", name)
    if path.is_file():
        if name.lower().endswith((*_CODE_SUFFIXES, ".zip")):
            return Submission(name_to_show, path)
        if (is_named or may_hold_code(name)) and _looks_like_code(path):
            return Submission(name_to_show, path)
    return Submission(name_to_show, path, NOT_CODE)


def may_hold_code(name: str) -> bool:
    """Whether a file of this name is worth opening."""
    _, suffix = os.path.splitext(name.lower())
    return suffix in ("", ".txt", ".json", ".zip", *_CODE_SUFFIXES)


def is_system_file(name: str) -> bool:
    """Whether a file or folder of this name is hidden, or was left by a system or a tool."""
    if name in (".", ".."):
        return False
    return name.lower() in _SYSTEM_FILES or name.startswith((".", "~$"))


def _looks_like_code(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(_BYTES_TO_SEARCH)
    start = start.replace(b"\0", b"")  # so that UTF-16 reads like ASCII
    return bool(re.search(_DEF_OR_NOTEBOOK_CELL, start))
