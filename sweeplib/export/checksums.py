"""A checksum inside each exported file, by which it is known later as ours and unedited.

It stands where the format has room for a remark. It also covers a picture's frame number and a
document's name, so a file that someone has renamed is theirs.
"""

import re
import struct
import unicodedata
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from sweeplib.export.png import chunk

_PNG_END = re.escape(chunk(b"IEND", b""))
# For each format: the bytes that must stay last, and a remark as it is written before them.
_REMARKS: dict[str, tuple[bytes, Callable[[bytes], bytes]]] = {
    ".png": (_PNG_END, lambda words: chunk(b"tEXt", b"Software\0" + words)),
    ".gif": (b";", lambda words: b"!\xfe%c%b\0" % (len(words), words)),
    ".pdf": (rb"startxref\s+\d+\s+%%EOF\s*", lambda words: b"%% %b\n" % words),
    ".svg": (b"", lambda words: b"<!-- %b -->\n" % words),
    ".html": (b"", lambda words: b"<!-- %b -->\n" % words),
}
_PROPERTIES, _PROPERTIES_END = "docProps/core.xml", b"</cp:coreProperties>"
_IDENTIFIER = b"<dc:identifier>%b</dc:identifier>"


def add_checksum(path: Path, number: int = 1) -> None:
    if path.suffix == ".pptx":
        return _stamp_package(path)
    last, remark = _REMARKS[path.suffix]
    with path.open("r+b") as file:
        length, ending = _split(file, last)
        checksum = _checksum(file, length, _seed(path, number))
        file.seek(length)
        file.write(remark(_words(checksum)) + ending)


def is_unedited_export(path: Path, number: int = 1) -> bool:
    """Whether this file was stamped as that frame, and nothing has changed it since."""
    if path.is_symlink() or not path.is_file():
        return False
    if path.suffix == ".pptx":
        return _is_untouched_package(path)
    if path.suffix not in _REMARKS:
        return False
    last, remark = _REMARKS[path.suffix]
    with path.open("rb") as file:
        size = len(remark(_words(0)))
        checksum = _checksum(file, _split(file, last)[0] - size, _seed(path, number))
        return file.read(size) == remark(_words(checksum))


def _words(checksum: int) -> bytes:
    return b"sweeplib %08x" % checksum


def _seed(path: Path, number: int = 1) -> int:
    name = unicodedata.normalize("NFC", path.name).casefold().encode(errors="replace")
    return number if path.suffix in (".png", ".svg") else zlib.crc32(name)


def _split(file: BinaryIO, last: bytes) -> tuple[int, bytes]:
    """Where the bytes that must stay last begin, and those bytes."""
    size = file.seek(0, 2)
    file.seek(max(0, size - 64))
    match = re.search(last + rb"\Z", file.read())
    ending = match[0] if match else b""
    return size - len(ending) if match else 0, ending


def _checksum(file: BinaryIO, length: int, checksum: int) -> int:
    file.seek(0)
    for start in range(0, length, 1 << 20):
        checksum = zlib.crc32(file.read(min(1 << 20, length - start)), checksum)
    return checksum


def _stamp_package(path: Path) -> None:
    """Office's packages may hold no zip comment, so the stamp is one of their properties."""
    import zipfile

    with zipfile.ZipFile(path) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    checksum = _seed(path)
    for name, data in parts.items():
        checksum = _add_part(checksum, name, data)
    ending = _IDENTIFIER % _words(checksum) + _PROPERTIES_END
    parts[_PROPERTIES] = parts[_PROPERTIES].replace(_PROPERTIES_END, ending)
    with zipfile.ZipFile(path, "w") as package:
        for name, data in parts.items():  # with no time of day: the same input, the same bytes
            method = zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
            package.writestr(zipfile.ZipInfo(name), data, method)


def _is_untouched_package(path: Path) -> bool:
    import zipfile

    checksum = _seed(path)
    with path.open("rb") as file:
        try:
            package = zipfile.ZipFile(file)
            found = re.search(_IDENTIFIER % rb"(sweeplib \w{8})", package.read(_PROPERTIES))
            for name in package.namelist() if found else ():
                data = package.read(name)
                if found and name == _PROPERTIES:
                    data = data.replace(found[0], b"")
                checksum = _add_part(checksum, name, data)
        except Exception:  # zipfile has many ways to say that this is no package of ours
            return False
    return bool(found and found[1] == _words(checksum))


def _add_part(checksum: int, name: str, data: bytes) -> int:
    return zlib.crc32(data, zlib.crc32(name.encode() + struct.pack(">Q", len(data)), checksum))
