"""`compared` and `zoom_to_fit`, in the sketch of release 0.2 that calls them."""

import pytest
from helpers import COUNTS, ROOT, scene
from reading import SeenBoard, edited, extent, groups, labels_of, title

RELEASED = ROOT / "tests/released/0.2/sketches"
SHORT = "range(-1, 2)", "range(-1, 1)"


def released(folder, *changes):
    return edited(folder, "minesweeper", *changes, source=RELEASED)


def test_right_counts_get_no_mark(tmp_path):
    picture = scene(released(tmp_path))
    assert SeenBoard(picture).labels == labels_of(COUNTS)
    assert groups(picture, "flag") == groups(picture, "title") == []


def test_another_rule_is_marked(tmp_path):
    picture = scene(released(tmp_path, *SHORT))
    assert SeenBoard(picture).marked("flag") == [(0, 1), (0, 2), (1, 0), (1, 1), (2, 1)]
    assert title(picture) == "This differs from the lesson's count in 5 cells"


@pytest.mark.parametrize("side", [10, 30])
def test_the_note_covers_no_cell(tmp_path, side):
    picture = scene(released(tmp_path, *SHORT), h=side, w=side)
    assert 400 < extent(groups(picture, "board")[0]).bottom < groups(picture, "title")[0].box.y


def test_a_larger_window_is_used(tmp_path):
    picture = scene(released(tmp_path, "500, 500", "1000, 600"), h=12, w=20)
    assert SeenBoard(picture).origin.w == 50
