"""A student's own modules can be imported. A classmate's answer and the solved file cannot."""

import shutil
from pathlib import Path

import pytest
from helpers import marks_of, write
from solutions import PLAIN
from verdicts import ALL_BOARDS, ONE_CELL, USES_HELPER, named

from sweeplib.hand_ins.helper_modules import HelperModules
from sweeplib.hand_ins.submitted_file import Submission

USES_AROUND = USES_HELPER.format("count_bombs", "")
CALLS_SOLVE = "def count_bombs(cell):\n    import {0}\n    return {0}.solve(cell)"


@pytest.fixture(params=["folder", "zip"])
def marked(request, tmp_path):
    def marks(files):
        for name, text in files.items():
            write(tmp_path / "class" / name, text)
        handed_in = tmp_path / "class"
        if request.param == "zip":
            handed_in = Path(shutil.make_archive(handed_in, "zip", handed_in))
        return marks_of(handed_in)

    return marks


def test_each_student_gets_their_own_helper(marked):
    files = {
        "1/helper.py": "import py5, time\ntime.sleep(999)\n" + ONE_CELL,
        "1/my_loop.py": "from helper import around" + USES_AROUND,
        "2/helper.py": ONE_CELL.replace("+= 1", "+= 2"),
        "2/my_loop.py": "from helper import around" + USES_AROUND,
        "3/helper.py": named(PLAIN, "solve"),
        "3/my_loop.py": CALLS_SOLVE.format("helper"),
        "4/tools/__init__.py": "from .grid import around",
        "4/tools/grid.py": ONE_CELL,
        "4/my_loop.py": "from tools import *" + USES_AROUND,
        "6/lib/helper.py": ONE_CELL,
        "6/my_loop.py": "from lib.helper import around" + USES_AROUND,
        "7/helper.py": "# name: helper.py\ndef show(b): print(b)\n" + ONE_CELL,
        "7/my_loop.py": "from helper import around" + USES_AROUND,
        "7/my_loop_old.py": "from helper import around" + USES_AROUND,
        "5/my_loop.py": "from helper import around" + USES_AROUND,
        "aoi.py": "# name: Aoi\nfrom 補助 import around" + USES_AROUND,
        "補助.py": "# name: Aoi\n" + ONE_CELL,
        "ren.py": PLAIN,
    }
    marks = marked(files)
    for name in (
        "1/my_loop.py",
        "3/my_loop.py",
        "4/my_loop.py",
        "6/my_loop.py",
        "7/my_loop.py",
        "aoi.py",
    ):
        assert marks[name] == ("right", ALL_BOARDS), name
    assert (marks["2/my_loop.py"][0], marks["5/my_loop.py"][0]) == ("wrong", "not_checked")


def test_a_helper_is_no_wrong_answer_of_its_own(marked):
    helper = ONE_CELL + "def copy_of(b): return [[v for v in row] for row in b]"
    marks = marked({"helper.py": helper, "my_loop.py": "import os, helper\n" + PLAIN})
    assert marks["helper.py"][0] == "not_checked"
    assert marks["helper.py"][1].startswith("this is a module that my_loop.py imports")


def test_no_way_leads_to_a_classmates_answer(marked):
    theirs = {
        "seat_1.py": PLAIN,
        "seat_2.py": named(PLAIN, "solve"),
        "seat_3.py": "# name: Ren\n" + ONE_CELL,
        "seat_4.py": "# sweeplib exercise: count\n" + ONE_CELL,
        "seat_5/helper.py": ONE_CELL,
        "seat_5/my_loop.py": "from helper import around" + USES_AROUND,
        "seat_6.py": named(PLAIN, "solve").replace("(cell):", "(cell: dict[int, int], d=(1, 2)):"),
    }
    copiers = {
        "a.py": "from seat_1 import count_bombs",
        "b.py": CALLS_SOLVE.format("seat_2"),
        "b2.py": CALLS_SOLVE.format("seat_6"),
        "c.py": "from seat_3 import around" + USES_AROUND,
        "d.py": "from seat_4 import around" + USES_AROUND,
        "e.py": "from seat_5.helper import around" + USES_AROUND,
        "f.py": "from importlib import *\ncount_bombs = import_module('seat_1').count_bombs",
        "g.py": "from a import *",
        "h.py": "exec(open('seat_1.py').read())",
        "i/my_loop.py": "import sys\nsys.path.append('..')\nfrom seat_1 import count_bombs",
    }
    marks = marked(theirs | copiers)
    assert {name: marks[name][0] for name in copiers} == dict.fromkeys(copiers, "not_checked")
    assert marks["a.py"][1].startswith("line 1: seat_1.py cannot be imported, as it may be a class")


def test_nor_to_the_solved_file_beside_it(tmp_path):
    solved = write(tmp_path / "flip.py", 'def flip(b):\n "Flip."\n return [r[::-1] for r in b]')
    mine = write(tmp_path / "my_flip.py", "from flip import flip")
    ((verdict, message),) = marks_of(mine, str(solved)).values()
    assert (verdict, "flip.py cannot be imported" in message) == ("not_checked", True)


def test_the_host_gives_only_modules_inside_the_folder(tmp_path):
    secret = write(tmp_path / "secret.py", "KEY = 1")
    file = write(tmp_path / "student/my_loop.py", "")
    write(tmp_path / "student/own.py", "x = 1")
    write(tmp_path / "student/notes.txt", "x = 1")
    (tmp_path / "student/link.py").symlink_to(secret)
    (tmp_path / "student/up").symlink_to(tmp_path)
    write(tmp_path / "__init__.py", "")
    helpers = HelperModules(Submission(str(file), file), "", "count_bombs")
    paths = ["../secret.py", str(secret), "link.py", "up/secret.py", "notes.txt", "\0.py", ""]
    assert [helpers.read(path) for path in paths] == [None] * len(paths)
    assert helpers.read("own.py") == "x = 1"
