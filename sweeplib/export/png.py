"""Write a frame as a PNG file, quickly and with little memory beside the picture's own.

Pillow tries five filters on every row and then runs zlib. For flat drawings, the Up filter alone
and zlib-ng give nearly the same size in a small part of the time.
"""

import re
import struct
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from sweeplib.export.bitmap import Bitmap, strip_height
from sweeplib.export.checksum_comment import ChecksumComment
from sweeplib.export.crop import Edges
from sweeplib.scene.caption import Caption

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_UP_FILTER = 2
_LEVEL = 2  # 1 makes files much larger, and higher ones gain only on gradients
_RGB, _RGBA = 2, 6  # PNG's colour types
# Where each channel is among the four bytes of a bitmap's pixel, lowest first.
_BLUE, _GREEN, _RED, _ALPHA = range(4)
_METRES_PER_INCH = 0.0254


def write_frame(path: Path, picture: Bitmap, caption: Caption, dpi: int, lang: str) -> None:
    """Save one frame as a PNG file, which has no place for the caption."""
    path.write_bytes(encode(picture.strips(), dpi))


def crop_file(path: Path, edges: Edges, dpi: int) -> None:
    """Crop a file from `write_frame`."""
    path.write_bytes(encode(_read_strips(path, edges), dpi))


def encode(strips: Iterable[Bitmap], dpi: int) -> bytes:
    """The bytes of a PNG file that shows these strips, one below the other.

    Each row is stored as its filter's number, then its difference from the row above.
    """
    import numpy as np
    from zlib_ng import zlib_ng

    compressor = zlib_ng.compressobj(_LEVEL)
    compressed = []
    height = 0
    row_above = np.zeros(1, np.uint8)
    for strip in strips:
        rows = strip.pixels.view(np.uint8)
        differences = np.empty_like(rows)
        differences[0] = rows[0] - row_above
        np.subtract(rows[1:], rows[:-1], out=differences[1:])
        row_above = rows[-1]

        channels = [_RED, _GREEN, _BLUE, _ALPHA] if strip.has_alpha else [_RED, _GREEN, _BLUE]
        filtered = np.empty((strip.height, 1 + strip.width * len(channels)), np.uint8)
        filtered[:, 0] = _UP_FILTER
        for column, channel in enumerate(channels, 1):
            filtered[:, column :: len(channels)] = differences[:, channel::4]
        compressed.append(compressor.compress(filtered.data))
        height += strip.height
    compressed.append(compressor.flush())

    # 8 bits a channel. The zeros are the usual compression and filtering, and no interlacing.
    color_type = _RGBA if strip.has_alpha else _RGB
    header = struct.pack(">2I5B", strip.width, height, 8, color_type, 0, 0, 0)
    pixels_per_metre = round(dpi / _METRES_PER_INCH)
    chunks = [
        _chunk(b"IHDR", header),
        _chunk(b"pHYs", struct.pack(">2IB", pixels_per_metre, pixels_per_metre, 1)),
        _chunk(b"IDAT", b"".join(compressed)),
        _chunk(b"IEND", b""),
    ]
    return b"".join([_SIGNATURE, *chunks])


def _read_strips(path: Path, part: Edges) -> Iterator[Bitmap]:
    import numpy as np
    from PIL.PngImagePlugin import PngImageFile  # Image.open refuses very large pictures

    rows = strip_height(part.width)
    with PngImageFile(path) as image:
        for top in range(part.top, part.bottom, rows):
            strip = image.crop((part.left, top, part.right, min(top + rows, part.bottom)))
            pixels = np.frombuffer(strip.convert("RGBA").tobytes("raw", "BGRA"), np.uint32)
            yield Bitmap(pixels.reshape(-1, part.width), has_alpha=image.mode == "RGBA")


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(kind))
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)


CHECKSUM = ChecksumComment(
    lambda text: _chunk(b"tEXt", b"Software\0" + text), trailer=re.escape(_chunk(b"IEND", b""))
)
