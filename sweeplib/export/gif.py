"""Write a document as a looping GIF. All frames share one palette, so no colour flickers."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sweeplib.export.checksum_comment import ChecksumComment
from sweeplib.export.document import Document

# A comment extension: its two marker bytes, the text's length, the text and a zero.
CHECKSUM = ChecksumComment(lambda text: b"!\xfe%c%b\0" % (len(text), text), trailer=b";")
_RGB_COLORS = 1 << 24
_PALETTE_SIZE = 256
_EXACT_COLORS = 64  # the commonest, which fill the flat areas, are kept as they are
_SHORTEST_FRAME_MS = 20
_LONGEST_FRAME_MS = 60_000
_LAST_FRAME_MS = 3000  # at least, as a pause before the loop starts again


def write(document: Document, path: Path) -> None:
    colors = _colors_by_frequency(document)
    palette, indices = _choose_palette(colors)
    index_of_color = np.zeros(_RGB_COLORS, np.uint8)
    index_of_color[colors] = indices

    def indexed_image(pixels: NDArray[np.uint32]) -> Image.Image:
        image = Image.fromarray(index_of_color[pixels])
        image.putpalette(palette)
        return image

    frames = map(indexed_image, _packed_frames(document))
    durations = _durations_ms(document)
    next(frames).save(
        path,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=durations if len(durations) > 1 else durations[0],
        loop=0,
        optimize=False,
    )


def _durations_ms(document: Document) -> list[int]:
    hundredths = round(100 / document.speed)  # a GIF counts in hundredths of a second
    duration = min(_LONGEST_FRAME_MS, max(_SHORTEST_FRAME_MS, hundredths * 10))
    return [duration] * (len(document.pages) - 1) + [max(duration, _LAST_FRAME_MS)]


def _colors_by_frequency(document: Document) -> NDArray[np.intp]:
    """The packed colours that occur in any frame, commonest first."""
    counts = np.zeros(_RGB_COLORS, np.int64)
    for frame in _packed_frames(document):
        pixels = frame.ravel()
        # Counting runs of one colour is quicker, as there are far fewer runs than pixels.
        run_starts = np.flatnonzero(np.r_[True, pixels[1:] != pixels[:-1]])
        run_lengths = np.diff(np.r_[run_starts, pixels.size])
        np.add.at(counts, pixels[run_starts], run_lengths)
    colors = np.flatnonzero(counts)
    return colors[np.argsort(-counts[colors], kind="stable")]


def _packed_frames(document: Document) -> Iterator[NDArray[np.uint32]]:
    """Each frame with one number a pixel: red + 256 green + 65536 blue."""
    for page in document.pages:
        assert isinstance(page.picture, Path)
        with Image.open(page.picture) as image:
            pixels = np.frombuffer(image.convert("RGBX").tobytes(), "<u4")
            yield (pixels & 0xFFFFFF).reshape(image.height, image.width)


def _choose_palette(colors: NDArray[np.intp]) -> tuple[bytes, list[int]]:
    """A palette for packed colours that come commonest first, and each colour's index in it."""
    rgb = np.stack([colors & 255, colors >> 8 & 255, colors >> 16], axis=1).astype(np.uint8)
    if len(rgb) <= _PALETTE_SIZE:
        return rgb.tobytes(), list(range(len(rgb)))
    rare_colors = Image.fromarray(rgb[np.newaxis, _EXACT_COLORS:])  # one row, a pixel for each
    quantized = rare_colors.quantize(_PALETTE_SIZE - _EXACT_COLORS)
    palette = rgb[:_EXACT_COLORS].tobytes() + bytes(quantized.getpalette() or [])
    rare_indices = [_EXACT_COLORS + i for i in quantized.tobytes()]
    return palette, [*range(_EXACT_COLORS), *rare_indices]
