from helpers import LESSON

from sweeplib import make_board
from sweeplib.steps.comparison import mistake_steps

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
