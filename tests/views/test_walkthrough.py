import json
import math
import tracemalloc
from itertools import pairwise

import programs
import pytest
from helpers import COUNTS, LESSON, load_render_loop, names, scene, write
from reading import SeenBoard, code, every, extent, frames, groups, labels_of, points, title, words
from solutions import MISTAKEN, PLAIN

from sweeplib import make_board, random_bombs
from sweeplib.drawing.colors import CURRENT, VISITED_TINT, WRONG_TINT
from sweeplib.scene.fonts import text_width
from sweeplib.scene.items import Shape, Text
from sweeplib.views.mistakes import mistake_steps
from sweeplib.views.walkthrough import visit_steps


def lit(scene, color):
    """The lines of code that lie on a band of that colour."""
    bands = [
        s.box
        for g in groups(scene, "code")
        for s in g.items
        if isinstance(s, Shape) and s.fill == color
    ]
    return [line.text.strip() for line in groups(scene, "code line") if line.box in bands]


def last(folder, program):
    return scene("walkthrough", 0, loop=str(write(folder / "mine.py", program)))


def test_a_visit_shows_its_cells_its_line_and_its_working():
    picture = scene("walkthrough", 26)
    seen = SeenBoard(picture)
    assert (seen.painted(CURRENT), seen.arrows) == ([(0, 2)], [((0, 2), (1, 2))])
    assert seen.marked("cross") == [(-1, 1), (-1, 2), (-1, 3), (0, 3)]
    assert (seen.order["①"], seen.order["⑧"]) == ((-1, 1), (1, 2))
    assert lit(picture, VISITED_TINT) == ["cell[i][j] += 1"]
    said = words(picture)
    assert said[said.index("row") + 1].startswith("ni") and "cell[0][2]: 0 → 1" in code(picture)
    assert lit(scene("walkthrough", 1), VISITED_TINT) == ["if 0 <= ni < h and 0 <= nj < w:"]


def test_only_a_right_loop_is_done(tmp_path):
    assert title(last(tmp_path, PLAIN)).startswith("Done")
    wrong = last(tmp_path, MISTAKEN["upper_bound_only"])
    assert title(wrong) == "This differs from the lesson's count in 3 cells"
    assert SeenBoard(wrong).marked("flag") == [(0, 0), (0, 1), (1, 0)]
    assert title(last(tmp_path, MISTAKEN["no_bounds_check"])).startswith("Stopped at line")


def test_a_loop_that_reaches_further_is_in_view_and_keeps_its_crosses(tmp_path):
    loop = str(write(tmp_path / "mine.py", PLAIN.replace("range(-1, 2)", "range(-2, 3)")))
    first, final = (SeenBoard(scene("walkthrough", n, loop=loop)) for n in (1, 25))
    assert first.arrows == [((0, 0), (-2, -2))]
    outside = [(i, j) for i in range(-2, 3) for j in range(-2, 3) if min(i, j) < 0]
    assert final.marked("cross") == outside


def test_a_board_of_bombs_shows_the_lessons_loop():
    shown = "\n".join(code(scene("walkthrough", h=1, w=2, bombs=[(0, 0), (0, 1)])))
    assert "for di in range(-1, 2):" in shown and "check_directions" not in shown


def test_a_mistake_stands_left_of_the_right_answer():
    picture = scene("mistakes", 2)
    wrong, right = SeenBoard(picture, 0), SeenBoard(picture, 1)
    assert wrong.labels == labels_of([[2, 2, 1], [2, 2, -1], [-1, 2, 1]])
    assert right.labels == labels_of(COUNTS) and wrong.origin.x < right.origin.x
    assert wrong.marked("flag") == [(0, 0), (0, 1), (1, 0)]
    assert wrong.arrows == [((-1, 0), (2, 0))]
    assert lit(picture, WRONG_TINT) == ["if ni < h and nj < w:"]


def test_a_crash_is_shown_where_it_happens():
    seen = SeenBoard(scene("mistakes", 1))
    assert seen.marked("crash") == [(-1, 3)] and (1, 1) not in seen.labels


def test_a_hidden_mistake_is_shown_on_another_board():
    assert [s.mistake.name for s in mistake_steps(LESSON) if s.remark] == ["swapped_size"]
    assert any("another board, 3×4" in line for line in words(scene("mistakes", 7)))


def test_ten_mistakes_on_a_large_board_keep_no_traces():
    load_render_loop("mistakes")
    tracemalloc.start()
    steps = mistake_steps(make_board(40, 40, random_bombs(40, 40, 200, 1)))
    captions = {step.caption for step in steps}
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(captions) == 10 and peak < 9e6  # one trace alone is larger


def test_nothing_false_is_said_of_another_style(tmp_path):
    program = """
        def count_bombs(cell):
            h, w = len(cell), len(cell[0])
            for y in range(h):
                for x in range(w):
                    for i in range(max(0, y - 1), min(h, y + 2)):
                        for j in range(max(0, x - 1), min(w, x + 2)):
                            if cell[y][x] != -1 and cell[i][j] == -1:
                                cell[y][x] += 2
    """
    made = load_render_loop("walkthrough", loop=str(write(tmp_path / "mine.py", program)))
    step = next(step for step in made.sketch.player.steps if "add" in step.title)
    assert (step.title, step.detail) == (
        "⑥ Lower right: a bomb → add 2",
        "y = 0, x = 1, i = 1, j = 2",
    )
    assert "di =" not in step.caption.alt


def test_a_notebooks_lines_are_numbered_within_their_cell(tmp_path):
    texts = "a = 1\n" * 30, PLAIN.replace("+= 1", "+= one")
    cells = [{"cell_type": "code", "source": text} for text in texts]
    path = write(tmp_path / "loop.ipynb", json.dumps({"cells": cells}))
    end = scene("walkthrough", 0, loop=str(path))
    assert title(end) == "Stopped at code cell 2, line 10"
    (listing,) = groups(end, "code")
    assert [word for word in words(listing) if word.isdigit()] == ["6", "7", "8", "9"]


def test_what_a_function_does_not_do_is_said_plainly(tmp_path):
    (end,) = visit_steps(LESSON, loop=write(tmp_path / "a.py", "def count_bombs(cell): pass"))
    assert end.detail == "The function leaves the board as it was."
    steps = visit_steps(LESSON, loop=write(tmp_path / "b.py", PLAIN.replace("+=", "-=")))
    assert steps[17].title.endswith("a bomb → subtract 1")


def test_the_current_row_is_picked_out_at_the_left_and_its_column_above():
    picture = scene("walkthrough", h=3, w=4, bombs=[], only_cell=(1, 3))
    board = SeenBoard(picture)
    picked = {t.text: board.place(t) for t in every(board.group, Text) if t.fill == CURRENT}
    assert picked == {"1": (1, -2), "3": (-2, 3)}  # beyond the ring of places off the board


@pytest.mark.parametrize("only_cell", ["None", "(0,1)"])
def test_an_export_writes_the_steps_and_reports_the_functions_error(refusal, tmp_path, only_cell):
    write(tmp_path / "mine.py", MISTAKEN["no_bounds_check"])
    options = "--loop", "mine.py", "--format", "svg", "--set", f"only_cell={only_cell}"
    assert "mine.py, line 9: IndexError" in refusal("export", "walkthrough", *options)
    assert len(names(tmp_path / "exports/walkthrough")) == (22 if only_cell == "None" else 10)


@pytest.mark.parametrize(
    "program",
    [programs.life(), programs.FLOOD, programs.PATHS, "def count_bombs(cell, i, j): pass"],
)
def test_any_other_file_is_pointed_to_animate(refusal, tmp_path, program):
    write(tmp_path / "mine.py", program)
    message = refusal("export", "walkthrough", "--loop", "mine.py", "--format", "svg")
    assert "sweeplib run animate --loop" in message and "IndexError" not in message
    assert not (tmp_path / "exports").exists()


WIDE = {"h": 5, "w": 8, "bombs": [(0, 4), (1, 2), (2, 0), (3, 3), (4, 6)]}


def is_number(text):
    return "①" <= text.text <= "⑨"


def ink_box(text):
    """Left, top, right and bottom of a centred digit."""
    half = text_width(text.text, text.face, text.size) / 2
    return text.x - half, text.y - 0.74 * text.size, text.x + half, text.y


def distance(point, box):
    (x, y), (left, top, right, bottom) = point, box
    return math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))


def check_numbers(picture):
    """Each of ① to ⑨ is large, and clear of each digit and bomb."""
    (board,) = groups(picture, "board")
    numbers = list(filter(is_number, every(board, Text)))
    assert len(numbers) == 9 and min(number.size for number in numbers) >= 32
    for number in numbers:
        centre, radius = (number.x, number.y - 0.37 * number.size), 0.48 * number.size
        for digit in every(board, Text):
            assert (
                is_number(digit)
                or not digit.text.isdigit()
                or distance(centre, ink_box(digit)) > radius
            )
        for bomb in map(extent, groups(board, "bomb")):
            assert math.dist(centre, bomb.middle) > radius + bomb.w / 2


@pytest.mark.parametrize(
    "board", [WIDE, WIDE | {"h": 8}, {"h": 16, "w": 30, "bombs": [(0, 0)]}, {}]
)
def test_the_numbers_can_be_read_from_the_back_row(board):
    for frame in frames("walkthrough", only_cell=(1, 1), **board):
        check_numbers(frame.picture)


def test_a_wide_board_has_room_on_the_slides_and_does_not_touch_the_code():
    slides = [frame.picture for frame in frames("lesson", **WIDE)][13:16]
    for picture in scene("walkthrough", 26, **WIDE), *slides:
        check_numbers(picture)
        board = SeenBoard(picture)
        (beside,) = groups(picture, "code") + groups(picture, "table")
        assert board.origin.w * 8 > 0.4 * 1920 and beside.box.x - extent(board.group).right >= 28


@pytest.mark.parametrize("board", [{}, WIDE, WIDE | {"bombs": [(4, 7)]}])
def test_the_arrow_of_a_wrap_strikes_through_no_digit(board):
    (wrong, _) = groups(scene("lesson", 20, **board), "board")
    (arrow,) = groups(wrong, "bent arrow")
    path = points(arrow.items[0])
    along = [
        (x1 + (x2 - x1) * k / 99, y1 + (y2 - y1) * k / 99)
        for (x1, y1), (x2, y2) in pairwise(path)
        for k in range(100)
    ]
    digits = [ink_box(text) for text in every(wrong, Text) if text.text.isdigit()]
    assert min(distance(point, box) for point in along for box in digits) > 12
