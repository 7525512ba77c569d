import pytest
from helpers import LESSON
from hypothesis import assume, given
from hypothesis import strategies as st

from sweeplib import count_bombs, make_board, parse_board, random_bombs, read_board
from sweeplib.boardtext import format_board

SPELLINGS = [
    "...\n..*\n*..",
    "\n\n  . . .\n\n  . . X\n\n  x . .\n\n",
    "0 1 1\n1 2 *\n* 2 1\n",
    "0\t0\t0\r\n0\t0\t-1\r\n-1\t0\t0\r\n",
    "\t\t\n\t\t*\n*\t\t\n",
    "\t...\n\t..*\n\t*..\n",
    "000\r00-1\r-100",
    ",,\n,,●\n●,,\n",
    "二時間目,,\n,,\n,,爆弾\n爆弾,,\n",
    'sep=;\n"0";"0";"0"\n"0";"0";"B"\n"B";"0";"0"\n',
    "0.0,0.0,0.0\n0.0,0.0,-1.0\n-1.0,0.0,0.0\n",
    "０　０　０\n０　０　－１\n−１　０　０\n",
    "・・・\n・・＊\n＊・・\n",
    "Period 2 (* is a bomb)\n...\n..*\n*..",
    "Bombs\n...\n..*\n*..",
    "…\n..*\n*..\n",
    "Room 101\n3x3\n---\n--#\n#--\n",
    "3 3\n. . .\n. . *\n* . .\n",
    "3,3,\n,,\n,,*\n*,,\n",
    "Board\n-----\n...\n..*\n*..",
    "Board\n=====\n3 3\n---\n--*\n*--",
    "盤面\n＿＿＿＿\n0 0 0\n0 0 *\n* 0 0",
    "Board,,\n-----,,\n,,\n,,*\n*,,",
    "3x3,,\n,,\n,,*\n*,,0",
    ",,,\n,1,2,3\n,.,.,.\n,.,.,*\n,*,.,.",
    "Board\n3 3\n---\n..*\n*..",
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_spellings(text):
    assert parse_board(text) == LESSON


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "b").write_bytes("盤面,,\r\n,,\r\n,,●\r\n●,,\r\n".encode(encoding))
    assert read_board(tmp_path / "b") == LESSON


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no board"),
        ("only a title", "no board"),
        ("...\n.*\n*..", "line 2: this row has 2 cells"),
        (".?*\n...\n*..", r"line 1: '\?' in column 2"),
        ("ab*\n...\n*..", "line 1: 'a'"),
        (",bmob,\n,,\n*,,", "line 1: 'bmob'"),
        ("...\n..*\nthe end", "line 3"),
        ("4 3\n...\n..*\n*..", "line 1: the size line says 4 3"),
        ("5x5,,\n,,*\n*,,", "line 1: the size line says 5x5 but"),
        ("2 2\n* *\n2 2", "line 1.*size or its first row"),
        ("0 0 0\n0 0 1\n1 0 0", "line 2: the 1 .* if it is a bomb"),
        ("3 3 2\n. . .\n. . *\n* . .", "line 1.*heading or a row"),
        ("   \n  *\n*  ", "line 1.*space"),
        (" * * ", "line 1.*space"),
        ("*\n\n*", "line 2.*blank line"),
        ("0,0,*\n,,\n*,0,0", "line 2.*blank row"),
        (",0,,0\n,0,,*", "line 1: column 3 is blank"),
        (",,,\n,0,0,\n,?,*,", r"line 3: '\?' in column 2"),
        (",,,\n,0,0,\n,0,1,", "line 3: the 1 .* if it is a bomb"),
        ("free,free,bomb\nbomb,bomb,bomb", "line 1: 'free'"),
        ("..*  top row\n...\n*..", "line 1"),
        ("0 0 -1 first\n0 0 0\n-1 0 0", "line 1"),
        (",,*,first\n,,\n*,,", "line 1"),
        (".*.aa\n....\n*...", "line 1"),
        ("row1 ..*\nrow2 ...\n*..", "line 1"),
        ("■■■\n■*■\n■■■", r"line 2: .* whether '■' or '.' marks a bomb"),
        ("1 3\n*..\n2 2\n..\n.*\n0 0", "line 3: a second board"),
        ("2 3\n*..\n...\n\n1 4\n.*..", "line 5: a second board"),
        ("# bmob .\n. . .\n# . .", "line 1: 'bmob'"),
        (",0,1\n0,,x\n1,?,", r"line 3: '\?' in column 2"),
        ("0 0 0\n1 0 0", "line 1: 0 and 1 could be headings or cells"),
        ("a,c,d\n,,x\nx,,", "line 1: 'a'"),
        ("." * 1001, "at most 1000"),
        (".\n" * 1001, "at most 1000"),
    ],
)
def test_doubt_is_refused_with_its_line(text, words):
    with pytest.raises(ValueError, match=words) as caught:
        parse_board(text)
    assert not caught.value.ja.isascii()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"PK\x03\x04rest", "cannot be read as a workbook"),
        (b"\0\0\0\0\xff", "not a text file"),
        ("..*\n*..".encode("utf-16-le"), "in UTF-8"),
        ("..*\n*..".encode("utf-16-be"), "in UTF-8"),
        (b"." * 10_000_001, "10 MB"),
    ],
    ids=["workbook", "binary", "utf-16-le", "utf-16-be", "huge"],
)
def test_files_that_are_no_board(tmp_path, data, words):
    (tmp_path / "b.csv").write_bytes(data)
    with pytest.raises(ValueError, match=f"b.csv: .*{words}"):
        read_board(tmp_path / "b.csv")


@given(st.integers(1, 6), st.integers(1, 6), st.floats(0, 1), st.integers(0, 99))
def test_printed_counts_read_back(h, w, share, seed):
    board = make_board(h, w, random_bombs(h, w, round(h * w * share), seed))
    text = format_board(count_bombs(board))
    try:
        assert parse_board(text) == board
    except ValueError as error:
        assert text.startswith(f"{h - 1} {w}\n"), error  # reads as a size line too


@given(st.integers(3, 5), st.integers(3, 5), st.integers(0, 99), st.data())
def test_padding_changes_no_board(h, w, seed, data):
    board = make_board(h, w, random_bombs(h, w, h * w // 3, seed))
    top, bottom, left, right = (data.draw(st.integers(0, 2)) for _ in range(4))
    counts = format_board(count_bombs(board)).replace(" ", ",").split()
    assume("0" in "".join(counts))  # otherwise a blank row could be a row of zeros
    blank = "," * (left + w + right - 1)
    lines = [blank] * top + ["," * left + row + "," * right for row in counts] + [blank] * bottom
    assert parse_board("\n".join(lines)) == board


@given(st.text('.*0 12,;\t\n"xa-'))
def test_any_text_gives_a_board_or_a_message(text):
    try:
        board = parse_board(text)
    except ValueError as error:
        assert "line" in str(error)
    else:
        assert len({len(row) for row in board}) == 1


def test_blank_cells_that_a_size_line_or_a_single_zero_keeps_are_no_padding():
    assert parse_board("3,4\n,,,\n,0,*,\n,,,") == make_board(3, 4, [(1, 2)])
    assert parse_board(",,\n,,\n,*,0") == make_board(3, 3, [(2, 1)])


def test_a_markdown_fence_is_passed_over():
    assert parse_board("```csv\n,,\n,,x\nx,,\n```\n") == LESSON


def test_a_csv_of_one_column_has_its_blank_cells_in_quotes():
    assert parse_board('""\n*\n""\n*') == [[0], [-1], [0], [-1]]
