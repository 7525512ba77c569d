"""Draw the small marks ① to ⑨ in the corners of cells, and keep a cell's contents clear of them."""

import math

from sweeplib.boards import Cell
from sweeplib.drawing.colors import BLACK
from sweeplib.drawing.grid import Box, Grid
from sweeplib.drawing.text import text
from sweeplib.scene.items import Point

_SMALLEST_ON_A_SLIDE = 32  # pixels, so that the back row can read it
_GAP = 2  # pixels


def draw_badge(
    grid: Grid,
    cell: Cell,
    mark: str,
    color: int = BLACK,
    right: bool = False,
    on_slide: bool = False,
) -> None:
    """Draw the mark in the top left or the top `right` corner of a cell."""
    box = grid.at(cell)
    size = _size(grid.size, on_slide)
    inset = _inset(grid.size, size)
    x = box.right - inset if right else box.x + inset
    text(mark, x, box.y + inset, size, color, align="centre", bold=True)


def clear_of_badge(box: Box, width: float = 0, height: float = 0, radius: float = 0) -> Point:
    """The middle of a slide's cell, or as far below it as its contents must go to miss a badge.

    The contents are a rectangle of that `width` and `height`, or a disc of that `radius`.
    """
    size = _size(box.w, on_slide=True)
    inset = _inset(box.w, size)
    clearance = size / 2 + _GAP + radius
    across = max(0, box.w / 2 - width / 2 - inset)  # from the badge's middle to the contents
    x, y = box.middle
    if across >= clearance:
        return x, y
    below_badge = box.y + inset + math.sqrt(clearance**2 - across**2) + height / 2
    return x, max(y, min(below_badge, box.bottom - height / 2 - radius))


def _size(cell_size: float, on_slide: bool) -> float:
    if on_slide:
        return max(_SMALLEST_ON_A_SLIDE, min(40, cell_size * 0.36), cell_size / 4)
    return max(min(40, cell_size * 0.33), cell_size / 4)


def _inset(cell_size: float, size: float) -> float:
    """From each of two sides of the cell to the middle of its badge."""
    return size / 2 + cell_size * 0.04
