"""What the file holds, read back with python-pptx, and whether PowerPoint would accept it."""

import re
import zipfile

import pytest
from decks import every_shape, export, of_kind, texts
from helpers import SKETCHES, bitmap, load_render_loop, write
from openxml_audit import OpenXmlValidator
from PIL import Image
from pptx import Presentation

from sweeplib.export.output import ExportWriter
from sweeplib.player import Caption
from sweeplib.scene.items import Group, walk

ODD = """
import py5

def setup():
    py5.size(400, 300)

def draw():
    py5.background(20, 30, 40)
    py5.rect(-1e9, 250, 2e9, 1e9)
    py5.stroke_weight(1e7)
    py5.line(-1e12, 0, 1e12, 5)
    py5.stroke_weight(0)
    py5.fill(255, 0, 0, 100)
    py5.triangle(0, 0, 1e11, 0, 9, 9)
    py5.triangle(5, 5, 5, 5, 5, 5)
    py5.rect(50, 50, -20, -20)
    py5.arc(99, 99, 50, 50, 0, 4)
    for size in 0.01, 12, 1e5:
        py5.text_size(size)
        py5.text('<a:t>&"\\x01 \\t', 30, 30)
    py5.text_size(12)
    py5.text("a long text\\n\\nin a box that wraps", 10, 10, 60, 200)
    py5.rotate(-1)
    py5.shear_x(0.5)
    py5.ellipse(0, 99, 40, 20)
    py5.scale(-1, 2)
    py5.text("turned", 0, 50)
"""


def assert_valid(path):
    assert OpenXmlValidator().validate(path).errors == []
    with zipfile.ZipFile(path) as package:
        for name in package.namelist():
            xml = package.read(name).decode() if name.startswith("ppt/slides/s") else ""
            ids = re.findall(r'<p:cNvPr id="(\d+)"', xml)
            assert len(ids) == len(set(ids))
            lengths = re.findall(r' (?:c?[xy]|w|h|[lrtb]Ins)="([^"]*)"', xml)
            assert all(abs(int(length)) < 2**31 for length in lengths)


@pytest.mark.parametrize("name", sorted(path.stem for path in SKETCHES.glob("*.py")))
def test_every_sketch_is_a_valid_deck_without_pictures(tmp_path, name):
    path = export(tmp_path, name, most=99 if name == "lesson" else 2)
    assert_valid(path)
    assert not re.search(r"png|jpe?g", " ".join(zipfile.ZipFile(path).namelist()))
    for slide in Presentation(path).slides:
        assert slide.shapes.title.text and slide.notes_slide.notes_text_frame.text
        groups = [shape for shape in slide.shapes if shape.name.startswith(("Board", "Picture"))]
        assert groups or name == "lesson"
        assert all(group.element.xpath("p:nvGrpSpPr/p:cNvPr/@descr") for group in groups)


def test_odd_drawing_stays_valid_and_text_stays_text(tmp_path):
    path = export(tmp_path, write(tmp_path / "odd.py", ODD))
    assert_valid(path)
    assert any(text.startswith('<a:t>&"') for text in texts(Presentation(path).slides[0]))


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_each_group_of_the_lesson_is_one_object(tmp_path, lang):
    path = export(tmp_path, "lesson", lang=lang)
    assert path.stat().st_size < 500_000
    frames = load_render_loop("lesson", lang=lang).frames(None)
    for frame, slide in zip(frames, Presentation(path).slides, strict=True):
        groups = [item for item in walk(frame.picture) if isinstance(item, Group)]

        def named(name, groups=groups):
            return [group for group in groups if group.name == name]

        assert slide.shapes.title.text == named("title")[0].text
        assert not slide.shapes.title.element.xpath(".//a:xfrm")  # it follows the master
        assert slide.element.xpath("//a:fld[@type='slidenum']/a:t/text()") == [str(frame.number)]
        assert {group.text for group in named("paragraph")} <= set(texts(slide))
        for block in named("code"):
            lines = [row.text.rstrip() for row in block.items if isinstance(row, Group)]
            assert "\n".join(filter(None, lines)) in texts(slide)
        tables = [shape.table for shape in slide.shapes if getattr(shape, "has_table", False)]
        cells = [cell.text for table in tables for cell in table.iter_cells()]
        assert cells == [cell.text for cell in named("cell")]
        boards = of_kind(slide, "盤面" if lang == "ja" else "Board")
        alts = [board.element.xpath("p:nvGrpSpPr/p:cNvPr/@descr")[0] for board in boards]
        assert alts == [board.text for board in named("board")]
        assert slide.notes_slide.notes_text_frame.text == frame.caption.notes
        for run in slide.element.xpath("//a:r"):
            assert run.rPr.get("lang") == "ja-JP" or not re.search("[ぁ-ん]", run.text)


@pytest.mark.parametrize("name", ["minesweeper", "visits", "figure"])
def test_digits_are_inside_their_cells(tmp_path, name):
    slide = Presentation(export(tmp_path, name)).slides[-1]
    cells = [s for s in every_shape(slide) if s.name.startswith(("Rect", "Ellipse")) and s.text]
    assert [cell.text for cell in cells] == ["0", "1", "1", "1", "2", "-1", "-1", "2", "1"]


@pytest.mark.parametrize(
    ("drawing", "inside"),
    [
        ("rect(0, 0, 50, 50); text('7', 20, 30)", [("Rect", "7")]),
        ("rect(0, 0, 50, 50); rect(50, 0, 50, 50); text('7', 20, 30)", [("Rect", "7")]),
        ("rect(0, 0, 50, 50); circle(25, 25, 30); text('7', 20, 30)", [("Ellipse", "7")]),
        ("no_fill(); rect(0, 0, 50, 50); text('7', 20, 30)", [("Rect", "7")]),
        ("rect(0, 0, 50, 50); text('7', 2, 12)", []),  # in a corner
        ("text('7', 20, 30); rect(0, 0, 50, 50)", []),  # hidden
        ("rect(0, 0, 50, 50); triangle(0, 0, 60, 0, 0, 60); text('7', 20, 30)", []),
        ("rect(0, 0, 50, 50); line(0, 26, 50, 26); text('7', 20, 30)", []),
        ("rect(0, 0, 50, 50); text('too wide for it', 0, 30)", []),
    ],
)
def test_text_joins_a_shape_only_where_the_picture_stays_the_same(tmp_path, drawing, inside):
    calls = "; ".join(f"py5.{call}" for call in drawing.split("; "))
    sketch = write(tmp_path / "s.py", f"import py5\ndef draw():\n    {calls}\n")
    shapes = every_shape(Presentation(export(tmp_path, sketch)).slides[0])
    worded = [(s.name.split()[0], s.text) for s in shapes if s.has_text_frame and s.text][1:]
    assert len(worded) == 1
    assert [pair for pair in worded if pair[0] != "Text"] == inside


def test_the_package_is_what_keynote_needs_and_always_the_same(tmp_path):
    first, second = (export(tmp_path / out, "othello", most=2) for out in "ab")
    assert first.read_bytes() == second.read_bytes()
    deck = Presentation(first)
    parts = [child.tag.split("}")[1] for child in deck.element]
    assert parts[:4] == ["sldMasterIdLst", "notesMasterIdLst", "sldIdLst", "sldSz"]
    (listed,) = deck.element.xpath("//p:notesMasterId/@r:id")
    assert deck.part.related_part(listed) is deck.notes_master.part
    assert dict(deck.element.sldSz.attrib) == {"cx": "12192000", "cy": "6858000"}
    theme = zipfile.ZipFile(first).read("ppt/theme/theme1.xml").decode()
    assert re.findall('<a:(?:latin|ea) typeface="(.*?)"', theme) == ["Arial", "Yu Gothic"] * 2


@pytest.mark.parametrize(("size", "covers"), [((160, 90), True), ((50, 50), False)])
def test_a_bitmap_is_one_picture_with_its_words(tmp_path, size, covers):
    with ExportWriter(tmp_path, "s", "pptx") as output:
        for number, color in enumerate(["red", "blue", "red"], 1):
            picture = bitmap(Image.new("RGB", size, color))
            output.add(number, picture, 144, Caption("T", "<alt>", "N"), 1)
        output.finish(numbered=True)
    assert_valid(tmp_path / "s.pptx")
    slides = Presentation(tmp_path / "s.pptx").slides
    for slide in slides:
        title, picture = slide.shapes
        assert picture.width / picture.height == pytest.approx(size[0] / size[1])
        assert picture.top == 0 if covers else picture.top >= title.top + title.height
        assert picture.element.xpath(".//p:cNvPr/@descr") == ["<alt>"]
        assert (title.text, slide.notes_slide.notes_text_frame.text) == ("T", "N")
    red, blue, again = (slide.shapes[1].image.blob for slide in slides)
    assert red == again != blue


@pytest.mark.parametrize(
    ("diameter", "wanted"), [(90, "Title Picture"), (300, "Picture Mat Title")]
)
def test_what_spills_over_the_canvas_is_hidden_below_the_title(tmp_path, diameter, wanted):
    sketch = write(tmp_path / "s.py", f"import py5\ndef draw(): py5.circle(50, 50, {diameter})")
    path = export(tmp_path, sketch)
    assert_valid(path)
    order = [shape.name.split()[0] for shape in Presentation(path).slides[0].shapes]
    assert order == wanted.split()
