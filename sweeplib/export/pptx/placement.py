"""From a scene's boxes, matrices and outlines to PowerPoint's frames and paths."""

import math
from collections.abc import Sequence

from sweeplib.export.pptx.markup import Placement, emu
from sweeplib.scene.geometry import bounding_box, intersection, transform_point
from sweeplib.scene.items import Box, Matrix, Segment

_COMMANDS = {"M": "moveTo", "L": "lnTo", "C": "cubicBezTo", "Z": "close"}


def overlap(one: Box, other: Box) -> bool:
    return min(intersection(one, other)[2:]) >= 0


def scale_of(matrix: Matrix) -> float:
    a, b, c, d, *_ = matrix
    return math.sqrt(abs(a * d - b * c))


def is_sheared(matrix: Matrix) -> bool:
    a, b, c, d, *_ = matrix
    return abs(a * c + b * d) > 1e-6 * scale_of(matrix) ** 2


def frame_of(box: Box, matrix: Matrix) -> Placement:
    """Exact unless the matrix shears. Text cannot be mirrored, so its top alone is kept."""
    a, b, c, d, *_ = matrix
    (x, y), w, h = (
        transform_point(box.middle, matrix),
        box.w * math.hypot(a, b),
        box.h * math.hypot(c, d),
    )
    return Placement(
        Box(x - w / 2, y - h / 2, w, h), math.atan2(-c, d) if a * d < b * c else math.atan2(b, a)
    )


def preset(name: str) -> str:
    return f'<a:prstGeom prst="{name}"><a:avLst/></a:prstGeom>'


def path(segments: Sequence[Segment], matrix: Matrix) -> tuple[Placement, str]:
    """A freeform, or a plain line where that is all it is."""
    placed = [
        (kind, [transform_point(point, matrix) for point in points]) for kind, points in segments
    ]
    points = [point for _, some in placed for point in some]
    box = bounding_box(points)
    if [kind for kind, _ in placed] == ["M", "L"]:
        (x1, y1), (x2, y2) = points
        return Placement(box, is_flipped=(x2 - x1) * (y2 - y1) < 0), preset("line")
    box = box._replace(w=max(box.w, 0.01), h=max(box.h, 0.01))
    steps = "".join(
        f"<a:{_COMMANDS[kind]}>"
        + "".join(f'<a:pt x="{emu(x - box.x)}" y="{emu(y - box.y)}"/>' for x, y in some)
        + f"</a:{_COMMANDS[kind]}>"
        for kind, some in placed
    )
    return Placement(box), (
        '<a:custGeom><a:avLst/><a:gdLst/><a:ahLst/><a:cxnLst/><a:rect l="l" t="t" r="r" b="b"/>'
        f'<a:pathLst><a:path w="{emu(box.w)}" h="{emu(box.h)}">{steps}</a:path></a:pathLst>'
        "</a:custGeom>"
    )
