import subprocess
import sys

import pytest
import xlsxwriter
from helpers import ROOT, SKETCHES, TIMEOUT, at_start, environment, names, pixels, slow_case, write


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


@pytest.mark.slow
def test_init_never_overwrites_and_its_copies_win(sweeplib, tmp_path):
    sweeplib("init", ".")
    copy = tmp_path / "sketches/minesweeper.py"
    edited = copy.read_text(encoding="utf-8").replace("background(204)", "background(9)")
    write(copy, edited)
    assert "kept" in sweeplib("init", ".").stdout
    assert copy.read_text(encoding="utf-8") == edited
    sweeplib("export", "minesweeper")
    assert pixels(tmp_path / "exports/minesweeper.png")[-1, -1, 0] == 9
    assert "0 of 2 right" in sweeplib("check", ".", status=1).stdout  # unedited ones are summed up
    assert "not_attempted" in sweeplib("check", "my_loop.py", status=1).stdout


def full_disk(tmp_path, free_bytes):
    """An environment in which no file can grow past that size."""
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, [{free_bytes}] * 2)"
    return {"PYTHONPATH": at_start(tmp_path, limit), "PYTHONDONTWRITEBYTECODE": "1"}


@pytest.mark.parametrize("free_bytes", [0, 100])
@pytest.mark.parametrize(
    "command", ["count b.xlsx", "export figure", "check loop.py --exercise loop.py"]
)
def test_temporary_files_on_a_full_disk(refusal, tmp_path, command, free_bytes):
    xlsxwriter.Workbook(tmp_path / "b.xlsx").close()
    write(tmp_path / "loop.py", "def count_bombs(board):\n    return board\n")
    message = refusal(*command.split(), env=full_disk(tmp_path, free_bytes))
    assert "cannot write temporary files" in message and "free space" in message


def test_init_on_a_full_disk_leaves_no_part_of_a_file(sweeplib, refusal, tmp_path):
    assert "cannot write" in refusal("init", "class", env=full_disk(tmp_path, 100))
    assert [path for path in (tmp_path / "class").rglob("*") if path.is_file()] == []
    sweeplib("init", "class")
    assert (tmp_path / "class/sketches/figure.py").read_bytes() == (
        SKETCHES / "figure.py"
    ).read_bytes()


def test_a_students_folder_in_japanese(sweeplib, tmp_path):
    done = sweeplib("init", ".", "--student", "--lang", "ja", env={"UV_RUN_RECURSION_DEPTH": "1"})
    assert "uv run sweeplib run sketches" in done.stdout
    assert names(tmp_path) == ["my_loop.py", "sketches"]
    handed_out = "animate game minesweeper neighbors original visits walkthrough"
    assert names(tmp_path / "sketches") == sorted(
        ["loops", *map("{}.py".format, handed_out.split())]
    )
    assert names(tmp_path / "sketches/loops") == ["blur.py", "flood.py", "maze.py"]
    assert "迷路" in (tmp_path / "sketches/loops/maze.py").read_text("utf-8")
    exercise = (tmp_path / "my_loop.py").read_text(encoding="utf-8")
    assert "課題" in exercise and "Exercise" not in exercise and " the " not in exercise
    assert "未着手" in sweeplib("check", "my_loop.py", "--lang", "ja", status=1).stdout
    assert "h = 3  # ★ 行の数" in (tmp_path / "sketches/visits.py").read_text(encoding="utf-8")
    assert "保存しました" in sweeplib("export", "visits", "--frames=1", "--format=svg").stdout


def test_a_board_file_is_summarised(sweeplib, tmp_path):
    write(tmp_path / "b.txt", "..*\n*..\n.*.\n...\n")
    done = sweeplib("export", "figure", "--board", "b.txt", "--format", "svg")
    assert done.stdout.startswith("b.txt: 4×3, 3 bombs\n")
    assert done.stderr == ""


def test_a_loop_that_raises_is_exported_up_to_there_and_then_reported(refusal, tmp_path):
    text = (SKETCHES / "visits.py").read_text(encoding="utf-8")
    path = write(tmp_path / "v.py", text.replace("0 <= ni < h and 0 <= nj < w", "True"))
    line = text[: text.index("if cell[ni][nj]")].count("\n") + 1
    assert f"v.py, line {line}: IndexError" in refusal("export", path, "--format", "svg")
    assert len(names(tmp_path / "exports/v")) == 21


def test_count(sweeplib, refusal, tmp_path):
    write(tmp_path / "b.txt", "...\n..*\n*..\n")
    assert sweeplib("count", "b.txt").stdout == "0 1 1\n1 2 *\n* 2 1\n"
    piped = "..\n.*".encode("utf-16")
    assert sweeplib("count", "-", "--directions", 4, stdin=piped).stdout == "0 1\n1 *\n"
    assert "standard input, line 2" in refusal("count", "-", stdin=b"..\n.")
    assert "missing.txt" in refusal("count", "missing.txt")
    assert "見つかりません" in refusal("count", "missing.txt", "--lang", "ja")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("nothing", "one of animate, figure, game, lesson, minesweeper"),
        ("visits --set hh=5", "no ★ parameter hh: it has h, w, bombs"),
        ("visits --set h", "NAME=VALUE"),
        ("visits --set bombs=[(0,0)", "not a Python literal"),
        ("visits --set h=101", "100×100"),
        ("visits --set h=50 --set w=50", "--frames"),
        ("visits --frames 1-10001", "10,000"),
        ("visits --frames 1-10001 --format svg", "that one export holds"),
        ("visits --frames 0", "count from 1"),
        ("visits --frames 65", "1 to 64"),
        slow_case("walkthrough --scale 5", "8192"),
        ("visits --format pdf --crop", "--crop does not go with"),
        ("visits --format svg --pictures", "--pictures does not go with"),
        ("visits --format gif --transparent", "--transparent does not go with"),
        ("walkthrough --set only_cell=(1,2)", "skips bombs"),
        ("walkthrough --loop nothing.py", "cannot read"),
        slow_case("walkthrough --set h=9 --set w=9 --format gif", "241"),
        ("mistakes --set mistake=oops", "upper_bound_only"),
        ("neighbors --set i=3", "from 0 to 2"),
        ("minesweeper --set directions=6", "4 or 8"),
        ("visits --set h=2 --lang ja", "9 行目: 爆弾 (2, 0)"),
    ],
)
def test_refusals_leave_nothing_behind(refusal, tmp_path, arguments, words):
    is_bitmap = "--format" in arguments or "--scale" in arguments  # the rest need no Java
    assert words in refusal("export", *arguments.split(), *["--format=svg"] * (not is_bitmap))
    assert names(tmp_path) == []


@pytest.mark.slow
def test_an_output_folder_that_cannot_be_written(refusal, tmp_path):
    write(tmp_path / "file", "mine")
    assert "--out" in refusal("export", "visits", "--out", "file/inside")


@pytest.mark.slow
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


@pytest.mark.parametrize("stderr", [subprocess.PIPE, subprocess.STDOUT])
def test_an_export_goes_on_when_nothing_reads_its_output(tmp_path, stderr):
    """As with `| head`."""
    write(tmp_path / "s.py", "import py5\ndef draw():\n    print('x' * 99_999)")
    command = [sys.executable, "-m", "sweeplib", "export", "s.py", "--frames=1-3", "--format=svg"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE, stderr=stderr
    ) as process:
        process.stdout.close()
        assert process.wait(TIMEOUT) == 0
        assert not process.stderr or process.stderr.read() == b""
    assert len(names(tmp_path / "exports/s")) == 3
