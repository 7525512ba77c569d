"""Find the part of a picture that is no empty margin, and cut a saved frame down to it."""

import math
import re
from pathlib import Path
from typing import TYPE_CHECKING

from sweeplib.export import png
from sweeplib.scene.items import Scene

if TYPE_CHECKING:
    from PIL.Image import Image

Edges = tuple[int, int, int, int]  # left, top, right, bottom
_BAND = 128  # rows


def inked(picture: "Scene | Image") -> Edges | None:
    """None for an empty picture.

    A bitmap's margin is clear, or has the colour that its `info` gives as "background", or else
    that of its last pixel.
    """
    if isinstance(picture, Scene):
        from sweeplib.scene.bounds import bounds

        box = bounds(picture)
        return box and (int(box.x), int(box.y), math.ceil(box.right), math.ceil(box.bottom))
    if picture.mode == "RGBA":
        return picture.getbbox()
    from PIL import Image, ImageChops

    w, h = picture.size
    color = picture.info.get("background") or picture.getpixel((w - 1, h - 1))
    blank, found = Image.new("RGB", (w, _BAND), color), []
    for top in range(0, h, _BAND):
        band = picture.crop((0, top, w, min(top + _BAND, h)))
        if edges := ImageChops.difference(band, blank).getbbox():
            found.append((edges[0], top + edges[1], edges[2], top + edges[3]))
    return union(found)


def union(boxes: list[Edges]) -> Edges | None:
    if not boxes:
        return None
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def cut(path: Path, edges: Edges, dpi: int) -> None:
    """`path` is a PNG or an SVG of ours."""
    if path.suffix == ".png":
        from PIL.PngImagePlugin import PngImageFile  # Image.open distrusts very large pictures

        with PngImageFile(path) as image:
            data = png.encode(image, dpi, edges)
    else:
        left, top, right, bottom = edges
        w, h, data = right - left, bottom - top, path.read_bytes()
        for name, value in ("viewBox", f"{left} {top} {w} {h}"), ("width", w), ("height", h):
            pattern = rf'(<svg\b[^>]*? {name}=")[^"]*'.encode()
            data = re.sub(pattern, rf"\g<1>{value}".encode(), data, count=1)
    path.write_bytes(data)
