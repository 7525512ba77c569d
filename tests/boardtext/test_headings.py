import itertools

import pytest
from helpers import LESSON
from hypothesis import given
from hypothesis import strategies as st

from sweeplib import BOMB, count_bombs, make_board, parse_board, random_bombs
from sweeplib.boardtext import format_board

RUNS = {"0": range(99), "1": range(1, 99), "A": "ABCDEFGHIJKL", "": None}


def labelled(board, top, left, separator=",", empty="", bomb="x"):
    rows = [[bomb if v == BOMB else empty for v in row] for row in board]
    if left:
        rows = [[str(label), *row] for label, row in zip(RUNS[left], rows, strict=False)]
    if top:
        rows.insert(0, [""] * bool(left) + [str(label) for label in RUNS[top][: len(board[0])]])
    return "\n".join(map(separator.join, rows))


@pytest.mark.parametrize(("top", "left"), list(itertools.product(RUNS, RUNS)))
@given(st.integers(3, 12), st.integers(3, 12), st.integers(0, 99), st.data())
def test_headings_on_either_side_or_both(top, left, h, w, seed, data):
    board = make_board(h, w, random_bombs(h, w, h * w // 4, seed))
    styles = [(",", "", bomb) for bomb in "x1○"] + [("\t", "", "●"), (";", "0", "-1"), " .*"]
    style = data.draw(st.sampled_from(styles))
    try:
        found = parse_board(labelled(board, top, left, *style))
    except ValueError as error:
        has_blank_edge = not (top and left) and not style[1] and "could be a gap" in str(error)
        could_be_counts = not left and "heading or a row" in str(error)
        assert has_blank_edge or could_be_counts
    else:
        assert found == board


@pytest.mark.parametrize(
    "text",
    [
        "i\\j,0,1,2\n0,,,\n1,,,x\n2,x,,",
        "row,A,B,C\n1,,,\n2,,,x\n3,x,,",
        "Board,,,,,\n,,,,,\n,,1,2,3,\n,1,,,,\n,2,,,x,\n,3,x,,,\n,,,,,",
        ",j=0,j=1,j=2\ni=0,,,\ni=1,,,x\ni=2,x,,",
        ",1列目,2列目,3列目\n1行目,,,\n2行目,,,○\n3行目,○,,",
        "\t1列目\t2列目\t3列目\n1行目\t\t\t\n2行目\t\t\t○\n3行目\t○\t\t",
        ",ア,イ,ウ\n1,,,\n2,,,x\n3,x,,",
        ",0,1,2\n,,,\n0,,,\n1,,,x\n,,,\n2,x,,",
        ",A,B,C\n3,,,\n2,,,x\n1,x,,",
        ",0,1,2\n2,,,\n1,,,x\n0,x,,",
        "  a b c\n3 . . .\n2 . . *\n1 * . .",
        "  3 2 1\n一 ・ ・ ・\n二 ・ ・ ●\n三 ● ・ ・",
        "  012\n0 ...\n1 ..*\n2 *..",
        "1: . . .\n2: . . *\n3: * . .",
        "0 1 2 3\n1 . . .\n2 . . *\n3 * . .",
        "3 3\n  a b c\n1 . . .\n2 . . *\n3 * . .",
        "  0 1 2\n0 0 1 1\n1 1 2 *\n2 * 2 1",
        "0,1,2\n0,1,1\n1,2,*\n*,2,1",
        "0,1,2\n0,0,0\n0,0,-1\n-1,0,0",
    ],
)
def test_ways_to_write_headings(text):
    assert parse_board(text) == LESSON


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (",A,B,C\n1,,,\n2,,,x\n4,x,,", "line 4: the headings do not fit"),
        (",1,2,3\n1,,,\n2,,,x\n2,x,,", "line 4: the headings do not fit"),
        (",A,B,C\n1,,,\n,,,x\n3,x,,", "line 3: the headings do not fit"),
        (",A,B,C\n8,,,\n2,,,x\n1,x,,", "line 2: the headings do not fit"),
        (",A,B,C\ntop,,,\nmiddle,,,x\nbottom,x,,", "line 2: the headings do not fit"),
        ("  A B C\n1 . . .\n3 . . *\n3 * . .", "line 3: the headings do not fit"),
        (",A,B,C\n1,,\n2,,,x\n3,x,,", "line 2: the headings do not fit"),
        (",A,B,C\n2,,,\n3,,,x\n4,x,,", "line 2: the headings do not fit"),
        (",A,B,C\n1,,,\n2,,,x\n3,x,,\nTotal,,,2", "line 5: the headings do not fit"),
        (",A,B,D\n1,,,\n2,,,x\n3,x,,", "line 1: the headings do not fit"),
        (",,0,,2\n,0,,,\n,1,,,x\n,2,x,,", "line 1: the headings do not fit"),
        (",A,B,C,\n1,,,,\n2,,,x,\n3,x,,,x", "line 1: the headings do not fit"),
        ("3,,,\n2,,,x\n1,x,,\n,a,b,c", "line 4: the headings .* above each column"),
        ("3,2,1,\n,,,一\n,,●,二\n●,,,三", "line 2: the headings .* before each row"),
        ("0 1 2\n0 0 0 *\n0 0 0 0", "line 2: this row has 4 cells but the row on line 1"),
    ],
)
def test_a_fault_in_the_headings_is_named(text, words):
    with pytest.raises(ValueError, match=words):
        parse_board(text)


@pytest.mark.parametrize("directions", [4, 8])
def test_counts_that_look_like_headings_stay_cells(directions):
    for h, w in (2, 2), (2, 3), (3, 2), (3, 3):
        for cells in itertools.product([0, BOMB], repeat=h * w):
            board = [list(cells[i * w : i * w + w]) for i in range(h)]
            text = format_board(count_bombs(board, directions))
            try:
                assert parse_board(text) == board
            except ValueError as error:
                assert "could be" in str(error)


@pytest.mark.parametrize("label", ["{}", "{}行目", "i={}", "row {}"])
def test_a_sheet_with_tabs_whose_last_row_has_only_its_heading(label):
    text = f"\tA\tB\n{label.format(1)}\t\t●\n{label.format(2)}\t\t\n"
    assert parse_board(text) == [[0, -1], [0, 0]]
