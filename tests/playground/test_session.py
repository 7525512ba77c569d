"""Python's replies to the page, with no browser."""

from contextlib import nullcontext

import pytest
from helpers import SKETCHES

from sweeplib.playground.session import Session

MINESWEEPER = (SKETCHES / "minesweeper.py").read_text("utf-8")


@pytest.fixture
def ask(tmp_path):
    def ask(action, code, lang="en"):
        session = sessions.setdefault(lang, Session(tmp_path, lang, lambda _: nullcontext()))
        request = {"action": action, "name": "a.py", "texts": {"a.py": code}, "events": []}
        position = {"index": 0, "playing": False}
        return session.answer(
            request | {"exercise": None, "isFirstRun": True, "position": position}
        )

    sessions = {}
    return ask


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(
    "code",
    [
        pytest.param("", id="empty"),
        pytest.param(MINESWEEPER.replace("h = 3", "h = 101"), id="h"),
        pytest.param("import py5\ndef setup(): py5.size(9, 9, py5.PDF)", id="renderer"),
    ],
)
def test_no_message_names_a_command(ask, code, lang):
    message = ask("run", code, lang)["fault"]["message"]
    assert "sweeplib" not in message and "--" not in message
    assert message.endswith("." if lang == "en" else "。")


def test_imported_mode_has_path(ask):
    assert ">a</text>" in ask("run", "def setup():\n text(Path(__file__).stem, 9, 9)")["svg"]


def test_a_frame_holds_only_what_was_drawn_since_the_last(ask):
    code = """import py5
def draw():
    if py5.frame_count == 3:
        py5.background(0)
    py5.circle(py5.frame_count, 9, 9)
"""
    frames = [ask(action, code) for action in ("run", "draw", "draw", "draw")]
    assert [frame["isOverlay"] for frame in frames] == [False, True, False, True]
    assert [frame["svg"].count("<ellipse") for frame in frames] == [1, 1, 1, 1]
