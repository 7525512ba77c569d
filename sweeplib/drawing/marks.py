"""Shapes that mean the same in every picture."""

import math
from collections.abc import Iterable, Sequence

from sweeplib.drawing.colors import GREY, INK, OFF_BOARD, PAPER, RULE, VISITED
from sweeplib.drawing.current_py5 import group, py5
from sweeplib.scene.items import Box, Point

Stroke = tuple[float, float, float, float]  # from one point to another


def block(box: Box, color: int) -> None:
    py5.no_stroke()
    py5.fill(color)
    py5.rect(*box)


def frame(box: Box, color: int, weight: float) -> None:
    py5.no_fill()
    pen(color, weight)
    py5.rect(*box)


def pen(color: int, weight: float) -> None:
    py5.stroke(color)
    py5.stroke_weight(weight)


def rule(x: float, y: float, length: float, color: int = RULE, weight: float = 2) -> None:
    pen(color, weight)
    py5.line(x, y, x + length, y)


def disc(centre: Point, diameter: float, color: int, edge: int = INK, weight: float = 1) -> None:
    py5.fill(color)
    pen(edge, weight)
    py5.circle(*centre, diameter)


def lines(strokes: Iterable[Stroke], color: int, weight: float) -> None:
    """Many lines as one shape."""
    py5.no_fill()
    pen(color, weight)
    vertex = py5.vertex  # looked up once for hundreds of stripes
    with py5.begin_shape(py5.LINES):
        for x1, y1, x2, y2 in strokes:
            vertex(x1, y1)
            vertex(x2, y2)


def zigzag(stroke: Stroke, tooth: float, weight: float) -> None:
    """In the place of a straight line: the sign that a picture is cut off there."""
    start, end = stroke[:2], stroke[2:]
    length = math.dist(start, end)
    teeth = max(2, round(length / tooth))
    aside = (start[1] - end[1]) / teeth / 3, (end[0] - start[0]) / teeth / 3
    with group("cut"):
        lines([stroke], PAPER, weight + 1)  # hides the cells' own line
        pen(GREY, weight)
        with py5.begin_shape():
            for k in range(teeth + 1):
                x, y = between(start, end, k / teeth)
                side = 1 if k % 2 else -1
                py5.vertex(x + side * aside[0], y + side * aside[1])


def mesh(box: Box, size: float) -> list[Stroke]:
    """The lines round the cells of that size that fill `box`."""
    xs = (box.x + k * size for k in range(round(box.w / size) + 1))
    ys = (box.y + k * size for k in range(round(box.h / size) + 1))
    return [(x, box.y, x, box.bottom) for x in xs] + [(box.x, y, box.right, y) for y in ys]


def hatch(boxes: Sequence[Box], size: float) -> None:
    """Cells of that size that are off the board."""
    gap = size / (4 if size >= 30 else 2)
    stripes = [
        (x + max(0, d - h), y + min(d, h), x + min(d, w), y + max(0, d - w))
        for x, y, w, h in boxes
        for d in (k * gap for k in range(1, round((w + h) / gap)))
    ]
    with group("hatch", name_ja="斜線"):
        for box in boxes:
            block(box, OFF_BOARD)
        lines(stripes, RULE, max(1, size / 100))
        lines([line for box in boxes for line in mesh(box, size)], PAPER, max(1, size / 50))


def cross(centre: Point, size: float, color: int = GREY) -> None:
    x, y, r = *centre, size / 2
    with group("cross"):
        lines([(x - r, y - r, x + r, y + r), (x - r, y + r, x + r, y - r)], color, max(2, size / 7))


def spiky_ball(centre: Point, radius: float, color: int) -> None:
    x, y, reach = *centre, 1.18 * radius
    tips = [
        (reach * math.cos(k * math.pi / 4), reach * math.sin(k * math.pi / 4)) for k in range(4)
    ]
    lines([(x - dx, y - dy, x + dx, y + dy) for dx, dy in tips], color, max(1, radius / 6))
    disc(centre, 2 * radius, color, color)


def arrow(start: Point, end: Point, weight: float) -> None:
    """An arrow with a white edge, so that it shows on any cell."""
    length, half = math.dist(start, end), weight / 2
    neck = max(0, length - 2.4 * weight)
    side = [(0, half), (neck, half), (neck, 3 * half)]
    with group("arrow", name_ja="矢印"), py5.push_matrix():
        py5.translate(*start)
        py5.rotate(math.atan2(end[1] - start[1], end[0] - start[0]))
        py5.fill(VISITED)
        pen(PAPER, max(1, weight / 6))
        with py5.begin_closed_shape():
            for x, y in [*side, (length, 0), *[(x, -y) for x, y in reversed(side)]]:
                py5.vertex(x, y)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
