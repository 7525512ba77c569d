"""A layer leaves the sketch's style as it found it, and is not upset by it."""

from itertools import pairwise

import numpy as np
import pytest
from helpers import pixels, scene, write
from reading import code, every, groups
from real_py5 import draw_with_real_py5

from sweeplib.scene.fonts import text_width
from sweeplib.scene.items import Text

SKETCH = """
    from sweeplib.sketch import *
    from sweeplib.lesson import Lesson, topics
    from sweeplib.scene.items import Box
    import py5
    board = drawn_board(3, 3, [(1, 2)])
    step, sheet = visit_steps(board)[8], worksheets(3, 3)[1]
    def block(manager):
        with manager:
            pass
    def setup():
        py5.size(1920, 1080)
    def draw():
        {style}
        {layer}
        py5.rect(50, 50, 20, 20); py5.ellipse(9, 9, 5, 5); py5.text("a\\nb", 9, 9)
"""
ODD = (
    "py5.color_mode(py5.HSB, 1); py5.rect_mode(py5.CENTER); py5.ellipse_mode(py5.CORNER); "
    "py5.stroke_cap(py5.SQUARE); py5.stroke_join(py5.BEVEL); py5.stroke_weight(9); "
    "py5.fill(0.3, 1, 1); py5.text_size(7); py5.text_align(py5.RIGHT, py5.TOP)"
)
LAYERS = [
    "draw_text('a', 5, 5, 20)",
    "draw_caption('a', 'b', 'c')",
    "draw_headline('a', 'b')",
    "draw_in_cell(-1, 0, 0, 50)",
    "draw_field(board, 1, 1)",
    "draw_visiting_order(board, 0, 0, [(-1, 0)], 'a', 5)",
    "draw_comparison(mistake_steps(board)[0])",
    "draw_othello(othello_steps('...XO...\\n' * 8)[0])",
    "draw_shogi(shogi_steps('G', (4, 4), {})[0])",
    *(f"draw_{part}(step)" for part in ("loop_board", "loop_code", "loop_legend")),
    *(
        f"draw_{part}(sheet)"
        for part in ("sheet_header", "counting_task", "trace_task", "bug_task")
    ),
    "block(board_view(Replay(lambda cell: iter([(0, 0, 1, 1)]), board)[0]))",
    "block(Figure(board, 50, focus=(0, 0)).board())",
    "Lesson(board).draw_board(Box(0, 0, 500, 500), board)",
    "[slide.paint() for slide in topics.nine_visits(Lesson(board))]",
]


@pytest.mark.parametrize("layer", LAYERS)
def test_on_a_scene(tmp_path, layer):
    def items(name, style, layer):
        return scene(write(tmp_path / f"{name}.py", SKETCH.format(style=style, layer=layer))).items

    own, both = items("own", ODD, ""), items("both", ODD, layer)
    assert both[-len(own) :] == own
    assert both[: -len(own)] == items("plain", "", layer)[: -len(own)] != ()


@pytest.mark.slow
def test_real_py5_is_left_without_a_font(tmp_path):
    """A font that is first made at another size is kerned and measured differently."""
    source = """
        from sweeplib.sketch import Player, draw_caption
        import py5
        player = Player([1])
        def setup():
            py5.size(300, 300)
        def draw():
            {}
            py5.background(204)
            py5.text_size(40)
            py5.text_align(py5.CENTER, py5.CENTER)
            py5.text("AVA To\\n-1", 150, 150)
    """
    layers = {"own": "", "both": "draw_caption('a', 'b')"}
    jobs = {k: (write(tmp_path / f"{k}.py", source.format(v)), {}, [1]) for k, v in layers.items()}
    draw_with_real_py5(jobs, tmp_path)
    own, both = (pixels(tmp_path / f"{name}-1.png") for name in layers)
    assert np.array_equal(own, both) and own.max() == 255


@pytest.mark.parametrize("comment", ["ação größer", "爆弾なら 1 足す"])
def test_code_has_no_gaps_and_no_joined_symbols(tmp_path, comment):
    program = f"def count_bombs(cell):\n    ok = 0 <= 1 != 2  # {comment} x\n    return cell\n"
    picture = scene("walkthrough", loop=str(write(tmp_path / "mine.py", program)))
    line = groups(picture, "code line")[1]
    pieces, at = every(line, Text), 0
    assert comment in code(picture)[1] and not any("<=" in p.text or "!=" in p.text for p in pieces)
    for piece, following in pairwise(pieces):
        at = line.text.index(piece.text, at) + len(piece.text)
        spaces = line.text.index(following.text, at) - at
        end = piece.x + text_width(piece.text, piece.face, piece.size)
        assert following.x - end == pytest.approx(spaces * 0.6 * piece.size, abs=0.1)
