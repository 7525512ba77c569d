"""Points, matrices and curves, for the recorder and for the export formats."""

from collections.abc import Sequence
from math import ceil, cos, log10, pi, sin, tan

from sweeplib.scene.items import Box, Matrix, Outline, Point, Segment, Shape

# A segment's kind is an SVG path command: M moves, L draws a line, C a curve, and Z closes.
CLOSE = Segment("Z")


def transform_point(point: Point, matrix: Matrix) -> Point:
    x, y = point
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def bounding_box(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def intersection(box: Box, page: Box) -> Box:
    """The part of `box` that is on the page. Its size is negative if there is none."""
    x, y = max(box.x, page.x), max(box.y, page.y)
    return Box(x, y, min(box.right, page.right) - x, min(box.bottom, page.bottom) - y)


def multiply_matrices(outer: Matrix, inner: Matrix) -> Matrix:
    """The transform that does `inner` first."""
    a, b, c, d, _, _ = outer
    a2, b2, c2, d2, x, y = inner
    return (
        a * a2 + c * b2,
        b * a2 + d * b2,
        a * c2 + c * d2,
        b * c2 + d * d2,
        *transform_point((x, y), outer),
    )


def decimal_places(matrix: Matrix) -> int:
    """How many decimal places keep a length within a hundredth of a pixel after the transform."""
    a, b, c, d, _, _ = matrix
    magnification = max(1, abs(a), abs(b), abs(c), abs(d))
    return 2 + ceil(log10(min(magnification, 1e12)))  # a float has no more digits than that


def corners(box: Box) -> list[Point]:
    """The four corners, clockwise from the top left."""
    return [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]


def polygon(first: Point, *others: Point) -> list[Segment]:
    return [Segment("M", (first,)), *[Segment("L", (point,)) for point in others], CLOSE]


def quadratic_to_cubic(start: Point, control: Point, end: Point) -> Segment:
    """The cubic segment that draws this quadratic Bézier curve."""
    x, y = control
    first, second = [((px + 2 * x) / 3, (py + 2 * y) / 3) for px, py in (start, end)]
    return Segment("C", (first, second, end))


def arc(box: Box, start: float, stop: float) -> list[Segment]:
    """Part of the ellipse in `box`, as cubic curves of up to 90° each.

    The angles are in radians, clockwise from the right.
    """
    count = max(1, ceil((stop - start) / (pi / 2) - 1e-9))  # a rounding error must not add a curve
    step = (stop - start) / count
    handle = 4 / 3 * tan(step / 4)  # from a curve's end to its control point, on the unit circle
    circle_to_ellipse: Matrix = (box.w / 2, 0, 0, box.h / 2, *box.middle)

    def point_at(angle: float, along_tangent: float = 0) -> Point:
        x = cos(angle) - along_tangent * sin(angle)
        y = sin(angle) + along_tangent * cos(angle)
        return transform_point((x, y), circle_to_ellipse)

    segments = [Segment("M", (point_at(start),))]
    for i in range(count):
        begin = start + i * step
        end = begin + step
        points = point_at(begin, handle), point_at(end, -handle), point_at(end)
        segments.append(Segment("C", points))
    return segments


def segments_of(item: Shape | Outline) -> Sequence[Segment]:
    """The path of an outline, a rectangle or an ellipse."""
    if isinstance(item, Outline):
        return item.segments
    if item.kind == "rect":
        return polygon(*corners(item.box))
    return [*arc(item.box, 0, 2 * pi), CLOSE]


def format_number(value: float, places: int = 2) -> str:
    """The number as SVG and PDF need it: no exponent, no trailing zeros, no "-0". `places` > 0."""
    return f"{value:z.{places}f}".rstrip("0").rstrip(".")


def format_points(points: Sequence[Point], places: int) -> str:
    """The points' coordinates as "x y x y"."""
    return " ".join([f"{format_number(x, places)} {format_number(y, places)}" for x, y in points])
