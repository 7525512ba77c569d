import inspect
import re

import pytest
from helpers import LESSON
from sweeplib.tracing.mistake_run import run_mistake
from sweeplib.tracing.variants import lesson_source, trace_lesson, trace_variant

from sweeplib import BOMB, count_bombs, make_board, random_bombs
from sweeplib.tracing.mistakes import MISTAKES, find_mistake
from sweeplib.tracing.worked_lines import worked_lines
from sweeplib.views.mistakes import mistake_steps

STEPS = {step.mistake.name: step for step in mistake_steps(LESSON)}


def test_what_each_mistake_does_to_the_lessons_board():
    assert {name: step.outcome for name, step in STEPS.items()} == {
        "no_bounds_check": "IndexError at visit 21",
        "upper_bound_only": "3 cells differ",
        "short_range": "5 cells differ",
        "strict_lower_bound": "3 cells differ",
        "inclusive_upper_bound": "IndexError at visit 24",
        "swapped_read": "1 cell differs",
        "swapped_size": "IndexError at visit 70",
        "diagonals_only": "5 cells differ",
        "bombs_not_skipped": "4 cells differ",
        "shared_rows": "7 cells differ",
    }
    assert STEPS["upper_bound_only"].trace.result == [[2, 2, 1], [2, 2, -1], [-1, 2, 1]]
    assert STEPS["no_bounds_check"].wrap == ((-1, 0), (2, 0))
    assert STEPS["no_bounds_check"].wrong == [(0, 0), (0, 1)]
    assert "3×4" in STEPS["swapped_size"].remark
    assert all(-1 not in row for row in STEPS["bombs_not_skipped"].trace.result)
    assert len(set(map(tuple, STEPS["shared_rows"].trace.result))) == 1


def test_a_board_that_hides_mistakes_is_replaced_openly():
    steps = mistake_steps(make_board(1, 1, []))
    assert all(step.wrong or step.trace.crash for step in steps)
    assert "another board" in steps[1].remark


def test_stepping_through_one_keeps_the_trace_up_to_the_crash():
    steps = mistake_steps(LESSON, "No bounds check")
    assert len(steps) == 22
    assert "if 0 <= ni" in steps[0].trace.source.line(steps[0].marked[0])


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake.name)
def test_an_outcome_agrees_with_the_whole_trace(mistake):
    for h, w in (3, 3), (4, 6), (6, 4), (1, 1):
        board = make_board(h, w, random_bombs(h, w, h * w // 4, seed=h))
        quick, trace = run_mistake(mistake.wrong, board), trace_variant(mistake.wrong, board)
        last = len(trace.visits) - 1
        wraps = [
            (access.indices, access.reached)
            for access in trace.accesses
            if access.reached != access.indices and access.old == BOMB
        ]
        assert (quick.shown, quick.visits) == (trace.final_board(), last + 1)
        assert quick.wrap == (wraps[0] if wraps else None)
        assert str(quick.crash) == str(trace.crash)
        if quick.crash:
            assert (quick.cell, quick.target) == trace.visits[last][:2]
            assert quick.asked == trace.reports.neighbor_access(last).indices


def test_the_loops_variables_may_be_renamed(monkeypatch):
    def renamed(text):
        return re.sub(r"\b(ni|dj|cell|h)\b", r"\1_2", text)

    outcomes = [step.outcome for step in STEPS.values()]
    before = [mistake.wrong.text for mistake in MISTAKES]
    text = renamed(inspect.getsource(count_bombs))
    monkeypatch.setattr(inspect, "getsource", lambda _: text)
    lesson_source.cache_clear()
    try:
        assert [mistake.wrong.text for mistake in MISTAKES] == list(map(renamed, before))
        assert [step.outcome for step in mistake_steps(LESSON)] == outcomes
        kinds = [row.kind for row in worked_lines(trace_lesson(LESSON, 4), 14)]
        assert kinds == ["straight", "row", "column", "row inside", "column inside", "bomb"]
    finally:
        lesson_source.cache_clear()


def test_a_title_names_its_mistake():
    for mistake in MISTAKES:
        assert list(map(find_mistake, mistake.title)) == [mistake, mistake]
