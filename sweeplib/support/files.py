"""Name, write and move files, so that a full disk or a virus scanner does no harm."""

import itertools
import os
import re
import time
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_ATTEMPTS = 10
_SECONDS_BETWEEN_ATTEMPTS = 0.1


def write_whole(path: Path, data: bytes) -> None:
    """Create or replace the file in one step. After a failure it is as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        temporary.write_bytes(data)
        move_file(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def move_file(source: Path, target: Path) -> None:
    """Like `os.replace`, but it creates the target's folder, and waits for a file in use."""
    target.parent.mkdir(parents=True, exist_ok=True)
    for _ in range(_ATTEMPTS):
        try:
            os.replace(source, target)
            return
        except PermissionError:  # on Windows, a virus scanner or OneDrive holds a new file briefly
            time.sleep(_SECONDS_BETWEEN_ATTEMPTS)
    os.replace(source, target)


def names_to_keep(path: Path) -> Iterator[Path]:
    """kept1-NAME, kept2-NAME and so on, for a file or folder that has to give up its name."""
    for count in itertools.count(1):
        yield path.with_name(f"kept{count}-{path.name}")


def name_before_keeping(path: Path) -> str:
    return re.sub(r"^kept\d+-", "", path.name)


def plain_spelling(name: str) -> str:
    """The same for all the spellings of a file's name that Windows or macOS take for one."""
    return unicodedata.normalize("NFC", name).casefold()


def route(folder: Path, path: Path) -> str:
    """The way from the folder to the file: the same however they were typed, or if both move."""
    try:
        way = os.path.relpath(os.path.realpath(path), os.path.realpath(folder))
    except ValueError:  # on Windows, no way leads to another drive
        way = os.path.abspath(path)
    return unicodedata.normalize("NFC", Path(way).as_posix())
