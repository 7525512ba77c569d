"""Shapes that mean the same in every picture."""

import math

import py5

from sweeplib.drawing.colors import GREY, INK, OFF_BOARD, PAPER, RULE, VISITED
from sweeplib.drawing.geometry import Box

Point = tuple[float, float]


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


def hatch(box: Box) -> None:
    """A cell that is off the board."""
    block(box, OFF_BOARD)
    pen(RULE, max(1, box.w / 100))
    x, y, size = box.x, box.y, box.w
    stripes = 4 if size >= 30 else 2
    for k in range(1, stripes + 1):
        d = size * k / stripes
        py5.line(x, y + d, x + d, y)
        py5.line(x + d, y + size, x + size, y + d)
    frame(box, PAPER, max(1, size / 50))


def cross(centre: Point, size: float, color: int = GREY) -> None:
    x, y, r = *centre, size / 2
    pen(color, max(2, size / 7))
    py5.line(x - r, y - r, x + r, y + r)
    py5.line(x - r, y + r, x + r, y - r)


def spiky_ball(centre: Point, radius: float, color: int = INK) -> None:
    x, y = centre
    pen(color, max(1, radius / 6))
    for k in range(4):
        dx, dy = (1.18 * radius * f(k * math.pi / 4) for f in (math.cos, math.sin))
        py5.line(x - dx, y - dy, x + dx, y + dy)
    disc(centre, 2 * radius, color, color)


def arrow(start: Point, end: Point, weight: float, color: int = VISITED) -> None:
    """An arrow with a white edge, so that it shows on any cell."""
    length, half = math.dist(start, end), weight / 2
    neck = max(0, length - 2.4 * weight)
    side = [(0, half), (neck, half), (neck, 3 * half)]
    with py5.push_matrix():
        py5.translate(*start)
        py5.rotate(math.atan2(end[1] - start[1], end[0] - start[0]))
        py5.fill(color)
        pen(PAPER, max(1, weight / 6))
        with py5.begin_closed_shape():
            for x, y in [*side, (length, 0), *[(x, -y) for x, y in reversed(side)]]:
                py5.vertex(x, y)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
