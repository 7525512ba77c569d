import pytest
from helpers import COUNTS, scene
from reading import SeenBoard, every, extent, groups, labels_of, words

from sweeplib.scene.items import Shape, Text, channels
from sweeplib.support.errors import InputError


def test_it_is_as_large_as_the_board():
    bare = scene("figure", h=3, w=5, cell_size=60, indices=False)
    assert (bare.width, bare.height) == (304, 184)
    picture = scene("figure")
    box = extent(SeenBoard(picture).group)
    assert picture.width - box.right == picture.height - box.bottom == 2 and max(box[:2]) < 20
    assert SeenBoard(picture).labels == labels_of(COUNTS)


@pytest.mark.parametrize(("lang", "letters"), [("en", "AB"), ("ja", "アイ")])
def test_an_exam_hides_what_it_asks(capsys, lang, letters):
    seen = SeenBoard(scene("figure", ask=[(1, 1), (0, 0)], counts=False, lang=lang))
    assert seen.labels == {(1, 1): letters[0], (0, 0): letters[1], (1, 2): "-1", (2, 0): "-1"}
    assert capsys.readouterr().out == f"{letters[0]} = 2\n{letters[1]} = 0\n"
    assert f"{letters[1]} _ _ / _ {letters[0]} *" in seen.group.text


def test_the_focus_is_numbered_off_the_board_too():
    order = SeenBoard(scene("figure", focus=(0, 2))).order
    assert list(order) == list("①②③④⑤⑥⑦⑧⑨")
    assert (order["①"], order["⑤"], order["⑨"]) == ((-1, 1), (0, 2), (1, 3))
    four = SeenBoard(scene("figure", focus=(1, 1), directions=4))
    assert list(four.order) == list("②④⑥⑧") and four.labels[1, 1] == "1"


def test_it_is_black_and_white():
    picture = scene("figure", focus=(0, 0), ask=[(1, 1)])
    assert "A" in words(picture)
    assert {len({*channels(item.fill)[:3]}) for item in every(picture, Shape | Text)} == {1}


def test_its_svg_is_small(sweeplib, tmp_path):
    sweeplib("export", "figure", "--format", "svg", "--lang", "ja", "--set", "focus=(1,1)")
    assert (tmp_path / "exports/figure.svg").stat().st_size < 30_000


@pytest.mark.parametrize(
    "bad",
    [
        {"ask": (1, 1)},
        {"ask": [(1, 2)]},
        {"ask": "A"},
        {"ask": [(0, 0)] * 27},
        {"focus": (3, 0)},
        {"counts": "false"},
        {"indices": 0},
        {"cells": [[1, 2], [3]]},
        {"cells": [1, 2]},
        {"cells": "ab"},
        {"cells": []},
        {"marks": "red"},
        {"marks": {0: "#12345"}},
        {"marks": {0: None}},
        {"cell_size": 500, "w": 100},
    ],
)
def test_bad_values_name_their_star(bad):
    with pytest.raises(InputError) as caught:
        scene("figure", **bad)
    assert caught.value.star == next(iter(bad)) and caught.value.ja != caught.value.en


def test_rows_are_numbered_down_and_columns_across():
    seen = SeenBoard(scene("figure", h=2, w=4, bombs=[], counts=False))
    numbers = {seen.place(text): text.text for text in every(seen.group, Text)}
    assert numbers == {(i, -1): str(i) for i in range(2)} | {(-1, j): str(j) for j in range(4)}


@pytest.mark.parametrize("cells", [[[-1, 255], [0.5, "x"]], ("#.", ".G"), [(True,)] * 2])
def test_any_table_stands_in_place_of_the_bombs(cells):
    picture = scene("figure", cells=cells)
    assert SeenBoard(picture).labels == labels_of(cells)
    assert not groups(picture, "bomb") and "bomb" not in SeenBoard(picture).group.text


def test_a_table_may_be_asked_about_even_where_it_holds_minus_one(capsys):
    seen = SeenBoard(scene("figure", cells=[[-1, 2], [3, 4]], ask=[(0, 0)], focus=(1, 1)))
    assert (seen.labels[0, 0], seen.order["①"]) == ("A", (0, 0))
    assert capsys.readouterr().out == "A = -1\n"


def test_marks_give_plain_bombs_blanks_and_colours():
    picture = scene("figure", marks={-1: "●", 0: "", 2: "#000"})
    seen = SeenBoard(picture)
    expected = labels_of([["", 1, 1], [1, 2, "●"], ["●", 2, 1]])
    assert seen.labels == {cell: label for cell, label in expected.items() if label}
    assert seen.painted(0xFF000000) == [(1, 1), (2, 1)] and not groups(picture, "bomb")
    assert {t.fill for t in every(picture, Text) if t.text == "2" and t.size > 30} == {0xFFFFFFFF}
