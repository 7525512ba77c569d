import pytest
from helpers import LESSON

from sweeplib import BOMB, make_board, random_bombs
from sweeplib.tracing.mistakes import MISTAKES, find_mistake
from sweeplib.views.mistakes import Comparison, mistake_steps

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
    assert STEPS["upper_bound_only"].shown == [[2, 2, 1], [2, 2, -1], [-1, 2, 1]]
    assert STEPS["no_bounds_check"].wrap == ((-1, 0), (2, 0))
    assert STEPS["no_bounds_check"].wrong == [(0, 0), (0, 1)]
    assert "3×4" in STEPS["swapped_size"].remark
    assert all(-1 not in row for row in STEPS["bombs_not_skipped"].shown)
    assert len(set(map(tuple, STEPS["shared_rows"].shown))) == 1


def test_a_board_that_hides_mistakes_is_replaced_openly():
    steps = mistake_steps(make_board(1, 1, []))
    assert all(step.wrong or step.crash for step in steps)
    assert "another board" in steps[1].remark


def test_stepping_through_one_keeps_the_trace_up_to_the_crash():
    steps = mistake_steps(LESSON, "No bounds check")
    assert len(steps) == 22
    assert "if 0 <= ni" in steps[0].story.run.trace.source.line(steps[0].faulty_lines[0])


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake.name)
def test_an_outcome_agrees_with_the_whole_trace(mistake):
    for h, w in (3, 3), (4, 6), (6, 4), (1, 1):
        board = make_board(h, w, random_bombs(h, w, h * w // 4, seed=h))
        quick = Comparison(mistake, board, "en")
        story = quick.story(mistake.wrong)
        count = len(story.visits)
        wraps = [
            (access.indices, access.reached)
            for visit in story.visits
            for access in story.run.accesses(visit)
            if access.reached != access.indices and access.old == BOMB
        ]
        assert quick.shown == story.boards(count)[0].values
        assert quick.wrap == (wraps[0] if wraps else None)
        assert quick.crash == ((count, story.report(count - 1)) if story.error else None)


def test_a_title_names_its_mistake():
    for mistake in MISTAKES:
        assert list(map(find_mistake, mistake.title)) == [mistake, mistake]
