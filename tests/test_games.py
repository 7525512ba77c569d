import pytest
from helpers import slow_case

from sweeplib import othello, shogi
from sweeplib.othello import BLACK, WHITE
from sweeplib.views.othello import othello_steps
from sweeplib.views.shogi import shogi_steps


@pytest.mark.parametrize("longest", [5, slow_case(7)])
def test_othello_sequences_match_the_published_numbers(longest):
    level, player, found = [othello.start()], BLACK, []
    for length in range(1, longest + 1):
        moves = [(board, move) for board in level for move in othello.legal_moves(board, player)]
        found.append(len(moves))
        if length < longest:
            level = [othello.play(board, player, *move) for board, move in moves]
        player = othello.opponent(player)
    assert found == [4, 12, 56, 244, 1396, 8200, 55092][:longest]


def test_othello_play_makes_a_new_board():
    board = othello.start()
    after = othello.play(board, BLACK, 2, 3)
    assert (after[2][3], after[3][3], after[4][4]) == (BLACK, BLACK, WHITE)
    assert board == othello.start()


@pytest.mark.parametrize(
    ("move", "words"), [((0, 0), "flips nothing"), ((3, 3), "taken"), ((-6, 3), "off")]
)
def test_othello_illegal_moves(move, words):
    with pytest.raises(ValueError, match=words):
        othello.play(othello.start(), BLACK, *move)


def test_othello_pass_and_end():
    position = "\n".join(["XO......", *["........"] * 6, "XO......"])
    passed = othello_steps(position, "black", (0, 2))[-1]
    assert (passed.detail, passed.legal) == ("White must pass: Black to move", [(7, 2)])
    end = passed.after((7, 2))[-1]
    assert (end.detail, end.legal) == ("Game over: Black wins", [])


def shogi_board(pieces):
    return [[pieces.get((i, j), "") for j in range(9)] for i in range(9)]


GOLD = "xxx x.x .x."
NEAR = {"K": "xxx x.x xxx", "S": "xxx ... x.x", "P": ".x. ... ...", "L": ".x. ... ..."}
NEAR |= {
    "N": "... ... ...",
    "R": ".x. x.x .x.",
    "B": "x.x ... x.x",
    "+R": NEAR["K"],
    "+B": NEAR["K"],
}
NEAR |= dict.fromkeys(["G", "+S", "+N", "+L", "+P"], GOLD)
FAR = {"N": 2, "L": 3, "R": 12, "B": 12, "+R": 12, "+B": 12}


@pytest.mark.parametrize("piece", NEAR)
def test_shogi_pieces_from_the_centre(piece):
    cells = shogi.moves(shogi_board({(4, 4): piece}), 4, 4)
    rows = ("".join(".x"[(i, j) in cells] for j in (3, 4, 5)) for i in (3, 4, 5))
    assert " ".join(rows) == NEAR[piece]
    assert len(cells) == NEAR[piece].count("x") + FAR.get(piece, 0)
    opposite = shogi.moves(shogi_board({(4, 4): piece.lower()}), 4, 4)
    assert sorted(opposite) == sorted((8 - i, 8 - j) for i, j in cells)


def test_shogi_blocks_captures_jumps_and_edges():
    board = shogi_board({(0, 0): "R", (0, 2): "+P", (2, 0): "+p", (4, 1): "N", (3, 1): "P"})
    assert shogi.moves(board, 0, 0) == [(0, 1), (1, 0), (2, 0)]
    assert shogi.moves(board, 4, 1) == [(2, 0), (2, 2)]


@pytest.mark.parametrize(
    ("pieces", "words"), [({}, "no piece"), ({(0, 0): "+K"}, "not a shogi piece")]
)
def test_shogi_bad_input(pieces, words):
    with pytest.raises(ValueError, match=words):
        shogi.moves(shogi_board(pieces), 0, 0)


def test_shogi_steps_give_a_reason_for_each_offset():
    titles = [step.title for step in shogi_steps("G", (1, 0), {(0, 0): "p", (1, 1): "S"})]
    reasons = [
        "off the board",
        "takes",
        "empty",
        "off the board",
        "blocks",
        "not one",
        "empty",
        "not one",
    ]
    assert all(reason in title for reason, title in zip([*reasons, "3 cells"], titles, strict=True))
