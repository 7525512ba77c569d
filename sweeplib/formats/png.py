"""A fast PNG encoder, whose files can be recognised later as ours and unedited.

Pillow tries five filters on every row and then runs zlib. For flat drawings, the Up filter alone
and zlib-ng give nearly the same size in a small part of the time.
"""

import struct
from pathlib import Path

import numpy as np
from PIL import Image
from zlib_ng import zlib_ng

_UP_FILTER = 2
_LEVEL = 4  # lower levels swell gradients; ISA-L, faster still, triples plain frames
_COLOR_TYPES = {"RGB": 2, "RGBA": 6}


def encode(image: Image.Image, number: int, dpi: int) -> bytes:
    rows = np.frombuffer(image.tobytes(), np.uint8).reshape(image.height, -1)
    filtered = np.empty((image.height, rows.shape[1] + 1), np.uint8)
    filtered[:, 0] = _UP_FILTER
    filtered[0, 1:] = rows[0]
    np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
    header = struct.pack(">2I5B", *image.size, 8, _COLOR_TYPES[image.mode], 0, 0, 0)
    per_metre = round(dpi / 0.0254)
    body = b"".join(
        [
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", header),
            _chunk(b"pHYs", struct.pack(">2IB", per_metre, per_metre, 1)),
            _chunk(b"IDAT", zlib_ng.compress(filtered.data, _LEVEL)),
        ]
    )
    return body + _ending(body, number)


def is_untouched_frame(path: Path, number: int) -> bool:
    """Whether `encode` wrote this file as that frame, and nothing has changed it since."""
    if path.is_symlink() or not path.is_file():
        return False
    data, length = path.read_bytes(), len(_ending(b"", number))
    return data[-length:] == _ending(data[:-length], number)


def _ending(body: bytes, number: int) -> bytes:
    stamp = f"Software\0sweeplib {zlib_ng.crc32(body, number):08x}"
    return _chunk(b"tEXt", stamp.encode()) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib_ng.crc32(data, zlib_ng.crc32(kind))
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)
