"""A fast PNG encoder, which needs little memory beside the picture's own.

Pillow tries five filters on every row and then runs zlib. For flat drawings, the Up filter alone
and zlib-ng give nearly the same size in a small part of the time.
"""

import struct
import zlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_UP_FILTER = 2
_LEVEL = 4  # lower levels swell gradients; ISA-L, faster still, triples plain frames
_COLOR_TYPES = {"RGB": 2, "RGBA": 6}
_BAND_PIXELS = 250_000


def encode(image: "Image", dpi: int, part: tuple[int, int, int, int] | None = None) -> bytes:
    """`part` gives the left, top, right and bottom of what to keep."""
    import numpy as np
    from zlib_ng import zlib_ng

    left, top, right, bottom = part or (0, 0, *image.size)
    packer, packed = zlib_ng.compressobj(_LEVEL), []
    step, above = max(1, _BAND_PIXELS // (right - left)), np.zeros(1, np.uint8)
    for y in range(top, bottom, step):
        band = image.crop((left, y, right, min(y + step, bottom)))
        rows = np.frombuffer(band.tobytes(), np.uint8).reshape(band.height, -1)
        filtered = np.empty((band.height, rows.shape[1] + 1), np.uint8)
        filtered[:, 0] = _UP_FILTER
        filtered[0, 1:], above = rows[0] - above, rows[-1]
        np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
        packed.append(packer.compress(filtered.data))
    header = struct.pack(">2I5B", right - left, bottom - top, 8, _COLOR_TYPES[image.mode], 0, 0, 0)
    per_metre = round(dpi / 0.0254)
    return b"".join(
        [
            b"\x89PNG\r\n\x1a\n",
            chunk(b"IHDR", header),
            chunk(b"pHYs", struct.pack(">2IB", per_metre, per_metre, 1)),
            chunk(b"IDAT", b"".join([*packed, packer.flush()])),
            chunk(b"IEND", b""),
        ]
    )


def chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(kind))
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)
