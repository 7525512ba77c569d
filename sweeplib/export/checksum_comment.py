"""Keep a file's stamp in a comment at its end, or just before the bytes that must stay last."""

import os
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NamedTuple

STAMP = rb"sweeplib [0-9a-f]{8}(?: (?P<command_id>[0-9a-f]{8}))?"  # matches the text from `stamp`
_LONGEST_TRAILER = 64  # bytes
_LONGEST_COMMENT = 64
_BLOCK_SIZE = 1 << 20


def stamp(checksum: int, command_id: bytes) -> bytes:
    """The text to store. Its checksum goes on over the id, so that it covers that too."""
    return (b"sweeplib %08x %b" % (zlib.crc32(command_id, checksum), command_id)).rstrip()


class ChecksumComment(NamedTuple):
    as_comment: Callable[[bytes], bytes]  # puts a text into the format's syntax for a comment
    trailer: bytes = b""  # a regular expression for the bytes that must stay last

    def add(self, path: Path, initial_value: int, command_id: bytes) -> None:
        with path.open("r+b") as file:
            length, trailer = self._find_trailer(file)
            checksum = _crc32(file, length, initial_value)
            file.seek(length)
            file.write(self.as_comment(stamp(checksum, command_id)) + trailer)

    def read(self, path: Path, initial_value: int) -> bytes | None:
        """The command's id, or None if the checksum is missing or wrong."""
        with path.open("rb") as file:
            length, _ = self._find_trailer(file)
            file.seek(max(0, length - _LONGEST_COMMENT))
            found = re.search(STAMP, file.read())
            if not found:
                return None
            command_id = found["command_id"] or b""
            comment_length = len(self.as_comment(found[0]))
            checksum = _crc32(file, length - comment_length, initial_value)
            expected = self.as_comment(stamp(checksum, command_id))
            return command_id if file.read(comment_length) == expected else None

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
