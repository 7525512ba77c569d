"""Keep a deck's stamp among its document properties: Office allows no comment in the zip file."""

import re
import struct
import zipfile
import zlib
from pathlib import Path

from sweeplib.export.checksum_comment import STAMP, stamp

_PROPERTIES = "docProps/core.xml"
_PROPERTIES_END = b"</cp:coreProperties>"
_IDENTIFIER = b"<dc:identifier>%b</dc:identifier>"


class ChecksumProperty:
    def add(self, path: Path, initial_value: int, command_id: bytes) -> None:
        with zipfile.ZipFile(path) as package:
            parts = {name: package.read(name) for name in package.namelist()}
        checksum = initial_value
        for name, data in parts.items():
            checksum = _with_part(checksum, name, data)
        ending = _IDENTIFIER % stamp(checksum, command_id) + _PROPERTIES_END
        parts[_PROPERTIES] = parts[_PROPERTIES].replace(_PROPERTIES_END, ending)
        with zipfile.ZipFile(path, "w") as package:
            for name, data in parts.items():
                method = zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
                # A bare ZipInfo has no time of day, so the same input gives the same bytes.
                package.writestr(zipfile.ZipInfo(name), data, method)

    def read(self, path: Path, initial_value: int) -> bytes | None:
        """The command's id, or None if the checksum is missing or wrong."""
        with path.open("rb") as file:
            try:
                return _read_command_id(zipfile.ZipFile(file), initial_value)
            except Exception:  # zipfile raises many kinds of error for a file that is no deck
                return None


def _read_command_id(package: zipfile.ZipFile, initial_value: int) -> bytes | None:
    identifier = re.search(_IDENTIFIER % STAMP, package.read(_PROPERTIES))
    if not identifier:
        return None
    checksum = initial_value
    for name in package.namelist():
        data = package.read(name)
        if name == _PROPERTIES:
            data = data.replace(identifier[0], b"")
        checksum = _with_part(checksum, name, data)
    command_id = identifier["command_id"] or b""
    return command_id if identifier[0] == _IDENTIFIER % stamp(checksum, command_id) else None


def _with_part(checksum: int, name: str, data: bytes) -> int:
    """The checksum, continued over a part's name, length and contents."""
    checksum = zlib.crc32(name.encode() + struct.pack(">Q", len(data)), checksum)
    return zlib.crc32(data, checksum)
