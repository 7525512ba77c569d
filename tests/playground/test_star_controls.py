import pytest
from helpers import SKETCHES, load_render_loop, write

from sweeplib.playground.star_controls import apply_change, describe_controls
from sweeplib.runtime.star_parameters import with_star_values
from sweeplib.student_code.file_kind import is_exercise
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source, read_source

TEXT = """\
h = 2  # ★ rows: try 5
w = 1  # ★
bombs = [(1, 0)]  # ★
focus = (1, 0)  # ★
cell_size = 50  # ★
zoom = 0.2  # ★
directions = 8  # ★
lines = True  # ★
title = "盤"  # ★
side = h * 2  # ★
place = (120, 80)  # ★
pages = "keys"  # ★
"""


def test_every_star_gets_a_control():
    found = describe_controls(Source(TEXT, "a.py"))
    assert {c["name"]: c["kind"] for c in found["controls"]} == {
        **dict.fromkeys(["h", "w", "cell_size", "zoom"], "number"),
        **dict.fromkeys(["directions", "lines", "pages"], "choice"),
        "title": "text",
        **dict.fromkeys(["side", "place"], "literal"),
    }
    assert [layer["name"] for layer in found["board"]["layers"]] == ["bombs", "focus"]


@pytest.mark.parametrize("value, kinds", [("None", []), ("[[1, 2]]", []), ("10", ["number"])])
def test_a_star_named_cells_has_a_control_unless_it_is_for_a_table(value, kinds):
    controls = describe_controls(Source(f"cells = {value}  # ★\n", "a.py"))["controls"]
    assert [control["kind"] for control in controls] == kinds


@pytest.mark.parametrize("old, new", [("h = 2", "h = 10**9"), ("[(1, 0)]", "random_bombs(2)")])
def test_what_no_board_can_show_is_typed(old, new):
    controls = describe_controls(Source(TEXT.replace(old, new), "a.py"))["controls"]
    assert next(c["kind"] for c in controls if c["name"] == "bombs") == "literal"


@pytest.mark.parametrize(
    "star, change, lines",
    [
        ("bombs", {"tap": [0, 0]}, ["bombs = [(1, 0), (0, 0)]  # ★"]),
        ("bombs", {"tap": [1, 0]}, ["bombs = []  # ★"]),
        ("focus", {"tap": [0, 0]}, ["focus = (0, 0)  # ★"]),
        ("focus", {"tap": [1, 0]}, ["focus = None  # ★"]),
        ("h", {"add": -1}, ["h = 1  # ★ rows: try 5", "bombs = []  # ★", "focus = None  # ★"]),
        ("w", {"add": -1}, []),
        ("cell_size", {"add": 1}, ["cell_size = 60  # ★"]),
        ("zoom", {"add": 1}, ["zoom = 0.3  # ★"]),
        ("w", {"literal": "１２"}, ["w = 12  # ★"]),
        ("title", {"text": 'a"b'}, ['title = "a\\"b"  # ★']),
    ],
)
def test_a_control_rewrites_only_its_lines(star, change, lines):
    text = apply_change(Source(TEXT, "a.py"), star, change)["text"]
    pairs = zip(TEXT.split("\n"), text.split("\n"), strict=True)
    assert [new for old, new in pairs if old != new] == lines


@pytest.mark.parametrize("typo", ["[1,", "5o", "h * 3", "ご", ""])
def test_a_broken_value_is_refused(typo):
    with pytest.raises(InputError, match="check its brackets"):
        apply_change(Source(TEXT, "a.py"), "side", {"literal": typo})


def test_a_bare_word_may_take_the_place_of_none():
    source = Source("a = None  # ★", "a.py")
    assert apply_change(source, "a", {"literal": "b"})["text"] == 'a = "b"  # ★'


@pytest.mark.parametrize(("name", "star"), [("shogi", "piece"), ("mistakes", "mistake")])
def test_every_entry_of_a_menu_runs(tmp_path, name, star):
    source = read_source(SKETCHES / f"{name}.py")
    (menu,) = (c for c in describe_controls(source)["controls"] if c["kind"] == "menu")
    for literal, _ in menu["choices"]:
        path = write(tmp_path / "s.py", apply_change(source, star, {"literal": literal})["text"])
        assert repr(load_render_loop(path).sketch.names[star]) == literal


@pytest.mark.parametrize(
    ("name", "star", "side", "cell", "after"),
    [("othello", "move", 8, [5, 2], "None"), ("shogi", "place", 9, [4, 4], "(4, 4)")],
)
def test_a_games_cell_is_tapped_on_its_own_board(name, star, side, cell, after):
    source = read_source(SKETCHES / f"{name}.py")
    layers = [{"name": star, "cells": [tuple(cell)]}]
    assert describe_controls(source)["board"] == {"h": side, "w": side, "layers": layers}
    assert f"\n{star} = (0, 1)  #" in apply_change(source, star, {"tap": [0, 1]})["text"]
    assert f"\n{star} = {after}  #" in apply_change(source, star, {"tap": cell})["text"]


def test_a_static_sketch_with_a_function_is_no_exercise():
    function = "def house(x):\n    rect(x, 0, 9, 9)\n"
    assert (is_exercise(function), is_exercise(f"{function}size(200, 200)")) == (True, False)


@pytest.mark.parametrize(("star", "kept"), [("h", "[(0, 1)]"), ("w", "[(1, 0)]")])
def test_a_board_that_shrinks_loses_just_the_bombs_beyond_its_new_edge(star, kept):
    source = Source("h = 2  # ★\nw = 2  # ★\nbombs = [(0, 1), (1, 0), (1, 1)]  # ★", "a.py")
    assert apply_change(source, star, {"add": -1})["text"].endswith(f"bombs = {kept}  # ★")


@pytest.mark.parametrize(
    "sketch, star, value, after_minus, after_plus",
    [
        ("minesweeper", "h", 100, 99, 100),
        ("minesweeper", "w", 150, 100, 150),
        ("minesweeper", "cell_size", 10, 10, 20),
        ("minesweeper", "cell_size", 500, 490, 500),
        ("original", "h", 100, 99, 101),
        ("original", "w", -4, -4, 1),
        ("neighbors", "i", 0, 0, 1),
        ("neighbors", "j", 2, 1, 2),
        ("visits", "speed", 1000, 999, 1000),
        ("othello", "speed", 0.1, 0.1, 0.2),
        ("game", "count", 0, 0, 1),
        ("game", "count", 72, 71, 72),
        ("worksheet", "h", 16, 15, 16),
        ("worksheet", "copies", 1, 1, 2),
    ],
)
def test_plus_and_minus_stop_at_the_ends(sketch, star, value, after_minus, after_plus):
    text = with_star_values(read_source(SKETCHES / f"{sketch}.py"), {star: value})
    source = Source(text, "a.py")
    for direction, expected in (-1, after_minus), (+1, after_plus):
        assert f"\n{star} = {expected} " in apply_change(source, star, {"add": direction})["text"]
    (control,) = [each for each in describe_controls(source)["controls"] if each["name"] == star]
    assert control["canDecrease"] == (after_minus != value)
    assert control["canIncrease"] == (after_plus != value)


@pytest.mark.parametrize("star", ["i", "count", "speed"])
def test_a_teachers_own_value_has_no_range(star):
    changed = apply_change(Source(f"{star} = 0  # ★", "a.py"), star, {"add": -1})
    assert changed["text"] == f"{star} = -1  # ★"
