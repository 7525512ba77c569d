"""Shapes built from vertices, and curves."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from sweeplib.recorder import constants as c
from sweeplib.recorder.calls.argument_checks import constant, numbers
from sweeplib.recorder.calls.shapes import ShapeCalls, pairs
from sweeplib.recorder.drawing_state import Block, Calls, DrawingState
from sweeplib.scene import geometry
from sweeplib.scene.items import Item, Outline, Point, Segment
from sweeplib.support.errors import InputError

Rows = Iterable[Sequence[float]]
# After how many vertices a piece is drawn, how often from then on, and through which of them.
_PIECES = {
    c.POINTS: (1, 1, [-1]),
    c.LINES: (2, 2, [-2, -1]),
    c.TRIANGLES: (3, 3, [-3, -2, -1]),
    c.TRIANGLE_STRIP: (3, 1, [-2, -1, -3]),
    c.TRIANGLE_FAN: (3, 1, [0, -2, -1]),
    c.QUAD: (4, 4, [-4, -3, -2, -1]),
    c.QUADS: (4, 4, [-4, -3, -2, -1]),
    c.QUAD_STRIP: (4, 2, [-4, -2, -1, -3]),
}


class Paths(Calls):
    def __init__(self, sheet: DrawingState) -> None:
        super().__init__(sheet)
        shapes = ShapeCalls(sheet)
        self._draw_piece: list[Callable[..., None]]
        self._draw_piece = [shapes.point, shapes.line, shapes.triangle, shapes.quad]
        self.begin_shape(0)

    def begin_shape(self, kind: int = c.POLYGON, /) -> Block:
        self._kind = constant("begin_shape", kind)
        self._first_item = len(self._sheet.items)
        self._vertices: list[Point] = []
        self._knots: list[Point] = []  # the curve vertices since the last plain one
        self._contours: list[list[Segment]] = [[]]  # the edge, then the holes
        self._path = self._contours[0]
        return Block(self.end_shape)

    def begin_closed_shape(self) -> Block:
        self.begin_shape()
        return Block(lambda: self.end_shape(c.CLOSE))

    def end_shape(self, mode: int = c.OPEN, /) -> None:
        self.end_contour()
        edge, *holes = self._contours
        if self._kind == c.LINES:
            items = self._sheet.items
            items[self._first_item :] = _joined(items[self._first_item :])
        elif edge:
            if constant("end_shape", mode) == c.CLOSE:
                edge.append(geometry.CLOSE)
            segments = [segment for part in (edge, *holes) for segment in part]
            self._sheet.count(-len(segments))  # they were counted as they came
            self._sheet.outline(*segments)
        self.begin_shape(0)

    def begin_contour(self) -> Block:
        if self._path is self._contours[0]:
            self._sheet.count(1)
            self._path = []
            self._contours.append(self._path)
        return Block(self.end_contour)

    def end_contour(self) -> None:
        if self._path and self._path is not self._contours[0]:
            self._extend(geometry.CLOSE)
        self._path = self._contours[0]

    @numbers(2, in_3d=(3, 4, 5))
    def vertex(self, x: float, y: float) -> None:
        self._knots.clear()
        if self._kind == c.POLYGON:
            self._extend(Segment("L" if self._path else "M", ((x, y),)))
        elif self._kind in _PIECES:
            first, every, chosen = _PIECES[self._kind]
            self._sheet.count(1)
            self._vertices.append((x, y))
            if len(self._vertices) >= first and len(self._vertices) % every == 0:
                self._draw_piece[len(chosen) - 1](*[v for k in chosen for v in self._vertices[k]])

    @numbers(6, in_3d=(9,))
    def bezier_vertex(self, *values: float) -> None:
        self._last_point("bezier_vertex")
        self._extend(Segment("C", tuple(pairs(values))))

    @numbers(4, in_3d=(6,))
    def quadratic_vertex(self, *values: float) -> None:
        self._extend(geometry.quadratic(self._last_point("quadratic_vertex"), *pairs(values)))

    @numbers(2, in_3d=(3,))
    def curve_vertex(self, x: float, y: float) -> None:
        if self._kind != c.POLYGON:
            raise _too_early("curve_vertex", "begin_shape")
        self._knots = [*self._knots[-3:], (x, y)]
        if len(self._knots) == 4:
            start, *rest = self._as_bezier(self._knots)
            if not self._path:
                self._extend(Segment("M", (start,)))
            self._extend(Segment("C", tuple(rest)))

    def vertices(self, coordinates: Rows, /) -> None:
        for row in coordinates:
            self.vertex(*row)

    def bezier_vertices(self, coordinates: Rows, /) -> None:
        for row in coordinates:
            self.bezier_vertex(*row)

    def quadratic_vertices(self, coordinates: Rows, /) -> None:
        for row in coordinates:
            self.quadratic_vertex(*row)

    def curve_vertices(self, coordinates: Rows, /) -> None:
        for row in coordinates:
            self.curve_vertex(*row)

    @numbers(8, in_3d=(12,))
    def bezier(self, *values: float) -> None:
        self._cubic(*pairs(values))

    @numbers(8, in_3d=(12,))
    def curve(self, *values: float) -> None:
        self._cubic(*self._as_bezier(pairs(values)))

    @numbers(1)
    def curve_tightness(self, tightness: float) -> None:
        self._sheet.curve_tightness = tightness

    def bezier_point(self, p: float, q: float, r: float, s: float, t: float, /) -> float:
        return (1 - t) ** 3 * p + 3 * t * (1 - t) * ((1 - t) * q + t * r) + t**3 * s

    def bezier_tangent(self, p: float, q: float, r: float, s: float, t: float, /) -> float:
        return 3 * ((1 - t) ** 2 * (q - p) + 2 * t * (1 - t) * (r - q) + t**2 * (s - r))

    def curve_point(self, p: float, q: float, r: float, s: float, t: float, /) -> float:
        return self.bezier_point(*self._controls(p, q, r, s), t)

    def curve_tangent(self, p: float, q: float, r: float, s: float, t: float, /) -> float:
        return self.bezier_tangent(*self._controls(p, q, r, s), t)

    def _controls(
        self, p: float, q: float, r: float, s: float
    ) -> tuple[float, float, float, float]:
        """The Bézier form of the Catmull-Rom curve from q to r."""
        pull = (1 - self._sheet.curve_tightness) / 6
        return q, q + (r - p) * pull, r - (s - q) * pull, r

    def _as_bezier(self, knots: list[Point]) -> list[Point]:
        xs, ys = zip(*knots, strict=True)
        return list(zip(self._controls(*xs), self._controls(*ys), strict=True))

    def _cubic(self, start: Point, *rest: Point) -> None:
        self._sheet.outline(Segment("M", (start,)), Segment("C", rest))

    def _extend(self, segment: Segment) -> None:
        self._sheet.count(1)
        self._path.append(segment)

    def _last_point(self, call: str) -> Point:
        if not self._path:
            raise _too_early(call, "vertex" if self._kind == c.POLYGON else "begin_shape")
        return self._path[-1].points[-1]


def _joined(items: list[Item]) -> list[Item]:
    """Neighbouring lines in one opaque pen become one item, such as a hatch or a grid."""

    def pen(item: Item) -> object:
        if isinstance(item, Outline) and item.fill is None and item.stroke:
            return (item.stroke, item.matrix) if item.stroke.color >> 24 == 255 else None
        return None

    joined: list[Item] = []
    for shared, run in groupby(items, pen):
        if shared:
            lines = [item for item in run if isinstance(item, Outline)]
            joined.append(lines[0]._replace(segments=tuple(s for k in lines for s in k.segments)))
        else:
            joined += run
    return joined


def _too_early(call: str, needed: str) -> InputError:
    return InputError(
        f"{call}() has nothing to go on from: call {needed}() first.",
        f"{call}() の前に {needed}() を呼んでください。",
    )
