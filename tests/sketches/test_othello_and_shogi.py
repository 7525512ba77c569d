"""Each of the two sketches holds the loop that decides its picture."""

import random

import pytest
from helpers import load_render_loop
from reading import edited

from sweeplib import othello, shogi
from sweeplib.runtime.faults import explain_error
from sweeplib.sketch import othello_steps, shogi_steps
from sweeplib.support.errors import InputError

NOT_THE_CENTRE = "if di != 0 or dj != 0:"


def steps(sketch, **stars):
    return load_render_loop(sketch, **stars).sketch.player.steps


def test_othellos_loop_plays_a_whole_game_by_the_rules():
    loop, choose = load_render_loop("othello").sketch.names["rays"], random.Random(1).choice
    start = "\n".join(["........"] * 3 + ["...OX...", "...XO..."] + ["........"] * 3)
    step = othello_steps(start, "black", None, "en", loop)[0]
    while step.legal:
        assert step.legal == othello.legal_moves(step.board, step.turn)
        move = choose(step.legal)
        expected = othello.play(step.board, step.turn, *move)
        step = step.after(move)[-1]
        assert step.board == expected
    assert step.detail.startswith("Game over")


def test_an_edit_to_othellos_loop_changes_its_steps_flips_and_legal_moves(tmp_path):
    usual = steps("othello")
    upright = steps(edited(tmp_path, "othello", NOT_THE_CENTRE, "if di != 0 and dj == 0:"))
    assert [step.title.split("   ")[0][2:] for step in upright[:-1]] == ["Above", "Below"]
    assert usual[-1].flips == [(4, 2), (3, 2), (5, 3), (5, 4)]
    assert upright[-1].flips == [(4, 2), (3, 2)]
    assert set(upright[0].legal) < set(usual[0].legal)


def test_a_ray_is_named_for_the_way_that_it_really_goes(tmp_path):
    changes = "i + di, j + dj", "i - di, j - dj", "ni + di, nj + dj", "ni - di, nj - dj"
    ray = steps(edited(tmp_path, "othello", *changes))[6]
    assert ray.title == "⑧ Above   di = 1, dj = 0"
    assert ray.detail == "2 white, then an own disc → flip 2"


def test_shogi_blames_no_piece_that_an_edited_loop_did_not_meet(tmp_path):
    turned = edited(tmp_path, "shogi", "ni, nj = i + di, j + dj", "ni, nj = i - di, j - dj")
    right = steps(turned, others={(4, 5): "S", (4, 3): "p"})[3:5]
    assert [step.title.partition(":  ")[2] for step in right] == ["0 cells", "1 cell"]


def test_a_ray_that_is_cut_short_says_where_it_stopped(tmp_path):
    ray = steps(edited(tmp_path, "othello", "while 0 <= ni", "if 0 <= ni"))[1]
    assert ray.detail == "1 white, then a white disc → no flip"


@pytest.mark.parametrize("piece", [*shogi.KINDS, *(letters.lower() for letters in shogi.KINDS)])
def test_shogis_loop_moves_each_piece_by_the_rules(piece):
    names = load_render_loop("shogi").sketch.names
    for place in (4, 4), (0, 0), (8, 3), (5, 5), (3, 4):
        own = shogi_steps(piece, place, names["others"], "en", names["reaches"])
        by_rules = shogi_steps(piece, place, names["others"])
        assert sorted(step.title for step in own) == sorted(step.title for step in by_rules)
        assert sorted(own[-1].allowed) == sorted(shogi.moves(own[-1].board, *place))


def test_an_edit_to_shogis_loop_shows(tmp_path):
    last = steps(edited(tmp_path, "shogi", "len(cells) < limit", "len(cells) < 2 * limit"))[-1]
    assert last.allowed == [(3, 3), (3, 4), (2, 4), (3, 5), (2, 6), (4, 3), (4, 2), (5, 4), (6, 4)]
    assert last.title == "The gold can reach 9 cells"


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        *zip("玉王金銀桂香歩飛角", "KKGSNLPRB", strict=True),
        *[("と", "+P"), ("龍", "+R"), ("竜", "+R"), ("馬", "+B"), ("成銀", "+S"), ("桂馬", "N")],
        *[("v金", "g"), ("△飛車", "r"), ("▲銀", "S")],
    ],
)
def test_a_piece_may_be_named_in_japanese(name, letters):
    assert steps("shogi", piece=name, others={(3, 4): name}) == steps(
        "shogi", piece=letters, others={(3, 4): letters}
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("othello", "yield di, dj, (ni, nj), flips", "yield di, dj", "this yields (-1, -1)"),
        ("othello", "flips = passed", "flips = [(9, 9)]", "not a cell of the board"),
        ("othello", "dj in range(-1, 2)", "dj in [1] * 2000", "stopped after 1000"),
        ("shogi", "yield di, dj, limit, cells", "yield di, dj, cells, limit", "this yields"),
    ],
)
def test_a_yield_that_cannot_be_drawn_is_refused_on_its_line(tmp_path, name, old, new, words):
    path = edited(tmp_path, name, old, new)
    with pytest.raises(InputError) as caught:
        load_render_loop(path)
    fault = explain_error(caught.value, str(path).__eq__)
    assert words in fault.en
    assert "yield di" in path.read_text("utf-8").splitlines()[fault.line - 1]
