"""What the pictures of Othello, shogi and the visiting order say."""

import pytest
from helpers import scene
from reading import SeenBoard, edited, every, title

from sweeplib.drawing.colors import BLACK, CURRENT_TINT, WHITE
from sweeplib.scene.items import Shape, Text


def discs(picture):
    seen = SeenBoard(picture)
    return {
        seen.place(s): s.fill for s in every(picture, Shape) if s.kind == "ellipse" and s.box.w > 30
    }


def test_othello_flips_white_discs_to_black():
    ray, result = scene("othello", 2), scene("othello", 9)
    assert [discs(ray)[i, 2] for i in range(2, 6)] == [BLACK, WHITE, WHITE, BLACK]
    assert SeenBoard(ray).arrows == [((5, 2), (2, 2))]
    assert [discs(result)[i, 2] for i in range(2, 6)] == [BLACK] * 4
    black = [*discs(result).values()].count(BLACK)
    assert title(result).endswith(f"● {black}  ○ {len(discs(result)) - black}")


def test_shogi_shows_the_reach_and_turns_the_enemy_round():
    seen = SeenBoard(scene("shogi", 9))
    assert seen.painted(CURRENT_TINT) == [(3, 3), (3, 4), (3, 5), (4, 3), (5, 4)]
    upside_down = [seen.place(text) for text in every(seen.group, Text) if text.matrix[0] < 0]
    assert upside_down == [(1, 4), (3, 3)]


def test_neighbors_numbers_the_visits():
    picture = scene("neighbors")
    eight, four = SeenBoard(picture, 1), SeenBoard(picture, 2)
    assert eight.order == {mark: divmod(k, 3) for k, mark in enumerate("①②③④⑤⑥⑦⑧⑨")}
    assert four.order == {"②": (0, 1), "④": (1, 0), "⑥": (1, 2), "⑧": (2, 1)}
    assert SeenBoard(scene("neighbors", i=0), 2).marked("cross") == [(-1, 1)]


@pytest.mark.parametrize(
    "changes",
    [
        ("for di in", "for dk in", "for dj in", "for di in", "for dk in", "for dj in"),
        ("range(-1, 2)", "range(1, -2, -1)"),
        ("di in range(-1, 2)", "di in [0, 1, -1]"),
        ("i + di", "i - di", "j + dj", "j - dj"),
    ],
)
def test_neighbors_numbers_follow_the_console(tmp_path, capsys, changes):
    picture = scene(edited(tmp_path, "neighbors", *changes))
    lines = capsys.readouterr().out.splitlines()
    printed = [(int(line[0]), int(line[2])) for line in lines if "->" in line]
    eight, four = SeenBoard(picture, 1).order, SeenBoard(picture, 2).order
    assert [eight[mark] for mark in "①②③④⑤⑥⑦⑧⑨"] == printed[:9] != sorted(printed[:9])
    assert [four[mark] for mark in sorted(four)] == printed[9:]
