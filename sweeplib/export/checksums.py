"""Each exported file holds its own checksum, which shows later that it is ours and unedited.

Only such a file may be replaced or removed by the next export. The checksum also covers a frame's
number or a document's name, so a file that someone has renamed counts as edited.
"""

import unicodedata
import zlib
from pathlib import Path

from sweeplib.export.formats import FORMATS, Format


def add_checksum(path: Path, number: int = 1) -> None:
    """Write the checksum into the finished file of frame `number`, or of a document."""
    file_format = FORMATS[path.suffix.removeprefix(".")]
    file_format.module.CHECKSUM.add(path, _initial_value(path, file_format, number))


def is_unedited_export(path: Path, number: int = 1) -> bool:
    """Whether the file was exported as that frame, and nothing has changed it since."""
    file_format = FORMATS.get(path.suffix.removeprefix("."))
    if not file_format or path.is_symlink() or not path.is_file():
        return False
    return file_format.module.CHECKSUM.matches(path, _initial_value(path, file_format, number))


def _initial_value(path: Path, file_format: Format, number: int) -> int:
    """What the CRC-32 of the file's contents starts from."""
    if file_format.has_file_per_frame:
        return number
    name = unicodedata.normalize("NFC", path.name).casefold()
    return zlib.crc32(name.encode(errors="replace"))
