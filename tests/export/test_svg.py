import io
import re
from base64 import b64decode
from xml.etree import ElementTree

from fontTools.ttLib import TTFont
from helpers import names, scene, write
from pypdf import PdfReader

from sweeplib.export import svg
from sweeplib.player import Caption
from sweeplib.scene.items import Box, Group, Scene, Shape, Stroke, Text

SVG = "{http://www.w3.org/2000/svg}"


def test_one_file_a_frame_named_like_the_pngs_and_the_same_each_time(sweeplib, tmp_path):
    files = []
    for seed in "12":
        options = "--frames", "1,26", "--format", "svg", "--lang", "ja", "--out", seed
        sweeplib("export", "walkthrough", *options, env={"PYTHONHASHSEED": seed})
        folder = tmp_path / seed / "walkthrough"
        assert names(folder) == ["walkthrough-0001.svg", "walkthrough-0026.svg"]
        files.append((folder / "walkthrough-0026.svg").read_bytes())
    assert files[0] == files[1]


def test_text_is_text_with_just_its_letters_inside():
    file = svg.svg_file(scene("minesweeper"))
    texts = [text.text for text in ElementTree.fromstring(file).iter(f"{SVG}text")]
    assert texts == ["0", "1", "1", "1", "2", "-1", "-1", "2", "1"]
    (data,) = re.findall(r"base64,([^)]*)", file)
    assert set(map(chr, TTFont(io.BytesIO(b64decode(data))).getBestCmap())) == set("-012")
    assert "SIL Open Font License" in file


def test_an_office_program_keeps_bold_and_monospaced_text(libreoffice, tmp_path):
    faces = ["regular", "bold", "code"]
    lines = [Text(face, 9, 30 + 30 * k, 20, face, 0xFF000000) for k, face in enumerate(faces)]
    file = write(tmp_path / "s.svg", svg.svg_file(Scene(200, 120, None, tuple(lines))))
    used = {}

    def record(text, _matrix, _text_matrix, font, _size):
        if text.strip():
            used[text.strip()] = font["/BaseFont"].partition("+")[2]

    PdfReader(*libreoffice("pdf", file)).pages[0].extract_text(visitor_text=record)
    # LibreOffice's stand-ins for Arial and Courier New.
    assert used == {
        "regular": "LiberationSans",
        "bold": "LiberationSans-Bold",
        "code": "LiberationMono",
    }


def test_a_figure_is_small_and_its_board_has_a_name_and_alt_text():
    file = svg.svg_file(scene("figure", lang="ja", focus=(1, 1)))
    assert len(file.encode()) < 30_000
    assert ElementTree.fromstring(file).find(".//*[@id='board-1']").get("aria-label")


def test_users_words_stay_words():
    words = """</text><script>alert("1")</script> <g data-name="x" & ]]> '"""
    line = Text(words, 0, 9, 9, "default", 0xFF000000)
    picture = Scene(9, 9, None, (Group("board", (line,), words, is_diagram=True), Group(words, ())))
    root = ElementTree.fromstring(svg.svg_file(picture, Caption(words, f"{words}\0")))
    assert [part.tag.removeprefix(SVG) for part in root.iter()] == [
        "svg", "title", "desc", "style", "g", "text", "g"
    ]  # fmt: skip
    assert root.findtext(f"{SVG}title") == root.findtext(f".//{SVG}text") == words


def test_a_flat_rectangle_keeps_its_stroke():
    flat = Shape("rect", Box(1, 2, 3, 0), None, Stroke(0xFF000000))
    assert svg.markup([flat]) == '<path d="M1 2L4 2L4 2L1 2Z" fill="none" stroke="#000000"/>'


def test_a_call_outside_the_subset_is_refused_by_name(refusal, tmp_path):
    write(
        tmp_path / "mine.py", "import py5\ndef draw():\n    py5.load_pixels()\npy5.run_sketch()\n"
    )
    assert "py5.load_pixels" in refusal("export", "mine.py", "--format", "svg")
    assert not list(tmp_path.rglob("*.svg"))
