import numpy as np
import pytest
from helpers import bitmap, names, pixels
from likeness import document, on_paper
from PIL import Image
from pypdf import PdfReader

from sweeplib.export import pdf, png
from sweeplib.scene.items import Scene, Text


@pytest.mark.parametrize(("paper", "points"), [("A4", (595.3, 841.9)), ("Letter", (612, 792))])
def test_true_paper_size(sweeplib, tmp_path, paper, points):
    sweeplib("export", "worksheet", "--format", "pdf", "--set", f"paper={paper}")
    pages = PdfReader(tmp_path / "exports/worksheet.pdf").pages
    sizes = [(float(page.mediabox.width), float(page.mediabox.height)) for page in pages]
    assert sizes == [pytest.approx(points, abs=0.2)] * 2


@pytest.mark.slow
def test_a_class_set_is_small_searchable_and_the_same_each_time(sweeplib, tmp_path):
    for seed in "12":
        options = "--format", "pdf", "--lang", "ja", "--set", "copies=35", "--out", seed
        sweeplib("export", "worksheet", *options, env={"PYTHONHASHSEED": seed})
    assert names(tmp_path / "1") == ["worksheet.pdf"]
    first, second = ((tmp_path / seed / "worksheet.pdf").read_bytes() for seed in "12")
    assert first == second
    assert len(first) < 1_000_000
    pages = PdfReader(tmp_path / "1/worksheet.pdf").pages
    assert len(pages) == 70
    assert "爆弾" in pages[0].extract_text()
    assert not pages[0].images


@pytest.mark.parametrize("face", ["default", "regular", "bold", "code"])
def test_text_comes_back_as_it_went_in(tmp_path, face):
    words = r"AVATAR (a) <b> \ Tj" + ("隣接するマス𠮷①" if face in ("regular", "bold") else "")
    picture = Scene(300, 30, None, (Text(words, 0, 20, 12, face, 0x80000000),))
    pdf.write(document([picture]), tmp_path / "a.pdf")
    assert PdfReader(tmp_path / "a.pdf").pages[0].extract_text().strip() == words


def test_a_character_in_no_font_is_a_box_that_takes_its_room(tmp_path):
    line = Text("😀|", 0, 50, 50, "regular", 0xFF000000)
    inked = pixels(on_paper(Scene(99, 70, None, (line,)), tmp_path), "L").min(axis=0) < 128
    assert inked[5:45].all()
    assert np.flatnonzero(inked).max() == pytest.approx(57, abs=2)


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_pictures_lose_nothing(tmp_path, mode):
    noise = np.random.default_rng(0).integers(0, 256, (2, 20, 30, len(mode)), np.uint8)
    files = [tmp_path / f"{k}.png" for k in range(2)]
    for file, array in zip(files, noise, strict=True):
        file.write_bytes(png.encode([bitmap(Image.fromarray(array))], 144))
    pdf.write(document(files, size=(30, 20)), tmp_path / "a.pdf")
    pages = PdfReader(tmp_path / "a.pdf").pages
    assert np.array_equal([pixels(page.images[0].image, mode) for page in pages], noise)
    assert list(pages[0].mediabox) == [0, 0, 15, 10]
