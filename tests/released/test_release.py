"""What release 0.3 (commit 366e027) gave its users goes on working.

`sketches/` holds its sketches, of which users keep edited copies, and `examples/` the programs and
commands of its manual. Neither folder ever changes.
"""

import shlex
import shutil
from argparse import Namespace
from pathlib import Path

import numpy as np
import pytest
from helpers import COUNTS, LESSON, load_render_loop, names, pixels, write
from real_py5 import draw_with_real_py5
from solutions import MISTAKEN

from sweeplib.cli import commands
from sweeplib.cli.arguments import make_parser
from sweeplib.runtime.star_parameters import find_stars
from sweeplib.support.source import read_source

HERE = Path(__file__).parent
EXAMPLES = HERE / "examples"
FRAMES = {
    "figure": 1,
    "game": 1,
    "lesson": 24,
    "minesweeper": 1,
    "mistakes": 10,
    "neighbors": 1,
    "original": 1,
    "othello": 9,
    "shogi": 9,
    "visits": 64,
    "walkthrough": 64,
    "worksheet": 2,
    "own": 8,
}
SKETCHES = {path.stem: path for path in sorted(HERE.glob("sketches/*.py"))}
PROGRAMS = SKETCHES | {"own": EXAMPLES / "own.py"}
COMMANDS = (EXAMPLES / "commands.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("name", FRAMES)
def test_its_sketches_draw_every_frame(name, lang):
    stars = {"lang": lang} if "lang" in find_stars(read_source(PROGRAMS[name])) else {}
    frames = list(load_render_loop(PROGRAMS[name], **stars).frames(None))
    assert len({frame.picture.items for frame in frames}) == len(frames) == FRAMES[name]


@pytest.mark.slow
def test_real_py5_draws_them(tmp_path):
    jobs = {name: (path, {}, {1, FRAMES[name]}) for name, path in PROGRAMS.items()}
    draw_with_real_py5(jobs, tmp_path)
    for name, last in FRAMES.items():
        assert np.ptp(pixels(tmp_path / f"{name}-{last}.png")) == 255, name


@pytest.mark.slow
def test_the_command_exports_them(sweeplib, tmp_path):
    sweeplib("export", SKETCHES["visits"], "--frames", "1,last")
    assert names(tmp_path / "exports/visits") == ["visits-0001.png", "visits-0064.png"]


@pytest.mark.parametrize("name", SKETCHES)
def test_its_sketches_star_names_can_still_be_set(name):
    released = load_render_loop(SKETCHES[name]).sketch.names
    stars = find_stars(read_source(SKETCHES[name]))
    now = load_render_loop(name, **{star: released[star] for star in stars})
    assert next(now.frames(None)).picture.items


@pytest.mark.parametrize("command", COMMANDS)
def test_its_commands_are_understood_and_their_sketches_draw(tmp_path, monkeypatch, command):
    _, *words = shlex.split(command)
    args = make_parser("en").parse_args(words, Namespace(language="en"))
    assert args.command == words[0]
    if args.command in ("run", "export"):
        monkeypatch.chdir(tmp_path)
        for folder in "sketches", "jugyo/sketches":
            shutil.copytree(HERE / "sketches", folder)
        shutil.copytree(EXAMPLES, "docs")
        for name in "my_loop.py", "1-A/my_loop.py":
            write(tmp_path / name, MISTAKEN["short_range"])
        with commands._sketch_file(args) as file:
            file.read()
            assert next(load_render_loop(file.path, **file.overrides).frames(None)).picture.items


@pytest.mark.parametrize("name", ["shore", "mirror"])
def test_its_solved_files_are_handed_out_and_marked(sweeplib, tmp_path, name):
    solved = EXAMPLES / f"{name}.py"
    sweeplib("init", "class", "--student", "--exercise", solved)
    handed_out = tmp_path / f"class/my_{name}.py"
    assert "not_attempted" in sweeplib("check", handed_out, "--exercise", solved, status=1).stdout
    write(handed_out, handed_out.read_text("utf-8") + solved.read_text("utf-8"))
    assert "1 of 1 right" in sweeplib("check", "class", "--exercise", solved).stdout


def test_a_program_that_uses_the_library_as_its_manual_did():
    from sweeplib import BOMB, count_bombs, make_board, neighbors, othello, shogi  # noqa: I001
    from sweeplib import parse_board, random_bombs, read_board

    assert make_board(h=1, w=2, bombs=[(0, 1)]) == [[0, BOMB]]
    assert count_bombs(board=LESSON, directions=8) == COUNTS
    assert neighbors(h=3, w=3, i=0, j=0, directions=4) == [(0, 1), (1, 0)]
    assert random_bombs(h=1, w=2, count=2, seed=1) == [(0, 0), (0, 1)]
    text = (EXAMPLES / "board.txt").read_text("utf-8")
    assert parse_board(text=text) == read_board(path=EXAMPLES / "board.txt")
    assert (2, 3) in othello.legal_moves(board=othello.start(), player=othello.BLACK)
    after = othello.play(board=othello.start(), player=othello.BLACK, i=2, j=3)
    assert after[3][2:5] == [othello.EMPTY, othello.BLACK, othello.BLACK]
    assert after[4][4] == othello.WHITE
    position = [[""] * 9 for _ in range(9)]
    position[4][4] = "P"
    assert shogi.moves(board=position, i=4, j=4) == [(3, 4)]
