"""What release 0.1.0 gave its users goes on working. The files beside this one never change.

names.txt has a line for each name that it exported, followed by that name's parameters.
"""

import inspect
import pkgutil
from pathlib import Path

import pytest
from helpers import names, write

HERE = Path(__file__).parent
FRAMES = {"lesson": 23, "mistakes": 10, "othello": 9, "shogi": 9, "visits": 64}
FRAMES |= {"walkthrough": 64, "worksheet": 2, "minesweeper": 1, "neighbors": 1}


@pytest.mark.parametrize("name", FRAMES)
def test_its_sketches_export(sweeplib, tmp_path, name):
    sweeplib("export", HERE / f"sketches/{name}.py", "--frames", "1,last")
    assert names(tmp_path / "exports" / name)[-1] == f"{name}-{FRAMES[name]:04}.png"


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
