"""Find the box around everything that is visible in a scene."""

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
from sweeplib.scene.items import (
    Box,
    Color,
    Group,
    Outline,
    Point,
    Scene,
    Segment,
    Shape,
    Stroke,
    Text,
    walk,
)

MITER_LIMIT = 10  # Java's: a mitre that is more stroke widths long than this becomes a bevel
_ALPHA = 0xFF000000  # the bits of a colour that hold it
_LINES_PER_CURVE = 16


def painted_bounds(scene: Scene) -> Box | None:
    """The box around all that is painted, or None. The background's colour does not count."""
    page = Box(0, 0, scene.width, scene.height)
    painted_corners = []
    for item in walk(scene):
        if isinstance(item, Group):
            continue
        points = _painted_points(item, scene.background)
        if box := _box_on_page([transform_point(point, item.matrix) for point in points], page):
            painted_corners += corners(box)
    return _box_on_page(painted_corners, page)


def _painted_points(item: Shape | Outline | Text, background: Color | None) -> list[Point]:
    """Points that enclose the visible part of the item, before its matrix."""
    has_fill = _is_visible(item.fill, background)
    if isinstance(item, Text):
        box = fonts.glyph_bounds(item) if has_fill else None
        return corners(box) if box else []
    polylines = list(_flatten(segments_of(item)))
    points: list[Point] = []
    if has_fill:
        for polyline in polylines:
            points += polyline
    if item.stroke and _is_visible(item.stroke.color, background):
        for polyline in polylines:
            points += _stroke_points(polyline, item.stroke)
    return points


def _is_visible(color: Color | None, background: Color | None) -> bool:
    if color is None or not color & _ALPHA:
        return False
    return color | _ALPHA != background


def _box_on_page(points: list[Point], page: Box) -> Box | None:
    """The points' bounding box, clipped to the page. None if that leaves no area."""
    if not points:
        return None
    box = intersection(bounding_box(points), page)
    return box if box.w > 0 and box.h > 0 else None


def _flatten(segments: Iterable[Segment]) -> Iterator[list[Point]]:
    """Each subpath as a polyline, with short straight lines in place of curves."""
    polyline: list[Point] = []
    for kind, points in segments:
        if kind == "M":
            yield polyline
            polyline = list(points)
        elif kind == "L":
            polyline += points
        elif kind == "C":
            curve = [polyline[-1], *points]
            for i in range(1, _LINES_PER_CURVE + 1):
                polyline.append(_point_on_curve(curve, i / _LINES_PER_CURVE))
        else:
            polyline += polyline[:2]  # past the first point, so that it is a corner like the others
    yield polyline


def _point_on_curve(curve: list[Point], t: float) -> Point:
    """The point at `t`, from 0 to 1, of the cubic Bézier curve with these four points."""
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
    return (
        sum(weight * x for weight, (x, _) in zip(weights, curve, strict=True)),
        sum(weight * y for weight, (_, y) in zip(weights, curve, strict=True)),
    )


def _stroke_points(polyline: list[Point], stroke: Stroke) -> Iterator[Point]:
    """Points that enclose the stroke: a square around each point, square caps and mitres' tips."""
    half = stroke.weight / 2
    previous_direction = None
    for (x, y), (next_x, next_y) in zip(polyline, polyline[1:] + polyline[-1:], strict=True):
        yield from corners(Box(x - half, y - half, 2 * half, 2 * half))
        length = hypot(next_x - x, next_y - y)
        if not length:
            continue
        dx, dy = (next_x - x) / length, (next_y - y) / length
        if stroke.cap == "square":
            for side in -half, half:
                yield x - dx * half + dy * side, y - dy * half - dx * side
                yield next_x + dx * half + dy * side, next_y + dy * half - dx * side
        if previous_direction and stroke.join == "miter":
            previous_dx, previous_dy = previous_direction
            sine = abs(previous_dx * dy - previous_dy * dx)  # of the corner's angle
            outward_x, outward_y = previous_dx - dx, previous_dy - dy
            if sine and hypot(outward_x, outward_y) / sine <= MITER_LIMIT:
                yield x + outward_x * half / sine, y + outward_y * half / sine
        previous_direction = dx, dy
