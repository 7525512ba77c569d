"""For --crop: find the part of a picture that is not empty margin."""

import math
from typing import TYPE_CHECKING, NamedTuple

from sweeplib.scene.items import Scene

if TYPE_CHECKING:
    from PIL.Image import Image

_ROWS_AT_A_TIME = 128  # comparing a large picture at once would take twice its memory again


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


def drawn_area(picture: "Scene | Image") -> Edges | None:
    """The smallest rectangle around all that is drawn. None for an empty picture."""
    if isinstance(picture, Scene):
        from sweeplib.scene.bounds import painted_bounds

        box = painted_bounds(picture)
        return box and Edges(int(box.x), int(box.y), math.ceil(box.right), math.ceil(box.bottom))
    if picture.mode == "RGBA":
        not_transparent = picture.getbbox()
        return not_transparent and Edges(*not_transparent)
    return _area_unlike_background(picture)


def union(areas: list[Edges]) -> Edges | None:
    """The smallest rectangle around all of these. None if there are none."""
    if not areas:
        return None
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return Edges(min(lefts), min(tops), max(rights), max(bottoms))


def _area_unlike_background(picture: "Image") -> Edges | None:
    """The background's colour is in the picture's `info`, or else is that of its last pixel."""
    from PIL import Image, ImageChops

    width, height = picture.size
    color = picture.info.get("background") or picture.getpixel((width - 1, height - 1))
    blank = Image.new("RGB", (width, _ROWS_AT_A_TIME), color)
    areas = []
    for y in range(0, height, _ROWS_AT_A_TIME):
        strip = picture.crop((0, y, width, min(y + _ROWS_AT_A_TIME, height)))
        if differing := ImageChops.difference(strip, blank).getbbox():
            left, top, right, bottom = differing
            areas.append(Edges(left, y + top, right, y + bottom))
    return union(areas)
