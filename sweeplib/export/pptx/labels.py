"""Which text belongs inside which shape."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from sweeplib.export.pptx.placement import overlap
from sweeplib.export.pptx.text import MIDDLE
from sweeplib.scene.fonts import left_edge, text_width
from sweeplib.scene.geometry import bounding_box, corners, transform_point
from sweeplib.scene.items import IDENTITY, Box, Group, Item, Outline, Scene, Shape, Text

_OWN_TEXT = {"title", "counter", "paragraph", "code", "code line", "table"}
_TILES = 32  # along each side of the scene
_DEPTH = 50  # how many of the items last painted on a tile are looked at


def labels(scene: Scene) -> dict[int, Text]:
    """For the `id` of a rectangle or ellipse, the text in its middle.

    The text will be painted with its shape, so nothing painted between the two may touch it.
    """
    found: dict[int, Text] = {}
    painted: defaultdict[tuple[int, int], list[tuple[int, Box, Item]]] = defaultdict(list)

    def tiles(box: Box) -> Iterator[tuple[int, int]]:
        def span(low: float, high: float, size: int) -> range:
            first, last = (int(max(0, min(v / size, 1)) * _TILES) for v in (low, high))
            return range(first, last + 1)

        return product(span(box.x, box.right, scene.width), span(box.y, box.bottom, scene.height))

    for order, item in enumerate(_leaves(scene)):
        boxes = list(_ink(item))
        if isinstance(item, Text):
            near = {
                entry[0]: entry
                for tile in tiles(boxes[0])
                for entry in painted[tile][-_DEPTH:]
                if overlap(entry[1], boxes[0])
            }
            shape = _owner(item, [near[k][2] for k in sorted(near, reverse=True)])
            if shape and id(shape) not in found:
                found[id(shape)] = item
        for box in boxes:
            for tile in tiles(box):
                painted[tile].append((order, box, item))
    return found


def text_box(text: Text) -> Box:
    """About where the letters are, before the text's matrix."""
    width = text_width(text.text, text.face, text.size)
    return Box(left_edge(text), text.y - 2 * MIDDLE * text.size, width, 2 * MIDDLE * text.size)


def _owner(text: Text, beneath: list[Item]) -> Shape | None:
    """The topmost shape that hides what is below it, or else the topmost empty frame."""
    frame = None
    for item in beneath:
        holds = isinstance(item, Shape) and _holds(item, text)
        if not isinstance(item, Shape) or item.fill is not None:
            return item if isinstance(item, Shape) and holds else frame
        frame = frame or (item if holds else None)
    return frame


def _holds(shape: Shape, text: Text) -> bool:
    box, letters = shape.box, text_box(text)
    (x, y), (cx, cy) = letters.middle, box.middle
    is_central = abs(x - cx) <= box.w / 4 and abs(y - cy) <= box.h / 4
    fits = letters.w <= box.w and letters.h <= box.h
    a, b, c, d, *_ = text.matrix
    is_plain = math.isclose(a, d, abs_tol=1e-6) and math.isclose(b, -c, abs_tol=1e-6)
    return shape.matrix == text.matrix and is_plain and is_central and fits


def _leaves(parent: Scene | Group) -> Iterator[Item]:
    """Groups that get a text box of their own count as one item."""
    for item in parent.items:
        if isinstance(item, Group) and item.name not in _OWN_TEXT:
            yield from _leaves(item)
        else:
            yield item


def _ink(item: Item) -> Iterator[Box]:
    """Boxes in the scene that hold what the item paints."""

    def placed(box: Box) -> Box:
        if item.matrix == IDENTITY:
            return box
        return bounding_box([transform_point(corner, item.matrix) for corner in corners(box)])

    if isinstance(item, Group):
        yield from (box for inner in item.items for box in _ink(inner))
    elif isinstance(item, Outline):
        reach = -item.stroke.weight / 2 if item.stroke else 0
        pieces, start = [], [(0.0, 0.0)]
        for kind, points in item.segments:
            if kind == "M":
                start = pen = list(points)
            else:
                pieces.append([*pen, *(points or start)])
                pen = pieces[-1][-1:]
        if item.fill is not None and pieces:
            pieces = [[point for piece in pieces for point in piece]]
        yield from (
            placed(bounding_box(piece).inset(reach, reach, reach, reach)) for piece in pieces
        )
    else:
        yield placed(text_box(item) if isinstance(item, Text) else item.box)
