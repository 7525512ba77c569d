"""For generated edits of the loop, each claim of a caption agrees with an independent log.

The log comes from a copy of the loop with plain logging lines in it, and uses nothing of sweeplib.
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from itertools import count as counting
from textwrap import indent
from typing import NamedTuple

import pytest
from helpers import LESSON, load_render_loop, write
from hypothesis import Phase, assume, example, given, settings
from hypothesis import strategies as st
from reading import edited
from solutions import PLAIN

from sweeplib.sketch import Replay, visit_steps

RANGES = ["range(-1, 2)", "range(1, -2, -1)", "range(-1, 1)", "range(-2, 3)", "(0, 1, -1)"]
INDICES = [
    *["{i} + {d}", "{i} - {d}", "{i} + 2 * {d}", "{i} + {d} + 1", "({i} + {d}) % {n}"],
    *[
        "min(max({i} + {d}, 0), {n} - 1)",
        "abs({i} + {d})",
        "{i} + {other}",
        "{i}",
    ],
]
FILTERS = ["True", "(di + dj) % 2 != 0", "di != 0 or dj != 0", "di != 0 and dj != 0", "di < dj"]
CHECKS = [
    *["0 <= ni < h and 0 <= nj < w", "ni < h and nj < w", "0 < ni < h and 0 < nj < w", "True"],
    *["0 <= ni < w and 0 <= nj < h", "0 <= ni < h - 1 and 0 <= nj < w", "0 <= ni <= h"],
]
WRITES = [
    *["cell[i][j] += 1", "cell[i][j] += 2", "cell[i][j] -= 1", "cell[i][j] = 1", "pass"],
    "cell[ni][nj] += 1",
]
DIRECTIONS = {
    "Upper left": (-1, -1), "Above": (-1, 0), "Upper right": (-1, 1),
    "Left": (0, -1), "Centre": (0, 0), "Right": (0, 1),
    "Lower left": (1, -1), "Below": (1, 0), "Lower right": (1, 1),
}  # fmt: skip
FILE_NUMBERS = counting()


class Edit(NamedTuple):
    no_bomb: str = "cell[i][j] != -1"
    is_swapped: bool = False
    di: str = RANGES[0]
    dj: str = RANGES[0]
    direction: str = FILTERS[0]
    row: str = INDICES[0]
    column: str = INDICES[0]
    swaps_indices: bool = False
    check: str = CHECKS[0]
    has_helper: bool = False  # the read is in another function, so the source does not show it
    test: str = "== -1"
    write: str = WRITES[0]

    def source(self, last_line="", log=False):
        outer, inner = f"for di in {self.di}:", f"for dj in {self.dj}:"
        row = self.row.format(i="i", d="di", n="h", other="dj")
        column = self.column.format(i="j", d="dj", n="w", other="di")
        unswapped = f"({row}, {column})"
        if self.swaps_indices:
            row, column = column, row
        read = "at(cell, ni, nj)" if self.has_helper else "cell[ni][nj]"
        lines = [
            (0, "def at(cell, r, c): return cell[r][c]"),
            (0, "def count_bombs(cell):"),
            (1, "h, w = len(cell), len(cell[0])"),
            (1, "for i in range(h):"),
            (2, "for j in range(w):"),
            (3, f"if {self.no_bomb}:"),
            (4, inner if self.is_swapped else outer),
            (5, outer if self.is_swapped else inner),
            (
                6,
                f"log.begin(cell, (i, j), (di, dj), ({row}, {column}), {unswapped})" if log else "",
            ),
            (6, f"if {self.direction}:"),
            (7, "log[-1].passed_filter = True" if log else ""),
            (7, f"ni, nj = {row}, {column}"),
            (7, f"if {self.check}:"),
            (8, f"log[-1].read = (ni % h, nj % w), {read}" if log else ""),
            (8, f"if {read} {self.test}:"),
            (9, self.write),
            (6, "log.end(cell)" if log else last_line),
        ]
        return "".join(indent(text, "    " * depth) + "\n" for depth, text in lines if text)


@dataclass
class Logged:
    cell: tuple
    counters: tuple
    indices: tuple
    unswapped: tuple  # the indices, but for a swap of row and column
    before: list
    passed_filter: bool = False
    read: tuple | None = None  # the cell, and its value
    after: list | None = None  # None if the iteration raised
    changes: dict = field(default_factory=dict)


class Log(list):
    def begin(self, board, *places):
        self.append(Logged(*places, [row[:] for row in board]))

    def end(self, board):
        last = self[-1]
        last.after = [row[:] for row in board]
        for i, row in enumerate(board):
            for j, value in enumerate(row):
                if value != last.before[i][j]:
                    last.changes[i, j] = value - last.before[i][j]


def log_of(edit, board):
    exec(edit.source(log=True), names := {"log": Log()})
    try:
        names["count_bombs"]([row[:] for row in board])
    except IndexError:
        assert names["log"][-1].after is None
    return names["log"]


def both_steps(edit, board, folder):
    """Of `visits` and of `walkthrough --loop`."""
    path = write(folder / f"{next(FILE_NUMBERS)}.py", edit.source("yield i, j, di, dj"))
    exec(compile(path.read_text(), str(path), "exec"), names := {})
    loop = write(path.with_suffix(".txt"), edit.source())
    return Replay(names["count_bombs"], board), visit_steps(board, loop=loop)


def cell_in(text):
    return tuple(map(int, re.findall(r"-?\d+", text)))


def offset_in(direction):
    far = Counter({way: int(n) for n, way in re.findall(r"(\d+) (\w+)", direction)})
    return (far["down"] - far["up"], far["right"] - far["left"]) if far else DIRECTIONS[direction]


def is_on(board, cell):
    return 0 <= cell[0] < len(board) and 0 <= cell[1] < len(board[0])


def check_title(title, logged, number, board):
    """Every form of title is known here, so a new claim cannot pass unchecked."""
    if unknown := re.fullmatch(r"(\S+) From ([^:]+)(?:: (.*))?", title):
        assert (unicodedata.numeric(unknown[1]), cell_in(unknown[2])) == (number, logged.cell)
        assert {
            None: True,
            "not read": not logged.read,
            "skipped → not read": not logged.passed_filter,
            "IndexError": logged.after is None,
        }[unknown[3]]
        return
    mark, direction, outcome, change = re.fullmatch(
        r"(\S+) ([\w, ]+): (.*?)(?: → ((?:add|subtract|no change).*))?", title
    ).groups()
    assert unicodedata.numeric(mark) == number
    (i, j), (di, dj) = logged.cell, offset_in(direction)
    named = i + di, j + dj
    read, found = logged.read or (None, None)
    by_counters = i + logged.counters[0], j + logged.counters[1]
    for axis in 0, 1:
        assert named[axis] in [
            each[axis] for each in (logged.indices, logged.unswapped, by_counters)
        ]
    if outcome.endswith("IndexError"):
        assert logged.after is None and cell_in(outcome) == logged.indices
    elif outcome == "off the board → not read":
        assert not read and not is_on(board, logged.indices) and not is_on(board, named)
    elif outcome == "skipped → not read":
        assert not read and not logged.passed_filter
    elif outcome == "not read":
        assert not read
    elif " wraps round to " in outcome:
        assert cell_in(outcome) == (*named, *read) and not is_on(board, named)
        assert read == (named[0] % len(board), named[1] % len(board[0]))
    elif outcome.endswith(" instead"):
        assert cell_in(outcome) == read != named
    elif outcome.endswith(" there"):
        assert (read, found) == (named, *cell_in(outcome))
    elif outcome == "the cell itself":
        assert logged.indices == logged.cell == named
    elif outcome == "next to a bomb":
        assert read == named and board[i][j] == -1 != board[named[0]][named[1]]
    else:
        assert read == named and outcome == ("a bomb" if found == -1 else "no bomb")
    if change == "no change":
        assert logged.changes == {}
    elif change:
        amount, *place = cell_in(change)
        sign = 1 if change.startswith("add") else -1
        assert logged.changes == {tuple(place) or logged.cell: sign * amount}


def check_spoken_text(alt, logged, board):
    if said := re.search(r"di = (-?\d+), dj = (-?\d+)", alt):
        assert cell_in(said[0]) == logged.counters
    if (said := re.search(r"looks at ([^.]+)", alt)) and logged.read:
        i, j = cell_in(said[1])
        assert (i % len(board), j % len(board[0])) == logged.read[0]
    if said := re.search(r"Here cell(\S+) == -1 is (\w+)", alt):
        assert (cell_in(said[1]), said[2]) == (logged.read[0], str(logged.read[1] == -1))
    if said := re.search(r"The test ([^A-Za-z]+) is (True|False)", alt):
        assert str(eval(said[1])) == said[2]
    if said := re.search(r"The count is (-?\d+)", alt):
        assert int(said[1]) == (logged.after or logged.before)[logged.cell[0]][logged.cell[1]]


def check_steps(steps, log, board):
    *visits, last = steps
    made = Counter()
    for step, logged in zip(visits, log, strict=False):
        made[logged.cell] += 1
        assert step.group == logged.cell
        check_title(step.title, logged, made[logged.cell], board)
        check_spoken_text(step.caption.alt, logged, board)
    if said := re.fullmatch(r"(\d+) visits?, (\d+) off the board", last.detail):
        off = [each for each in log if not each.read and not is_on(board, each.indices)]
        assert int(said[1]) == len(log)
        assert sum(each.passed_filter for each in off) <= int(said[2]) <= len(off)


def usually(first, *others):
    return st.just(first) | st.sampled_from([first, *others])


EDITS = st.builds(
    Edit,
    no_bomb=usually("cell[i][j] != -1", "True", "cell[i][j] == -1"),
    is_swapped=st.booleans(),
    di=usually(*RANGES),
    dj=usually(*RANGES),
    direction=usually(*FILTERS),
    row=usually(*INDICES),
    column=usually(*INDICES),
    swaps_indices=usually(False, True),
    check=usually(*CHECKS),
    has_helper=usually(False, True),
    test=usually("== -1", "!= -1", "!= 0"),
    write=usually(*WRITES),
)
BOARDS = st.just(LESSON) | st.integers(1, 4).flatmap(
    lambda w: st.lists(
        st.lists(st.sampled_from([0, 0, -1]), min_size=w, max_size=w), min_size=1, max_size=3
    )
)


@settings(max_examples=25, phases=[Phase.explicit, Phase.generate])
@given(edit=EDITS, board=BOARDS)
@example(edit=Edit(column=INDICES[1], swaps_indices=True), board=[[-1, 0, 0]])
@example(edit=Edit(column=INDICES[5], check=CHECKS[2], has_helper=True), board=[[0, 0]])
def test_each_claim_agrees_with_the_log(tmp_path_factory, edit, board):
    check_claims(edit, board, tmp_path_factory.getbasetemp())


@pytest.mark.slow
@settings(max_examples=150, phases=[Phase.generate])
@given(edit=EDITS, board=BOARDS)
def test_each_claim_agrees_with_the_log_of_many_more_edits(tmp_path_factory, edit, board):
    check_claims(edit, board, tmp_path_factory.getbasetemp())


def check_claims(edit, board, folder):
    # With swapped indices and no test of cell[i][j], it may as well be a loop over columns first.
    assume(not edit.swaps_indices or edit.no_bomb != "True")
    assume("-1" in edit.no_bomb + edit.test)  # or `visits` does not speak of bombs
    log = log_of(edit, board)
    yielded, traced = both_steps(edit, board, folder)
    assert len(yielded) - 1 == sum(each.after is not None for each in log)
    check_steps(yielded, log, board)
    if len(traced) - 1 == len(log):
        check_steps(traced, log, board)
    else:  # it found no loop over the neighbours, and has a step for each read, or none
        reads = iter((each.cell, each.indices) for each in log if each.read or not each.after)
        assert all((step.group, step.report.target) in reads for step in traced[:-1])


def both_axes(index):
    return Edit(row=index, column=index)


@pytest.mark.parametrize(
    ("edit", "step", "title", "summary"),
    [
        (Edit(), 1, "① Upper left: off the board → not read", ", 24 off the board"),
        (both_axes(INDICES[1]), 1, "① Lower right: no bomb → no change", ", 24 off the board"),
        (
            both_axes(INDICES[2]),
            3,
            "③ 2 up, 2 right: off the board → not read",
            ", 44 off the board",
        ),
        (both_axes(INDICES[4]), 1, "① Upper left: [-1][-1] wraps round to [2][2]", ""),
        (both_axes(INDICES[5]), 1, "① Upper left: reads [0][0] instead", ""),
        (Edit(swaps_indices=True), 6, "⑥ Right: reads [1][0] instead", ", 24 off the board"),
        (Edit(is_swapped=True), 2, "② Left: off the board → not read", ", 24 off the board"),
        (Edit(di=RANGES[1]), 2, "② Below: no bomb → no change", ", 24 off the board"),
        (Edit(check=CHECKS[2]), 6, "⑥ Right: not read", ", 24 off the board"),
        (Edit(write=WRITES[5]), 18, "⑨ Lower right: a bomb → add 1 to [1][2]", None),
    ],
)
def test_both_sketches_say_the_same_and_all_that_is_known(tmp_path, edit, step, title, summary):
    yielded, traced = both_steps(edit, LESSON, tmp_path)
    assert [each.title for each in yielded[:-1]] == [each.title for each in traced[:-1]]
    assert yielded[step - 1].title == title
    assert summary is None or yielded[-1].detail == "63 visits" + summary


def test_a_clamped_loop_highlights_the_cell_that_it_reads(tmp_path):
    yielded, _ = both_steps(both_axes(INDICES[5]), LESSON, tmp_path)
    assert [step.visited for step in yielded[:4]] == [(0, 0), (0, 0), (0, 1), (0, 0)]


def test_a_count_that_is_never_stored_is_not_drawn(tmp_path):
    in_variable = PLAIN.replace("!= -1:", "!= -1:\n                n = 0")
    in_variable = in_variable.replace("cell[i][j] += 1", "n += 1")
    stored = in_variable + "                cell[i][j] = n\n"
    for text, drawn in (in_variable, None), (stored, 1):
        step = visit_steps(LESSON, loop=write(tmp_path / "mine.py", text))[17]
        assert step.title == "⑨ Lower right: a bomb → add 1 to n"
        assert step.values[0][1] == drawn


def test_the_spoken_test_is_the_edited_one(tmp_path):
    sketch = edited(tmp_path, "visits", "0 <= ni < h", "0 < ni < h")
    assert (
        "The test 0 < 0 < 3 is False" in load_render_loop(sketch).sketch.player.steps[5].caption.alt
    )
