"""A 16:9 PowerPoint deck: one frame a slide, with its title, alt text and speaker notes."""

import io
import zipfile
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.util import Emu, Pt

from sweeplib.formats.pages import Document, Page

_WIDTH, _HEIGHT = 12_192_000, 6_858_000
_TITLE_HEIGHT = 900_000
_TITLE_ONLY_LAYOUT = 5


def write(document: Document, path: Path) -> None:
    deck = Presentation()
    _widen(deck)
    deck.core_properties.title = document.name
    deck.core_properties.language = document.lang
    deck.core_properties.last_modified_by = deck.core_properties.comments = ""
    for page in document.pages:
        _add_slide(deck, page, document)
    dated = io.BytesIO()
    deck.save(dated)
    # Written again without the time of day, so that the same input gives the same bytes.
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            method = zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
            target.writestr(zipfile.ZipInfo(name), source.read(name), method)


def _widen(deck: Any) -> None:
    """The template is 4:3. Stretch its layouts too, for the slides that a teacher adds."""
    stretch = _WIDTH / deck.slide_width
    deck.slide_width, deck.slide_height = Emu(_WIDTH), Emu(_HEIGHT)
    for layout in [deck.slide_master, *deck.slide_layouts]:
        for shape in layout.placeholders:
            if shape.element.xpath("p:spPr/a:xfrm"):  # the others inherit their place
                shape.left, shape.width = int(shape.left * stretch), int(shape.width * stretch)


def _add_slide(deck: Any, page: Page, document: Document) -> None:
    """An opaque 16:9 picture covers the title, as it shows its own. Any other goes below it."""
    slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY_LAYOUT])
    title = slide.shapes.title
    title.text = page.caption.title
    title.left, title.top, title.width, title.height = 0, 0, _WIDTH, _TITLE_HEIGHT
    for paragraph in title.text_frame.paragraphs:
        for run in paragraph.runs:
            run.font.size = Pt(28)
    w, h = document.size
    top = 0 if w * 9 == h * 16 and not document.transparent else _TITLE_HEIGHT
    scale = min(_WIDTH / w, (_HEIGHT - top) / h)
    width, height = round(w * scale), round(h * scale)
    left, top = (_WIDTH - width) // 2, top + (_HEIGHT - top - height) // 2
    picture = slide.shapes.add_picture(str(page.png), left, top, width, height)
    picture.element.xpath("p:nvPicPr/p:cNvPr")[0].set("descr", page.caption.alt)
    slide.notes_slide.notes_text_frame.text = page.caption.notes
