"""Keep a file's CRC-32 in a comment at its end, or just before the bytes that must stay last."""

import os
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NamedTuple

_LONGEST_TRAILER = 64  # bytes
_BLOCK_SIZE = 1 << 20


def checksum_text(checksum: int) -> bytes:
    return b"sweeplib %08x" % checksum


class ChecksumComment(NamedTuple):
    as_comment: Callable[[bytes], bytes]  # puts a text into the format's syntax for a comment
    trailer: bytes = b""  # a regular expression for the bytes that must stay last

    def add(self, path: Path, initial_value: int) -> None:
        with path.open("r+b") as file:
            length, trailer = self._find_trailer(file)
            checksum = _crc32(file, length, initial_value)
            file.seek(length)
            file.write(self._comment(checksum) + trailer)

    def matches(self, path: Path, initial_value: int) -> bool:
        comment_length = len(self._comment(0))
        with path.open("rb") as file:
            length, _ = self._find_trailer(file)
            checksum = _crc32(file, length - comment_length, initial_value)
            return file.read(comment_length) == self._comment(checksum)

    def _comment(self, checksum: int) -> bytes:
        return self.as_comment(checksum_text(checksum))

    def _find_trailer(self, file: BinaryIO) -> tuple[int, bytes]:
        """The number of bytes before the trailer, and the trailer. (0, b"") if it is missing."""
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - _LONGEST_TRAILER))
        match = re.search(self.trailer + rb"\Z", file.read())
        if not match:
            return 0, b""
        return size - len(match[0]), match[0]


def _crc32(file: BinaryIO, length: int, initial_value: int) -> int:
    """Of the first `length` bytes. The file's position is left just after them."""
    checksum = initial_value
    file.seek(0)
    for start in range(0, length, _BLOCK_SIZE):
        checksum = zlib.crc32(file.read(min(_BLOCK_SIZE, length - start)), checksum)
    return checksum
