"""visits.py is the program: what it shows follows its own loop and its own py5 calls."""

import re
import tracemalloc
from itertools import product

import pytest
from helpers import COUNTS, LESSON, load_render_loop, names, scene
from reading import SeenBoard, code, edited, every, extent, frames, groups, labels_of, title, words

from sweeplib import random_bombs
from sweeplib.drawing.colors import BLACK, CURRENT, VISITED_TINT
from sweeplib.scene.items import Shape
from sweeplib.support.errors import InputError
from sweeplib.views.walkthrough import visit_steps

CHECK = "if 0 <= ni < h and 0 <= nj < w:"
DIRECTIONS = "directions == 8 or (di + dj) % 2 != 0"
RADIUS_2 = "range(-1, 2)", "range(-2, 3)"
WRAP_AROUND = "= i + di, j + dj", "= (i + di) % h, (j + dj) % w"
SWAPPED = "for di in", "for dk in", "for dj in", "for di in", "for dk in", "for dj in"
YIELD = "yield i, j, di, dj  # show this moment as one step\n"


def steps(sketch, **stars):
    return load_render_loop(sketch, **stars).sketch.player.steps


def line_of(path, text):
    lines = path.read_text(encoding="utf-8").split("\n")
    return next(n for n, line in enumerate(lines, 1) if text in line)


def test_each_step_shows_its_visit():
    shown = [frame.picture for frame in frames("visits")]
    assert len(shown) == len({groups(picture, "board")[0] for picture in shown}) == 64
    first, bomb, last = (SeenBoard(shown[n]) for n in (0, 25, 63))
    assert (first.arrows, first.marked("cross")) == ([((0, 0), (-1, -1))], [(-1, -1)])
    assert (bomb.painted(CURRENT), bomb.painted(VISITED_TINT)) == ([(0, 2)], [(1, 2)])
    assert bomb.arrows == [((0, 2), (1, 2))]
    assert bomb.labels == {(0, 0): "0", (0, 1): "1", (0, 2): "1", (1, 2): "-1", (2, 0): "-1"}
    assert SeenBoard(shown[24]).labels[0, 2] == "0"
    assert title(shown[25]) == "⑧ Below: a bomb → add 1"
    assert (last.labels, last.marked("flag")) == (labels_of(COUNTS), [])
    assert title(shown[63]).startswith("Done")


@pytest.mark.parametrize("directions", [4, 8])
@pytest.mark.parametrize(("h", "w", "count"), [(3, 3, 2), (1, 5, 1), (5, 1, 2), (4, 6, 12)])
def test_it_says_what_the_traced_lesson_says(h, w, count, directions):
    made = load_render_loop(
        "visits", h=h, w=w, bombs=random_bombs(h, w, count, 3), directions=directions
    )
    traced = visit_steps(made.sketch.names["board"], directions)
    said = [[(s.title, s.detail) for s in each] for each in (made.sketch.player.steps, traced)]
    assert said[0] == said[1]


@pytest.mark.parametrize(("h", "w", "number"), [(3, 3, 1), (40, 40, 1), (40, 40, 39 * 9 + 1)])
def test_no_hatching_lies_beneath_the_boards_own_cells(h, w, number):
    """It would show through cells that a student paints as circles."""
    board = SeenBoard(scene("visits", number, h=h, w=w, bombs=[]))
    (hatch,) = groups(board.group, "hatch")
    size, hatched = int(board.origin.w), set()
    for x, y, across, down in map(extent, every(hatch, Shape)):
        spots = product(range(size // 2, int(across), size), range(size // 2, int(down), size))
        hatched |= {board.cell_at((x + dx, y + dy)) for dx, dy in spots}
    assert hatched & {*board.fills} == {*board.painted(VISITED_TINT)} != set()


def test_skipped_diagonals_are_not_off_the_board():
    assert steps("visits", directions=4)[-1].detail == "63 visits, 9 off the board"
    assert visit_steps(LESSON, 4)[-1].detail == "63 visits, 9 off the board"


def test_visits_that_wrap_round_are_not_off_the_board(tmp_path):
    assert steps(edited(tmp_path, "visits", *WRAP_AROUND))[-1].detail == "63 visits"
    upper = edited(tmp_path, "visits", CHECK, "if ni < h and nj < w:")
    *visits, last = steps(upper)
    assert sum("off the board" in visit.title for visit in visits) == 11
    assert last.detail == "63 visits, 11 off the board"


@pytest.mark.parametrize("name", ["visits", "walkthrough"])
def test_the_spoken_text(name):
    off, bomb = (steps(name)[n].caption.alt for n in (0, 25))
    assert "di = -1, dj = -1" in off and "0 <= -1 < 3" in off and "False" in off
    for part in "di = 1, dj = 0", "cell[1][2] == -1 is True", "The count is 1":
        assert part in bomb
    assert "% 2 != 0 is False" in steps(name, directions=4)[0].caption.alt
    assert "個数は 1。" in steps(name, lang="ja")[25].caption.alt


@pytest.mark.parametrize(
    ("changes", "total", "result"),
    [
        (("range(-1, 2)", "range(-1, 1)"), 29, [[0, 0, 0], [0, 0, -1], [-1, 1, 1]]),
        (RADIUS_2, 176, [[2, 2, 2], [2, 2, -1], [-1, 2, 2]]),
        ((*RADIUS_2, DIRECTIONS, "abs(di * dj) == 2"), 176, [[1, 1, 0], [0, 0, -1], [-1, 0, 0]]),
        (WRAP_AROUND, 64, [[2] * 3, [2, 2, -1], [-1, 2, 2]]),
        ((YIELD, "\n", "+= 1", "+= 2"), 1, [[0, 2, 2], [2, 4, -1], [-1, 4, 2]]),
    ],
)
def test_another_rule_shows_and_is_compared(tmp_path, changes, total, result):
    last = scene(edited(tmp_path, "visits", *changes), total)
    seen, lessons = SeenBoard(last), labels_of(COUNTS)
    assert f"{total} / {total}" in words(last)
    assert seen.labels == labels_of(result)
    assert seen.marked("flag") == [cell for cell in lessons if lessons[cell] != seen.labels[cell]]
    assert "differs from the lesson's count" in title(last)


def test_a_far_visit_and_a_wrapped_one_are_in_view(tmp_path):
    assert SeenBoard(scene(edited(tmp_path, "visits", *RADIUS_2))).arrows == [((0, 0), (-2, -2))]
    wrapped = scene(edited(tmp_path, "visits", CHECK, "if True:"), 2)
    assert title(wrapped) == "② Above: [-1][0] wraps round to [2][0] → add 1"
    assert SeenBoard(wrapped).arrows[1] == ((-1, 0), (2, 0))


def test_colours_shapes_and_size_show(tmp_path):
    circle = "            if (i, j) == step.visited: py5.circle(x + 9, y + 9, 9)\n    draw_caption("
    changes = "#FFE9A8", "#00FF00", "    draw_caption(", circle, "500, 500", "900, 700"
    picture = scene(edited(tmp_path, "visits", *changes), 26, cell_size=100)
    seen = SeenBoard(picture)
    assert seen.painted(0xFF00FF00) == [(1, 2)] and seen.origin.w == 100
    assert [seen.place(s) for s in every(picture, Shape) if s.kind == "ellipse"] == [(1, 2)]
    assert groups(picture, "title")[0].box.y > 600 > extent(seen.group).bottom


def test_it_says_less_where_the_yield_comes_before_the_read(tmp_path):
    moved = YIELD, "\n", "if " + DIRECTIONS, YIELD + " " * 24 + "if " + DIRECTIONS
    *visits, last = steps(edited(tmp_path, "visits", *moved))
    assert visits[25].title == "⑧ Below: [1][2]" and last.title.startswith("Done")
    assert not any("read" in visit.title for visit in visits)


def test_a_read_of_another_list_or_in_another_function_is_seen(tmp_path):
    helper = "def count(", "def at(rows, r, c):\n    return rows[r][c]\n\n\ndef count("
    for changes in ("cell[ni][nj]", "board[ni][nj]"), ("cell[ni][nj]", "at(cell, ni, nj)", *helper):
        titles = [step.title for step in steps(edited(tmp_path, "visits", *changes))]
        assert titles == [step.title for step in steps("visits")]


def test_the_sketchs_own_function_is_left_as_it_was():
    names = load_render_loop("visits").sketch.names
    assert "__event_log__" not in names["count"].__code__.co_names


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_loop_that_tests_for_no_bomb_shows_its_values_and_speaks_of_none(tmp_path, lang):
    life = (
        *("if cell[i][j] != -1:  # a bomb needs no count", "if (n := 0) == 0:"),
        *("if cell[ni][nj] == -1:  # a bomb?", "if di != 0 or dj != 0:"),
        *("cell[i][j] += 1", "n += cell[ni][nj]"),
        *("drawn_board(h, w, bombs)", "[[0, 1, 0], [0, -1, 1], [1, 1, 1]]"),
        *("steps.compare_with", "# "),
    )
    shown = frames(edited(tmp_path, "visits", *life), lang=lang)
    assert SeenBoard(shown[0].picture).labels == labels_of([[0, 1, 0], [0, -1, 1], [1, 1, 1]])
    expected = {
        "en": "⑧ Below: cell[2][1] is 1 → n: 3 → 4",
        "ja": "⑧ 真下：cell[2][1] は 1 → n: 3 → 4",
    }
    assert title(shown[43].picture) == expected[lang]
    assert not any(re.search("bomb|爆弾", frame.caption.spoken) for frame in shown)


def test_a_count_of_bombs_shows_any_other_value_that_it_was_given(tmp_path):
    given = "drawn_board(h, w, bombs)", "[[0, 0, 7], [0, 0, -1], [-1, 0, 0]]"
    labels = SeenBoard(scene(edited(tmp_path, "visits", *given))).labels
    assert labels == {(0, 0): "0", (0, 2): "7", (1, 2): "-1", (2, 0): "-1"}


def test_a_yield_for_each_bomb_found(tmp_path):
    moved = YIELD, "\n", "+= 1\n", "+= 1\n" + " " * 36 + YIELD
    *visits, last = steps(edited(tmp_path, "visits", *moved))
    assert [visit.title.partition(": ")[2] for visit in visits] == ["a bomb → add 1"] * 8
    assert last.title.startswith("Done")


def test_an_error_is_the_last_step(tmp_path):
    path = edited(tmp_path, "visits", CHECK, "if True:")
    *_, last = shown = frames(path)
    assert len(shown) == 21
    assert title(last.picture) == f"Stopped at line {line_of(path, 'if cell[ni][nj]')}"
    assert code(last.picture)[0].startswith("if cell[ni][nj] == -1:")
    assert "IndexError" in " ".join(words(last.picture))
    assert SeenBoard(last.picture).marked("crash") == [(-1, 3)]


def test_an_export_writes_the_steps_and_then_fails(refusal, tmp_path):
    path = edited(tmp_path, "visits", CHECK, "if True:")
    message = refusal("export", path, "--format", "svg")
    assert f"line {line_of(path, 'if cell[ni][nj]')}: IndexError" in message
    assert len(names(tmp_path / "exports/visits")) == 21


def test_an_endless_loop_is_stopped(tmp_path):
    endless = "for dj in range(-1, 2):", "for dj in [0] * 400_000:"  # finite, should the stop fail
    path = edited(tmp_path, "visits", *endless, "if cell[i][j] != -1:", "if i == j == 0:")
    load_render_loop("visits")
    tracemalloc.start()
    player = load_render_loop(path).sketch.player
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6 and len(player.steps) == 61
    assert "does not end" in player.fault.en and player.fault.line == line_of(path, "for dj in")


def test_a_wrong_yield_is_explained(tmp_path):
    fault = load_render_loop(
        edited(tmp_path, "visits", "yield i, j, di, dj", "yield i, j")
    ).sketch.player.fault
    assert "“yield i, j, di, dj”, not (0, 0)" in fault.en


def test_a_loop_that_is_called_too_early_is_explained(tmp_path):
    with pytest.raises(InputError, match="the function itself"):
        load_render_loop(edited(tmp_path, "visits", "Replay(count,", "Replay(count(board),"))


def test_a_large_board_shows_the_part_at_hand():
    picture = scene("visits", 45_001, h=100, w=100, bombs=[(99, 99)])
    assert "i = 50, j = 0, di = -1, dj = -1" in words(picture)
    assert len(SeenBoard(picture).painted(CURRENT)) == len(groups(picture, "map")) == 1
    assert len(every(picture, Shape)) < 100


def test_the_finished_large_board_is_shown_whole():
    last = scene("visits", 50 * 50 * 9 - 2 * 9 + 1, h=50, w=50, bombs=[(0, 0), (49, 49)])
    (board,) = groups(last, "board")
    assert title(last).startswith("Done")
    box = extent(board)
    assert min(box.x, box.y) >= 0 and box.bottom < groups(last, "title")[0].box.y
    first, last = (extent(s) for s in every(board, Shape) if s.fill == BLACK)  # the two bombs
    assert (last.x - first.x, last.y - first.y) == pytest.approx([49 * first.w] * 2)


@pytest.mark.parametrize(
    ("changes", "first_three"),
    [
        ((), [(0, 0), (0, 1), (0, 2)]),
        (SWAPPED, [(0, 0), (1, 0), (2, 0)]),
        (("range(-1, 2)", "range(1, -2, -1)"), [(2, 2), (2, 1), (2, 0)]),
    ],
)
def test_the_numbers_follow_the_loops_order(tmp_path, changes, first_three):
    shown = frames(edited(tmp_path, "visits", *changes), only_cell=(1, 1), cell_size=75)
    assert [title(frame.picture)[0] for frame in shown] == [*"①②③④⑤⑥⑦⑧⑨"]
    order = SeenBoard(shown[-1].picture).order
    assert [order[mark] for mark in "①②③"] == first_three
    assert [SeenBoard(f.picture).painted(VISITED_TINT)[0] for f in shown[:3]] == first_three


def test_only_cell_keeps_that_cells_steps_as_they_were():
    alone, whole = steps("visits", only_cell=(0, 2)), steps("visits")
    assert [step.caption for step in alone] == [step.caption for step in whole[18:27]]


@pytest.mark.parametrize(("cell", "words"), [((1, 2), "skips bombs"), ((3, 0), "off")])
def test_an_only_cell_with_no_visits_is_refused(cell, words):
    with pytest.raises(InputError, match=words):
        steps("visits", only_cell=cell)


def test_only_cell_does_not_hide_an_error(tmp_path):
    assert steps(edited(tmp_path, "visits", CHECK, "if True:"), only_cell=(0, 0))[-1].fault
