from itertools import product

import pytest
from helpers import COUNTS, LESSON, write
from solutions import AT_ONCE, MISTAKEN, STEPPING
from sweeplib.tracing.variants import compile_variant, lesson_source, trace_lesson

from sweeplib import count_bombs
from sweeplib.support.source import Source
from sweeplib.tracing.listing import loop_listing
from sweeplib.tracing.mistakes import SKIP_CENTRE
from sweeplib.tracing.student_trace import trace_source
from sweeplib.tracing.worked_lines import worked_lines
from sweeplib.views.walkthrough import visit_steps


def outcomes(trace):
    return [trace.reports.outcome(n) for n in range(len(trace.visits))]


def test_the_lessons_visits():
    trace = trace_lesson(LESSON)
    found = [n for n, outcome in enumerate(outcomes(trace), 1) if outcome == "bomb"]
    assert (len(trace.visits), outcomes(trace).count("off")) == (63, 24)
    assert found == [18, 26, 35, 42, 43, 48, 49, 56]
    assert trace.shown(24) == [[0, 1, 0], [None, None, -1], [-1, None, None]]
    assert trace.shown(25)[0] == [0, 1, 1]
    assert trace.result == COUNTS


def test_working_and_deciding_line_come_from_the_source():
    trace = trace_lesson(LESSON)
    rows = [(row.worked, row.result) for row in worked_lines(trace, 25)]
    assert ("0 <= 1 < 3", "True") in rows
    assert rows[-1] == ("cell[0][2]: 0 → 1", "")
    shown = {line.number: line.text.strip() for line in loop_listing(trace)}
    assert shown[trace.lines(25)[-1]] == "cell[i][j] += 1"
    assert shown[trace.lines(0)[-1]] == "if 0 <= ni < h and 0 <= nj < w:"


def test_four_directions_skip_the_diagonals():
    expected = [
        "skipped",
        "off",
        "skipped",
        "off",
        "centre",
        "empty",
        "skipped",
        "empty",
        "skipped",
    ]
    assert outcomes(trace_lesson(LESSON, 4))[:9] == expected


def test_every_variant_of_the_loop_counts_alike_on_all_3x3_boards():
    variants = [(8, lesson_source(8)), (4, lesson_source(4)), (8, lesson_source(8, (SKIP_CENTRE,)))]
    for directions, source in variants:
        count = compile_variant(source)
        for cells in product([0, -1], repeat=9):
            board = [list(cells[k : k + 3]) for k in (0, 3, 6)]
            assert count(board) == count_bombs(board, directions)


@pytest.mark.parametrize("style", ["plain", "offsets", "while_loops"])
def test_the_count_grows_and_the_right_line_decides(style):
    trace = trace_source(Source(STEPPING[style], "student.py"), LESSON)
    n = outcomes(trace).index("bomb")
    assert [trace.shown(k)[0][1] for k in (n - 1, n)] == [0, 1]
    assert trace.source.line(trace.lines(n - 1)[-1]).endswith("== -1:")
    assert worked_lines(trace, n)[-2].worked.endswith("[1][2] == -1")


def trace_with_count_variable(counting, stored):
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
    return trace_source(Source(text, "student.py"), LESSON)


def test_a_count_variable_that_goes_down_is_shown_going_down():
    trace = trace_with_count_variable("n -= 2", stored="n")
    assert trace.changes(outcomes(trace).index("bomb")) == [("n", 0, -2)]


def test_a_write_after_a_cells_last_visit_is_not_shown_before_it_happens():
    trace = trace_with_count_variable("n += 1", stored="n + 10")
    assert [trace.shown(n)[0][0] for n in (8, 9)] == [None, 10]


@pytest.mark.parametrize("style", ["slices", "numpy"])
def test_a_style_without_visits_says_so(tmp_path, style):
    (only,) = visit_steps(LESSON, loop=write(tmp_path / "s.py", AT_ONCE[style]))
    assert "No visits" in only.detail
    assert only.trace.result == COUNTS


def test_wraps_and_a_crash_are_steps(tmp_path):
    steps = visit_steps(LESSON, loop=write(tmp_path / "s.py", MISTAKEN["no_bounds_check"]))
    assert steps[1].title == "② Above: [-1][0] wraps round to [2][0] → add 1"
    assert steps[20].title == "③ Upper right: [-1][3] → IndexError"
    assert [step.title for step in steps[21:]] == ["Stopped at line 9"]


@pytest.mark.parametrize(
    ("body", "words"),
    [("while True: pass", "did not finish"), ("input()", "input"), ("exit()", "exit")],
)
def test_a_loop_that_gives_no_answer(tmp_path, body, words):
    (only,) = visit_steps(LESSON, loop=write(tmp_path / "s.py", f"def count_bombs(c):\n  {body}"))
    assert words in only.detail


def test_a_board_of_bombs_alone_lists_the_lessons_loop():
    assert loop_listing(trace_lesson([[-1, -1]])) == loop_listing(trace_lesson(LESSON))


def test_only_cell():
    assert [step.n for step in visit_steps(LESSON, only_cell=(1, 1))] == list(range(36, 45))
