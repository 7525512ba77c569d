"""`original` is the lesson's program, and `minesweeper` the same on top of `count_bombs`."""

import ast

import pytest
from helpers import COUNTS, SKETCHES, load_render_loop, scene
from reading import SeenBoard, edited, every, extent, labels_of

from sweeplib.scene.items import Shape
from sweeplib.support.errors import InputError

WITH_CORNER_BOMB = [[-1, 2, 1], [2, 3, -1], [-1, 2, 1]]


def test_original_takes_nothing_from_sweeplib_but_java():
    nodes = list(ast.walk(ast.parse((SKETCHES / "original.py").read_text("utf-8"))))
    imports = [ast.unparse(n) for n in nodes if isinstance(n, ast.Import | ast.ImportFrom)]
    assert imports == ["import sweeplib.sketch", "import py5"]
    assert not load_render_loop("original").sketch.uses_name("sweeplib", "background", "no_loop")


@pytest.mark.parametrize(
    ("name", "last_line"),
    [
        ("original", "    cell_value[2][0] = -1\n"),
        ("minesweeper", "# checks the values; -1 is a bomb\n"),
    ],
)
def test_the_lessons_own_experiment_gives_plain_right_numbers(tmp_path, name, last_line):
    picture = scene(edited(tmp_path, name, last_line, last_line + "    cell_value[0][0] = -1\n"))
    assert SeenBoard(picture).labels == labels_of(WITH_CORNER_BOMB)
    assert len(picture.items) == len(scene(name).items)  # and no mark beside them


def test_originals_own_loop_decides_its_picture(tmp_path):
    picture = scene(edited(tmp_path, "original", "range(-1, 2)", "range(-1, 1)"), w=4)
    assert SeenBoard(picture).labels == labels_of([[0, 0, 0, 0], [0, 0, -1, 1], [-1, 1, 1, 1]])


@pytest.mark.parametrize("name", ["original", "minesweeper"])
def test_setup_can_run_again_as_in_a_resized_window(name):
    made = load_render_loop(name)
    made.setup()
    assert made.sketch.names["cell_value"] == COUNTS


def test_minesweeper_counts_in_four_directions():
    seen = SeenBoard(scene("minesweeper", directions=4))
    assert seen.labels == labels_of([[0, 0, 1], [1, 1, -1], [-1, 1, 1]])


@pytest.mark.parametrize(("h", "w"), [(3, 3), (16, 30), (30, 7), (100, 100)])
def test_dividing_by_size_gives_the_clicked_cell(h, w):
    made = load_render_loop("minesweeper", h=h, w=w)
    size = made.sketch.names["size"]
    boxes = [extent(rect) for rect in every(next(made.frames(None)).picture, Shape)]
    cells = [box for box in boxes if box.w == size]
    assert [(box.middle[1] // size, box.middle[0] // size) for box in cells] == [
        (i, j) for i in range(h) for j in range(w)
    ]
    assert max(cells[-1].right, cells[-1].bottom) <= 500


def test_minesweeper_uses_a_larger_window(tmp_path):
    picture = scene(edited(tmp_path, "minesweeper", "500, 500", "1000, 600"), h=12, w=20)
    assert SeenBoard(picture).origin.w == 50


@pytest.mark.parametrize(
    ("stars", "words"),
    [({"cell_size": 0}, "cell_size"), ({"h": 0}, "h must"), ({"h": 2}, r"bomb \(2, 0\)")],
)
def test_minesweeper_refuses_a_wrong_value_by_name(stars, words):
    with pytest.raises(InputError, match=words):
        load_render_loop("minesweeper", **stars)
