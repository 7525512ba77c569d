"""Describes the page's control for each ★ parameter, and rewrites the code when one is used.

A ★ parameter is a top-level assignment that a sketch marks with a `# ★` comment, as a value to try
changing. Those that name cells, such as `bombs`, share one board to tap, and each is a layer of it.
page/star_panel.js builds the controls.
"""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from sweeplib import othello, shogi
from sweeplib.boards import MAX_DRAWN_SIDE, Cell
from sweeplib.marking.exercise import DEFAULT_FILENAME
from sweeplib.playground.star_ranges import Range, star_ranges
from sweeplib.runtime.star_parameters import (
    Star,
    find_stars,
    literal_values,
    parse_setting,
    with_star_values,
)
from sweeplib.support.errors import InputError, brief, is_whole
from sweeplib.support.source import Source
from sweeplib.tracing.mistakes import MISTAKES


class _GameBoard(NamedTuple):
    identifying_star: str  # a sketch that has this ★ parameter is of this game
    side: int


def _shogi_pieces() -> dict[str, str]:
    """Return a label for each piece: one player's in upper case, then the other's in lower."""
    labels = {}
    for change_case in str.upper, str.lower:
        for letters, kind in shogi.KINDS.items():
            piece = change_case(letters)
            labels[piece] = f"{piece} {kind.kanji}"
    return labels


_MAX_LABEL_CHARACTERS = 14
_MAX_BUTTONS = 3  # more choices than these make a menu
_DECIMAL_PLACES = 6  # so that 0.2 + 0.1 is written as 0.3
_NOT_A_LITERAL = object()  # stands for a value that only running the sketch would give

_CELL_LIST_STARS = ("bombs", "ask")
_SINGLE_CELL_STARS = ("focus", "only_cell", "move", "place")
# These two name a cell only in a sketch of their game, whose board has a fixed size.
_GAME_BOARDS = {
    "move": _GameBoard("position", othello.SIDE),
    "place": _GameBoard("piece", shogi.SIDE),
}
_INCREMENTS = {"cell_size": 10}
# For a parameter of that name, each value that it may have, with its label.
_CHOICES: dict[str, dict[Any, str]] = {
    "directions": {8: "8", 4: "4"},
    "lang": {"en": "English", "ja": "日本語"},
    "loop": {None: "None", f"../{DEFAULT_FILENAME}": "my_loop"},
    "turn": {"black": "black", "white": "white"},
    "paper": {"A4": "A4", "Letter": "Letter"},
    "pages": {"both": "both", "sheets": "sheets", "keys": "keys"},
    "mistake": {None: "None"} | {mistake.name: mistake.name for mistake in MISTAKES},
    "piece": _shogi_pieces(),
}


def describe_controls(source: Source) -> dict[str, Any]:
    """Return {controls, board}: the board to tap, or None, and the controls for the other ★s."""
    stars = find_stars(source)
    values = literal_values(stars)
    h, w = _board_size(values)
    layers = {}
    if _is_drawable_side(h) and _is_drawable_side(w):
        layers = _layers(values)
    ranges = star_ranges(source, values)
    controls = [
        _describe_control(star, values, ranges.get(star.name, Range()))
        for star in stars.values()
        if star.name not in layers and not _is_for_a_table(star.name, values)
    ]
    if not layers:
        return {"controls": controls, "board": None}
    visible_layers = [
        {"name": name, "cells": _cells_within(cells, h, w)} for name, cells in layers.items()
    ]
    return {"controls": controls, "board": {"h": h, "w": w, "layers": visible_layers}}


def apply_change(source: Source, name: str, change: dict[str, Any]) -> dict[str, Any]:
    """Return {text, line}: the code after one use of a control, and that parameter's line.

    `change` is {"add": +1 or -1}, {"tap": [i, j]}, {"text": a string's contents} or
    {"literal": Python's spelling of a value}. The result is empty if the change no longer applies.
    """
    stars = find_stars(source)
    values = literal_values(stars)
    new_value: Any
    match change:
        case {"add": int(direction)} if _is_number(values.get(name)):
            allowed = star_ranges(source, values).get(name, Range())
            new_value = _stepped_value(name, values[name], direction, allowed)
        case {"tap": [i, j]} if name in _CELL_LIST_STARS and name in _layers(values):
            new_value = _toggle_cell(_layers(values)[name], (i, j))
        case {"tap": [i, j]} if name in _SINGLE_CELL_STARS:
            # A second tap clears the cell, except that a shogi piece has to stand somewhere.
            clears = values.get(name) == (i, j) and name != "place"
            new_value = None if clears else (i, j)
        case {"text": text}:
            new_value = text
        case {"literal": text}:
            is_none = name in values and values[name] is None
            new_value = _parse_literal(text, allow_bare_word=is_none)
        case _:  # the code has changed since the control was drawn
            return {}
    new_values = {name: new_value}
    if name in ("h", "w"):
        new_values |= _drop_cells_off_board(values | new_values)
    return {
        "text": with_star_values(source, new_values),
        "line": stars[name].line if name in stars else None,
    }


def _is_for_a_table(name: str, values: dict[str, Any]) -> bool:
    """A table, as `figure` takes one, is typed in the code: no field has room for it."""
    return name == "cells" and isinstance(values.get(name), list | tuple | None)


def _describe_control(star: Star, values: dict[str, Any], allowed: Range) -> dict[str, Any]:
    value = values.get(star.name, _NOT_A_LITERAL)
    control = {"name": star.name, "hint": star.comment, "meaning": _short_meaning(star)}
    choices = {True: "True", False: "False"} if type(value) is bool else _CHOICES.get(star.name, {})
    if value in list(choices):  # a list, since the value may not be hashable
        labelled_literals = [(repr(choice), label) for choice, label in choices.items()]
        kind = "menu" if len(choices) > _MAX_BUTTONS else "choice"
        return {**control, "kind": kind, "value": repr(value), "choices": labelled_literals}
    if isinstance(value, str) and "\n" in value:  # a text field would join its lines
        return {**control, "kind": "lines", "value": star.line}
    if isinstance(value, str):
        return {**control, "kind": "text", "value": value}
    if _is_number(value):
        control["canDecrease"] = _stepped_value(star.name, value, -1, allowed) != value
        control["canIncrease"] = _stepped_value(star.name, value, +1, allowed) != value
        return {**control, "kind": "number", "value": star.value}
    return {**control, "kind": "literal", "value": star.value}


def _short_meaning(star: Star) -> str:
    """Return "rows" for the comment "rows: try 5", if that fits in the label beside the name."""
    meaning, *advice = re.split("[:：]", star.comment)
    if advice and len(star.name + meaning) <= _MAX_LABEL_CHARACTERS:
        return meaning
    return ""


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _stepped_value(name: str, value: float, direction: int, allowed: Range) -> float:
    """Return the value after + or -. A step that would leave the range is not taken.

    A value that is outside the range goes straight to the nearer end, if the step is toward it.
    """
    if value < allowed.low and direction > 0:
        return allowed.low
    if value > allowed.high and direction < 0:
        return allowed.high
    increment = _INCREMENTS.get(name, 1 if is_whole(value) else 0.1)
    stepped = round(value + direction * increment, _DECIMAL_PLACES)
    return stepped if allowed.low <= stepped <= allowed.high else value


def _parse_literal(text: str, allow_bare_word: bool) -> Any:
    """Return the value that was typed.

    `parse_setting` takes a bare word as a string. In the place of a number that is a typing error,
    and accepting it would turn the number's control into one for text.
    """
    with suppress(InputError):
        _, value = parse_setting(f"value={text}")
        is_bare_word = value == text.strip()
        if allow_bare_word or not is_bare_word:
            return value
    raise InputError(
        f"{brief(text)} is not a value: type a number, or check its brackets and quotes.",
        f"{brief(text)} は値として読めません。数を入力するか、かっこと引用符を確かめてください。",
    )


def _board_size(values: dict[str, Any]) -> tuple[Any, Any]:
    """Return the sketch's h and w, unchecked. Where it has none, a game's side is used, or None."""
    side = None
    for game in _GAME_BOARDS.values():
        if game.identifying_star in values:
            side = game.side
            break
    return values.get("h", side), values.get("w", side)


def _is_drawable_side(value: Any) -> bool:
    return type(value) is int and 1 <= value <= MAX_DRAWN_SIDE


def _layers(values: dict[str, Any]) -> dict[str, list[Cell]]:
    """Return the cells of each ★ parameter that names cells."""
    layers = {}
    for name in (*_CELL_LIST_STARS, *_SINGLE_CELL_STARS):
        if name not in values:
            continue
        if name in _GAME_BOARDS and _GAME_BOARDS[name].identifying_star not in values:
            continue
        value = values[name]
        if value is None:
            cells = []
        elif name in _CELL_LIST_STARS:
            cells = value
        else:
            cells = [value]
        if isinstance(cells, list | tuple) and all(map(_is_cell, cells)):
            layers[name] = [(i, j) for i, j in cells]
    return layers


def _is_cell(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2 and all(map(is_whole, value))


def _toggle_cell(cells: list[Cell], tapped: Cell) -> list[Cell]:
    if tapped in cells:
        return [cell for cell in cells if cell != tapped]
    return [*cells, tapped]


def _cells_within(cells: list[Cell], h: int, w: int) -> list[Cell]:
    return [(i, j) for i, j in cells if 0 <= i < h and 0 <= j < w]


def _drop_cells_off_board(values: dict[str, Any]) -> dict[str, Any]:
    """Return new values for the layers with cells outside the board, where no tap could reach."""
    h, w = values.get("h"), values.get("w")
    if type(h) is not int or type(w) is not int or min(h, w) < 1:
        return {}
    new_values = {}
    for name, cells in _layers(values).items():
        remaining = _cells_within(cells, h, w)
        if remaining != cells:
            new_values[name] = remaining if name in _CELL_LIST_STARS else None
    return new_values
