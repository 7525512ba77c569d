"""The part of a scene that has ink on it."""

from collections.abc import Iterable, Iterator
from math import hypot

from sweeplib.scene import fonts
from sweeplib.scene.geometry import (
    bounding_box,
    corners,
    intersection,
    segments_of,
    transform_point,
)
from sweeplib.scene.items import Box, Color, Group, Point, Scene, Segment, Stroke, Text, walk

MITER_LIMIT = 10  # Java's


def bounds(scene: Scene) -> Box | None:
    """None for an empty picture. Paint in the colour of the background is no ink."""

    def shows(color: Color | None) -> bool:
        if color is None or not color >> 24:
            return False
        return color | 0xFF000000 != scene.background

    page, inked = Box(0, 0, scene.width, scene.height), []
    for item in walk(scene):
        if isinstance(item, Group):
            continue
        if isinstance(item, Text):
            ink = fonts.ink_box(item) if shows(item.fill) else None
            points = corners(ink) if ink else []
        else:
            lines = list(_flat(segments_of(item)))
            points = [point for line in lines for point in line] if shows(item.fill) else []
            if item.stroke and shows(item.stroke.color):
                points += [point for line in lines for point in _stroked(line, item.stroke)]
        if box := _around([transform_point(point, item.matrix) for point in points], page):
            inked += corners(box)
    return _around(inked, page)


def _around(points: list[Point], page: Box) -> Box | None:
    box = intersection(bounding_box(points), page) if points else None
    return box if box and box.w > 0 and box.h > 0 else None


def _flat(segments: Iterable[Segment]) -> Iterator[list[Point]]:
    """Each stroke of the pen as points. A closed one goes on round its first corner."""
    line: list[Point] = []
    for kind, points in segments:
        if kind == "M":
            yield line
            line = list(points)
        elif kind == "C":
            curve = [line[-1], *points]
            line += [_on_curve(curve, k / 16) for k in range(1, 17)]
        else:
            line += points or line[:2]
    yield line


def _on_curve(points: list[Point], t: float) -> Point:
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
    x, y = (sum(w * point[k] for w, point in zip(weights, points, strict=True)) for k in (0, 1))
    return x, y


def _stroked(line: list[Point], stroke: Stroke) -> Iterator[Point]:
    """The pen's nib around each point, and the tips of mitred corners."""
    half, before = stroke.weight / 2, None
    for (x, y), (next_x, next_y) in zip(line, line[1:] + line[-1:], strict=True):
        yield from corners(Box(x - half, y - half, 2 * half, 2 * half))
        if length := hypot(next_x - x, next_y - y):
            dx, dy = (next_x - x) / length, (next_y - y) / length
            if stroke.cap == "square":
                for side in -half, half:
                    yield x - dx * half + dy * side, y - dy * half - dx * side
                    yield next_x + dx * half + dy * side, next_y + dy * half - dx * side
            if before and stroke.join == "miter":
                sine = abs(before[0] * dy - before[1] * dx)
                if sine and hypot(before[0] - dx, before[1] - dy) / sine <= MITER_LIMIT:
                    yield x + (before[0] - dx) * half / sine, y + (before[1] - dy) * half / sine
            before = dx, dy
