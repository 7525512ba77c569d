"""The step at which a sketch goes on after an edit, in the window and in the playground."""

import pytest
from helpers import SKETCHES, load_render_loop, write

VISITS = (SKETCHES / "visits.py").read_text("utf-8")
SHORT = VISITS.replace("di in range(-1, 2)", "di in range(-1, 1)")
NO_VISITS = VISITS.replace("di in range(-1, 2)", "di in range(-1, )")
FAULTY = VISITS.replace("+= 1", "+= on")


@pytest.fixture
def load(tmp_path):
    def load(text, after=None):
        sketch = load_render_loop(write(tmp_path / "edited.py", text)).sketch
        if after:
            sketch.resume_from(after)
        return sketch

    return load


def place(sketch):
    return sketch.player.counter, sketch.player.playing


def test_the_last_step_stays_the_last(load):
    short = load(SHORT)
    short.player.go(999)
    assert place(load(VISITS, after=short)) == ("64 / 64", False)


@pytest.mark.parametrize("index", [42, 49])  # the short loop's last step, and one beyond it
def test_a_shorter_loop_passes_the_place_on(load, index):
    sketch = load(VISITS)
    sketch.player.go(index)
    for text in SHORT, SHORT + "\n":
        sketch = load(text, after=sketch)
        assert place(sketch) == ("43 / 43", False)
    assert place(load(VISITS, after=sketch)) == (f"{index + 1} / 64", False)


def test_a_pause_since_the_last_edit_is_kept(load):
    sketch = load(VISITS, after=load(VISITS))
    sketch.player.go(0)
    assert place(load(VISITS, after=sketch)) == ("1 / 64", False)


def test_half_typed_versions_are_paused_and_pass_the_place_on(load):
    sketch = load(VISITS)
    sketch.player.index = 40
    for text in NO_VISITS, FAULTY:
        sketch = load(text, after=sketch)
        assert sketch.player.index < 40 and not sketch.player.playing
    assert place(load(VISITS, after=sketch)) == ("41 / 64", True)


def test_a_move_in_faulty_code_gives_the_new_place(load):
    sketch = load(VISITS)
    sketch.player.index = 40
    faulty = load(FAULTY, after=sketch)
    faulty.player.go(2)
    assert place(load(VISITS, after=faulty)) == ("3 / 64", False)


def test_a_faulty_loop_that_is_being_watched_plays_on(load):
    faulty = load(FAULTY)
    faulty.player.index = 2
    faster = load(FAULTY.replace("speed = 2", "speed = 3"), after=faulty)
    assert (faster.player.index, faster.player.playing) == (2, True)


def test_an_only_step_is_not_taken_for_the_last(load):
    assert place(load(VISITS, after=load(NO_VISITS))) == ("1 / 64", True)
