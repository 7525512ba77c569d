"""Points, matrices and curves, for the recorder and for the formats."""

from collections.abc import Sequence
from math import ceil, cos, log10, pi, sin, tan

from sweeplib.scene.items import Box, Matrix, Outline, Point, Segment, Shape

CLOSE = Segment("Z")


def transform_point(point: Point, matrix: Matrix) -> Point:
    (x, y), (a, b, c, d, e, f) = point, matrix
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
    (a, b, c, d, _, _), (g, h, i, j, x, y) = outer, inner
    return (
        a * g + c * h,
        b * g + d * h,
        a * i + c * j,
        b * i + d * j,
        *transform_point((x, y), outer),
    )


def decimal_places(matrix: Matrix) -> int:
    """How many places keep a length within a hundredth of a pixel."""
    return 2 + ceil(log10(min(1e12, max(1, *map(abs, matrix[:4])))))


def corners(box: Box) -> list[Point]:
    return [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]


def polygon(first: Point, *others: Point) -> list[Segment]:
    return [Segment("M", (first,)), *[Segment("L", (point,)) for point in others], CLOSE]


def quadratic(start: Point, control: Point, end: Point) -> Segment:
    """The same curve as a cubic one."""
    x, y = control
    first, second = [((px + 2 * x) / 3, (py + 2 * y) / 3) for px, py in (start, end)]
    return Segment("C", (first, second, end))


def arc(box: Box, start: float, stop: float) -> list[Segment]:
    """Part of the ellipse in `box`, clockwise from the right, in curves of up to a quarter turn."""
    count = max(1, ceil((stop - start) / (pi / 2) - 1e-9))
    step = (stop - start) / count
    reach = 4 / 3 * tan(step / 4)
    place: Matrix = (box.w / 2, 0, 0, box.h / 2, *box.middle)

    def at(angle: float, along: float = 0) -> Point:
        return transform_point(
            (cos(angle) - along * sin(angle), sin(angle) + along * cos(angle)), place
        )

    angles = [start + k * step for k in range(count)]
    curves = [Segment("C", (at(a, reach), at(a + step, -reach), at(a + step))) for a in angles]
    return [Segment("M", (at(start),)), *curves]


def segments_of(item: Shape | Outline) -> Sequence[Segment]:
    if isinstance(item, Outline):
        return item.segments
    if item.kind == "rect":
        return polygon(*corners(item.box))
    return [*arc(item.box, 0, 2 * pi), CLOSE]


def format_number(value: float, places: int = 2) -> str:
    """As SVG and PDF take it: short, and with no exponent."""
    return f"{value:z.{places}f}".rstrip("0").rstrip(".")
