"""A PDF with one frame a page. The PNG data goes in as it is, so nothing is lost."""

from pathlib import Path

import img2pdf

from sweeplib.formats.pages import Document


def write(document: Document, path: Path) -> None:
    with path.open("wb") as file:
        img2pdf.convert(
            [str(page.png) for page in document.pages],
            outputstream=file,
            title=document.name,
            layout_fun=img2pdf.get_fixed_dpi_layout_fun((document.dpi, document.dpi)),
            engine=img2pdf.Engine.internal,
            nodate=True,
        )
