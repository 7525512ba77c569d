"""Write a frame as a PNG file, quickly and with little memory beside the picture's own.

Pillow tries five filters on every row and then runs zlib. For flat drawings, the Up filter alone
and zlib-ng give nearly the same size in a small part of the time.
"""

import re
import struct
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from sweeplib.export.checksum_comment import ChecksumComment
from sweeplib.export.crop import Edges
from sweeplib.scene.caption import Caption

if TYPE_CHECKING:
    from PIL.Image import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_UP_FILTER = 2
_LEVEL = 4  # lower levels make gradients large; ISA-L, faster still, triples plain frames
_COLOR_TYPES = {"RGB": 2, "RGBA": 6}
_PIXELS_AT_A_TIME = 250_000
_METRES_PER_INCH = 0.0254


def write_frame(path: Path, picture: "Image", caption: Caption, dpi: int, lang: str) -> None:
    """Save one frame as a PNG file, which has no place for the caption."""
    path.write_bytes(encode(picture, dpi))


def crop_file(path: Path, edges: Edges, dpi: int) -> None:
    """Crop a file from `write_frame`."""
    from PIL.PngImagePlugin import PngImageFile  # Image.open refuses very large pictures

    with PngImageFile(path) as image:
        data = encode(image, dpi, edges)
    path.write_bytes(data)


def encode(image: "Image", dpi: int, part: Edges | None = None) -> bytes:
    """The bytes of a PNG file that shows `image`, or only `part` of it."""
    part = part or Edges(0, 0, *image.size)
    # 8 bits a channel. The zeros are the usual compression and filtering, and no interlacing.
    header = struct.pack(">2I5B", part.width, part.height, 8, _COLOR_TYPES[image.mode], 0, 0, 0)
    pixels_per_metre = round(dpi / _METRES_PER_INCH)
    chunks = [
        _chunk(b"IHDR", header),
        _chunk(b"pHYs", struct.pack(">2IB", pixels_per_metre, pixels_per_metre, 1)),
        _chunk(b"IDAT", _compressed_rows(image, part)),
        _chunk(b"IEND", b""),
    ]
    return b"".join([_SIGNATURE, *chunks])


def _compressed_rows(image: "Image", part: Edges) -> bytes:
    """Each row is stored as its filter's number, then its difference from the row above."""
    import numpy as np
    from zlib_ng import zlib_ng

    compressor = zlib_ng.compressobj(_LEVEL)
    compressed = []
    rows_at_a_time = max(1, _PIXELS_AT_A_TIME // part.width)
    row_above = np.zeros(1, np.uint8)
    for top in range(part.top, part.bottom, rows_at_a_time):
        strip = image.crop((part.left, top, part.right, min(top + rows_at_a_time, part.bottom)))
        rows = np.frombuffer(strip.tobytes(), np.uint8).reshape(strip.height, -1)
        filtered = np.empty((strip.height, rows.shape[1] + 1), np.uint8)
        filtered[:, 0] = _UP_FILTER
        filtered[0, 1:] = rows[0] - row_above
        np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
        row_above = rows[-1]
        compressed.append(compressor.compress(filtered.data))
    compressed.append(compressor.flush())
    return b"".join(compressed)


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(kind))
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)


CHECKSUM = ChecksumComment(
    lambda text: _chunk(b"tEXt", b"Software\0" + text), trailer=re.escape(_chunk(b"IEND", b""))
)
