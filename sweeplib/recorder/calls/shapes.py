"""py5's functions for shapes that take one call: rectangles, ellipses, arcs, lines and so on."""

from collections.abc import Iterable, Sequence
from typing import Literal

from sweeplib.recorder.calls.argument_checks import check_constant, takes_numbers
from sweeplib.recorder.constants import CENTER, CHORD, CORNERS, OPEN, PIE, RADIUS, TAU
from sweeplib.recorder.drawing_state import CallGroup
from sweeplib.scene import geometry
from sweeplib.scene.geometry import CLOSE
from sweeplib.scene.items import Box, Point, Segment, Shape

_ShapeKind = Literal["rect", "ellipse"]
# Going clockwise from the top left, the direction into each corner and then out of the last.
_CLOCKWISE = [(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)]


def box_for_mode(mode: int, x: float, y: float, w: float, h: float) -> Box:
    """The box that four numbers mean in a `rect_mode` or an `ellipse_mode`."""
    if mode == CENTER:
        x, y = x - w / 2, y - h / 2
    elif mode == RADIUS:
        x, y, w, h = x - w, y - h, 2 * w, 2 * h
    elif mode == CORNERS:
        w, h = w - x, h - y
    if w < 0 or h < 0:
        return Box(min(x, x + w), min(y, y + h), abs(w), abs(h))
    return Box(x, y, w, h)


def as_points(values: Sequence[float]) -> list[Point]:
    """Pair up x1, y1, x2, y2 and so on."""
    return list(zip(values[::2], values[1::2], strict=True))


class ShapeCalls(CallGroup):
    def rect_mode(self, mode: int, /) -> None:
        self._state.style.rect_mode = check_constant("rect_mode", mode)

    def ellipse_mode(self, mode: int, /) -> None:
        self._state.style.ellipse_mode = check_constant("ellipse_mode", mode)

    @takes_numbers(4, 5, 8)
    def rect(self, x: float, y: float, w: float, h: float, *radii: float) -> None:
        box = box_for_mode(self._state.style.rect_mode, x, y, w, h)
        if any(radii):
            self._state.add_outline(*_rounded_rect(box, radii))
        else:
            self._add_shape("rect", box)

    @takes_numbers(3)
    def square(self, x: float, y: float, side: float) -> None:
        self._add_shape("rect", box_for_mode(self._state.style.rect_mode, x, y, side, side))

    @takes_numbers(4)
    def ellipse(self, x: float, y: float, w: float, h: float) -> None:
        self._add_shape("ellipse", box_for_mode(self._state.style.ellipse_mode, x, y, w, h))

    @takes_numbers(3)
    def circle(self, x: float, y: float, side: float) -> None:
        self._add_shape("ellipse", box_for_mode(self._state.style.ellipse_mode, x, y, side, side))

    @takes_numbers(6, 7)
    def arc(
        self, x: float, y: float, w: float, h: float, start: float, stop: float, mode: float = 0
    ) -> None:
        state = self._state
        ellipse_mode = state.style.ellipse_mode
        # In CORNERS mode, w and h are the opposite corner.
        min_w, min_h = (x, y) if ellipse_mode == CORNERS else (0, 0)
        if stop <= start or w < min_w or h < min_h:
            return
        box = box_for_mode(ellipse_mode, x, y, w, h)
        curve = geometry.arc(box, start, min(stop, start + TAU))
        pie = [*curve, Segment("L", (box.middle,)), CLOSE]
        mode = int(mode)
        if mode == OPEN:
            state.add_outline(*curve)
        elif mode == CHORD:
            state.add_outline(*curve, CLOSE)
        elif mode == PIE:
            state.add_outline(*pie)
        else:  # by default, the fill is a pie and the stroke is open
            state.add_outline(*pie, stroked=False)
            state.add_outline(*curve, filled=False)

    @takes_numbers(4, in_3d=(6,))
    def line(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self._state.add_outline(Segment("M", ((x1, y1),)), Segment("L", ((x2, y2),)), filled=False)

    @takes_numbers(2, in_3d=(3,))
    def point(self, x: float, y: float) -> None:
        """Draw the two caps of a line of no length: a dot, a square, or nothing."""
        state = self._state
        stroke = state.style.stroke
        if stroke and stroke.cap != "butt":
            kind: _ShapeKind = "rect" if stroke.cap == "square" else "ellipse"
            box = box_for_mode(CENTER, x, y, stroke.weight, stroke.weight)
            state.add(Shape(kind, box, stroke.color, None, state.matrix))

    def lines(self, coordinates: Iterable[Sequence[float]], /) -> None:
        for row in coordinates:
            self.line(*row)

    def points(self, coordinates: Iterable[Sequence[float]], /) -> None:
        for row in coordinates:
            self.point(*row)

    @takes_numbers(6)
    def triangle(self, *values: float) -> None:
        self._state.add_outline(*geometry.polygon(*as_points(values)))

    @takes_numbers(8)
    def quad(self, *values: float) -> None:
        self._state.add_outline(*geometry.polygon(*as_points(values)))

    def _add_shape(self, kind: _ShapeKind, box: Box) -> None:
        state = self._state
        style = state.style
        if kind == "rect" and box.w >= state.width and style.fill:
            state.clear_if_covered(box, style.fill)
        if style.fill is not None or style.stroke:
            state.add(Shape(kind, box, style.fill, style.stroke, state.matrix))


def _rounded_rect(box: Box, radii: Sequence[float]) -> list[Segment]:
    """The outline of a box with one radius for all its corners, or one for each."""
    if len(radii) == 1:
        radii = [radii[0]] * 4
    segments: list[Segment] = []
    for i, (x, y) in enumerate(geometry.corners(box)):
        radius = min(radii[i], box.w / 2, box.h / 2)
        in_x, in_y = _CLOCKWISE[i]
        out_x, out_y = _CLOCKWISE[i + 1]
        start = x - in_x * radius, y - in_y * radius
        end = x + out_x * radius, y + out_y * radius
        segments.append(Segment("M" if i == 0 else "L", (start,)))
        if radius:  # Processing rounds a corner with a parabola, not with a circle
            segments.append(geometry.quadratic_to_cubic(start, (x, y), end))
    return [*segments, CLOSE]
