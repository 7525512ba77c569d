"""Find the labels in a scene: lines of text that sit in the middle of a rectangle or an ellipse.

A label becomes its shape's own text in PowerPoint, so that the two move together.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from sweeplib.export.pptx.placement import overlaps
from sweeplib.export.pptx.text import letter_bounds
from sweeplib.scene.geometry import bounding_box, corners, transform_point
from sweeplib.scene.items import IDENTITY, Box, Group, Item, Outline, Point, Scene, Shape, Text

_GROUPS_WITH_OWN_TEXT = {"title", "counter", "paragraph", "code", "code line", "table"}
_TILES_PER_SIDE = 32
_SEARCH_DEPTH = 50  # how many of the boxes last painted on a tile are looked at


def find_labels(scene: Scene) -> dict[int, Text]:
    """The label of each shape that has one, by the shape's `id()`.

    A label will be painted with its shape, so nothing painted between the two may overlap it.
    """
    labels: dict[int, Text] = {}
    painted = _TileIndex(scene)
    for order, item in enumerate(_leaf_items(scene)):
        boxes = _painted_boxes(item)
        if isinstance(item, Text):
            shape = _labelled_shape(item, painted.items_under(boxes[0]))
            if shape and id(shape) not in labels:
                labels[id(shape)] = item
        for box in boxes:
            painted.add(_PaintedBox(order, box, item))
    return labels


class _PaintedBox(NamedTuple):
    order: int  # the item's place in the drawing order
    box: Box
    item: Item


class _TileIndex:
    """Divides the scene into tiles, to find the items under a box without trying every item."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._on_tile: defaultdict[tuple[int, int], list[_PaintedBox]] = defaultdict(list)

    def add(self, painted: _PaintedBox) -> None:
        for tile in self._tiles(painted.box):
            self._on_tile[tile].append(painted)

    def items_under(self, box: Box) -> list[Item]:
        """The items that overlap the box, topmost first."""
        found = {}
        for tile in self._tiles(box):
            for painted in self._on_tile[tile][-_SEARCH_DEPTH:]:
                if overlaps(painted.box, box):
                    found[painted.order] = painted.item
        return [found[order] for order in sorted(found, reverse=True)]

    def _tiles(self, box: Box) -> Iterator[tuple[int, int]]:
        columns = _tile_range(box.x, box.right, self._scene.width)
        rows = _tile_range(box.y, box.bottom, self._scene.height)
        return product(columns, rows)


def _tile_range(start: float, end: float, scene_length: int) -> range:
    first = int(max(0, min(start / scene_length, 1)) * _TILES_PER_SIDE)
    last = int(max(0, min(end / scene_length, 1)) * _TILES_PER_SIDE)
    return range(first, last + 1)


def _labelled_shape(text: Text, beneath: list[Item]) -> Shape | None:
    """The shape that `text` is the label of, among the items beneath it, which come topmost first.

    The search goes down through unfilled shapes, and stops at anything else. A filled shape there
    is preferred to the topmost unfilled one.
    """
    unfilled = None
    for item in beneath:
        if not isinstance(item, Shape):
            break
        if item.fill is not None:
            return item if _can_be_label(text, item) else unfilled
        if unfilled is None and _can_be_label(text, item):
            unfilled = item
    return unfilled


def _can_be_label(text: Text, shape: Shape) -> bool:
    """Whether the text fits near the shape's middle, and is transformed with it undistorted."""
    box = shape.box
    letters = letter_bounds(text)
    text_x, text_y = letters.middle
    shape_x, shape_y = box.middle
    is_central = abs(text_x - shape_x) <= box.w / 4 and abs(text_y - shape_y) <= box.h / 4
    fits = letters.w <= box.w and letters.h <= box.h
    a, b, c, d, _, _ = text.matrix
    is_undistorted = math.isclose(a, d, abs_tol=1e-6) and math.isclose(b, -c, abs_tol=1e-6)
    return shape.matrix == text.matrix and is_undistorted and is_central and fits


def _leaf_items(parent: Scene | Group) -> Iterator[Item]:
    """The items in drawing order. A group that gets its own text box or table counts as one."""
    for item in parent.items:
        if isinstance(item, Group) and item.name not in _GROUPS_WITH_OWN_TEXT:
            yield from _leaf_items(item)
        else:
            yield item


def _painted_boxes(item: Item) -> list[Box]:
    """Boxes, in the scene's coordinates, that together cover what the item paints."""
    if isinstance(item, Group):
        return [box for member in item.items for box in _painted_boxes(member)]
    if isinstance(item, Outline):
        boxes = _outline_boxes(item)
    elif isinstance(item, Text):
        boxes = [letter_bounds(item)]
    else:
        boxes = [item.box]
    if item.matrix == IDENTITY:
        return boxes
    return [
        bounding_box([transform_point(corner, item.matrix) for corner in corners(box)])
        for box in boxes
    ]


def _outline_boxes(outline: Outline) -> list[Box]:
    """A box around each segment, or one around them all if the outline is filled."""
    pieces: list[list[Point]] = []
    start = current = (0.0, 0.0)
    for kind, points in outline.segments:
        if kind == "M":
            start = current = points[0]
        elif kind == "Z":
            pieces.append([current, start])
            current = start
        else:
            pieces.append([current, *points])
            current = points[-1]
    if outline.fill is not None and pieces:
        pieces = [[point for piece in pieces for point in piece]]
    inset = -outline.stroke.weight / 2 if outline.stroke else 0  # negative, so the boxes grow
    return [bounding_box(piece).inset(inset, inset, inset, inset) for piece in pieces]
