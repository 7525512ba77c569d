import pytest
from helpers import load_render_loop, write

from sweeplib.support.errors import InputError

SKETCH = """\
from sweeplib.sketch import Player
import copy, py5
cell = [[0, 0], [0, 0]]
steps = []
def change(): cell[0][0] += 1
{}
player = Player(steps)
def draw():
    print(player.{})
"""
LOOP = "for k in range(3):\n cell[0][0] = k\n steps.append({})"


def load(folder, code, drawn="step"):
    return load_render_loop(write(folder / "s.py", SKETCH.format(code, drawn))).sketch


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (LOOP.format("cell"), "the same list, cell"),
        (LOOP.format("cell[:]"), "the same rows as cell"),
        (LOOP.format("cell.copy()"), "the same rows as cell"),
        ("for k in range(3):\n change()\n steps.append(cell)", "the same list"),
        ("def run():\n for cell[0][0] in 1, 2:\n  yield cell\nsteps = run()", "the same list"),
    ],
)
def test_a_board_that_was_not_copied_is_refused_on_its_line(tmp_path, code, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        load(tmp_path, code)
    assert refusal.value.line == 8
    assert "copy.deepcopy(cell)" in refusal.value.en and "copy.deepcopy(cell)" in refusal.value.ja


@pytest.mark.parametrize(
    ("code", "drawn"),
    [
        (LOOP.format("copy.deepcopy(cell)"), "step"),
        (LOOP.format("cell"), "step, player.index"),
        (LOOP.format("(k, cell)"), "step"),
        ("steps = [cell] * 3", "step"),
        ("for k in range(3):\n print(k)\n steps.append(cell)", "step"),
        (
            "for k in range(3):\n row = [0]\n row[0] = k\n cell.append(row)\nsteps = [cell] * 3",
            "step",
        ),
    ],
)
def test_steps_may_repeat_on_purpose(tmp_path, code, drawn):
    assert len(load(tmp_path, code, drawn).player.steps) == 3
