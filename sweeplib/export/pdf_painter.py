"""Draw a scene on a page of a PDF, as shapes and real text.

The page's operators are written here and handed to fpdf2's undocumented `_out`: its own drawing
calls are slow, and neither kern nor take a matrix. Each operator follows its operands:

    q Q         save and restore the graphics state     m l c h re  build a path
    cm          transform                               f S         fill it, stroke it
    rg RG gs    fill colour, stroke colour, opacity     BT ET       begin and end text
    w J j M     line width, cap, join, mitre limit      Tf Tm TJ    font, position, glyphs
"""

from functools import lru_cache
from typing import Any

from sweeplib.scene import fonts
from sweeplib.scene.bounds import MITER_LIMIT
from sweeplib.scene.geometry import decimal_places, format_number, format_points, segments_of
from sweeplib.scene.items import (
    IDENTITY,
    Box,
    Color,
    Face,
    Group,
    Outline,
    Scene,
    Shape,
    Text,
    channels,
    walk,
)

_PATH_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}
_OPAQUE = 255
_CACHED_ITEMS = 8192
_MATRIX_PLACES = 7


class PdfPainter:
    """Paints on an `FPDF` whose unit is a pixel, and which has the scenes' fonts already."""

    def __init__(self, pdf: Any) -> None:
        self._pdf = pdf
        # Pages share most of their items.
        self._cached_operators = lru_cache(maxsize=_CACHED_ITEMS)(self._item_operators)
        # Registers an opacity when it is first asked for, and returns its name.
        self._opacity_name = lru_cache(maxsize=None)(self._register_opacity)

    def paint(self, scene: Scene) -> None:
        """Draw the scene on the current page."""
        pdf = self._pdf
        items = [item for item in walk(scene) if not isinstance(item, Group)]
        if scene.background is not None:
            page = Box(0, 0, scene.width, scene.height)
            items.insert(0, Shape("rect", page, scene.background, None))
        # A PDF measures in points, upward from the bottom. `k` is the points in a pixel.
        start = f"q {pdf.k:.8f} 0 0 {-pdf.k:.8f} 0 {pdf.h_pt:.4f} cm {MITER_LIMIT} M"
        pdf._out("\n".join([start, *map(self._cached_operators, items), "Q"]))
        self._declare_resources(items)

    def _declare_resources(self, items: list[Shape | Outline | Text]) -> None:
        """A page has to list the fonts and the opacities that it uses."""
        from fpdf.enums import PDFResourceType as Resource

        pdf = self._pdf
        for face in sorted({item.face for item in items if isinstance(item, Text)}):
            # `i` is fpdf2's number for the font.
            pdf._resource_catalog.add(Resource.FONT, pdf.fonts[face].i, pdf.page)
        strokes = [item.stroke for item in items if not isinstance(item, Text) and item.stroke]
        colors = {item.fill for item in items} | {stroke.color for stroke in strokes}
        alphas = {channels(color)[-1] for color in colors if color is not None}
        for alpha in sorted(alphas - {_OPAQUE}):
            pdf._resource_catalog.add(Resource.EXT_G_STATE, self._opacity_name(alpha), pdf.page)

    def _item_operators(self, item: Shape | Outline | Text) -> str:
        places = decimal_places(item.matrix)
        start = "q "
        if item.matrix != IDENTITY:
            start += (
                " ".join(format_number(value, _MATRIX_PLACES) for value in item.matrix) + " cm "
            )
        if isinstance(item, Text):
            color = self._color_operators(item.fill, "rg")
            return f"{start}{color} {self._text_operators(item, places)} Q"

        # Fill and stroke are painted apart: together, a translucent stroke would erase the fill
        # beneath it.
        path = _path_operators(item, places)
        parts = []
        if item.fill is not None:
            color = self._color_operators(item.fill, "rg")
            parts.append(f"{start}{color} {path} f Q")
        stroke = item.stroke
        if stroke and stroke.weight:
            color = self._color_operators(stroke.color, "RG")
            width = format_number(stroke.weight, places)
            line_style = f"{width} w {_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j"
            parts.append(f"{start}{color} {line_style} {path} S Q")
        return " ".join(parts)

    def _color_operators(self, color: Color, operator: str) -> str:
        *rgb, alpha = channels(color)
        operands = " ".join(format_number(channel / 255, 4) for channel in rgb)
        opacity = f" /{self._opacity_name(alpha)} gs" if alpha != _OPAQUE else ""
        return f"{operands} {operator}{opacity}"

    def _register_opacity(self, alpha: int) -> str:
        """Add a graphics state with this opacity to the file. Returns its name."""
        from fpdf.drawing import GraphicsStyle

        style = GraphicsStyle()
        style.fill_opacity = style.stroke_opacity = alpha / 255
        return self._pdf._resource_catalog.register_graphics_style(style)

    def _text_operators(self, line: Text, places: int) -> str:
        font = f"/F{self._pdf.fonts[line.face].i} {format_number(line.size, places)} Tf"
        x = format_number(fonts.left_edge(line), places)
        y = format_number(line.y, places)
        # The page is flipped, so the -1 turns the letters upright again.
        return f"BT {font} 1 0 0 -1 {x} {y} Tm [{self._kerned_codes(line.text, line.face)}] TJ ET"

    def _kerned_codes(self, text: str, face: Face) -> str:
        """The operand of TJ: <glyph codes>, with kerning between them, in 1/1000 em to the left."""
        subset = self._pdf.fonts[face].subset
        codes = "<"
        for char, (kern, glyph) in zip(text, fonts.kerned_glyphs(text, face), strict=True):
            if kern:
                codes += f">{-round(1000 * kern)}<"
            # `pick` adds the character to the embedded font. Code 0 is the missing glyph.
            code = subset.pick(ord(char)) if glyph else 0
            codes += f"{code:04x}"
        return codes + ">"


def _path_operators(item: Shape | Outline, places: int) -> str:
    if isinstance(item, Shape) and item.kind == "rect":
        return " ".join([format_number(value, places) for value in item.box]) + " re"
    parts = []
    for kind, points in segments_of(item):
        if points:
            parts.append(format_points(points, places))
        parts.append(_PATH_OPERATORS[kind])
    return " ".join(parts)
