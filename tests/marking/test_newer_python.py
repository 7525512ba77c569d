import json
import sys

import pytest
from helpers import write
from solutions import MISTAKEN, NEEDING_A_NEWER_PYTHON, PLAIN

from sweeplib.marking.judge import judge
from sweeplib.marking.newer_python import PLAYGROUND_PYTHON, allow_for_newer_python
from sweeplib.marking.solved_file import packaged_exercise
from sweeplib.student_code.submission import read_submission


def marked(path):
    source = read_submission(path)
    return allow_for_newer_python(judge(source, packaged_exercise("count")), source)


@pytest.mark.parametrize("name", NEEDING_A_NEWER_PYTHON)
def test_code_for_a_newer_python_does_not_fail(tmp_path, name):
    result = marked(write(tmp_path / "a.py", NEEDING_A_NEWER_PYTHON[name]))
    if sys.version_info >= PLAYGROUND_PYTHON:
        assert result.verdict == "right"
    elif sys.version_info < (3, 12) or result.verdict != "right":
        assert (result.verdict, bool(result.line)) == ("not_checked", True)
        assert "open it in the playground" in result.en and "Python 3.14" in result.ja


def test_nor_does_a_notebook_whose_last_version_is_such_code(tmp_path):
    cells = MISTAKEN["short_range"], NEEDING_A_NEWER_PYTHON["except_without_brackets"]
    notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}
    result = marked(write(tmp_path / "a.ipynb", json.dumps(notebook)))
    assert result.verdict in ("right", "not_checked")


@pytest.mark.parametrize("slip", ['print(f"{h")', "print(f'{h}'", "x = ３", "return = 1"])
def test_what_no_python_reads_still_cannot_run(tmp_path, slip):
    assert marked(write(tmp_path / "a.py", f"{PLAIN}    {slip}\n")).verdict == "cannot_run"


def test_type_hints_are_never_evaluated(tmp_path):
    text = "size: Size = 3\n" + PLAIN.replace("(cell):", "(cell: List[List[int]]) -> Grid:")
    assert marked(write(tmp_path / "a.py", text)).en == "right on all 1323 boards."
