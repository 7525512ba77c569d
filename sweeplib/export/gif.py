"""A looping GIF. All frames share one palette, so no colour flickers."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sweeplib.export.checksum_comment import ChecksumComment
from sweeplib.export.document import Document

# A comment extension: its two marker bytes, the text's length, the text and a zero.
CHECKSUM = ChecksumComment(lambda text: b"!\xfe%c%b\0" % (len(text), text), trailer=b";")
_EXACT_COLORS = 64  # the commonest, which fill the flat areas, are kept as they are
_REST_MS = 3000


def write(document: Document, path: Path) -> None:
    counts = np.zeros(1 << 24, np.int64)
    for pixels in _packed_frames(document):
        flat = pixels.ravel()
        starts = np.flatnonzero(np.r_[True, flat[1:] != flat[:-1]])  # runs are fewer than pixels
        np.add.at(counts, flat[starts], np.diff(np.r_[starts, flat.size]))
    used = np.flatnonzero(counts)
    used = used[np.argsort(-counts[used], kind="stable")]
    palette, nearest = _palette(np.stack([used & 255, used >> 8 & 255, used >> 16], axis=1))
    lookup = np.zeros(1 << 24, np.uint8)
    lookup[used] = nearest

    def indexed(pixels: NDArray[np.uint32]) -> Image.Image:
        image = Image.fromarray(lookup[pixels])
        image.putpalette(palette)
        return image

    frames = map(indexed, _packed_frames(document))
    delay = min(60_000, max(20, round(100 / document.speed) * 10))
    durations = [delay] * (len(document.pages) - 1) + [max(delay, _REST_MS)]
    next(frames).save(
        path,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=durations if len(durations) > 1 else durations[0],
        loop=0,
        optimize=False,
    )


def _packed_frames(document: Document) -> Iterator[NDArray[np.uint32]]:
    """Each frame with one number a pixel: red + 256 green + 65536 blue."""
    for page in document.pages:
        assert isinstance(page.picture, Path)
        with Image.open(page.picture) as image:
            pixels = np.frombuffer(image.convert("RGBX").tobytes(), "<u4")
            yield (pixels & 0xFFFFFF).reshape(image.height, image.width)


def _palette(colors: NDArray[np.int64]) -> tuple[bytes, list[int]]:
    """A palette for these colours, commonest first, and the entry that each one gets."""
    rgb = colors.astype(np.uint8)
    if len(rgb) <= 256:
        return rgb.tobytes(), list(range(len(rgb)))
    rest = Image.fromarray(rgb[None, _EXACT_COLORS:]).quantize(256 - _EXACT_COLORS)
    palette = rgb[:_EXACT_COLORS].tobytes() + bytes(rest.getpalette() or [])
    return palette, [*range(_EXACT_COLORS), *(_EXACT_COLORS + k for k in rest.tobytes())]
