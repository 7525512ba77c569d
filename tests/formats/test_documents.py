import numpy as np
import pytest
from helpers import pixels
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader


def test_gif(sweeplib, tmp_path):
    sweeplib("export", "visits", "--format", "gif")
    sweeplib("export", "visits", "--frames", "last")
    path, delays, corners = tmp_path / "exports/visits.gif", [], set()
    with Image.open(path) as gif:
        assert (gif.n_frames, gif.info["loop"]) == (64, 0)
        for n in range(64):
            gif.seek(n)
            delays.append(gif.info["duration"])
            corners.add((*pixels(gif)[0, 0], *pixels(gif)[-1, -1]))
        error = pixels(gif).astype(int) - pixels(tmp_path / "exports/visits/visits-0064.png")
    assert delays == [500] * 63 + [3000]
    assert corners == {(204, 204, 204, 255, 255, 255)}
    assert np.abs(error).mean() < 0.2
    assert path.stat().st_size < 1_000_000


def test_pdf_is_lossless(sweeplib, tmp_path):
    for file_format in "pdf", "png":
        sweeplib("export", "visits", "--frames", "1,26", "--format", file_format)
    _, second = PdfReader(tmp_path / "exports/visits.pdf").pages
    frame = pixels(tmp_path / "exports/visits/visits-0026.png")
    assert np.array_equal(pixels(second.images[0].image), frame)


@pytest.mark.parametrize(("paper", "points"), [("A4", (595.3, 841.9)), ("Letter", (612, 792))])
def test_worksheets_have_true_paper_size(sweeplib, tmp_path, paper, points):
    sweeplib("export", "worksheet", "--format", "pdf", "--set", f"paper={paper}")
    pages = PdfReader(tmp_path / "exports/worksheet.pdf").pages
    sizes = [(float(page.mediabox.width), float(page.mediabox.height)) for page in pages]
    assert sizes == [pytest.approx(points, abs=0.2)] * 2


@pytest.mark.parametrize(
    ("name", "aspect", "count"), [("lesson", 16 / 9, 23), ("minesweeper", 1, 1)]
)
def test_pptx(sweeplib, tmp_path, name, aspect, count):
    for out in "ab":
        sweeplib("export", name, "--format", "pptx", "--out", out)
    path = tmp_path / f"a/{name}.pptx"
    assert path.read_bytes() == (tmp_path / f"b/{name}.pptx").read_bytes()
    deck = Presentation(path)
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert len({slide.shapes.title.text for slide in deck.slides}) == count
    for slide in deck.slides:
        _, picture = slide.shapes
        assert picture.width / picture.height == pytest.approx(aspect)
        assert picture.element.xpath(".//p:cNvPr/@descr")[0].count(" ") > 1
        assert slide.notes_slide.notes_text_frame.text
