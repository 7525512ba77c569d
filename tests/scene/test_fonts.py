import io
import random

import pytest
import uharfbuzz as hb
from fontTools.ttLib import TTFont

from sweeplib.scene import fonts
from sweeplib.scene.font_metrics import FontMetrics
from sweeplib.scene.wrapping import wrap_text

LATIN = "AVWTYLPFaeoyrf.,-' 17é"
KANA = "アイトプグラムマスノメフ、。「」ー"


@pytest.mark.parametrize("face", fonts.FONTS)
@pytest.mark.parametrize("letters", [LATIN, KANA])
def test_widths_are_harfbuzzs_in_the_whole_font_and_in_a_subset(face, letters):
    letters = [char for char in letters if fonts.has_glyph(face, char)] or "a"
    text = "".join(random.Random(0).choices(letters, k=3000))
    for data in fonts.font_data(face), fonts.subset(face, text):
        buffer, font = hb.Buffer(), hb.Font(hb.Face(data))
        buffer.add_str(text)
        buffer.guess_segment_properties()
        hb.shape(font, buffer, {"liga": False, "calt": False})
        width = sum(glyph.x_advance for glyph in buffer.glyph_positions)
        assert fonts.text_width(text, face, 1000) == pytest.approx(width)


@pytest.mark.parametrize("face", ["default", "code"])
def test_every_character_has_its_glyph(face):
    font, ours = hb.Font(hb.Face(fonts.font_data(face))), FontMetrics(fonts.font_data(face))
    codes = [*range(0x2800), 0xFFFF, 0x1F600]
    assert [ours.glyph(chr(code)) for code in codes] == [
        font.get_nominal_glyph(code) or 0 for code in codes
    ]


@pytest.mark.parametrize("face", fonts.FONTS)
def test_a_subset_is_small_and_static_and_keeps_its_licence(face):
    data = fonts.subset(face, "abc")
    font = TTFont(io.BytesIO(data))
    assert len(data) < 5000
    assert sorted(font.getBestCmap()) == [97, 98, 99]
    assert "fvar" not in font
    assert "SIL Open Font License" in font["name"].getDebugName(13)


def test_a_provided_font_serves_where_none_is_installed(monkeypatch):
    data, width = fonts.subset("regular", "AVマス"), fonts.text_width("AV爆マス", "regular", 10)
    monkeypatch.setattr(fonts, "_provided", {})
    with monkeypatch.context() as patch:
        patch.setattr(fonts, "font_file", None)
        fonts.use_font_data("regular", data)
        try:
            assert not fonts.has_glyph("regular", "爆")
            assert fonts.text_width("AV爆マス", "regular", 10) == pytest.approx(width)
            assert fonts.subset("regular", "A") == data
        finally:
            patch.undo()
            fonts.use_font_data("regular", fonts.font_file("regular").read_bytes())


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one two three\nfour", ["one two", "three", "four"]),
        ("盤面の外は、除外する。", ["盤面の外", "は、除外す", "る。"]),
        ("mmmmmmmm", ["mmmmm", "mmm"]),
    ],
)
def test_wrapping(text, lines):
    assert wrap_text(text, 50, "regular", 10) == lines
