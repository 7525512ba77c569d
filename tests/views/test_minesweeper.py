import pytest
from helpers import COUNTS, film, scene
from reading import SeenBoard, edited, extent, groups, labels_of, title

SHORT = "range(-1, 2)", "range(-1, 1)"


@pytest.mark.parametrize(
    ("directions", "counts"), [(8, COUNTS), (4, [[0, 0, 1], [1, 1, -1], [-1, 1, 1]])]
)
def test_it_counts(directions, counts):
    picture = scene("minesweeper", directions=directions)
    assert SeenBoard(picture).labels == labels_of(counts)
    assert groups(picture, "flag") == groups(picture, "title") == []


def test_it_counts_in_setup_which_a_resized_window_runs_again():
    made = film("minesweeper")
    made.setup()
    assert made.sketch.names["cell_value"] == COUNTS


def test_another_rule_is_marked(tmp_path):
    picture = scene(edited(tmp_path, "minesweeper", *SHORT))
    assert SeenBoard(picture).marked("flag") == [(0, 1), (0, 2), (1, 0), (1, 1), (2, 1)]
    assert title(picture) == "This differs from the lesson's count in 5 cells"


@pytest.mark.parametrize("side", [10, 30])
def test_the_note_covers_no_cell(tmp_path, side):
    picture = scene(edited(tmp_path, "minesweeper", *SHORT), h=side, w=side)
    assert 400 < extent(groups(picture, "board")[0]).bottom < groups(picture, "title")[0].box.y


def test_a_larger_window_is_used(tmp_path):
    picture = scene(edited(tmp_path, "minesweeper", "500, 500", "1000, 600"), h=12, w=20)
    assert SeenBoard(picture).origin.w == 50
