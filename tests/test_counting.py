import copy
import doctest
import subprocess
import sys

import pytest
from helpers import COUNTS, LESSON
from hypothesis import given
from hypothesis import strategies as st

from sweeplib import (
    BOMB,
    boards,
    boardtext,
    count_bombs,
    counting,
    make_board,
    neighbors,
    random_bombs,
)


@st.composite
def layouts(draw):
    h, w = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    return h, w, draw(st.sets(st.tuples(st.integers(0, h - 1), st.integers(0, w - 1))))


def touch(a, b, directions):
    """Adjacency by distance, with no offsets and no bounds check."""
    rows, columns = abs(a[0] - b[0]), abs(a[1] - b[1])
    return (max(rows, columns) if directions == 8 else rows + columns) == 1


def test_the_lessons_board():
    assert count_bombs(LESSON) == COUNTS
    assert count_bombs(LESSON, directions=4) == [[0, 0, 1], [1, 1, -1], [-1, 1, 1]]
    assert neighbors(3, 3, 1, 1, 4) == [(0, 1), (1, 0), (1, 2), (2, 1)]


@given(layouts(), st.sampled_from([4, 8]))
def test_counts_and_neighbours_agree_with_distances(layout, directions):
    h, w, bombs = layout
    board = make_board(h, w, bombs)
    before, cells = copy.deepcopy(board), [(i, j) for i in range(h) for j in range(w)]
    counts = count_bombs(board, directions)
    for i, j in cells:
        near = [cell for cell in cells if touch((i, j), cell, directions)]
        assert neighbors(h, w, i, j, directions) == near
        assert counts[i][j] == (BOMB if (i, j) in bombs else len(bombs.intersection(near)))
    assert board == before
    assert count_bombs(counts, directions) == counts


def test_the_same_bomb_twice_is_one():
    assert count_bombs(make_board(1, 2, [(0, 0), [0, 0]])) == [[-1, 1]]


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        *[(make_board, (h, 3, []), "from 1 to 1000") for h in (0, 1001, 2.0, "3", True, None)],
        (make_board, (2, 3, [(2, 0)]), r"\(2, 0\).*0 to 1.*0 to 2"),
        (make_board, (3, 3, [(-1, 0)]), "off the 3×3 board"),
        *[(make_board, (3, 3, [b]), "pair") for b in (1, (1,), (1, 2, 3), "12", (1.0, 2), {1, 2})],
        (make_board, (3, 3, None), "list of"),
        (count_bombs, ([[0, 0], [0]],), "row 1 has 1"),
        (count_bombs, ([],), "from 1 to 1000"),
        (count_bombs, ([0, 0],), "list of rows"),
        *[(count_bombs, (LESSON, d), "4 or 8") for d in (6, "8", 8.0)],
        (neighbors, (3, 3, 3, 0), "off the"),
        (random_bombs, (2, 2, 5, 1), "0 to 4"),
        (random_bombs, (2, 2, 1, 1.5), "seed"),
    ],
)
def test_bad_values_are_named(function, arguments, words):
    with pytest.raises(ValueError, match=words):
        function(*arguments)


def test_random_bombs_repeat_for_a_seed():
    bombs = random_bombs(16, 30, 99, seed=1)
    assert len(set(bombs)) == 99
    assert bombs != random_bombs(16, 30, 99, seed=2)
    assert random_bombs(3, 3, 2, seed=1) == [(0, 0), (2, 2)]  # printed worksheets depend on this


@pytest.mark.parametrize("module", [boards, boardtext, counting])
def test_docstring_examples(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


def test_only_drawing_needs_java():
    modules = "sweeplib, sweeplib.cli, sweeplib.othello, sweeplib.shogi, sweeplib.marking.judge"
    code = f"import sys, {modules}; print({{'jpype', 'py5'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
