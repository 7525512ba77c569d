"""Shapes that take one call."""

from collections.abc import Iterable, Sequence
from typing import Literal

from sweeplib.recorder.calls.argument_checks import constant, numbers
from sweeplib.recorder.constants import CENTER, CHORD, CORNERS, OPEN, PIE, RADIUS, TAU
from sweeplib.recorder.drawing_state import Calls
from sweeplib.scene import geometry
from sweeplib.scene.geometry import CLOSE
from sweeplib.scene.items import Box, Point, Segment, Shape


def placed(mode: int, x: float, y: float, w: float, h: float) -> Box:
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


def pairs(values: Sequence[float]) -> list[Point]:
    return list(zip(values[::2], values[1::2], strict=True))


class ShapeCalls(Calls):
    def rect_mode(self, mode: int, /) -> None:
        self._sheet.style.rect_mode = constant("rect_mode", mode)

    def ellipse_mode(self, mode: int, /) -> None:
        self._sheet.style.ellipse_mode = constant("ellipse_mode", mode)

    @numbers(4, 5, 8)
    def rect(self, x: float, y: float, w: float, h: float, *radii: float) -> None:
        box = placed(self._sheet.style.rect_mode, x, y, w, h)
        if any(radii):
            self._sheet.outline(*_rounded(box, radii * 4))
        else:
            self._shape("rect", box)

    @numbers(3)
    def square(self, x: float, y: float, side: float) -> None:
        self._shape("rect", placed(self._sheet.style.rect_mode, x, y, side, side))

    @numbers(4)
    def ellipse(self, x: float, y: float, w: float, h: float) -> None:
        self._shape("ellipse", placed(self._sheet.style.ellipse_mode, x, y, w, h))

    @numbers(3)
    def circle(self, x: float, y: float, side: float) -> None:
        self._shape("ellipse", placed(self._sheet.style.ellipse_mode, x, y, side, side))

    @numbers(6, 7)
    def arc(
        self, x: float, y: float, w: float, h: float, start: float, stop: float, mode: float = 0
    ) -> None:
        sheet, placing = self._sheet, self._sheet.style.ellipse_mode
        if stop <= start or (w < x or h < y if placing == CORNERS else w < 0 or h < 0):
            return
        box = placed(placing, x, y, w, h)
        curve = geometry.arc(box, start, min(stop, start + TAU))
        pie = [*curve, Segment("L", (box.middle,)), CLOSE]
        if figure := {OPEN: curve, CHORD: [*curve, CLOSE], PIE: pie}.get(int(mode)):
            sheet.outline(*figure)
        else:
            sheet.outline(*pie, stroked=False)
            sheet.outline(*curve, filled=False)

    @numbers(4, in_3d=(6,))
    def line(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self._sheet.outline(Segment("M", ((x1, y1),)), Segment("L", ((x2, y2),)), filled=False)

    @numbers(2, in_3d=(3,))
    def point(self, x: float, y: float) -> None:
        """A point is the two caps of a line of no length."""
        sheet = self._sheet
        if (pen := sheet.style.stroke) and pen.cap != "butt":
            box = placed(CENTER, x, y, pen.weight, pen.weight)
            sheet.add(
                Shape(
                    "rect" if pen.cap == "square" else "ellipse", box, pen.color, None, sheet.matrix
                )
            )

    def lines(self, coordinates: Iterable[Sequence[float]], /) -> None:
        for row in coordinates:
            self.line(*row)

    def points(self, coordinates: Iterable[Sequence[float]], /) -> None:
        for row in coordinates:
            self.point(*row)

    @numbers(6)
    def triangle(self, *values: float) -> None:
        self._sheet.outline(*geometry.polygon(*pairs(values)))

    @numbers(8)
    def quad(self, *values: float) -> None:
        self._sheet.outline(*geometry.polygon(*pairs(values)))

    def _shape(self, kind: Literal["rect", "ellipse"], box: Box) -> None:
        sheet, style = self._sheet, self._sheet.style
        if kind == "rect" and box.w >= sheet.width and style.fill:
            sheet.cover(box, style.fill)
        if style.fill is not None or style.stroke:
            sheet.add(Shape(kind, box, style.fill, style.stroke, sheet.matrix))


def _rounded(box: Box, radii: Sequence[float]) -> list[Segment]:
    """Processing rounds a corner with a parabola, not with a circle."""
    ways = [(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)]  # into and out of each corner, clockwise
    segments: list[Segment] = []
    for k, (x, y) in enumerate(geometry.corners(box)):
        radius = min(radii[k], box.w / 2, box.h / 2)
        start = x - ways[k][0] * radius, y - ways[k][1] * radius
        end = x + ways[k + 1][0] * radius, y + ways[k + 1][1] * radius
        segments.append(Segment("L" if k else "M", (start,)))
        if radius:
            segments.append(geometry.quadratic(start, (x, y), end))
    return [*segments, CLOSE]
