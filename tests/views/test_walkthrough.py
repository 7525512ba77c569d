import json
import tracemalloc

from helpers import COUNTS, LESSON, load_render_loop, scene, write
from reading import SeenBoard, code, every, groups, labels_of, title, words
from solutions import MISTAKEN, PLAIN

from sweeplib import make_board, random_bombs
from sweeplib.drawing.colors import CURRENT, VISITED_TINT, WRONG_TINT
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
    assert len(captions) == 10 and peak < 5e6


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
    assert (step.title, step.detail) == ("⑥ Lower right: a bomb → add 2", "[0][1] → [1][2]")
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
