"""Draw the basic shapes that all pictures share: boxes, discs, hatching, crosses and arrows."""

import math
from collections.abc import Iterable, Sequence

from sweeplib.drawing.colors import BLACK, GREY, LIGHT_GREY, OFF_BOARD, VISITED, WHITE
from sweeplib.drawing.current_py5 import group, py5
from sweeplib.scene.items import Box, Point

LineEnds = tuple[float, float, float, float]  # a straight line: x1, y1, x2, y2
SPIKE = 1.18  # how far a bomb's spikes reach, as a multiple of its radius


def fill_box(box: Box, color: int) -> None:
    py5.no_stroke()
    py5.fill(color)
    py5.rect(*box)


def outline_box(box: Box, color: int, weight: float) -> None:
    py5.no_fill()
    set_stroke(color, weight)
    py5.rect(*box)


def set_stroke(color: int, weight: float) -> None:
    py5.stroke(color)
    py5.stroke_weight(weight)


def draw_rule(
    x: float, y: float, length: float, color: int = LIGHT_GREY, weight: float = 2
) -> None:
    """Draw a horizontal line."""
    set_stroke(color, weight)
    py5.line(x, y, x + length, y)


def draw_disc(
    centre: Point, diameter: float, color: int, edge: int = BLACK, weight: float = 1
) -> None:
    py5.fill(color)
    set_stroke(edge, weight)
    py5.circle(*centre, diameter)


def draw_segments(segments: Iterable[LineEnds], color: int, weight: float) -> None:
    """Draw many lines as one shape."""
    py5.no_fill()
    set_stroke(color, weight)
    vertex = py5.vertex  # looked up once for hundreds of stripes
    with py5.begin_shape(py5.LINES):
        for x1, y1, x2, y2 in segments:
            vertex(x1, y1)
            vertex(x2, y2)


def draw_zigzag(segment: LineEnds, tooth_length: float, weight: float) -> None:
    """Replace a straight line with a zigzag, to show that the picture is cut off there."""
    x1, y1, x2, y2 = segment
    start, end = (x1, y1), (x2, y2)
    teeth = max(2, round(math.dist(start, end) / tooth_length))
    # From the line to the point of a tooth, at a right angle to the line.
    dx = (y1 - y2) / teeth / 3
    dy = (x2 - x1) / teeth / 3
    with group("cut"):
        draw_segments([segment], WHITE, weight + 1)  # hides the cells' own line
        set_stroke(GREY, weight)
        with py5.begin_shape():
            for k in range(teeth + 1):
                x, y = point_between(start, end, k / teeth)
                side = 1 if k % 2 == 1 else -1
                py5.vertex(x + side * dx, y + side * dy)


def grid_lines(box: Box, size: float) -> list[LineEnds]:
    """The lines round the cells of that size that fill `box`."""
    xs = (box.x + k * size for k in range(round(box.w / size) + 1))
    ys = (box.y + k * size for k in range(round(box.h / size) + 1))
    return [(x, box.y, x, box.bottom) for x in xs] + [(box.x, y, box.right, y) for y in ys]


def draw_hatching(boxes: Sequence[Box], cell_size: float) -> None:
    """Fill the boxes with striped cells, which stand for places off the board."""
    gap = cell_size / (4 if cell_size >= 30 else 2)
    stripes: list[LineEnds] = []
    borders: list[LineEnds] = []
    for box in boxes:
        stripes += _diagonal_stripes(box, gap)
        borders += grid_lines(box, cell_size)
    with group("hatch", name_ja="斜線"):
        for box in boxes:
            fill_box(box, OFF_BOARD)
        draw_segments(stripes, LIGHT_GREY, max(1, cell_size / 100))
        draw_segments(borders, WHITE, max(1, cell_size / 50))


def _diagonal_stripes(box: Box, gap: float) -> list[LineEnds]:
    """Lines at 45° that fill `box`, each from its left or bottom edge to its top or right edge."""
    x, y, w, h = box
    stripes = []
    for k in range(1, round((w + h) / gap)):
        along = k * gap  # the distance of both ends from the top left corner, along the edges
        stripes.append(
            (x + max(0, along - h), y + min(along, h), x + min(along, w), y + max(0, along - w))
        )
    return stripes


def draw_cross(centre: Point, size: float, color: int = GREY) -> None:
    x, y = centre
    r = size / 2
    with group("cross"):
        draw_segments(
            [(x - r, y - r, x + r, y + r), (x - r, y + r, x + r, y - r)], color, max(2, size / 7)
        )


def draw_spiky_ball(centre: Point, radius: float, color: int) -> None:
    x, y = centre
    spike = SPIKE * radius
    angles = [k * math.pi / 4 for k in range(4)]  # each line through the centre makes two spikes
    tips = [(spike * math.cos(angle), spike * math.sin(angle)) for angle in angles]
    draw_segments([(x - dx, y - dy, x + dx, y + dy) for dx, dy in tips], color, max(1, radius / 6))
    draw_disc(centre, 2 * radius, color, color)


def draw_arrow(start: Point, end: Point, weight: float) -> None:
    """Draw an arrow with a white edge, so that it shows on any cell."""
    length = math.dist(start, end)
    half = weight / 2
    shaft = max(0, length - 2.4 * weight)
    # The outline of an arrow that points along the x axis.
    lower_side = [(0, half), (shaft, half), (shaft, 3 * half)]
    upper_side = [(x, -y) for x, y in reversed(lower_side)]
    with group("arrow", name_ja="矢印"), py5.push_matrix():
        py5.translate(*start)
        py5.rotate(math.atan2(end[1] - start[1], end[0] - start[0]))
        py5.fill(VISITED)
        set_stroke(WHITE, max(1, weight / 6))
        with py5.begin_closed_shape():
            for x, y in [*lower_side, (length, 0), *upper_side]:
                py5.vertex(x, y)


def draw_bent_arrow(corners: Sequence[Point], weight: float) -> None:
    """Draw an arrow from the first of the points, by way of the others, to the last."""
    *bends, tip = corners
    with group("bent arrow", name_ja="矢印"):
        _draw_path(bends, WHITE, weight + max(2, weight / 3))
        draw_arrow(bends[-1], tip, weight)
        _draw_path(bends, VISITED, weight)


def _draw_path(points: Sequence[Point], color: int, weight: float) -> None:
    py5.no_fill()
    set_stroke(color, weight)
    with py5.begin_shape():
        for x, y in points:
            py5.vertex(x, y)


def point_between(start: Point, end: Point, fraction: float) -> Point:
    """The point that lies that fraction of the way from `start` to `end`."""
    x1, y1 = start
    x2, y2 = end
    return x1 + (x2 - x1) * fraction, y1 + (y2 - y1) * fraction
