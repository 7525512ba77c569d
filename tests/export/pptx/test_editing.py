"""A teacher's edits, as LibreOffice shows them. It stands in for PowerPoint."""

import copy
import re
import subprocess
import zipfile

import numpy as np
import pytest
from decks import every_shape, export, of_kind
from helpers import TIMEOUT, pixels
from pptx import Presentation
from pptx.dml.color import RGBColor
from pypdf import PdfReader

DPI = 72
SENTENCE = "Our class starts with a sentence that is a good deal longer than one line, " * 2


def retype(shape, words):
    shape.text_frame.paragraphs[0].runs[0].text = words


def another_theme(path):
    """A deck whose theme has other fonts, and red for black."""
    plain = path.with_name("plain.pptx")
    Presentation().save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            data = source.read(name).replace(b"Calibri", b"Times New Roman")
            red = b'<a:dk1><a:srgbClr val="FF0000"/></a:dk1>'
            target.writestr(name, re.sub(b"<a:dk1>.*?</a:dk1>", red, data))
    return Presentation(path)


@pytest.fixture(scope="module")
def in_libreoffice(tmp_path_factory, libreoffice):
    """The folder of the lesson, an edited copy and another deck, each as a PDF too."""
    folder = tmp_path_factory.mktemp("decks")
    deck = Presentation(export(folder, "lesson", most=6))
    first = deck.slides[0]
    other = another_theme(folder / "other.pptx")
    other.slide_width, other.slide_height = deck.slide_width, deck.slide_height
    board = of_kind(first, "Board")[0]
    blank = other.slides.add_slide(other.slide_layouts[6])
    blank.shapes.element.append(copy.deepcopy(board.element))
    other.save(folder / "other.pptx")

    retype(first.shapes.title, "Period two")
    retype(max(of_kind(first, "Text"), key=lambda shape: shape.width), SENTENCE + "END")
    of_kind(board, "Rect")[0].fill.fore_color.rgb = RGBColor(0, 255, 0)
    school = blank.shapes.add_textbox(0, 0, 3_000_000, 200_000)
    school.text = "Hill School"
    deck.slide_master.shapes.element.insert_element_before(school.element, "p:extLst")
    for entry in deck.slides.element[1:4]:
        deck.part.drop_rel(entry.rId)
        deck.slides.element.remove(entry)
    deck.save(folder / "edited.pptx")

    libreoffice("pdf", *(folder / f"{name}.pptx" for name in ("lesson", "edited", "other")))
    return folder


def words(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def picture_of(shape, pdf):
    command = ["pdftoppm", "-r", str(DPI), "-png", "-singlefile", pdf, pdf.with_suffix("")]
    subprocess.run(command, check=True, timeout=TIMEOUT)
    x, y, w, h = (v * DPI // 914_400 for v in (shape.left, shape.top, shape.width, shape.height))
    return pixels(pdf.with_suffix(".png"))[y : y + h, x : x + w]


def test_a_retyped_title_and_sentence_show(in_libreoffice):
    before = Presentation(in_libreoffice / "lesson.pptx").slides[0].shapes.title.text
    first = words(in_libreoffice / "edited.pdf")[0]
    assert before in words(in_libreoffice / "lesson.pdf")[0] and before not in first
    assert "Period two" in first and SENTENCE + "END" in first  # wrapped, not off the page


def test_slide_numbers_stay_true_and_the_master_shows_on_every_slide(in_libreoffice):
    for number, page in enumerate(PdfReader(in_libreoffice / "edited.pdf").pages, 1):
        corner = ["-x", "850", "-y", "0", "-W", "110", "-H", "62", "-f", str(number), "-l"]
        command = ["pdftotext", *corner, str(number), in_libreoffice / "edited.pdf", "-"]
        assert subprocess.check_output(command, text=True).strip() == str(number)
        assert "Hill School" in page.extract_text()
    assert number == 3


def test_a_recoloured_cell_shows(in_libreoffice):
    board = of_kind(Presentation(in_libreoffice / "lesson.pptx").slides[0], "Board")[0]
    cell = of_kind(board, "Rect")[0]
    for name, color in ("lesson", [255, 255, 255]), ("edited", [0, 255, 0]):
        assert np.median(picture_of(cell, in_libreoffice / f"{name}.pdf"), (0, 1)).tolist() == color


def test_a_board_keeps_its_look_in_a_deck_with_another_theme(in_libreoffice):
    board = of_kind(Presentation(in_libreoffice / "lesson.pptx").slides[0], "Board")[0]
    assert any(shape.has_text_frame and shape.text for shape in every_shape(board))
    here, there = (
        picture_of(board, in_libreoffice / f"{name}.pdf") for name in ("lesson", "other")
    )
    assert np.array_equal(here, there) and here.min() == 0
