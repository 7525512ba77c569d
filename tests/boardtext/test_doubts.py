"""Text that could mean two boards is refused, and each cure that the message names works."""

import pytest
from helpers import LESSON

from sweeplib import parse_board, read_board
from sweeplib.boardtext import board_summary
from sweeplib.support.errors import InputError


def drawn(text):
    return [[-1 if cell == "*" else 0 for cell in row] for row in text.split()]


@pytest.mark.parametrize("mark", [*"○〇◯◎oOｏ⭕⚪🔴●1１", "1.0", "TRUE"])
def test_the_only_mark_among_blank_cells_is_the_bomb(mark):
    assert parse_board(f",,\n,,{mark}\n{mark},,") == LESSON
    assert parse_board(f",,\n,,{mark}\n{mark},,0") == LESSON


@pytest.mark.parametrize("text", ["○,○,○\n○,○,●\n●,○,○", "○,,\n,,●\n●,,", "o,,\n,,x\nx,,"])
def test_a_circle_beside_bombs_is_an_empty_cell(text):
    assert parse_board(text) == LESSON


# The text, the start of its message, and for each cure the text and its board.
DOUBTS = [
    (
        "Title,,\n,,\n,,\n,,x\nx,,",
        "line 2: this blank row .* top left",
        {"Title,,\n,,\n,,x\nx,,": "... ..* *..", "Title,,\n0,,\n,,\n,,x\nx,,": "... ... ..* *.."},
    ),
    (
        ",,x\nx,,\n,,",
        "line 3: this blank row .* bottom right",
        {",,x\nx,,": "..* *..", ",,x\nx,,\n,,0": "..* *.. ..."},
    ),
    (",x,\nx,,", "line 1: column 3 is blank", {",x\nx,": ".* *.", ",x,\nx,,0": ".*. *.."}),
    (",x,\n,x,", "line 1: column 3 is blank", {",x,\n,x,0": ".*. .*."}),
    (
        "*,1,\n1,1,\n,,",
        "line 3: this blank row .* like the others",
        {"*,1\n1,1": "*. ..", "*,1,0\n1,1,0\n0,0,0": "*.. ... ..."},
    ),
    (
        "..*\n*..\n\n.*.\n...",
        "line 4: a second board",
        {"..*\n*..\n.*.\n...": "..* *.. .*. ...", "..*\n*..": "..* *.."},
    ),
    (
        "Board\n...\n..*\n*..\n---",
        "line 5: this could be a line",
        {"Board\n...\n..*\n*..": "... ..* *..", "Board\n...\n..*\n*..\n- - -": "... ..* *.. ..."},
    ),
    ("---\n..*\n*..\n---", "line 1: this could be a line", {"..*\n*..": "..* *.."}),
    ("..*\n___\n*..", "line 2: this could be a line", {"..*\n_ _ _\n*..": "..* ... *.."}),
    ("Board\n---\n111\n1*1", "line 2: this could", {"Board\n- - -\n111\n1*1": "... ... .*."}),
    ("Board\n***\n..*\n*..", "line 2: this could", {"Board\n* * *\n..*\n*..": "*** ..* *.."}),
    ("#..\n..*", r"line 2: .* '#' or '\*' marks a bomb", {"*..\n..*": "*.. ..*"}),
    ("・○・\n○・・", "line 1: .* '・' or '○' marks a bomb", {".*.\n*..": ".*. *.."}),
    ("□,,\n,,□", "line 1: .* '□' or '' marks a bomb", {"*,.,.\n.,.,*": "*.. ..*"}),
    (
        ". . * 1\n. . . 2\n. . . 3",
        "line 2: the 2 in column 4 is not its cell's count",
        {". . *\n. . .\n. . .": "..* ... ...", ". . * 1\n. . . 0\n. . . 0": "..*. .... ...."},
    ),
    ("0 0 0\n0 0 1\n1 0 0", "line 2: the 1 in column 3", {"0 0 0\n0 0 *\n* 0 0": "... ..* *.."}),
]


@pytest.mark.parametrize(("text", "words", "cures"), DOUBTS)
def test_a_doubt_is_refused_and_its_cures_work(text, words, cures):
    with pytest.raises(InputError, match=words) as caught:
        parse_board(text)
    assert caught.value.ja.endswith("ください。")
    for cured, board in cures.items():
        assert parse_board(cured) == drawn(board)


@pytest.mark.parametrize("error", ["#REF!", "#DIV/0!", "#N/A", "#NAME?", "#スピル!", "Err:502"])
def test_a_formulas_error_is_neither_a_cell_nor_a_title(error):
    for text in f"{error},,\n,,x\nx,,", f",x,{error}\n,,x\nx,,":
        with pytest.raises(InputError, match=r"line 1: .* is a formula's error"):
            parse_board(text)
    assert parse_board(f"Total,{error},\n0,0,0\n0,0,x\nx,0,0") == LESSON


@pytest.mark.parametrize(
    "text",
    [
        ",,\n,,x\n×,,",
        "0,0,0\n0,0,-1\n*,0,0",
        "Title,,\n,,\n,,x\nx,,",
        "Title,,\n3,3,\n,,\n,,x\nx,,",
        "# my board\n...\n\n..*\n\n*..\n\n\n",
        "Board\n---\n--*\n*--",
        "Board,,,\n,,,\n0,0,0,\n0,0,*,\n*,0,0,\n,,,",
        ";;.;.;.\n;;.;.;*\n;;*;.;.",
        "0 1 1\n1 2 *\n* 2 1",
        "0 0 1\n1 1 *\n* 1 1",
        ". 1 .\n. . *\n* . .",
        "FALSE,FALSE,FALSE\nFALSE,FALSE,TRUE\nTRUE,FALSE,FALSE",
        "☐☐☐\n☐☐☑\n☑☐☐",
    ],
)
def test_what_can_mean_only_one_board_is_read(text):
    assert parse_board(text) == LESSON


def test_two_numbers_that_are_not_the_counts_are_headings():
    assert parse_board("0,,,x\n1,x,,") == drawn("..* *..")


@pytest.mark.parametrize(
    "title", ["問1", "表１", "問 2-1", "【図3】", "第1問", "例", "Q1.", "(1)", "1組", "問1 (2×2)"]
)
def test_a_short_label_is_a_title(title):
    assert parse_board(f"{title}\n..\n.*") == drawn(".. .*")
    assert parse_board(f"{title},,\n0,0,0\n0,0,*\n*,0,0") == LESSON


@pytest.mark.parametrize("first", ["問1 ..*", "問1,,*", "雷,,", "雷1."])
def test_a_row_with_a_label_or_an_unknown_mark_is_no_title(first):
    with pytest.raises(InputError, match="line 1"):
        parse_board(f"{first}\n,,*\n*,," if "," in first else f"{first}\n..*\n*..")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (";;\n;;×\n×;;", "cp1252"),
        ("Démineur;;\n3×3;;\n;;\n;;×\n×;;", "cp1252"),
        ("···\n··×\n×··", "cp1252"),
        ("ｸﾗｽ 1,,\n0,0,0\n0,0,爆\n爆,0,0", "cp932"),
    ],
)
def test_western_and_japanese_excels_files_open_on_any_computer(tmp_path, text, encoding):
    (tmp_path / "b.csv").write_bytes(text.encode(encoding))
    assert read_board(tmp_path / "b.csv") == LESSON


def test_the_summary_in_japanese():
    assert board_summary(parse_board("..*\n*.."), "ja") == "2×3、爆弾 2 個"
