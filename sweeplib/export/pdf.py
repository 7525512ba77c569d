"""A PDF with one frame a page: a scene as shapes and real text, or a PNG without loss.

fpdf2 makes the file and embeds the fonts. The pages' operators are written here and handed to
its undocumented `_out`: its own drawing calls are slow, and neither kern nor take a matrix.
"""

import struct
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from sweeplib.export.checksum_comment import ChecksumComment
from sweeplib.export.document import Document
from sweeplib.scene import fonts
from sweeplib.scene.bounds import MITER_LIMIT
from sweeplib.scene.geometry import decimal_places, format_number, segments_of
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

if TYPE_CHECKING:
    from fpdf import FPDF

CHECKSUM = ChecksumComment(lambda text: b"%% %b\n" % text, trailer=rb"startxref\s+\d+\s+%%EOF\s*")
_POINTS_AN_INCH = 72
_STEPS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}


def write(document: Document, path: Path) -> None:
    from fpdf import FPDF

    pdf = FPDF(unit=_POINTS_AN_INCH / document.dpi, format=document.size)  # lengths are pixels
    pdf.creation_date = None  # type: ignore[assignment]
    pdf.pdf_version = "1.6"
    pdf.set_title(document.name)
    pdf.set_lang(document.lang)
    scenes = [page.picture for page in document.pages if isinstance(page.picture, Scene)]
    with TemporaryDirectory(dir=path.parent) as folder:
        for face, characters in fonts.characters_used(scenes).items():
            file = Path(folder, f"{face}.otf")  # cut down first: fpdf2 takes seconds over Noto
            file.write_bytes(fonts.subset(face, {*characters, " "}))
            pdf.add_font(face, fname=file)
            _renumber(pdf.fonts[face])
        painter = _Painter(pdf)
        for page in document.each_page():
            pdf.add_page()
            if isinstance(page.picture, Scene):
                painter.paint(page.picture)
            else:
                _place(pdf, page.picture)
        path.write_bytes(pdf.output(output_producer_class=_producer()))


def _renumber(font: Any) -> None:
    """Write the font's own numbers for its glyphs. From fpdf2's, some readers cannot copy text."""
    from fpdf.fonts import Glyph

    codes = {Glyph(0, (0xFFFD,), ".notdef", font.desc.missing_width): 0}
    for code in sorted(font.cmap, reverse=True):
        glyph = font.subset.get_glyph(unicode=code)
        codes[glyph] = int(glyph.glyph_name[3:]) if font.is_cid_keyed else glyph.glyph_id
    font.subset._char_id_per_glyph = codes


def _producer() -> Any:
    from fpdf.output import OutputProducer
    from fpdf.syntax import Name

    class Producer(OutputProducer):
        def _add_fonts(self, *resources: Any, **named: Any) -> Any:
            added: Any = super()._add_fonts(*resources, **named)
            for font in added.values():
                font.encoding = Name("Identity-H")
            return added

        def _add_info(self) -> Any:
            """With no date, the same pages give the same bytes."""
            info: Any = super()._add_info()
            info.creation_date = None
            return info

    return Producer


def _place(pdf: "FPDF", png: Path) -> None:
    """PDF reads an RGB PNG's data as it is. One with transparency, fpdf2 has to take apart."""
    from fpdf.image_datastructures import RasterImageInfo

    chunks = list(_chunks(png.read_bytes()))
    w, h, *form = struct.unpack(">2I5B", chunks[0][1])
    if form == [8, 2, 0, 0, 0]:
        images = pdf.image_cache.images
        images[str(png)] = RasterImageInfo(
            data=b"".join(data for kind, data in chunks if kind == b"IDAT"),
            w=w, h=h, cs="DeviceRGB", bpc=8, f="FlateDecode",
            dp=f"/Predictor 15 /Colors 3 /Columns {w}", i=len(images) + 1, usages=0,
        )  # fmt: skip
    pdf.image(png, 0, 0, pdf.w, pdf.h)


def _chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = 8
    while at < len(png):
        size, kind = struct.unpack_from(">I4s", png, at)
        yield kind, png[at + 8 : at + 8 + size]
        at += size + 12


class _Painter:
    def __init__(self, pdf: Any) -> None:
        self._pdf = pdf
        self._operators = lru_cache(maxsize=1 << 13)(self._item)  # pages share most items
        self._opacity = lru_cache(maxsize=None)(self._new_opacity)

    def paint(self, scene: Scene) -> None:
        from fpdf.enums import PDFResourceType as Resource

        pdf = self._pdf
        items = [item for item in walk(scene) if not isinstance(item, Group)]
        if scene.background is not None:
            items.insert(0, Shape("rect", Box(0, 0, *scene[:2]), scene.background, None))
        lines = [f"q {pdf.k:.8f} 0 0 {-pdf.k:.8f} 0 {pdf.h_pt:.4f} cm {MITER_LIMIT} M"]
        pdf._out("\n".join([*lines, *map(self._operators, items), "Q"]))
        for face in sorted({item.face for item in items if isinstance(item, Text)}):
            pdf._resource_catalog.add(Resource.FONT, pdf.fonts[face].i, pdf.page)
        strokes = [item.stroke for item in items if not isinstance(item, Text) and item.stroke]
        paints = {item.fill for item in items} | {stroke.color for stroke in strokes}
        for alpha in sorted({color >> 24 for color in paints if color is not None} - {255}):
            pdf._resource_catalog.add(Resource.EXT_G_STATE, self._opacity(alpha), pdf.page)

    def _item(self, item: Shape | Outline | Text) -> str:
        """Fill and stroke are painted apart: together, a faint stroke would knock out the fill."""
        places, start = decimal_places(item.matrix), "q "
        if item.matrix != IDENTITY:
            start += " ".join(format_number(value, 7) for value in item.matrix) + " cm "
        if isinstance(item, Text):
            return f"{start}{self._color(item.fill, 'rg')} {self._text(item, places)} Q"
        path, parts = _path(item, places), []
        if item.fill is not None:
            parts.append(f"{start}{self._color(item.fill, 'rg')} {path} f Q")
        if (stroke := item.stroke) and stroke.weight:
            pen = f"{format_number(stroke.weight, places)} w {_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j"
            parts.append(f"{start}{self._color(stroke.color, 'RG')} {pen} {path} S Q")
        return " ".join(parts)

    def _color(self, color: Color, operator: str) -> str:
        *parts, alpha = channels(color)
        state = f" /{self._opacity(alpha)} gs" if alpha != 255 else ""
        return " ".join(format_number(part / 255, 4) for part in parts) + f" {operator}{state}"

    def _new_opacity(self, alpha: int) -> str:
        from fpdf.drawing import GraphicsStyle

        style = GraphicsStyle()
        style.fill_opacity = style.stroke_opacity = alpha / 255
        return self._pdf._resource_catalog.register_graphics_style(style)

    def _text(self, line: Text, places: int) -> str:
        size, x, y = (format_number(v, places) for v in (line.size, fonts.left_edge(line), line.y))
        font = f"/F{self._pdf.fonts[line.face].i} {size} Tf"
        return f"BT {font} 1 0 0 -1 {x} {y} Tm [{self._kerned(line.text, line.face)}] TJ ET"

    def _kerned(self, text: str, face: Face) -> str:
        """Codes, and between them how many thousandths of the size to step back."""
        subset, run = self._pdf.fonts[face].subset, "<"
        for char, (kern, glyph) in zip(text, fonts.kerned_glyphs(text, face), strict=True):
            run += f">{-round(1000 * kern)}<" if kern else ""
            run += f"{subset.pick(ord(char)) if glyph else 0:04x}"
        return run + ">"


def _path(item: Shape | Outline, places: int) -> str:
    if isinstance(item, Shape) and item.kind == "rect":
        return " ".join([format_number(value, places) for value in item.box]) + " re"
    return " ".join(
        word
        for kind, points in segments_of(item)
        for word in (
            *[format_number(value, places) for point in points for value in point],
            _STEPS[kind],
        )
    )
