"""Write a document as a PDF with one frame a page: as shapes and text, or as a lossless bitmap.

fpdf2 makes the file and embeds the fonts. The content of a scene's page is from pdf_painter.py.
"""

import struct
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from sweeplib.export.checksum_comment import ChecksumComment
from sweeplib.export.document import Document
from sweeplib.export.pdf_painter import PdfPainter
from sweeplib.scene import fonts
from sweeplib.scene.items import Scene

if TYPE_CHECKING:
    from fpdf import FPDF

CHECKSUM = ChecksumComment(lambda text: b"%% %b\n" % text, trailer=rb"startxref\s+\d+\s+%%EOF\s*")
_POINTS_PER_INCH = 72
_REPLACEMENT_CHARACTER = 0xFFFD
_PNG_SIGNATURE_LENGTH = 8
# In a PNG's header: 8 bits a channel, RGB, the usual compression and filters, no interlacing.
_PLAIN_RGB = [8, 2, 0, 0, 0]


def write(document: Document, path: Path) -> None:
    from fpdf import FPDF

    pdf = FPDF(unit=_POINTS_PER_INCH / document.dpi, format=document.size)  # lengths are pixels
    pdf.creation_date = None  # type: ignore[assignment]
    pdf.pdf_version = "1.6"
    pdf.set_title(document.name)
    pdf.set_lang(document.lang)
    scenes = [page.picture for page in document.pages if isinstance(page.picture, Scene)]
    with TemporaryDirectory(dir=path.parent) as folder:
        _add_fonts(pdf, scenes, Path(folder))
        painter = PdfPainter(pdf)
        for page in document.each_page():
            pdf.add_page()
            if isinstance(page.picture, Scene):
                painter.paint(page.picture)
            else:
                _fill_page_with_png(pdf, page.picture)
        path.write_bytes(pdf.output(output_producer_class=_output_producer_class()))


def _add_fonts(pdf: "FPDF", scenes: list[Scene], temporary_folder: Path) -> None:
    """Add a subset of each font that the scenes use: fpdf2 takes seconds to load all of Noto."""
    for face, characters in fonts.characters_used(scenes).items():
        file = temporary_folder / f"{face}.otf"
        file.write_bytes(fonts.subset(face, {*characters, " "}))
        pdf.add_font(face, fname=file)
        _use_own_glyph_numbers(pdf.fonts[face])


def _use_own_glyph_numbers(font: Any) -> None:
    """Encode text with the font's own glyph numbers. With fpdf2's, some readers cannot copy it."""
    from fpdf.fonts import Glyph

    missing = Glyph(0, (_REPLACEMENT_CHARACTER,), ".notdef", font.desc.missing_width)
    numbers = {missing: 0}
    for code in sorted(font.cmap, reverse=True):
        glyph = font.subset.get_glyph(unicode=code)
        if font.is_cid_keyed:
            numbers[glyph] = int(glyph.glyph_name[len("cid") :])  # a name like cid00042
        else:
            numbers[glyph] = glyph.glyph_id
    font.subset._char_id_per_glyph = numbers


def _output_producer_class() -> Any:
    """fpdf2's class that writes the file, with two changes."""
    from fpdf.output import OutputProducer
    from fpdf.syntax import Name

    class Producer(OutputProducer):
        def _add_fonts(self, *resources: Any, **named: Any) -> Any:
            """Declare that the codes in the text are the glyph numbers themselves."""
            added: Any = super()._add_fonts(*resources, **named)
            for font in added.values():
                font.encoding = Name("Identity-H")
            return added

        def _add_info(self) -> Any:
            """Leave out the date, so that the same pages give the same bytes."""
            info: Any = super()._add_info()
            info.creation_date = None
            return info

    return Producer


def _fill_page_with_png(pdf: "FPDF", png: Path) -> None:
    """PDF can hold an RGB PNG's compressed data as it is, so that goes straight into fpdf2's cache.

    A PNG with transparency is left for fpdf2 to decode.
    """
    from fpdf.image_datastructures import RasterImageInfo

    chunks = list(_png_chunks(png.read_bytes()))
    _, header = chunks[0]
    w, h, *encoding = struct.unpack(">2I5B", header)
    if encoding == _PLAIN_RGB:
        images = pdf.image_cache.images
        images[str(png)] = RasterImageInfo(
            data=b"".join(data for kind, data in chunks if kind == b"IDAT"),
            w=w,
            h=h,
            cs="DeviceRGB",  # colour space
            bpc=8,  # bits per component
            f="FlateDecode",  # filter
            dp=f"/Predictor 15 /Colors 3 /Columns {w}",  # decode parameters: PNG's row filters
            i=len(images) + 1,
            usages=0,
        )
    pdf.image(png, 0, 0, pdf.w, pdf.h)


def _png_chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The type and the data of each chunk."""
    position = _PNG_SIGNATURE_LENGTH
    while position < len(png):
        size, kind = struct.unpack_from(">I4s", png, position)
        start = position + 8  # after the size and the type
        yield kind, png[start : start + size]
        position = start + size + 4  # after the CRC
