"""py5's functions for curves, and for shapes made of vertices from `begin_shape` on."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from sweeplib.recorder import constants
from sweeplib.recorder.calls.argument_checks import check_constant, takes_numbers
from sweeplib.recorder.calls.shapes import ShapeCalls, as_points
from sweeplib.recorder.drawing_state import CallGroup, DrawingState, WithBlock
from sweeplib.scene import geometry
from sweeplib.scene.items import Item, Matrix, Outline, Point, Segment, Stroke
from sweeplib.support.errors import InputError

Rows = Iterable[Sequence[float]]
_NO_SHAPE = 0  # the kind of shape outside begin_shape() and end_shape()


class _Primitive(NamedTuple):
    """How a kind of shape turns its vertices into separate points, lines, triangles or quads."""

    first_after: int  # the first is drawn after this many vertices
    every: int  # and then one after each this many more
    corners: list[int]  # its corners, as indices into the vertices so far


_PRIMITIVES = {
    constants.POINTS: _Primitive(1, 1, [-1]),
    constants.LINES: _Primitive(2, 2, [-2, -1]),
    constants.TRIANGLES: _Primitive(3, 3, [-3, -2, -1]),
    constants.TRIANGLE_STRIP: _Primitive(3, 1, [-2, -1, -3]),
    constants.TRIANGLE_FAN: _Primitive(3, 1, [0, -2, -1]),
    constants.QUAD: _Primitive(4, 4, [-4, -3, -2, -1]),
    constants.QUADS: _Primitive(4, 4, [-4, -3, -2, -1]),
    constants.QUAD_STRIP: _Primitive(4, 2, [-4, -2, -1, -3]),
}


class PathCalls(CallGroup):
    def __init__(self, state: DrawingState) -> None:
        super().__init__(state)
        shapes = ShapeCalls(state)
        self._draw_by_corner_count: dict[int, Callable[..., None]] = {
            1: shapes.point,
            2: shapes.line,
            3: shapes.triangle,
            4: shapes.quad,
        }
        self.begin_shape(_NO_SHAPE)

    def begin_shape(self, kind: int = constants.POLYGON, /) -> WithBlock:
        self._kind = check_constant("begin_shape", kind)
        self._first_item = len(self._state.items)  # the index of this shape's first item
        self._vertices: list[Point] = []  # for the kinds in _PRIMITIVES
        self._curve_vertices: list[Point] = []  # the latest four since the last plain vertex
        self._contours: list[list[Segment]] = [[]]  # the outer edge, then the holes
        self._path = self._contours[0]  # the contour that vertices are added to
        return WithBlock(self.end_shape)

    def begin_closed_shape(self) -> WithBlock:
        self.begin_shape()
        return WithBlock(lambda: self.end_shape(constants.CLOSE))

    def end_shape(self, mode: int = constants.OPEN, /) -> None:
        self.end_contour()
        edge = self._contours[0]
        if self._kind == constants.LINES:
            items = self._state.items
            items[self._first_item :] = _merge_lines(items[self._first_item :])
        elif edge:
            if check_constant("end_shape", mode) == constants.CLOSE:
                edge.append(geometry.CLOSE)
            segments = list(chain.from_iterable(self._contours))
            self._state.count_pieces(-len(segments))  # add_outline counts them again
            self._state.add_outline(*segments)
        self.begin_shape(_NO_SHAPE)

    def begin_contour(self) -> WithBlock:
        if self._path is self._contours[0]:
            self._state.count_pieces(1)
            self._path = []
            self._contours.append(self._path)
        return WithBlock(self.end_contour)

    def end_contour(self) -> None:
        if self._path and self._path is not self._contours[0]:
            self._add_segment(geometry.CLOSE)
        self._path = self._contours[0]

    @takes_numbers(2, in_3d=(3, 4, 5))
    def vertex(self, x: float, y: float) -> None:
        self._curve_vertices.clear()
        if self._kind == constants.POLYGON:
            self._add_segment(Segment("L" if self._path else "M", ((x, y),)))
        elif self._kind in _PRIMITIVES:
            first_after, every, corners = _PRIMITIVES[self._kind]
            self._state.count_pieces(1)
            self._vertices.append((x, y))
            if len(self._vertices) >= first_after and len(self._vertices) % every == 0:
                coordinates: list[float] = []
                for corner in corners:
                    coordinates += self._vertices[corner]
                draw = self._draw_by_corner_count[len(corners)]
                draw(*coordinates)

    @takes_numbers(6, in_3d=(9,))
    def bezier_vertex(self, *values: float) -> None:
        self._require_vertex("bezier_vertex")
        self._add_segment(Segment("C", tuple(as_points(values))))

    @takes_numbers(4, in_3d=(6,))
    def quadratic_vertex(self, *values: float) -> None:
        self._require_vertex("quadratic_vertex")
        start = self._path[-1].points[-1]
        control, end = as_points(values)
        self._add_segment(geometry.quadratic_to_cubic(start, control, end))

    @takes_numbers(2, in_3d=(3,))
    def curve_vertex(self, x: float, y: float) -> None:
        if self._kind != constants.POLYGON:
            raise _too_early_error("curve_vertex", "begin_shape")
        self._curve_vertices = [*self._curve_vertices[-3:], (x, y)]
        if len(self._curve_vertices) == 4:
            start, *rest = self._as_bezier(self._curve_vertices)
            if not self._path:
                self._add_segment(Segment("M", (start,)))
            self._add_segment(Segment("C", tuple(rest)))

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

    @takes_numbers(8, in_3d=(12,))
    def bezier(self, *values: float) -> None:
        self._draw_bezier(as_points(values))

    @takes_numbers(8, in_3d=(12,))
    def curve(self, *values: float) -> None:
        self._draw_bezier(self._as_bezier(as_points(values)))

    @takes_numbers(1)
    def curve_tightness(self, tightness: float) -> None:
        self._state.curve_tightness = tightness

    def bezier_point(self, p: float, q: float, r: float, s: float, t: float, /) -> float:
        return (1 - t) ** 3 * p + 3 * t * (1 - t) * ((1 - t) * q + t * r) + t**3 * s

    def bezier_tangent(self, p: float, q: float, r: float, s: float, t: float, /) -> float:
        return 3 * ((1 - t) ** 2 * (q - p) + 2 * t * (1 - t) * (r - q) + t**2 * (s - r))

    def curve_point(self, p: float, q: float, r: float, s: float, t: float, /) -> float:
        return self.bezier_point(*self._bezier_controls(p, q, r, s), t)

    def curve_tangent(self, p: float, q: float, r: float, s: float, t: float, /) -> float:
        return self.bezier_tangent(*self._bezier_controls(p, q, r, s), t)

    def _bezier_controls(
        self, p: float, q: float, r: float, s: float
    ) -> tuple[float, float, float, float]:
        """The Bézier control values, along one axis, of the Catmull-Rom curve from q to r."""
        tangent_scale = (1 - self._state.curve_tightness) / 6
        return q, q + (r - p) * tangent_scale, r - (s - q) * tangent_scale, r

    def _as_bezier(self, points: list[Point]) -> list[Point]:
        """The four Bézier points of the Catmull-Rom curve that has these four points."""
        xs, ys = zip(*points, strict=True)
        return list(zip(self._bezier_controls(*xs), self._bezier_controls(*ys), strict=True))

    def _draw_bezier(self, points: list[Point]) -> None:
        self._state.add_outline(Segment("M", (points[0],)), Segment("C", tuple(points[1:])))

    def _add_segment(self, segment: Segment) -> None:
        self._state.count_pieces(1)
        self._path.append(segment)

    def _require_vertex(self, call: str) -> None:
        """Refuse a curve that has no earlier vertex to start from."""
        if not self._path:
            needed = "vertex" if self._kind == constants.POLYGON else "begin_shape"
            raise _too_early_error(call, needed)


def _merge_lines(items: list[Item]) -> list[Item]:
    """Merge consecutive lines that have the same opaque stroke, so that a hatch is one item."""
    merged: list[Item] = []
    for key, run in groupby(items, _merge_key):
        if key is None:
            merged += run
        else:
            lines = [item for item in run if isinstance(item, Outline)]
            segments = chain.from_iterable(line.segments for line in lines)
            merged.append(lines[0]._replace(segments=tuple(segments)))
    return merged


def _merge_key(item: Item) -> tuple[Stroke, Matrix] | None:
    """What lines must share to be merged. None for an item that is not an opaque line."""
    if isinstance(item, Outline) and item.fill is None and item.stroke:
        if item.stroke.color >> 24 == 255:
            return item.stroke, item.matrix
    return None


def _too_early_error(call: str, needed: str) -> InputError:
    return InputError(
        f"{call}() has nothing to go on from: call {needed}() first.",
        f"{call}() の前に {needed}() を呼んでください。",
    )
