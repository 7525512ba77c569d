"""A frame that real py5 drew, with its pixels laid out as Java keeps them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_PIXELS_IN_A_STRIP = 125_000  # few enough to stay in the processor's cache


class Bitmap(NamedTuple):
    pixels: "NDArray[np.uint32]"  # by row and column, each 0xAARRGGBB
    has_alpha: bool = False  # if not, AA means nothing
    background: int = 0xFFFFFF  # the colour that --crop trims

    @property
    def width(self) -> int:
        return self.pixels.shape[1]

    @property
    def height(self) -> int:
        return self.pixels.shape[0]

    def strips(self) -> Iterator["Bitmap"]:
        """A few rows at a time, from the top. Nothing is copied."""
        rows = strip_height(self.width)
        for top in range(0, self.height, rows):
            yield self._replace(pixels=self.pixels[top : top + rows])


def strip_height(width: int) -> int:
    """The number of rows to work on at once. A whole picture would take much more memory."""
    return max(1, _PIXELS_IN_A_STRIP // width)
