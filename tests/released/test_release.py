"""What release 0.1.0 gave its users goes on working. The files beside this one never change.

names.txt has a line for each name that it exported, followed by that name's parameters.
"""

import inspect
import pkgutil
from pathlib import Path

import numpy as np
import pytest
from helpers import film, names, pixels, write
from real_py5 import draw_with_real_py5

HERE = Path(__file__).parent
FRAMES = {"lesson": 23, "mistakes": 10, "othello": 9, "shogi": 9, "visits": 64}
FRAMES |= {"walkthrough": 64, "worksheet": 2, "minesweeper": 1, "neighbors": 1}


@pytest.mark.parametrize("name", FRAMES)
def test_its_sketches_draw_every_frame(name):
    frames = list(film(HERE / f"sketches/{name}.py").frames(None))
    assert len({frame.picture.items for frame in frames}) == len(frames) == FRAMES[name]


def test_real_py5_draws_them(tmp_path):
    jobs = {name: (HERE / f"sketches/{name}.py", {}, {1, last}) for name, last in FRAMES.items()}
    draw_with_real_py5(jobs, tmp_path)
    for name, last in FRAMES.items():
        assert np.ptp(pixels(tmp_path / f"{name}-{last}.png")) == 255, name


def test_the_command_exports_them(sweeplib, tmp_path):
    sweeplib("export", HERE / "sketches/visits.py", "--frames", "1,last")
    assert names(tmp_path / "exports/visits") == ["visits-0001.png", "visits-0064.png"]


def test_its_exercise_is_checked_once_solved(sweeplib, tmp_path):
    solution = (
        "for a, b in [(a, b) for a in range(h) for b in range(w) if cell[i][j] != -1]:\n"
        "                cell[i][j] += abs(a - i) < 2 and abs(b - j) < 2 and cell[a][b] == -1"
    )
    sweeplib("check", HERE / "my_loop.py", status=1)
    text = (HERE / "my_loop.py").read_text(encoding="utf-8").replace("pass", solution)
    assert "right" in sweeplib("check", write(tmp_path / "my_loop.py", text)).stdout


def test_its_names_import_with_the_same_parameters():
    for line in (HERE / "names.txt").read_text(encoding="utf-8").splitlines():
        name, *parameters = line.split()
        found = pkgutil.resolve_name(name)
        now = list(inspect.signature(found).parameters) if parameters else []
        assert now[: len(parameters)] == parameters, name
