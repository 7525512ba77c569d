import shlex

from helpers import write
from solutions import AT_ONCE, MISTAKEN, PLAIN, STEPPING

from sweeplib.checking.files import check_files


def results(folder, sources):
    files = [write(folder / f"by_{name}.py", text) for name, text in sources.items()]
    return dict(zip(sources, check_files(files), strict=True))


def test_any_right_style_passes(tmp_path):
    checked = results(tmp_path, STEPPING | AT_ONCE)
    assert [name for name, result in checked.items() if not result.passed] == []


def test_each_mistake_is_named(tmp_path):
    checked = results(tmp_path, MISTAKEN)
    assert [result.mistake for result in checked.values()] == list(MISTAKEN)


def test_other_faults_get_no_guess_and_the_smallest_board(tmp_path):
    faults = {
        "nothing": "def count_bombs(cell): pass",
        "twice": PLAIN.replace("+= 1", "+= 2"),
        "two_mistakes": MISTAKEN["short_range"].replace("0 <=", "0 <"),
        "only_wide": PLAIN.replace("j in range(w)", "j in range(min(w, 6))"),
    }
    checked = results(tmp_path, faults)
    assert [result.mistake for result in checked.values()] == [""] * 4
    assert checked["twice"].board == [[-1, 0]]
    assert checked["only_wide"].board == [[0, 0, 0, 0, 0, -1, 0]]


def test_one_file_cannot_stop_the_class(sweeplib, tmp_path):
    files = {
        "a": ("def count_bombs(c):\n  while True: pass", "line 2: it did not finish"),
        "b": ("def count_bombs(c)\n  pass", "line 1: Python cannot read"),
        "c": ("n = input()", "line 1: input()"),
        "d": ("def count_bombs(c):\n  exit()", "line 2: exit()"),
        "e": ("import os\nos._exit(0)", "ended Python"),
        "f": ("x = ３", "full-width digit"),
        "g": ("x = 3", "no function count_bombs"),
        "h": ("def count_bombs(c): return [1]", "must be a 1×1 board"),
        "i": ("def count_bombs(c): raise ValueError('\\x1b[2J')", "ValueError: ?[2J"),
        "j": (f"import py5\n{PLAIN}py5.run_sketch()", "right on all"),
        "k": (MISTAKEN["upper_bound_only"] + "count_bombs([[0] * 99] * 99)", "Upper bound only"),
        "random": (PLAIN, "right on all"),
    }
    for name, (text, _) in files.items():
        write(tmp_path / "class" / f"{name}.py", text)
    *rows, total = sweeplib("check", "class", status=1).stdout.splitlines()
    for row, (_, words) in zip(rows, files.values(), strict=True):
        assert words in row
    assert total.startswith("2 of 12 right")
    assert "正解" in sweeplib("check", "class/r*.py", "--lang", "ja").stdout


def test_the_story_of_one_file_ends_in_a_command_that_works(sweeplib, tmp_path):
    write(tmp_path / "my loop.py", MISTAKEN["upper_bound_only"])
    story = sweeplib("check", "my loop.py", status=1).stdout
    for words in "1×2", "* 1         * 2", "line 9", "Upper bound only":
        assert words in story
    _, _, *arguments = shlex.split(story.splitlines()[-1])
    assert "10 frames" in sweeplib("export", *arguments).stdout
