"""Convert a scene's items to the objects of a slide: shapes, text boxes, tables and groups.

`Group` in sweeplib/scene/items.py explains the names of groups, and what a diagram is.
"""

from collections.abc import Iterator

from sweeplib.export.pptx import text_boxes
from sweeplib.export.pptx.labels import find_labels
from sweeplib.export.pptx.markup import SLIDE, Placement, fill_xml, line_xml, offset_and_extent
from sweeplib.export.pptx.objects import ObjectNamer, SlideObject
from sweeplib.export.pptx.placement import (
    is_axis_aligned,
    is_sheared,
    overlaps,
    place_path,
    placement_of,
    preset_geometry,
    scale_of,
)
from sweeplib.export.pptx.table import table_cells, table_xml
from sweeplib.export.pptx.text import RunStyle, letter_bounds, paragraphs_xml, text_body, texts_in
from sweeplib.scene.geometry import (
    bounding_box,
    corners,
    intersection,
    multiply_matrices,
    segments_of,
)
from sweeplib.scene.items import (
    IDENTITY,
    Box,
    Group,
    Item,
    Matrix,
    Outline,
    Point,
    Scene,
    Segment,
    Shape,
    Text,
)

_OVERFLOW_TOLERANCE = 2  # pixels
_SLIDE_COLOR = '<a:solidFill><a:schemeClr val="bg1"/></a:solidFill>'


class ShapeWriter:
    """Converts the items of one scene. An item that lies wholly outside the scene is left out."""

    def __init__(
        self,
        scene: Scene,
        scene_to_slide: Matrix,
        lang: str,
        namer: ObjectNamer,
        replacements: dict[int, list[SlideObject]],
    ) -> None:
        """`replacements` has ready-made objects to use in place of some items, by their `id()`."""
        self._scene_to_slide = scene_to_slide
        self._lang = lang
        self._namer = namer
        self._scene_box = placement_of(Box(0, 0, scene.width, scene.height), scene_to_slide).box
        self._labels = find_labels(scene)
        self._replacements = dict(replacements)
        for label in self._labels.values():
            self._replacements[id(label)] = []  # it is written as part of its shape
        # Whether an object so far crosses the scene's edge, where PowerPoint cuts nothing off.
        self.overflows = False

    def convert(self, items: tuple[Item, ...], in_diagram: bool = False) -> Iterator[SlideObject]:
        """The objects that show these items, from back to front."""
        for item in items:
            matrix = multiply_matrices(self._scene_to_slide, item.matrix)
            if id(item) in self._replacements:
                yield from self._replacements[id(item)]
            elif isinstance(item, Group):
                yield from self._convert_group(item, matrix, in_diagram or item.is_diagram)
            elif isinstance(item, Text):
                yield from self._convert_text(item, matrix, in_diagram)
            else:
                yield from self._convert_figure(item, matrix, in_diagram)

    def overflow_mask(self) -> SlideObject:
        """A shape in the slide's colour that covers all of the slide except the scene."""
        # The inner loop runs the other way round, which makes it a hole.
        segments = _loop(corners(SLIDE))
        top_left, top_right, bottom_right, bottom_left = corners(self._scene_box)
        segments += _loop([top_left, bottom_left, bottom_right, top_right])
        placement, geometry = place_path(segments, IDENTITY)
        return next(self._shape("mat", placement, geometry + _SLIDE_COLOR + line_xml(None, 1)))

    def _convert_group(
        self, group: Group, matrix: Matrix, in_diagram: bool
    ) -> Iterator[SlideObject]:
        """One text box or table if the group's name and contents allow it, or else a group."""
        if group.name in ("paragraph", "title", "counter") and group.box:
            if lines := texts_in(group):
                style = RunStyle.from_text(lines[0], scale_of(matrix), ignores_theme=in_diagram)
                box, body = text_boxes.paragraph(group, group.box, style, self._lang)
                return self._text_box("text", box, body, matrix)
        if group.name in ("code", "code line"):
            if all(line.box for line in _code_lines(group)):
                return self._convert_code(group, matrix, in_diagram)
        if group.name == "table" and group.box and is_axis_aligned(matrix):
            if rows := table_cells(group):
                return self._table(rows, group.box, matrix)
        return self._grouped(group, list(self.convert(group.items, in_diagram)))

    def _convert_code(
        self, group: Group, matrix: Matrix, in_diagram: bool
    ) -> Iterator[SlideObject]:
        """The block's bands and marks, then one text box with all its lines."""
        lines = _code_lines(group)
        if group.name == "code":
            decorations = tuple(item for item in group.items if item not in lines)
            yield from self.convert(decorations, in_diagram)
        if any(texts_in(line) for line in lines):
            box, body = text_boxes.code_block(lines, scale_of(matrix), ignores_theme=in_diagram)
            yield from self._text_box("code", box, body, matrix)

    def _convert_text(self, line: Text, matrix: Matrix, in_diagram: bool) -> Iterator[SlideObject]:
        if line.text.strip():
            style = RunStyle.from_text(line, scale_of(matrix), ignores_theme=in_diagram)
            box, body = text_boxes.single_line(line, style, self._lang)
            yield from self._text_box("text", box, body, matrix)

    def _convert_figure(
        self, item: Shape | Outline, matrix: Matrix, in_diagram: bool
    ) -> Iterator[SlideObject]:
        """PowerPoint's own rectangle or ellipse where that is possible, or else a path."""
        scale = scale_of(matrix)
        paint = fill_xml(item.fill) + line_xml(item.stroke, scale)
        if isinstance(item, Shape) and not is_sheared(matrix):
            placement = placement_of(item.box, matrix)
            is_upright_rect = item.kind == "rect" and not placement.angle
            if is_upright_rect and overlaps(placement.box, self._scene_box):
                # No other kind of shape can be cut off at the scene's edge.
                placement = Placement(intersection(placement.box, self._scene_box))
            body = self._label_body(item, scale, in_diagram)
            yield from self._shape(item.kind, placement, preset_geometry(item.kind) + paint, body)
        elif segments := segments_of(item):
            placement, geometry = place_path(segments, matrix)
            yield from self._shape("figure", placement, geometry + paint)

    def _label_body(self, shape: Shape, scale: float, in_diagram: bool) -> str:
        """The shape's text body, or "". An empty box of a diagram gets one to be typed in."""
        if label := self._labels.get(id(shape)):
            style = RunStyle.from_text(label, scale, ignores_theme=True)
            paragraphs = paragraphs_xml(label.text, style, self._lang, "centre")
            return text_body(paragraphs, shift=_label_shift(label, shape, scale))
        if in_diagram and shape.kind == "rect" and shape.fill is not None and shape.stroke:
            style = RunStyle(shape.box.h * scale / 2, "bold", ignores_theme=True)
            return text_body(paragraphs_xml("", style, self._lang, "centre"))
        return ""

    def _grouped(self, group: Group, objects: list[SlideObject]) -> Iterator[SlideObject]:
        """A PowerPoint group of the objects, then those of them that cannot be in one."""
        members = [each for each in objects if each.can_be_grouped]
        # Even a diagram of one object needs a group, to carry its alt text.
        fewest_members = 1 if group.is_diagram else 2
        if len(members) < fewest_members:
            yield from objects
            return
        box = bounding_box([corner for member in members for corner in corners(member.bounds)])
        # The same box again, for the members, lets them keep the slide's coordinates.
        transform = Placement(box).xml(extra_content=offset_and_extent(box, "chOff", "chExt"))
        name = self._namer.next_name(group.name, group.text, group.name_ja)
        yield SlideObject(
            f"<p:grpSp><p:nvGrpSpPr>{name}<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>"
            f"<p:grpSpPr>{transform}</p:grpSpPr>"
            f"{''.join(member.xml for member in members)}</p:grpSp>",
            box,
        )
        yield from (each for each in objects if not each.can_be_grouped)

    def _text_box(self, kind: str, box: Box, body: str, matrix: Matrix) -> Iterator[SlideObject]:
        properties = preset_geometry("rect") + fill_xml(None)
        return self._shape(kind, placement_of(box, matrix), properties, body, is_text_box=True)

    def _shape(
        self,
        kind: str,
        placement: Placement,
        properties: str,
        body: str = "",
        is_text_box: bool = False,
    ) -> Iterator[SlideObject]:
        """One shape, or none if it is outside the scene. `properties` is its geometry and paint."""
        bounds = placement.bounds()
        if not overlaps(bounds, self._scene_box):
            return
        inside = intersection(bounds, self._scene_box)
        overflow = max(bounds.w - inside.w, bounds.h - inside.h)
        # A text box is larger than its text.
        tolerance = placement.box.h if is_text_box else _OVERFLOW_TOLERANCE
        if overflow > tolerance:
            self.overflows = True
        name = self._namer.next_name(kind)
        attributes = ' txBox="1"' if is_text_box else ""
        yield SlideObject(
            f"<p:sp><p:nvSpPr>{name}<p:cNvSpPr{attributes}/><p:nvPr/></p:nvSpPr>"
            f"<p:spPr>{placement.xml()}{properties}</p:spPr>{body}</p:sp>",
            bounds,
        )

    def _table(self, rows: list[list[Group]], box: Box, matrix: Matrix) -> Iterator[SlideObject]:
        placement = placement_of(box, matrix)
        headings = " / ".join(cell.text for cell in rows[0] if cell.text)
        name = self._namer.next_name("table", alt=headings)
        table = table_xml(rows, scale_of(matrix), self._lang)
        yield SlideObject(
            f"<p:graphicFrame><p:nvGraphicFramePr>{name}<p:cNvGraphicFramePr>"
            '<a:graphicFrameLocks noGrp="1"/></p:cNvGraphicFramePr><p:nvPr/></p:nvGraphicFramePr>'
            f"{placement.xml('p:xfrm')}{table}</p:graphicFrame>",
            placement.box,
            can_be_grouped=False,
        )


def _code_lines(group: Group) -> list[Group]:
    """The "code line" groups among this group and its items."""
    candidates = (group, *group.items)
    return [item for item in candidates if isinstance(item, Group) and item.name == "code line"]


def _label_shift(label: Text, shape: Shape, scale: float) -> tuple[float, float]:
    """How far the label is from its shape's middle, on the slide. A tiny distance counts as 0."""
    label_x, label_y = letter_bounds(label).middle
    shape_x, shape_y = shape.box.middle
    dx, dy = label_x - shape_x, label_y - shape_y
    tolerance = label.size / 25
    return (
        dx * scale if abs(dx) > tolerance else 0,
        dy * scale if abs(dy) > tolerance else 0,
    )


def _loop(points: list[Point]) -> list[Segment]:
    """Lines through the points, and back to the first."""
    first, *others = points
    return [Segment("M", (first,)), *[Segment("L", (point,)) for point in [*others, first]]]
