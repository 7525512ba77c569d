"""A scene's items as the shapes of a slide."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from sweeplib.export.pptx import text_boxes
from sweeplib.export.pptx.labels import labels, text_box
from sweeplib.export.pptx.markup import SLIDE, Placement, fill, line, offset_and_extent, quoted
from sweeplib.export.pptx.placement import frame_of, is_sheared, overlap, path, preset, scale_of
from sweeplib.export.pptx.text import Look, body, paragraphs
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
    Scene,
    Segment,
    Shape,
    Text,
)
from sweeplib.support.language import translator

_JAPANESE_NAMES = {
    "rect": "四角形",
    "ellipse": "楕円", "figure": "図形", "text": "テキスト", "code": "プログラム", "table": "表",
    "title": "タイトル", "counter": "スライド番号", "picture": "図", "mat": "余白",
}  # fmt: skip


class Drawn(NamedTuple):
    xml: str
    bounds: Box
    stands_alone: bool = False  # PowerPoint keeps tables and placeholders out of groups


class Names:
    """Every object on a slide has an id of its own, and a name for the selection pane."""

    def __init__(self, lang: str) -> None:
        self._ids, self._t = count(2), translator(lang)

    def __call__(self, kind: str, alt: str = "", name_ja: str = "") -> str:
        number, name = (
            next(self._ids),
            self._t(kind.capitalize(), name_ja or _JAPANESE_NAMES.get(kind, kind)),
        )
        description = f' descr="{quoted(alt)}"' * bool(alt)
        return f'<p:cNvPr id="{number}" name="{quoted(name)} {number - 1}"{description}/>'


class ShapeWriter:
    """`view` puts the scene on the slide. `taken` is what stands for some groups, by their id."""

    def __init__(
        self, scene: Scene, view: Matrix, lang: str, names: Names, taken: dict[int, list[Drawn]]
    ) -> None:
        self._view, self._lang, self._names = view, lang, names
        self._page = frame_of(Box(0, 0, scene.width, scene.height), view).box
        self._labels = labels(scene)
        self.spills = False  # over the edge of the scene, where PowerPoint cuts nothing off
        self._taken = {**taken, **{id(text): [] for text in self._labels.values()}}

    def of(self, items: tuple[Item, ...], in_diagram: bool = False) -> Iterator[Drawn]:
        for item in items:
            matrix = multiply_matrices(self._view, item.matrix)
            if id(item) in self._taken:
                yield from self._taken[id(item)]
            elif isinstance(item, Group):
                yield from self._group(item, matrix, in_diagram or item.is_diagram)
            elif isinstance(item, Text):
                look = Look.of(item, scale_of(matrix), in_diagram)
                if item.text.strip():
                    yield from self._text(
                        "text", *text_boxes.single_line(item, look, self._lang), matrix
                    )
            else:
                yield from self._figure(item, matrix, in_diagram)

    def mat(self) -> str:
        """All of the slide but the scene, in the colour of the slide."""
        ring = [
            Segment("L" if k else "M", (corner,))
            for box, way in ((SLIDE, 1), (self._page, -1))
            for k, corner in enumerate([*corners(box), *corners(box)[:1]][::way])
        ]
        frame, geometry = path(ring, IDENTITY)
        paper = '<a:solidFill><a:schemeClr val="bg1"/></a:solidFill>'
        return next(self._shape("mat", frame, geometry + paper + line(None, 1), "")).xml

    def _group(self, group: Group, matrix: Matrix, in_diagram: bool) -> Iterator[Drawn]:
        name, scale, lines = group.name, scale_of(matrix), text_boxes.texts_in(group)
        code = [g for g in (group, *group.items) if isinstance(g, Group) and g.name == "code line"]
        if name in ("paragraph", "title", "counter") and group.box and lines:
            look = Look.of(lines[0], scale, in_diagram)
            yield from self._text(
                "text", *text_boxes.paragraph(group, group.box, look, self._lang), matrix
            )
        elif name in ("code", "code line") and all(row.box for row in code):
            others = tuple(item for item in group.items if item not in code and name == "code")
            yield from self.of(others, in_diagram)
            if any(map(text_boxes.texts_in, code)):
                yield from self._text("code", *text_boxes.code(code, scale, in_diagram), matrix)
        elif name == "table" and group.box and (rows := _rows(group)) and not any(matrix[1:3]):
            yield self._table(rows, frame_of(group.box, matrix), scale)
        else:
            yield from self._together(group, list(self.of(group.items, in_diagram)))

    def _together(self, group: Group, drawn: list[Drawn]) -> Iterator[Drawn]:
        members = [one for one in drawn if not one.stands_alone]
        if len(members) > 1 or (members and group.is_diagram):
            box = bounding_box([corner for one in members for corner in corners(one.bounds)])
            place = Placement(box).xml(more=offset_and_extent(box, "chOff", "chExt"))
            yield Drawn(
                f"<p:grpSp><p:nvGrpSpPr>{self._names(group.name, group.text, group.name_ja)}<p:cNvGrpSpPr/>"
                f"<p:nvPr/></p:nvGrpSpPr><p:grpSpPr>{place}</p:grpSpPr>"
                f"{''.join(one.xml for one in members)}</p:grpSp>",
                box,
            )
            drawn = [one for one in drawn if one.stands_alone]
        yield from drawn

    def _figure(self, item: Shape | Outline, matrix: Matrix, in_diagram: bool) -> Iterator[Drawn]:
        scale, kind, words = scale_of(matrix), "figure", ""
        if isinstance(item, Shape) and not is_sheared(matrix):
            kind, frame, geometry = item.kind, frame_of(item.box, matrix), preset(item.kind)
            if kind == "rect" and not frame.angle and overlap(frame.box, self._page):
                frame = Placement(
                    intersection(frame.box, self._page)
                )  # nothing else can be cut off
            words = self._label(item, scale, in_diagram)
        elif segments := segments_of(item):
            frame, geometry = path(segments, matrix)
        else:
            return
        look = geometry + fill(item.fill) + line(item.stroke, scale)
        yield from self._shape(kind, frame, look, words)

    def _label(self, shape: Shape, scale: float, in_diagram: bool) -> str:
        """The text inside a shape. An empty box of a diagram is made ready to be written in."""
        if text := self._labels.get(id(shape)):
            (x, y), (cx, cy) = text_box(text).middle, shape.box.middle
            dx, dy = (d * scale * (abs(d) > text.size / 25) for d in (x - cx, y - cy))
            look = Look.of(text, scale, fixed=True)
            return body(paragraphs(text.text, look, self._lang, "centre"), shift=(dx, dy))
        if in_diagram and shape.kind == "rect" and shape.fill is not None and shape.stroke:
            look = Look(shape.box.h * scale / 2, "bold", fixed=True)
            return body(paragraphs("", look, self._lang, "centre"))
        return ""

    def _text(self, kind: str, box: Box, words: str, matrix: Matrix) -> Iterator[Drawn]:
        look = preset("rect") + fill(None)
        return self._shape(kind, frame_of(box, matrix), look, words, ' txBox="1"')

    def _shape(
        self, kind: str, frame: Placement, look: str, words: str, flag: str = ""
    ) -> Iterator[Drawn]:
        if overlap(frame.bounds(), self._page):
            shown = intersection(frame.bounds(), self._page)
            hidden = max(frame.bounds().w - shown.w, frame.bounds().h - shown.h)
            self.spills |= hidden > (frame.box.h if flag else 2)  # a text box has slack
            yield Drawn(
                f"<p:sp><p:nvSpPr>{self._names(kind)}<p:cNvSpPr{flag}/><p:nvPr/></p:nvSpPr>"
                f"<p:spPr>{frame.xml()}{look}</p:spPr>{words}</p:sp>",
                frame.bounds(),
            )

    def _table(self, rows: list[list[Group]], frame: Placement, scale: float) -> Drawn:
        alt = " / ".join(cell.text for cell in rows[0] if cell.text)
        return Drawn(
            f"<p:graphicFrame><p:nvGraphicFramePr>{self._names('table', alt)}<p:cNvGraphicFramePr>"
            '<a:graphicFrameLocks noGrp="1"/></p:cNvGraphicFramePr><p:nvPr/></p:nvGraphicFramePr>'
            f"{frame.xml('p:xfrm')}{text_boxes.table(rows, scale, self._lang)}</p:graphicFrame>",
            frame.box,
            stands_alone=True,
        )


def _rows(table: Group) -> list[list[Group]]:
    """Its cells, if it is nothing but equally long rows of them."""
    rows = [row.items if isinstance(row, Group) else () for row in table.items]
    cells = [[cell for cell in row if isinstance(cell, Group) and cell.box] for row in rows]
    lengths = {len(row) for row in (*rows, *cells)}
    return cells if len(lengths) == 1 and 0 not in lengths else []
