"""Whatever a replay says of right code is held against the board itself."""

import json
import re
import sys
from itertools import product

import pytest
from helpers import COUNTS, LESSON, names, slow_case, write
from solutions import AT_ONCE, MISTAKEN, PLAIN, RIGHT, STEPPING

from sweeplib import count_bombs, make_board, neighbors, random_bombs
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.tracing.listing import loop_listing
from sweeplib.tracing.student_trace import result_on, trace_file, trace_source
from sweeplib.tracing.worked_lines import worked_lines

SIZES = [(1, 1, 0), (1, 1, 1), (1, 4, 1), (4, 1, 2), (2, 2, 1), (2, 2, 4), (3, 2, 0), (4, 5, 6)]
BOARDS = [LESSON, *(make_board(h, w, random_bombs(h, w, n, seed=3)) for h, w, n in SIZES)]
BOARDS.append(make_board(6, 17, random_bombs(6, 17, 20, seed=1)))  # too large to be checked itself


def traced(text, board=LESSON):
    return trace_source(Source(text, "student.py"), board)


def outcomes(trace):
    return [trace.reports.outcome(n) for n in range(len(trace.visits))]


def check_working(trace, n, listed):
    for row in worked_lines(trace, n):
        assert row.line in listed
        if row.result and not re.search("[A-Za-z]", row.worked):
            assert str(eval(row.worked)) == row.result
        if row.kind.endswith("inside") and trace.on_board(trace.visits[n].target):
            assert row.result == "True"


QUICK_STYLES = ["plain", "offsets", "helper", "clamped"]


@pytest.mark.parametrize("style", [s if s in QUICK_STYLES else slow_case(s) for s in RIGHT])
def test_every_statement_about_right_code_is_true(style):
    for board in BOARDS:
        h, w, trace = len(board), len(board[0]), traced(RIGHT[style], board)
        assert (trace.result, trace.crash) == (count_bombs(board), None)
        cells, found = list(product(range(h), range(w))), []
        listed = {line.number for line in loop_listing(trace)}
        bombs = [(i, j) for i, j in cells if board[i][j]]
        for n, (visit, outcome) in enumerate(zip(trace.visits, outcomes(trace), strict=True)):
            cell, target = visit.cell, visit.target
            assert cell in cells and max(map(abs, visit.offset)) <= 1
            assert {
                "off": target not in cells,
                "unread": cell in bombs,
                "centre": cell == target and not trace.changes(n),
                "empty": target in cells and target not in bombs and not trace.changes(n),
                "bomb": target in bombs,
                "adds": cell in bombs and target in cells and target not in bombs,
            }[outcome]
            found += {"bomb": [(cell, target)], "adds": [(target, cell)]}.get(outcome, [])
            if n % (1 if board is LESSON else 29) == 0:
                check_working(trace, n, listed)
                for (i, j), shown in zip(cells, sum(trace.shown(n), []), strict=True):  # noqa: RUF017
                    so_far = sum(pair[0] == (i, j) for pair in found)
                    assert shown in ([-1] if board[i][j] else [None, so_far])
        pairs = [(c, b) for c in cells if c not in bombs for b in neighbors(h, w, *c) if b in bombs]
        shown_pairs = sorted(pair for pair in found if pair[0] not in bombs)
        assert shown_pairs == (pairs if style in STEPPING else [])
        assert listed


@pytest.mark.parametrize("style", AT_ONCE)
def test_where_it_cannot_tell_it_shows_the_result_alone(style):
    assert traced(AT_ONCE[style]).visits == ()


def test_a_loop_around_each_bomb_stands_on_the_bomb():
    trace = traced(STEPPING["spread_enumerate"])
    assert list(dict.fromkeys(visit.cell for visit in trace.visits)) == [(1, 2), (2, 0)]


@pytest.mark.parametrize("board", [LESSON, [[0]]])
def test_tables_of_offsets_show_their_visits_off_the_board(board):
    text = STEPPING["two_tables"]
    cells = len(board) ** 2
    assert len(traced(text, board).visits) == 8 * cells
    assert outcomes(traced(text, board)).count("off") == {1: 8, 9: 32}[cells]


def test_it_tells_when_the_lessons_names_mean_something_else():
    assert traced(PLAIN).uses_lesson_names and traced(STEPPING["offsets"]).uses_lesson_names
    assert not traced(STEPPING["cell_helper"]).uses_lesson_names  # its di runs from 0 to 2


def test_a_board_of_bombs_alone_lists_the_loop():
    assert loop_listing(traced(PLAIN, [[-1, -1]])) == loop_listing(traced(PLAIN))


def test_a_write_is_shown_as_it_is_written():
    text = PLAIN.replace("cell[i][j] += 1", "row = cell[i]; row[j] += 1")
    trace = traced(text)
    assert worked_lines(trace, outcomes(trace).index("bomb"))[-1].worked == "row[1]: 0 → 1"


def test_code_too_slow_to_record_is_not_called_endless():
    trace = traced(PLAIN + "    for _ in range(200_000): pass")
    assert (trace.result, trace.crash, trace.visits) == (COUNTS, None, ())


def test_reading_the_wrong_cell_is_still_shown():
    assert "stray" in outcomes(traced(MISTAKEN["swapped_read"]))
    own_cell = outcomes(traced(PLAIN.replace("cell[i + di][j + dj]", "cell[i][j]")))
    assert own_cell == ["unclear"] * 63  # no neighbour is read, so none is called a bomb or empty


def test_a_files_top_level_neither_stops_it_nor_litters(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "sizes.py", "ONE = 1")
    top = """
import pathlib, py5
from sizes import ONE
name = input()
open("a.txt", "w").close()
pathlib.Path(__file__).with_name("b.txt").touch()
py5.run_sketch()
exit()
"""
    path = tmp_path / "mine.py.txt"
    path.write_bytes(("# 爆弾\n" + PLAIN.replace("+= 1", "+= ONE") + top).encode("cp932"))
    assert len(trace_file(path, LESSON).visits) == 63
    assert names(tmp_path) == ["mine.py.txt", "sizes.py"]
    assert "sizes" not in sys.modules


def test_a_notebook_that_cannot_be_read_is_pointed_at_by_its_cell(tmp_path):
    cells = [{"cell_type": "code", "source": text} for text in ("x = 1", PLAIN + "    return (")]
    path = write(tmp_path / "mine.ipynb", json.dumps({"cells": cells}))
    with pytest.raises(InputError, match=r"^mine\.ipynb: code cell 2, line 11: .*SyntaxError"):
        trace_file(path, LESSON)


def test_the_result_on_one_board(capsys):
    assert result_on(Source(PLAIN + "    print('hello')", "s.py"), LESSON) == COUNTS
    assert capsys.readouterr().out == "hello\n"
    with pytest.raises(InputError, match=r"s\.py, line 9: IndexError"):
        result_on(Source(MISTAKEN["no_bounds_check"], "s.py"), LESSON)
