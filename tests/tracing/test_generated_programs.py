"""For generated programs, every read, write and caption agrees with an independent log.

The log comes from a copy of the program whose rows report their use, and in which a line marks the
start of each visit. It uses nothing of sweeplib.
"""

import ast
import io
import re
import unicodedata
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from textwrap import indent
from typing import NamedTuple

import pytest
from helpers import through_json
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from sweeplib.support.source import Source
from sweeplib.tracing.program_trace import trace_program
from sweeplib.tracing.run import Run
from sweeplib.views.steps import LastStep, steps_of
from sweeplib.views.story import Story

DIRECTIONS = {
    "Upper left": (-1, -1), "Above": (-1, 0), "Upper right": (-1, 1),
    "Left": (0, -1), "Centre": (0, 0), "Right": (0, 1),
    "Lower left": (1, -1), "Below": (1, 0), "Lower right": (1, 1),
}  # fmt: skip
CHECKS = ["0 <= ni < h and 0 <= nj < w", "ni < h and nj < w", "0 < ni < h and 0 <= nj < w", "h"]
FILTERS = ["w", "di != 0 or dj != 0", "(di + dj) % 2 != 0"]
ACTIONS = [
    "n += old[ni][nj]",
    "n = n + old[ni][nj] * 2",
    "if old[ni][nj] == 1: n += 1",
    "if old[ni][nj] > old[i][j]: new[i][j] = new[i][j] + 1",
    "new[ni][nj] = old[i][j] - 1",
    "line = old[ni]; n += line[nj]",
    "n += at(ni, nj)",
]
ENDINGS = ["new[i][j] = n", "if n > 1: new[i][j] = old[i][j]", "print(n)", "old[i][j] = n % 3"]
# How the visits are made. VISIT is the body of one, and MARK is where the log notes its start.
STYLES = {
    "for": """
for i in range(h):
    for j in range(w):
        n = 0
        for di in range(-1, 2):
            for dj in (-1, 0, 1):
                VISIT
        ENDING
""",
    "table": """
for j in range(w):
    for i in range(h):
        n = 0
        for di, dj in [(1, 0), (0, 0), (-1, 1), (0, -1)]:
            VISIT
        ENDING
""",
    "while": """
i = 0
while i < h:
    j = 0
    while j < w:
        n = 0
        for di in (-1, 1):
            dj = -1
            while dj < 2:
                VISIT
                dj += 1
        ENDING
        j += 1
    i += 1
""",
    "queue": """
queue = [(0, 0)]
while queue:
    i, j = queue.pop(0)
    n = 0
    for di, dj in (0, 1), (-1, 0), (1, 1):
        VISIT
    ENDING
    if i + 1 < h:
        queue.append((i + 1, (j + 1) % w))
""",
    "comprehension": """
for i in range(h):
    for j in range(w):
        n = sum(old[i + di][j + dj] for di in (-1, 0, 1) for dj in (-1, 0, 1) if GUARDS)
        ENDING
""",
    "recursion": """
def fill(i, j):
    if new[i][j] == 0 and old[i][j] != 1:
        new[i][j] = 1
        for di in range(-1, 2):
            for dj in range(-1, 2):
                VISIT
FIRST_CALL
""",
}
MARK = "log.begin((i, j), (di, dj), n)"


class Program(NamedTuple):
    style: str
    board: list
    check: str
    direction: str
    action: str
    ending: str

    def source(self, logged=False):
        def line(log_call):
            return f"{log_call}\n" if logged else ""

        action = "fill(ni, nj)" if self.style == "recursion" else self.action
        visit = f"if {self.direction}:\n    ni, nj = i + di, j + dj\n    if {self.check}:\n"
        guards = f"({self.direction}) and {self.check}".replace("ni", "i + di")
        parts = {
            "VISIT": line(MARK) + visit + f"        {action}\n" + line("log.end(n)"),
            "ENDING": line("log.begin((i, j), None, n)") + self.ending + "\n",
            "FIRST_CALL": line("log.begin((0, 0), None, 0)") + "fill(0, 0)\n",
        }
        text = STYLES[self.style]
        for name, part in parts.items():
            text = re.sub(f"(?m)^( *){name}\n", lambda m, part=part: indent(part, m[1]), text)
        text = text.replace("GUARDS", f"{MARK} and " * logged + guards.replace("nj", "j + dj"))
        h, w = len(self.board), len(self.board[0])
        return (
            f"h, w, n = {h}, {w}, 0\nold = {self.board}\nnew = {[[0] * w] * h}\n"
            + line("old, new = log.watch(old=old, new=new)")
            + "def at(r, c):\n    return old[r][c]"
            + text
        )


@dataclass
class Logged:
    cell: tuple
    offset: tuple | None  # None for what follows a cell's visits, and for a first call
    n_before: object
    n_after: object = None
    uses: list = field(default_factory=list)  # (kind, name, i, j, old value, new value)
    boards: dict | None = None  # as it left them


class Log(list):
    def watch(self, **boards):
        self.boards = boards
        return [Board(self, name, rows) for name, rows in boards.items()]

    def begin(self, cell, offset, n):
        self.close()
        self.append(Logged(cell, offset, n))
        return True

    def end(self, n):
        self[-1].n_after = n

    def close(self):
        if self:
            self[-1].boards = {name: [row[:] for row in rows] for name, rows in self.boards.items()}


@dataclass
class Board:
    log: Log
    name: str
    rows: list
    i: int | None = None  # with an index, it stands for that row

    def __getitem__(self, k):
        if self.i is None:
            return Board(self.log, self.name, self.rows, k)
        value = self.rows[self.i][k]
        self.log[-1].uses.append(("read", self.name, self.i, k, value, value))
        return value

    def __setitem__(self, k, value):
        self.log[-1].uses.append(("write", self.name, self.i, k, self.rows[self.i][k], value))
        self.rows[self.i][k] = value


def run_plainly(text, **variables):
    """Its variables, what it printed, and the line of its IndexError if it had one."""
    line = None
    with redirect_stdout(io.StringIO()) as printed:
        try:
            exec(compile(text, "plain", "exec"), variables)
        except IndexError as error:
            traceback = error.__traceback__
            while traceback:
                if traceback.tb_frame.f_code.co_filename == "plain":
                    line = traceback.tb_lineno
                traceback = traceback.tb_next
    return variables, printed.getvalue(), line


def steps_from(trace):
    run = Run(trace)
    return steps_of(LastStep(Story(run, run.visits, "en")), None)


def shown_boards(step):
    return {
        name: [[ast.literal_eval(label.text) for label in row] for row in board.values]
        for board in step.boards
        for name in board.names
    }


def numbers_in(text):
    return tuple(map(ast.literal_eval, re.findall(r"-?\d+(?:\.\d+)?", text)))


def check_claim(claim, logged, h, w):
    """Every form of claim is known here, so a new one cannot pass unchecked."""
    name, numbers = claim.partition("[")[0], numbers_in(claim)
    reads = [use[1:5] for use in logged.uses if use[0] == "read"]
    writes = [use[1:] for use in logged.uses if use[0] == "write"]
    used = [use[2:4] for use in logged.uses]
    is_on = len(numbers) > 1 and 0 <= numbers[0] < h and 0 <= numbers[1] < w
    match re.sub(r"(?<!\w)-?\d+(\.\d+)?", "#", re.sub(r"^(old|new)\[", "[", claim)):
        case "[#][#] is #":
            assert is_on and (name, *numbers) in reads
        case "[#][#] wraps round to [#][#] which is #":
            i, j, far_i, far_j, value = numbers
            assert (name, i, j, value) in reads and (i % h, j % w) == (far_i, far_j) != (i, j)
        case "[#][#] is off the board":
            assert not is_on and numbers not in used
        case "[#][#] is not read" | "[#][#] is skipped":
            assert numbers not in used
        case "[#][#]: # to #":
            assert is_on and (name, *numbers) in writes
        case "[#][#] stays #":
            assert (name, *numbers, numbers[2]) in writes
        case "[#][#] (wraps round to [#][#]): # to #" | "[#][#] (wraps round to [#][#]) stays #":
            i, j, far_i, far_j, *values = numbers
            assert (name, i, j, values[0], values[-1]) in writes
            assert (i % h, j % w) == (far_i, far_j)
        case "n: # to #" | "n stays #":
            assert (logged.n_before, logged.n_after) == (numbers[0], numbers[-1])
        case "[#][#]":  # before an IndexError
            assert not (-h <= numbers[0] < h and -w <= numbers[1] < w)
        case "…":
            assert len(reads) > 2
        case "IndexError":
            assert logged.n_after is None
        case other:
            raise AssertionError(other)


def check_title(step, logged, number, h, w):
    title = step.title
    if logged.offset:
        mark, direction, title = re.fullmatch(r"(\S) ([\w ]+): (.*)", title).groups()
        assert (unicodedata.numeric(mark), DIRECTIONS[direction]) == (number, logged.offset)
    title = re.sub(r"(: \S+) → ", r"\1 to ", title).replace(", which", " which")
    for claim in re.split(", | → ", title):
        check_claim(claim, logged, h, w)


def check_program(program):
    text = program.source()
    plain, printed, error_line = run_plainly(text)
    log = Log()
    run_plainly(program.source(logged=True), log=log)
    log.close()
    # Where it names a row beyond the board, only the program itself fails before the column.
    assume("line =" not in text or not error_line)
    assume(any(each.uses for each in log))
    trace, traced_printed = trace_program(Source(text, "generated.py"))
    *steps, last = steps_from(trace)

    assert traced_printed == printed
    assert (last.fault.line if last.fault else None) == error_line
    assert all(plain[name] == values for name, values in shown_boards(last).items())
    run = last.story.run
    accesses = filter(None, map(run.access_at, range(len(trace.events))))
    seen = [(a.kind, a.name, *a.indices, a.old, a.new) for a in accesses if a.kind != "miss"]
    assert seen == [use for each in log for use in each.uses]

    # What follows a cell's visits is a step only if it writes.
    is_first_call = [program.style == "recursion", *[False] * len(log)]
    visits = [
        each
        for each, is_first in zip(log, is_first_call, strict=False)
        if each.offset or is_first or any(use[0] == "write" for use in each.uses)
    ]
    assert len(steps) == len(visits)
    h, w = len(program.board), len(program.board[0])
    for k, (step, logged) in enumerate(zip(steps, visits, strict=True)):
        assert step.group == logged.cell
        assert all(logged.boards[name] == values for name, values in shown_boards(step).items())
        number = sum(each.cell == logged.cell and bool(each.offset) for each in visits[: k + 1])
        check_title(step, logged, number, h, w)
        for row in step.story.working(step.n):
            if row.result in ("True", "False") and not re.search("[a-z]", row.worked):
                assert str(eval(row.worked)) == row.result

    again = steps_from(through_json(trace))
    assert [step.caption for step in again] == [step.caption for step in [*steps, last]]


BOARDS = st.integers(1, 3).flatmap(
    lambda w: st.lists(
        st.lists(st.sampled_from([0, 0, 1, 2, -1, 0.5]), min_size=w, max_size=w),
        min_size=1,
        max_size=3,
    )
)
PROGRAMS = st.builds(
    Program,
    board=BOARDS,
    **{
        name: st.sampled_from(choices)
        for name, choices in {
            "style": list(STYLES),
            "check": CHECKS,
            "direction": FILTERS,
            "action": ACTIONS,
            "ending": ENDINGS,
        }.items()
    },
)


@settings(max_examples=40, phases=[Phase.generate])
@given(PROGRAMS)
def test_each_read_write_and_caption_agrees_with_the_log(program):
    check_program(program)


@pytest.mark.slow
@settings(max_examples=300, phases=[Phase.generate])
@given(PROGRAMS)
def test_the_same_for_many_more_programs(program):
    check_program(program)
