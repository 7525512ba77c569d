import os
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT, SKETCHES, TIMEOUT, environment, names, pixels, write


def test_help_and_version(sweeplib):
    assert "sweeplib export lesson --format pptx" in sweeplib("--help").stdout
    assert sweeplib("--version").stdout.startswith("sweeplib 0.")


def test_list_shows_purposes_and_stars_in_any_locale(sweeplib, tmp_path):
    write(tmp_path / "sketches/broken.py", "h = (")
    bare = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": str(ROOT)}
    listing = sweeplib("list", env=bare).stdout
    assert all(f"{path.stem}: " in listing for path in SKETCHES.glob("*.py"))
    assert "★ bombs = [(1, 2), (2, 0)]" in listing
    assert "broken: cannot be read" in listing


def test_init_never_overwrites_and_its_copies_win(sweeplib, tmp_path):
    sweeplib("init", ".")
    copy = tmp_path / "sketches/minesweeper.py"
    edited = copy.read_text(encoding="utf-8").replace("background(204)", "background(9)")
    write(copy, edited)
    assert "kept" in sweeplib("init", ".").stdout
    assert copy.read_text(encoding="utf-8") == edited
    sweeplib("export", "minesweeper")
    assert pixels(tmp_path / "exports/minesweeper.png")[-1, -1, 0] == 9
    assert "0 of 1 right" in sweeplib("check", ".", status=1).stdout  # the sketches are passed over
    assert "smallest board" in sweeplib("check", "my_loop.py", status=1).stdout


def test_count(sweeplib, refusal, tmp_path):
    write(tmp_path / "b.txt", "...\n..*\n*..\n")
    assert sweeplib("count", "b.txt").stdout == "0 1 1\n1 2 *\n* 2 1\n"
    piped = "..\n.*".encode("utf-16")
    assert sweeplib("count", "-", "--directions", 4, stdin=piped).stdout == "0 1\n1 *\n"
    assert "standard input, line 2" in refusal("count", "-", stdin=b"..\n.")
    assert "missing.txt" in refusal("count", "missing.txt")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("nothing", "one of lesson, minesweeper"),
        ("visits --set hh=5", "no ★ parameter hh: it has h, w, bombs"),
        ("visits --set h", "NAME=VALUE"),
        ("visits --set bombs=[(0,0)", "not a Python literal"),
        ("visits --set h=101", "100×100"),
        ("visits --set h=50 --set w=50", "--frames"),
        ("visits --frames 1-10001", "10,000"),
        ("visits --frames 0", "count from 1"),
        ("visits --frames 65", "1 to 64"),
        ("walkthrough --scale 5", "8192"),
        ("walkthrough --set only_cell=(1,2)", "skips bombs"),
        ("walkthrough --loop nothing.py", "cannot read"),
        ("walkthrough --set h=9 --set w=9 --format gif", "241"),
        ("mistakes --set mistake=oops", "upper_bound_only"),
        ("neighbors --set i=3", "from 0 to 2"),
        ("minesweeper --set directions=6", "4 or 8"),
        ("visits --set h=2 --lang ja", "8 行目: 爆弾 (2, 0)"),
    ],
)
def test_refusals_leave_nothing_behind(refusal, tmp_path, arguments, words):
    assert words in refusal("export", *arguments.split())
    assert names(tmp_path) == []


def test_an_output_folder_that_cannot_be_written(refusal, tmp_path):
    write(tmp_path / "file", "mine")
    assert "--out" in refusal("export", "visits", "--out", "file/inside")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
@pytest.mark.parametrize("screen", [{}, {"DISPLAY": ":4321"}])
def test_without_a_screen(sweeplib, tmp_path, screen):
    lines = sweeplib("run", "minesweeper", env=screen).stdout.splitlines()
    assert lines[0].startswith("No display")
    assert lines[1:] == [f"Saved {tmp_path / 'exports/minesweeper.png'}"]
    command = [sys.executable, SKETCHES / "visits.py"]
    direct = subprocess.run(
        command, env=environment(**screen), capture_output=True, timeout=TIMEOUT
    )
    assert direct.returncode == 1
    assert b"run: sweeplib export" in direct.stderr


def test_a_built_wheel_carries_all_it_needs(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    site = tmp_path / "授業"
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), site, "zip")
    assert names(site / "sweeplib/sketches") == sorted(p.name for p in SKETCHES.glob("*.py"))
    for arguments in "export shogi --format html", "init copy":
        command = [sys.executable, "-m", "sweeplib", *arguments.split()]
        env = environment(PYTHONPATH=os.fspath(site))
        subprocess.run(command, cwd=tmp_path, env=env, check=True, timeout=TIMEOUT)
    assert (tmp_path / "exports/shogi.html").is_file()
    assert (tmp_path / "copy/my_loop.py").is_file()
