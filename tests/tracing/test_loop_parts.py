"""`count_bombs` may be edited: the slides and the mistakes find its parts, or say which is gone."""

import inspect

import pytest
from reading import code, frames, groups, words
from sweeplib.tracing.variants import lesson_source

from sweeplib import count_bombs
from sweeplib.support.errors import InputError

REAL = inspect.getsource(count_bombs)
SIZE = "    h, w = board_size(board)\n"
NI_NJ = "ni, nj = i + di, j + dj"
INSIDE = "0 <= ni < h and 0 <= nj < w"


@pytest.fixture
def edit_count_bombs(monkeypatch):
    def edit(old, new):
        assert old in REAL
        monkeypatch.setattr(inspect, "getsource", lambda _: REAL.replace(old, new))
        lesson_source.cache_clear()

    yield edit
    lesson_source.cache_clear()


def pictures():
    return [frame.picture for name in ("lesson", "mistakes") for frame in frames(name)]


@pytest.fixture(scope="module")
def unedited():
    return pictures()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SIZE, SIZE + "    if h == 0:\n        return []\n"),
        (SIZE, SIZE + "    if h == 0: return []\n    sizes = [len(row) for row in board]\n"),
        ("\n\n    for i in range(h)", "\n    for i in range(h)"),
        (
            "    return cell",
            "\n    for row in cell:\n        if not row:\n            pass\n    return cell",
        ),
    ],
)
def test_code_around_the_loops_changes_no_slide(unedited, edit_count_bombs, old, new):
    edit_count_bombs(old, new)
    assert pictures() == unedited
    assert len(frames("walkthrough", only_cell=(1, 1))) == 9


def test_the_labels_of_the_whole_program_follow_an_added_line(edit_count_bombs):
    edit_count_bombs(NI_NJ, "ni = i + di\n" + " " * 28 + "nj = j + dj")
    (slide,) = [f.picture for f in frames("lesson") if f.caption.title == "The whole program"]
    (label,) = [item for item in slide.items if getattr(item, "text", "") == "on the board?"]
    (beside,) = [g for g in groups(slide, "code line") if g.box.y < label.y < g.box.bottom]
    assert beside.text.strip() == f"if {INSIDE}:"
    assert code(slide)[-1].strip() == "return cell" and "…" not in words(slide)


@pytest.mark.parametrize(
    ("old", "new", "missing"),
    [
        ("cell[i][j] += 1", "cell[i][j] = cell[i][j] + 1", "four nested for loops around a +="),
        ("if cell[i][j] != -1:", "with nothing:", "“if cell[i][j] != -1:”"),
        ("directions == 8 or ", "", "“if directions == 8 or"),
        (INSIDE, "is_inside(ni, nj)", f"“if {INSIDE}:”"),
        (INSIDE, "(0 <= ni <\n h) and 0 <= nj < w", "on one line"),
        ("cell[ni][nj] == -1", "is_bomb(ni, nj)", "“if cell[ni][nj] == -1:”"),
        ("[[0] * w for _ in range(h)]", "zeros(h, w)", "“cell = [[0] * w for"),
    ],
)
def test_a_part_that_is_gone_is_named(edit_count_bombs, old, new, missing):
    edit_count_bombs(old, new)
    with pytest.raises(InputError) as refusal:
        frames("mistakes")
    assert str(refusal.value).startswith("counting.py: ") and missing in str(refusal.value)
