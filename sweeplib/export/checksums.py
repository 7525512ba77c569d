"""Each exported file holds a stamp, which shows later which command wrote it, and if it was edited.

The stamp is a checksum and the command's id. The checksum also covers a frame's number or a
document's name, so a file that someone has renamed counts as edited.
"""

import zlib
from pathlib import Path

from sweeplib.export.formats import FORMATS, Format
from sweeplib.support.files import name_before_keeping, plain_spelling


def command_id(command: str) -> bytes:
    """What stands for a command in its files, which must not show the user's paths and values."""
    return b"%08x" % zlib.crc32(command.encode(errors="backslashreplace"))


def add_checksum(path: Path, number: int = 1, command: str = "") -> None:
    """Write the stamp into the finished file of frame `number`, or of a document."""
    file_format = FORMATS[path.suffix.removeprefix(".")]
    initial_value = _initial_value(path, file_format, number)
    file_format.module.CHECKSUM.add(path, initial_value, command_id(command))


def command_id_of(path: Path, number: int = 1) -> bytes | None:
    """The id of the command that exported the file as that frame, or None if it is not as exported.

    It is empty if the file's stamp holds a checksum alone.
    """
    file_format = FORMATS.get(path.suffix.removeprefix("."))
    if not file_format or path.is_symlink() or not path.is_file():
        return None
    return file_format.module.CHECKSUM.read(path, _initial_value(path, file_format, number))


def is_unedited_export(path: Path, number: int = 1) -> bool:
    """Whether any command exported the file as that frame, and nothing has changed it since."""
    return command_id_of(path, number) is not None


def _initial_value(path: Path, file_format: Format, number: int) -> int:
    """What the CRC-32 of the file's contents starts from."""
    if file_format.has_file_per_frame:
        return number
    return zlib.crc32(plain_spelling(name_before_keeping(path)).encode(errors="replace"))
