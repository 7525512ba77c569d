"""Keep a deck's CRC-32 among its document properties: Office allows no comment in the zip file."""

import re
import struct
import zipfile
import zlib
from pathlib import Path

from sweeplib.export.checksum_comment import checksum_text

_PROPERTIES = "docProps/core.xml"
_PROPERTIES_END = b"</cp:coreProperties>"
_IDENTIFIER = b"<dc:identifier>%b</dc:identifier>"


class ChecksumProperty:
    def add(self, path: Path, initial_value: int) -> None:
        with zipfile.ZipFile(path) as package:
            parts = {name: package.read(name) for name in package.namelist()}
        checksum = initial_value
        for name, data in parts.items():
            checksum = _with_part(checksum, name, data)
        ending = _IDENTIFIER % checksum_text(checksum) + _PROPERTIES_END
        parts[_PROPERTIES] = parts[_PROPERTIES].replace(_PROPERTIES_END, ending)
        with zipfile.ZipFile(path, "w") as package:
            for name, data in parts.items():
                method = zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
                # A bare ZipInfo has no time of day, so the same input gives the same bytes.
                package.writestr(zipfile.ZipInfo(name), data, method)

    def matches(self, path: Path, initial_value: int) -> bool:
        with path.open("rb") as file:
            try:
                return _has_own_checksum(zipfile.ZipFile(file), initial_value)
            except Exception:  # zipfile raises many kinds of error for a file that is no deck
                return False


def _has_own_checksum(package: zipfile.ZipFile, initial_value: int) -> bool:
    identifier = re.search(_IDENTIFIER % rb"(sweeplib \w{8})", package.read(_PROPERTIES))
    if not identifier:
        return False
    checksum = initial_value
    for name in package.namelist():
        data = package.read(name)
        if name == _PROPERTIES:
            data = data.replace(identifier[0], b"")
        checksum = _with_part(checksum, name, data)
    return identifier[1] == checksum_text(checksum)


def _with_part(checksum: int, name: str, data: bytes) -> int:
    """The checksum, continued over a part's name, length and contents."""
    checksum = zlib.crc32(name.encode() + struct.pack(">Q", len(data)), checksum)
    return zlib.crc32(data, checksum)
