"""A 16:9 PowerPoint deck: one frame a slide, with its title, alt text and speaker notes.

A scene becomes native shapes, text boxes and tables. A bitmap becomes one picture.
"""

from pathlib import Path

from sweeplib.export.document import Document
from sweeplib.export.pptx.checksum import ChecksumProperty
from sweeplib.export.pptx.master import Master
from sweeplib.export.pptx.package import Package
from sweeplib.export.pptx.slide import notes, of_bitmap, of_scene

CHECKSUM = ChecksumProperty()


def write(document: Document, path: Path) -> None:
    master = Master.of(document.pages[0].picture)
    package = Package(document.name, document.lang, master)
    for number, page in enumerate(document.each_page(), 1):
        spoken = notes(page.caption.notes, document.lang)
        if isinstance(page.picture, Path):
            slide = of_bitmap(page.caption, document, master)
            package.add(slide, spoken, page.picture.read_bytes())
        else:
            package.add(of_scene(page.picture, page.caption, number, document.lang, master), spoken)
    package.save(path)
