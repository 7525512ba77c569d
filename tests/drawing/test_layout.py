"""No text is clipped, overlapped, tiny or missing from its font, on boards of any shape."""

import re
from itertools import combinations

import programs
import pytest
import solutions
from helpers import load_render_loop, slow_case, write
from reading import edited, every

from sweeplib import random_bombs
from sweeplib.scene.fonts import has_glyph, left_edge, text_width
from sweeplib.scene.geometry import transform_point
from sweeplib.scene.items import Text
from sweeplib.tracing.mistakes import MISTAKES

BOARDS = [
    {},
    {"h": 1, "w": 1, "bombs": []},
    {"h": 1, "w": 12, "bombs": [(0, 5)]},
    {"h": 12, "w": 1, "bombs": [(5, 0)]},
    {"h": 5, "w": 8, "bombs": random_bombs(5, 8, 9, 1)},
    {"h": 16, "w": 30, "bombs": random_bombs(16, 30, 99, 1)},
]
ALL_BOMBS = {"h": 1, "w": 2, "bombs": [(0, 0), (0, 1)]}
CASES = {
    "visits": [*BOARDS, ALL_BOMBS],
    "walkthrough": [*BOARDS, ALL_BOMBS, {"directions": 4}, BOARDS[-1] | {"directions": 4}],
    "mistakes": [*BOARDS, ALL_BOMBS, *({"mistake": mistake.name} for mistake in MISTAKES)],
    "lesson": [*BOARDS, ALL_BOMBS],
    "worksheet": [{"copies": 8}, *(board | {"paper": "Letter"} for board in BOARDS)],
    "figure": [
        *BOARDS,
        {"focus": (0, 2), "ask": [(0, 1)]},
        {"indices": False},
        {"cells": [[255, 0.25]], "marks": "grey"},
    ],
    "animate": [{"loop": f"loops/{name}.py"} for name in ("flood", "maze", "blur")],
    "neighbors": [{}, {"i": 0, "j": 2}],
    "game": [{}, {"h": 16, "w": 30, "count": 99}],
    "othello": [{}],
    "shogi": [{"piece": piece, "place": (0, 8)} for piece in ("G", "+r", "N", "+S", "+N", "+B")],
}


def flaws(scene):
    boxes = []
    for text in every(scene, Text):
        left, width = left_edge(text), text_width(text.text, text.face, text.size)
        corners = (left, text.y - 0.72 * text.size), (left + width, text.y)
        xs, ys = zip(*(transform_point(corner, text.matrix) for corner in corners), strict=True)
        boxes.append((text.text, min(xs), min(ys), max(xs), max(ys)))
        if not all(has_glyph(text.face, char) for char in text.text):
            yield f"no glyph: {text.text}"
        if min(*xs, *ys) < 0 or max(xs) > scene.width or max(ys) > scene.height:
            yield f"clipped: {text.text}"
        if text.size < (9 if scene.width < 1000 else 20):
            yield f"tiny ({text.size:.0f} px): {text.text}"
    for (a, l1, t1, r1, b1), (b, l2, t2, r2, b2) in combinations(boxes, 2):
        if l1 < r2 - 1.5 and l2 < r1 - 1.5 and t1 < b2 - 1.5 and t2 < b1 - 1.5:
            yield f"overlap: {a} / {b}"


def audit(sketch, **stars):
    made = load_render_loop(sketch, **stars)
    total = len(made.sketch.player.steps) if made.sketch.player else 1
    for number in range(1, total + 1) if total < 30 else [*range(1, total, total // 11), total]:
        made.draw(number)
        frame = made.frame(number)
        yield from (f"{str(stars)[:60]} {number}: {flaw}" for flaw in flaws(frame.picture))
        if stars.get("lang") == "ja" and re.search(
            r"[^. ：]\. |黙って|盤内|盤の外", frame.caption.notes
        ):
            yield f"wording: {frame.caption.notes}"


@pytest.mark.parametrize("lang", ["en", slow_case("ja")])
@pytest.mark.parametrize("name", CASES)
def test_every_sketch(name, lang):
    assert [flaw for stars in CASES[name] for flaw in audit(name, lang=lang, **stars)] == []


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("slip", ["+= one", "+= cell[9][9]", "+= 5"])
def test_visits_gone_wrong(tmp_path, slip, lang):
    assert [*audit(edited(tmp_path, "visits", "+= 1", slip), lang=lang, cell_size=70)] == []


@pytest.mark.slow
def test_students_code(tmp_path):
    texts = solutions.STEPPING | solutions.AT_ONCE | solutions.MISTAKEN
    texts = {
        name: text for name, text in texts.items() if re.search("(?m)^(def )?count_bombs", text)
    }
    files = [write(tmp_path / f"by_{name}.py", text) for name, text in texts.items()]
    assert [flaw for file in files for flaw in audit("walkthrough", loop=str(file))] == []


@pytest.mark.parametrize("lang", ["en", slow_case("ja")])
@pytest.mark.parametrize("name", programs.EXAMPLES)
def test_plain_programs(tmp_path, name, lang):
    file = write(tmp_path / f"by_{name}.py", programs.EXAMPLES[name])
    assert [*audit("animate", loop=str(file), lang=lang)] == []
