"""Write a document as a 16:9 PowerPoint deck: one frame a slide, with title, alt text and notes.

A scene becomes native shapes, text boxes and tables. A bitmap becomes one picture.
"""

from pathlib import Path

from sweeplib.export.document import Document
from sweeplib.export.pptx.checksum import ChecksumProperty
from sweeplib.export.pptx.master import master_for
from sweeplib.export.pptx.package import Package
from sweeplib.export.pptx.slide import bitmap_slide, notes_slide, scene_slide

CHECKSUM = ChecksumProperty()


def write(document: Document, path: Path) -> None:
    master = master_for(document.pages[0].picture)
    package = Package(document.name, document.lang, master)
    for number, page in enumerate(document.each_page(), 1):
        notes = notes_slide(page.caption.notes, document.lang)
        if isinstance(page.picture, Path):
            slide = bitmap_slide(page.caption, document, master)
            package.add_slide(slide, notes, page.picture.read_bytes())
        else:
            slide = scene_slide(page.picture, page.caption, number, document.lang, master)
            package.add_slide(slide, notes)
    package.save(path)
