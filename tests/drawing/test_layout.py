"""No text is clipped, overlapped, tiny or missing from its font, on boards of any shape."""

import subprocess
import sys
from pathlib import Path

import pytest
from helpers import environment, write
from solutions import AT_ONCE, MISTAKEN, STEPPING

from sweeplib import random_bombs

BOARDS = [
    {},
    {"h": 1, "w": 1, "bombs": []},
    {"h": 1, "w": 12, "bombs": [(0, 5)]},
    {"h": 12, "w": 1, "bombs": [(5, 0)]},
    {"h": 5, "w": 8, "bombs": random_bombs(5, 8, 9, 1)},
    {"h": 16, "w": 30, "bombs": random_bombs(16, 30, 99, 1)},
]
ALL_BOMBS = {"h": 1, "w": 2, "bombs": [(0, 0), (0, 1)]}


def audit(cases):
    command = [sys.executable, Path(__file__).with_name("audit.py"), repr(cases)]
    done = subprocess.run(command, env=environment(), capture_output=True, timeout=300)
    lines = done.stdout.decode().splitlines()
    assert done.returncode == 0, done.stderr.decode()
    assert int(lines[-1].removeprefix("FRAMES")) >= len(cases)
    return [line for line in lines if line.startswith("FLAW")]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_sketch(lang):
    cases = [
        (name, board)
        for name in ("visits", "walkthrough", "mistakes", "lesson")
        for board in [*BOARDS, ALL_BOMBS]
    ]
    cases += [("walkthrough", board | {"directions": 4}) for board in (BOARDS[0], BOARDS[-1])]
    cases += [("worksheet", board | {"paper": "Letter"}) for board in BOARDS]
    cases += [("worksheet", {"copies": 8}), ("neighbors", {}), ("neighbors", {"i": 0, "j": 2})]
    cases += [("mistakes", {"mistake": name}) for name in MISTAKEN]
    cases += [("othello", {}), ("shogi", {}), ("shogi", {"piece": "+r", "place": (0, 8)})]
    cases += [("shogi", {"piece": piece}) for piece in ("N", "+S", "+N", "+L", "+B")]
    assert audit([(name, settings | {"lang": lang}) for name, settings in cases]) == []


def test_students_code(tmp_path):
    files = [
        write(tmp_path / f"by_{n}.py", text) for n, text in (STEPPING | AT_ONCE | MISTAKEN).items()
    ]
    assert audit([("walkthrough", {"loop": str(file)}) for file in files]) == []
