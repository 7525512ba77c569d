import pytest
from helpers import LESSON

from sweeplib.boardtext import parse, read


@pytest.mark.parametrize("mark", [*"○〇◯◎oOｏ⭕⚪🔴●1１", "1.0"])
def test_the_only_mark_among_blank_cells_is_the_bomb(mark):
    assert parse(f",,\n,,{mark}\n{mark},,") == (LESSON, [])
    assert parse(f",,\n,,{mark}\n{mark},,0") == (LESSON, [])


@pytest.mark.parametrize("text", ["○,○,○\n○,○,●\n●,○,○", "○,,\n,,●\n●,,", "o,,\n,,x\nx,,"])
def test_a_circle_beside_bombs_is_an_empty_cell(text):
    assert parse(text).board == LESSON


@pytest.mark.parametrize(
    ("text", "size", "line", "words"),
    [
        ("My board,,\n,,\n,,x\nx,,", "3×3, 2 bombs", 2, "blank row below the title"),
        ("..*\n*..\n\n.*.\n...", "4×3, 3 bombs", 3, "line 4"),
        ("0,,,x\n1,x,,", "2×3, 2 bombs", 1, "read as headings"),
        (",,x\nx,,\n,,", "3×3, 2 bombs", 3, "last row"),
        (",x,\nx,,", "2×3, 2 bombs", 1, "last column"),
        ("Board\n---\n--*\n*--", "3×3, 2 bombs", 2, "underlines the title"),
        ("Board\n---\n111\n1*1", "3×3, 1 bomb", 2, "underlines the title"),
        ("Board\n***\n..*\n*..", "3×3, 5 bombs", 2, "underlines the title"),
        ("Board,,,\n,,,\n0,0,0,\n0,0,*,\n*,0,0,\n,,,", "3×3, 2 bombs", 3, "as padding"),
        (";;.;.;.\n;;.;.;*\n;;*;.;.", "3×3, 2 bombs", 1, "as padding"),
        ("A,B,C\n0,0,*\n*,0,0\n,,", "2×3, 2 bombs", 2, "as padding"),
        ("#..\n..*", "2×3, 2 bombs", 2, "# and * were both"),
        ("...\n.○.", "2×3, 0 bombs", 2, "none of the marks"),
        ("□,,\n,,□", "2×3, 0 bombs", 1, "none of the marks"),
        (". . * 1\n. . . 2\n. . . 3", "3×4, 1 bomb", 2, "the 2 in column 4"),
    ],
)
def test_what_is_doubtful_is_read_and_noted(tmp_path, text, size, line, words):
    (tmp_path / "b.txt").write_text(text, encoding="utf-8")
    reading = read(tmp_path / "b.txt")
    (notice,) = reading.notices
    assert reading.summary("en") == size
    assert str(notice).startswith(f"b.txt, line {line}: ") and words in notice.en
    assert notice.ja.endswith("ください。")


@pytest.mark.parametrize(
    "text",
    [
        ",,\n,,x\n×,,",
        "Title,,\n3,3,\n,,\n,,x\nx,,",
        "# my board\n...\n\n..*\n\n*..\n\n\n",
        "0 1 1\n1 2 *\n* 2 1",
        "0 0 1\n1 1 *\n* 1 1",
        ". 1 .\n. . *\n* . .",
    ],
)
def test_what_is_plain_gets_no_notice(text):
    assert parse(text) == (LESSON, [])


def test_the_summary_in_japanese():
    assert parse("..*\n*..").summary("ja") == "2×3、爆弾 2 個"
