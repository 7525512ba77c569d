"""What each release gave its users goes on working. The folders beside this file never change.

0.1 is commit 630f1fe and 0.2 is 99ec0e6. Each names.txt has a line for each name that the release
exported, followed by that name's parameters.
"""

import inspect
import pkgutil
from pathlib import Path

import numpy as np
import pytest
from helpers import COUNTS, LESSON, load_render_loop, names, pixels, write
from real_py5 import draw_with_real_py5

from sweeplib.lesson import Lesson
from sweeplib.runtime import catalog
from sweeplib.runtime.star_parameters import find_stars
from sweeplib.support.source import read_source

HERE = Path(__file__).parent
FRAMES = {"0.1": {"lesson": 23, "mistakes": 10, "othello": 9, "shogi": 9, "visits": 64}}
FRAMES["0.1"] |= {"walkthrough": 64, "worksheet": 2, "minesweeper": 1, "neighbors": 1}
FRAMES["0.2"] = FRAMES["0.1"] | {"lesson": 24, "figure": 1}
SKETCHES = {
    f"{name}-{release}": (HERE / release / f"sketches/{name}.py", count)
    for release, counts in FRAMES.items()
    for name, count in counts.items()
}
each_release = pytest.mark.parametrize("release", FRAMES)


@pytest.mark.parametrize("name", SKETCHES)
def test_its_sketches_draw_every_frame(name):
    path, count = SKETCHES[name]
    frames = list(load_render_loop(path).frames(None))
    assert len({frame.picture.items for frame in frames}) == len(frames) == count


@pytest.mark.slow
def test_real_py5_draws_them(tmp_path):
    jobs = {name: (path, {}, {1, last}) for name, (path, last) in SKETCHES.items()}
    draw_with_real_py5(jobs, tmp_path)
    for name, (_, last) in SKETCHES.items():
        assert np.ptp(pixels(tmp_path / f"{name}-{last}.png")) == 255, name


@pytest.mark.slow
@each_release
def test_the_command_exports_them(sweeplib, tmp_path, release):
    sweeplib("export", HERE / release / "sketches/visits.py", "--frames", "1,last")
    assert names(tmp_path / "exports/visits") == ["visits-0001.png", "visits-0064.png"]


@pytest.mark.parametrize("name", SKETCHES)
def test_its_sketches_count_as_handed_out(name):
    text = SKETCHES[name][0].read_text(encoding="utf-8")
    assert catalog.is_unedited_sketch(text) and not catalog.is_unedited_sketch(text + "x = 1")


@pytest.mark.parametrize("name", SKETCHES)
def test_its_sketches_star_names_can_still_be_set(name):
    released = load_render_loop(SKETCHES[name][0]).sketch.names
    stars = find_stars(read_source(SKETCHES[name][0]))
    now = load_render_loop(name.partition("-")[0], **{star: released[star] for star in stars})
    assert next(now.frames(None)).picture.items


@each_release
def test_its_exercise_is_checked_once_solved(sweeplib, tmp_path, release):
    solution = (
        "for a, b in [(a, b) for a in range(h) for b in range(w) if cell[i][j] != -1]:\n"
        "                cell[i][j] += abs(a - i) < 2 and abs(b - j) < 2 and cell[a][b] == -1"
    )
    exercise = HERE / release / "my_loop.py"
    assert "not_attempted" in sweeplib("check", exercise, status=1).stdout
    text = exercise.read_text(encoding="utf-8").replace("pass", solution)
    assert "right" in sweeplib("check", write(tmp_path / "my_loop.py", text)).stdout


@each_release
def test_its_names_import_with_the_same_parameters(release):
    for line in (HERE / release / "names.txt").read_text(encoding="utf-8").splitlines():
        name, *parameters = line.split()
        found = pkgutil.resolve_name(name)
        now = list(inspect.signature(found).parameters) if parameters else []
        assert now[: len(parameters)] == parameters, name


def test_a_lessons_trace_answers_to_the_names_of_0_2():
    trace = Lesson(LESSON).trace
    assert [trace.verdict(n) for n in range(3, 6)] == ["off", "centre", "empty"]
    assert trace.outcome() == trace.result == trace.shown(len(trace.visits) - 1) == COUNTS
