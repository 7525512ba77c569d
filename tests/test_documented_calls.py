"""Each signature that the manual shows is called, with the names that it gives the parameters."""

import ast
import inspect
import re
from types import SimpleNamespace

import pytest
from helpers import LESSON, ROOT, load_render_loop, write

import sweeplib
from sweeplib import othello, shogi, sketch

PAGE = (ROOT / "docs/own-sketch.md").read_text(encoding="utf-8")
CALLS = re.findall(r"`(?:with )?(\.?[A-Za-z_.]+\([^`]+\))(?: as \w+)?`", PAGE)
SIGNATURES = sorted({call for call in CALLS if not call.startswith(("py5.", "steps.append"))})


@pytest.fixture
def example(tmp_path):
    """What the manual's names stand for, and a value for each parameter."""
    visits = load_render_loop("visits").sketch
    count = visits.names["count"]
    steps = sketch.Replay(count, LESSON)
    owners = {"player": visits.player, "": visits.player, "steps": steps}
    values = {"steps": steps, "step": visits.player.step, "count": count, "only_cell": None}
    values |= {"board": LESSON, "counts": LESSON, "bombs": [], "group": (0, 0)}
    values |= {"directions": 8, "lang": "en", "text": "..*\n*.."}
    values |= dict.fromkeys(["h", "w", "x", "y", "size", "cell_size"], 12)
    values |= dict.fromkeys(["i", "j", "index"], 1)
    values |= dict.fromkeys(["title", "detail", "counter", "alt", "notes"], "a")
    values["path"] = write(tmp_path / "board.txt", values["text"])
    return SimpleNamespace(owners=owners | {"step": visits.player.step}, values=values)


OWN_VALUES = {
    "random_bombs": {"count": 2},
    "legal_moves": {"board": othello.start(), "player": othello.BLACK},
    "play": {"board": othello.start(), "player": othello.BLACK, "i": 2, "j": 3},
    "moves": {"board": [["G"] * 9 for _ in range(9)]},
}


def test_the_signatures_are_found():
    assert {"draw_text(text, x, y, size)", "board_view(step, cell_size)"} < set(SIGNATURES)


@pytest.mark.parametrize("signature", SIGNATURES)
def test_it_can_be_called_by_keyword_and_by_position(example, signature):
    path, _, parameters = signature.partition("(")
    owner, dot, name = path.rpartition(".")
    if dot:
        function = getattr(example.owners[owner], name)
    else:
        modules = sweeplib, sketch, othello, shogi
        function = next(getattr(module, name) for module in modules if hasattr(module, name))
    written = ast.parse(f"f({parameters}", mode="eval").body
    defaults = {keyword.arg: ast.literal_eval(keyword.value) for keyword in written.keywords}
    values = example.values | OWN_VALUES.get(name, {})
    arguments = {node.id: values[node.id] for node in written.args} | defaults
    function(**arguments)
    function(*arguments.values())
    real = inspect.signature(function).parameters
    assert {each: real[each].default for each in defaults} == defaults
    assert list(arguments) == list(real)[: len(arguments)]


def test_draw_text_takes_a_number():
    recorder = load_render_loop("figure").surface
    sketch.draw_text(text=3, x=9, y=9, size=12)
    assert recorder.picture().items[-1].text == "3"
