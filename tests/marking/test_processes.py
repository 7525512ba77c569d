import pytest
from helpers import write
from solutions import PLAIN

from sweeplib.marking import processes
from sweeplib.marking.solved_file import packaged_exercise

INSIDE = "def count_bombs(cell):\n    "


def judged(folder, text):
    (result,) = processes.judge_files([write(folder / "a.py", text)], packaged_exercise("count"))
    return result


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limit", "value", "body", "verdict", "words"),
    [
        ("CPU_SECONDS", 1, "9**9**9", "cannot_run", "1 s of processor time"),
        ("MEMORY_MB", 100, "kept = b'x' * 150_000_000; 9**9**9", "cannot_run", "100 MB of memory"),
        ("DISK_MB", 1, "open('x', 'wb').write(bytes(2_000_000)); 9**9**9", "cannot_run", "of disk"),
        (
            "IDLE_POLLS",
            10,
            "__import__('threading').Event().wait(30)",
            "not_checked",
            "no progress",
        ),
    ],
)
def test_runaway_code_is_stopped(tmp_path, monkeypatch, limit, value, body, verdict, words):
    monkeypatch.setattr(processes, "CPU_SECONDS", 5)
    monkeypatch.setattr(processes, limit, value)
    result = judged(tmp_path, INSIDE + body)
    assert (result.verdict, words in result.en) == (verdict, True)


@pytest.mark.slow
def test_a_top_level_line_that_must_be_stopped_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "CPU_SECONDS", 1)
    result = judged(tmp_path, PLAIN + "print(9**9**9)\nimport os\nos._exit(1)")
    assert result.verdict == "right"
    assert "line 11 was passed over" in result.en and "line 13 was passed over" in result.en


def test_a_wrong_answer_stands_if_a_later_board_ends_python(tmp_path):
    text = INSIDE + "return [[7]] if len(cell) < 3 else __import__('os')._exit(0)"
    assert judged(tmp_path, text).actual == [[7]]


@pytest.mark.slow
def test_time_off_the_processor_does_not_count(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "CPU_SECONDS", 1)
    wait = "import threading\nthreading.Event().wait(2)\n"
    assert judged(tmp_path, wait + PLAIN).en == "right on all 1323 boards."


@pytest.mark.slow
def test_no_file_changes_the_verdict_of_another(tmp_path, monkeypatch):
    monkeypatch.setattr(processes.os, "cpu_count", lambda: 1)
    monkeypatch.setattr(processes, "CPU_SECONDS", 1)
    uses = "import math\n" + PLAIN.replace("+= 1", "+= math.floor(1)")
    spoilers = [
        "import math\nmath.floor = None",
        "import math\nsetattr(math, 'floor', None)",
        "from typing import sys\nsys.modules['math'] = None",
        "import builtins\nbuiltins.len = None",
        "len = None",
        INSIDE + "9**9**9",
    ]
    texts = [uses, *spoilers[:-1], uses, spoilers[-1], uses]
    paths = [write(tmp_path / f"{k}.py", text) for k, text in enumerate(texts)]
    results = processes.judge_files(paths, packaged_exercise("count"))
    assert [result.verdict == "right" for result in results] == [text == uses for text in texts]
