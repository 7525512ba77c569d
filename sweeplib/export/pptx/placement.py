"""Convert a scene's boxes, matrices and outlines to PowerPoint's placements and geometries."""

import math
from collections.abc import Sequence

from sweeplib.export.pptx.markup import Placement, emu
from sweeplib.scene.geometry import bounding_box, intersection, transform_point
from sweeplib.scene.items import Box, Matrix, Segment

_COMMANDS = {"M": "moveTo", "L": "lnTo", "C": "cubicBezTo", "Z": "close"}
_THINNEST_PATH = 0.01  # pixels


def overlaps(one: Box, other: Box) -> bool:
    """Whether the boxes overlap or meet at an edge."""
    common = intersection(one, other)
    return min(common.w, common.h) >= 0


def scale_of(matrix: Matrix) -> float:
    """How many times the matrix enlarges lengths, on average."""
    a, b, c, d, _, _ = matrix
    return math.sqrt(abs(a * d - b * c))


def is_sheared(matrix: Matrix) -> bool:
    a, b, c, d, _, _ = matrix
    return abs(a * c + b * d) > 1e-6 * scale_of(matrix) ** 2


def is_axis_aligned(matrix: Matrix) -> bool:
    _, b, c, _, _, _ = matrix
    return b == 0 and c == 0


def placement_of(box: Box, matrix: Matrix) -> Placement:
    """Where the matrix puts the box. This is exact unless the matrix shears."""
    a, b, c, d, _, _ = matrix
    x, y = transform_point(box.middle, matrix)
    w = box.w * math.hypot(a, b)
    h = box.h * math.hypot(c, d)
    # Text cannot be mirrored, so a mirrored box keeps only the direction of its top.
    is_mirrored = a * d < b * c
    angle = math.atan2(-c, d) if is_mirrored else math.atan2(b, a)
    return Placement(Box(x - w / 2, y - h / 2, w, h), angle)


def preset_geometry(name: str) -> str:
    """The XML of one of PowerPoint's own shapes, such as "rect"."""
    return f'<a:prstGeom prst="{name}"><a:avLst/></a:prstGeom>'


def place_path(segments: Sequence[Segment], matrix: Matrix) -> tuple[Placement, str]:
    """The path's placement and the XML of its geometry: a plain line, or else a freeform."""
    transformed = [
        (kind, [transform_point(point, matrix) for point in points]) for kind, points in segments
    ]
    all_points = [point for _, points in transformed for point in points]
    box = bounding_box(all_points)
    if [segment.kind for segment in segments] == ["M", "L"]:
        (x1, y1), (x2, y2) = all_points
        rises = (x2 - x1) * (y2 - y1) < 0  # PowerPoint's line falls from left to right
        return Placement(box, is_flipped=rises), preset_geometry("line")

    box = box._replace(w=max(box.w, _THINNEST_PATH), h=max(box.h, _THINNEST_PATH))
    commands = ""
    for kind, points in transformed:
        content = "".join(f'<a:pt x="{emu(x - box.x)}" y="{emu(y - box.y)}"/>' for x, y in points)
        commands += f"<a:{_COMMANDS[kind]}>{content}</a:{_COMMANDS[kind]}>"
    geometry = (
        '<a:custGeom><a:avLst/><a:gdLst/><a:ahLst/><a:cxnLst/><a:rect l="l" t="t" r="r" b="b"/>'
        f'<a:pathLst><a:path w="{emu(box.w)}" h="{emu(box.h)}">{commands}</a:path></a:pathLst>'
        "</a:custGeom>"
    )
    return Placement(box), geometry
