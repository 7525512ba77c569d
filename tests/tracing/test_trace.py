"""The lesson's loop and students' loops, as `walkthrough` traces them."""

import types
from itertools import product

import pytest
from helpers import COUNTS, LESSON, write
from reading import frames
from solutions import AT_ONCE, MISTAKEN, STEPPING

from sweeplib import count_bombs, counting, make_board, random_bombs
from sweeplib.tracing.lesson_loop import lesson_source, run_variant
from sweeplib.tracing.mistakes import SKIP_CENTRE
from sweeplib.views.walkthrough import visit_steps


def outcomes(steps):
    return [step.report.outcome for step in steps[:-1]]


def bombs_found(steps):
    return [n for n, step in enumerate(steps[:-1]) if step.report.found == -1]


def marked_line(step):
    return step.story.run.trace.source.line(step.story.current_line(step.n)).strip()


def test_the_lessons_visits():
    steps = visit_steps(LESSON)
    assert (len(steps), outcomes(steps).count("off")) == (64, 24)
    assert bombs_found(steps) == [17, 25, 34, 41, 42, 47, 48, 55]
    assert steps[24].values == [[0, 1, 0], [None, None, -1], [-1, None, None]]
    assert steps[25].values[0] == [0, 1, 1]
    assert steps[-1].values == COUNTS


def test_working_and_deciding_line_come_from_the_source():
    steps = visit_steps(LESSON)
    rows = [(row.worked, row.result) for row in steps[25].story.working(25)]
    assert ("0 <= 1 < 3", "True") in rows
    assert rows[-1] == ("cell[0][2]: 0 → 1", "")
    assert marked_line(steps[25]) == "cell[i][j] += 1"
    assert marked_line(steps[0]) == "if 0 <= ni < h and 0 <= nj < w:"


def test_four_directions_skip_the_diagonals():
    expected = "skipped off skipped off skipped used skipped used skipped"
    assert outcomes(visit_steps(LESSON, 4))[:9] == expected.split()


def test_the_slides_loop_counts_as_the_librarys_does():
    boards = [[list(cells[k : k + 3]) for k in (0, 3, 6)] for cells in product([0, -1], repeat=9)]
    boards += [make_board(h, w, random_bombs(h, w, h * w // 3, 1)) for h, w in [(1, 7), (6, 4)]]
    variants = [(8, lesson_source(8)), (4, lesson_source(4)), (8, lesson_source(8, (SKIP_CENTRE,)))]
    for (directions, source), board in product(variants, boards):
        assert run_variant(source, board) == (count_bombs(board, directions), None)


def test_no_slide_depends_on_how_the_library_is_written(monkeypatch):
    before = [frame.picture for name in ("lesson", "mistakes") for frame in frames(name)]
    same = types.FunctionType(count_bombs.__code__, vars(counting))
    monkeypatch.setattr(counting, "same", same, raising=False)
    one_line = eval("lambda board, directions=8: same(board, directions)")
    monkeypatch.setattr(count_bombs, "__code__", one_line.__code__)
    assert [frame.picture for name in ("lesson", "mistakes") for frame in frames(name)] == before


@pytest.mark.parametrize("style", ["plain", "offsets", "while_loops"])
def test_the_count_grows_and_the_right_line_decides(tmp_path, style):
    steps = visit_steps(LESSON, loop=write(tmp_path / "s.py", STEPPING[style]))
    n = bombs_found(steps)[0]
    assert [steps[k].values[0][1] for k in (n - 1, n)] == [0, 1]
    assert marked_line(steps[n - 1]).endswith("== -1:")
    assert steps[n].story.working(n)[-2].worked.endswith("[1][2] == -1")


def steps_with_count_variable(folder, counting, stored):
    text = f"""
def count_bombs(cell):
    h, w = len(cell), len(cell[0])
    for i in range(h):
        for j in range(w):
            if cell[i][j] != -1:
                n = 0
                for di in range(-1, 2):
                    for dj in range(-1, 2):
                        if 0 <= i + di < h and 0 <= j + dj < w:
                            if cell[i + di][j + dj] == -1:
                                {counting}
                cell[i][j] = {stored}
"""
    return visit_steps(LESSON, loop=write(folder / "s.py", text))


def test_a_count_variable_that_goes_down_is_shown_going_down(tmp_path):
    step = steps_with_count_variable(tmp_path, "n -= 2", stored="n")[17]
    assert step.title.endswith("subtract 2 from n") and step.values[0][1] == -2


def test_a_write_after_a_cells_last_visit_is_not_shown_before_it_happens(tmp_path):
    steps = steps_with_count_variable(tmp_path, "n += 1", stored="n + 10")
    assert [steps[n].values[0][0] for n in (8, 9)] == [None, 10]


@pytest.mark.parametrize("style", ["slices"])
def test_a_style_without_visits_says_so(tmp_path, style):
    (only,) = visit_steps(LESSON, loop=write(tmp_path / "s.py", AT_ONCE[style]))
    assert "No visits" in only.detail
    assert only.values == COUNTS


def test_wraps_and_a_crash_are_steps(tmp_path):
    steps = visit_steps(LESSON, loop=write(tmp_path / "s.py", MISTAKEN["no_bounds_check"]))
    assert steps[1].title == "② Above: [-1][0] wraps round to [2][0] → add 1"
    assert steps[20].title == "③ Upper right: [-1][3] → IndexError"
    assert [step.title for step in steps[21:]] == ["Stopped at line 9"]


@pytest.mark.parametrize(
    ("body", "words"),
    [("while True: pass", "does not end"), ("input()", "input"), ("exit()", "exit")],
)
def test_a_loop_that_gives_no_answer(tmp_path, body, words):
    (only,) = visit_steps(LESSON, loop=write(tmp_path / "s.py", f"def count_bombs(c):\n  {body}"))
    assert words in only.detail


def test_a_board_of_bombs_alone_lists_the_lessons_loop():
    assert visit_steps([[-1, -1]])[0].story.listings(0) == visit_steps(LESSON)[0].story.listings(0)


def test_only_cell():
    assert [step.n for step in visit_steps(LESSON, only_cell=(1, 1))] == list(range(36, 45))
