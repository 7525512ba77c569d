"""For --crop: find the part of a picture that is not empty margin."""

import math
from typing import NamedTuple

from sweeplib.export.bitmap import Bitmap
from sweeplib.scene.items import Scene


class Edges(NamedTuple):
    """A rectangle of whole pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top


def drawn_area(picture: Scene | Bitmap) -> Edges | None:
    """The smallest rectangle around all that is drawn. None for an empty picture."""
    if isinstance(picture, Scene):
        from sweeplib.scene.bounds import painted_bounds

        box = painted_bounds(picture)
        return box and Edges(int(box.x), int(box.y), math.ceil(box.right), math.ceil(box.bottom))
    return _drawn_area_of_bitmap(picture)


def union(areas: list[Edges]) -> Edges | None:
    """The smallest rectangle around all of these. None if there are none."""
    if not areas:
        return None
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return Edges(min(lefts), min(tops), max(rights), max(bottoms))


def _drawn_area_of_bitmap(bitmap: Bitmap) -> Edges | None:
    """Around the pixels that are not transparent or, with no alpha, not the background's colour."""
    areas = []
    top = 0
    for strip in bitmap.strips():
        if bitmap.has_alpha:
            is_drawn = (strip.pixels >> 24) != 0
        else:
            is_drawn = (strip.pixels & 0xFFFFFF) != bitmap.background
        rows = is_drawn.any(axis=1).nonzero()[0].tolist()
        columns = is_drawn.any(axis=0).nonzero()[0].tolist()
        if rows:
            areas.append(Edges(columns[0], top + rows[0], columns[-1] + 1, top + rows[-1] + 1))
        top += strip.height
    return union(areas)
