"""★ values as controls: what kind each one gets, and what using it does to the code."""

import re
from contextlib import suppress
from typing import Any

from sweeplib import othello, shogi
from sweeplib.boards import MAX_DRAWN_SIDE
from sweeplib.marking.exercise import EXERCISE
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

_LONGEST_LABEL = 14  # characters
_MOST_BUTTONS = 3  # more choices than these make a menu
_CELL_LISTS, _ONE_CELL = ("bombs", "ask"), ("focus", "only_cell", "move", "place")
# These name a cell only beside their game's other ★ value, on a board with that side.
_GAMES = {"move": ("position", othello.SIDE), "place": ("piece", shogi.SIDE)}
_CHOICES: dict[str, dict[Any, str]] = {
    "directions": {8: "8", 4: "4"},
    "lang": {"en": "English", "ja": "日本語"},
    "loop": {None: "None", f"../{EXERCISE}": "my_loop"},
    "turn": {"black": "black", "white": "white"},
    "paper": {"A4": "A4", "Letter": "Letter"},
    "pages": {"both": "both", "sheets": "sheets", "keys": "keys"},
    "mistake": {None: "None"} | {mistake.name: mistake.name for mistake in MISTAKES},
    "piece": {
        piece: f"{piece} {kind.kanji}"
        for side in (str.upper, str.lower)
        for piece, kind in zip(map(side, shogi.KINDS), shogi.KINDS.values(), strict=True)
    },
}
_STRIDES = {"cell_size": 10}


def is_exercise(text: str) -> bool:
    """It has functions but no py5. This reads the text, since a student's may not parse."""
    sketchy = r"^def\s+(setup|draw)\b|^(size|background)\(|^\s*(import|from)\s[\w ,.]*\bpy5\b"
    return bool(re.search(r"^def\s", text, re.M)) and not re.search(sketchy, text, re.M)


def describe(source: Source) -> dict[str, Any]:
    """A control for each ★ value. Those that name cells share one board to tap."""
    stars = find_stars(source)
    values = literal_values(stars)
    side = next((side for other, side in _GAMES.values() if other in values), None)
    h, w = values.get("h", side), values.get("w", side)
    is_board = all(type(n) is int and 1 <= n <= MAX_DRAWN_SIDE for n in (h, w))
    layers = _layers(values) if is_board else {}
    on_board = [{"name": name, "cells": _within(layers[name], h, w)} for name in layers]
    return {
        "controls": [_control(star, values) for star in stars.values() if star.name not in layers],
        "board": {"h": h, "w": w, "layers": on_board} if layers else None,
    }


def changed(source: Source, star: str, **change: Any) -> dict[str, Any]:
    """The text after one use of a control, and the line to show."""
    stars = find_stars(source)
    old = literal_values(stars)
    match change:
        case {"add": int(way)} if _is_number(old.get(star)):
            new = {star: round(old[star] + way * _stride(star, old[star], way), 6)}
        case {"tap": [i, j]} if star in _CELL_LISTS and star in _layers(old):
            cells = _layers(old)[star]
            new = {star: [c for c in cells if c != (i, j)] if (i, j) in cells else [*cells, (i, j)]}
        case {"tap": [i, j]} if star in _ONE_CELL:
            lifts = old.get(star) == (i, j) and star != "place"  # a piece has to stand somewhere
            new = {star: None if lifts else (i, j)}
        case {"text": text}:
            new = {star: text}
        case {"literal": text}:
            new = {star: _literal(text, may_be_word=old.get(star, ...) is None)}
        case _:  # the code has changed since the control was drawn
            return {}
    if star in ("h", "w"):
        new |= _trimmed(old | new)
    return {
        "text": with_star_values(source, new),
        "line": stars[star].line if star in stars else None,
    }


def _control(star: Star, values: dict[str, Any]) -> dict[str, Any]:
    value = values.get(star.name, ...)
    control: dict[str, Any] = {"name": star.name, "hint": star.comment, "value": star.value}
    meaning, *advice = re.split("[:：]", star.comment)  # "rows: try 5"
    control["meaning"] = meaning if advice and len(star.name + meaning) <= _LONGEST_LABEL else ""
    choices = {True: "True", False: "False"} if type(value) is bool else _CHOICES.get(star.name, {})
    if value in list(choices):
        listed = [(repr(choice), label) for choice, label in choices.items()]
        kind = "menu" if len(listed) > _MOST_BUTTONS else "choice"
        return control | {"kind": kind, "value": repr(value), "choices": listed}
    if isinstance(value, str) and "\n" in value:  # a text field would join its lines
        return control | {"kind": "lines", "value": star.line}
    if isinstance(value, str):
        return control | {"kind": "text", "value": value}
    return control | {"kind": "number" if _is_number(value) else "literal"}


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _stride(name: str, value: float, way: int) -> float:
    """Nothing that has to be above 0 is stepped down to it."""
    stride = _STRIDES.get(name, 1 if is_whole(value) else 0.1)
    at_floor = name in ("h", "w", "speed", "cell_size") and way < 0 and value <= stride
    return 0 if at_floor else stride


def _literal(text: str, may_be_word: bool) -> Any:
    """A bare word in the place of a number is a slip, and would make its control one for text."""
    with suppress(InputError):
        if (value := parse_setting(f"value={text}")[1]) != text.strip() or may_be_word:
            return value
    raise InputError(
        f"{brief(text)} is not a value: type a number, or check its brackets and quotes.",
        f"{brief(text)} は値として読めません。数を入力するか、かっこと引用符を確かめてください。",
    )


def _layers(values: dict[str, Any]) -> dict[str, list[tuple[int, int]]]:
    """The cells that each such ★ value names."""
    layers = {}
    for name in (*_CELL_LISTS, *_ONE_CELL):
        value = values.get(name, ...) if _GAMES.get(name, [name])[0] in values else ...
        cells = [] if value is None else value if name in _CELL_LISTS else [value]
        if isinstance(cells, list | tuple) and all(map(_is_cell, cells)):
            layers[name] = [(i, j) for i, j in cells]
    return layers


def _is_cell(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2 and all(map(is_whole, value))


def _within(cells: list[tuple[int, int]], h: Any, w: Any) -> list[tuple[int, int]]:
    return [(i, j) for i, j in cells if 0 <= i < h and 0 <= j < w]


def _trimmed(values: dict[str, Any]) -> dict[str, Any]:
    """What falls off a shrinking board goes, since no tap could reach it."""
    h, w, trimmed = values.get("h"), values.get("w"), dict[str, Any]()
    if type(h) is int and type(w) is int and min(h, w) >= 1:
        for name, cells in _layers(values).items():
            if (kept := _within(cells, h, w)) != cells:
                trimmed[name] = kept if name in _CELL_LISTS else None
    return trimmed
