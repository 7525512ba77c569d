"""The lesson's loop as the slides show it, and its variants: for four directions, or mistaken.

It is a text of its own, so that counting.py may be written in any way. A test holds that the two
count the same.
"""

from traceback import walk_tb
from typing import Any, NamedTuple

from sweeplib.boards import BOMB, Board, Cell, board_size, bombs_of
from sweeplib.student_code.program import fault_of
from sweeplib.support.source import Source
from sweeplib.tracing.record import Recording, turns_for
from sweeplib.tracing.trace import Trace

_LOOP = """\
def count_bombs(board):
    h, w = len(board), len(board[0])
    cell = [[0] * w for _ in range(h)]
    for i, j in bombs_of(board):
        cell[i][j] = -1

    for i in range(h):
        for j in range(w):
            if cell[i][j] != -1:
                for di in range(-1, 2):
                    for dj in range(-1, 2):
                        if (di + dj) % 2 != 0:
                            ni, nj = i + di, j + dj
                            if 0 <= ni < h and 0 <= nj < w:
                                if cell[ni][nj] == -1:
                                    cell[i][j] += 1
    return cell
"""
# The lines that slides point at, and that mistakes edit.
I_LOOP = "for i in range(h):"
J_LOOP = "for j in range(w):"
BOMB_SKIP = "if cell[i][j] != -1:"
DI_LOOP = "for di in range(-1, 2):"
DJ_LOOP = "for dj in range(-1, 2):"
DIRECTION_TEST = "if (di + dj) % 2 != 0:"
BOUNDS_CHECK = "if 0 <= ni < h and 0 <= nj < w:"
BOMB_TEST = "if cell[ni][nj] == -1:"
ADDITION = "cell[i][j] += 1"
NEW_ROWS = "cell = [[0] * w for _ in range(h)]"

_INDENT = "    "


class Edit(NamedTuple):
    """Replace one line of the loop. Without a `new_line`, an `if` is commented out."""

    line: str
    new_line: str | None


def lesson_source(directions: int = 8, edits: tuple[Edit, ...] = ()) -> Source:
    """The loop with those edits, written for one number of directions only."""
    new_lines = dict(edits)
    has_direction_test = directions == 4 or DIRECTION_TEST in new_lines
    lines = []
    removed_indents: list[int] = []  # of each `if` that is gone: its body moves to the left
    for line in _LOOP.split("\n"):
        code = line.strip()
        indent = line.index(code)
        removed_indents = [removed for removed in removed_indents if removed < indent]
        margin = " " * (indent - len(_INDENT) * len(removed_indents))
        new_line = new_lines.get(code, code)
        if code == DIRECTION_TEST and not has_direction_test:
            removed_indents.append(indent)
        elif new_line is None:
            lines.append(f"{margin}# {code}")
            removed_indents.append(indent)
        else:
            lines.append(margin + new_line)
    return Source("\n".join(lines), "<count_bombs>")


def for_one_cell(cell: Cell) -> tuple[Edit, ...]:
    """The edits that cut the outer loops down to that cell."""
    i, j = cell
    return Edit(I_LOOP, f"for i in [{i}]:"), Edit(J_LOOP, f"for j in [{j}]:")


def line_number(source: Source, code: str) -> int:
    """The number of the line that holds that code, and nothing else."""
    return [line.strip() for line in source.text.split("\n")].index(code) + 1


class VariantResult(NamedTuple):
    counts: list[list[Any]]  # after a crash, with None for each cell that it did not come to
    crashed_at: Cell | None = None  # the cell that it was counting


def run_variant(source: Source, board: Board) -> VariantResult:
    """Run that function untraced, which is many times quicker."""
    variables: dict[str, Any] = {"bombs_of": bombs_of}
    exec(compile(source.text, source.filename, "exec"), variables)
    try:
        return VariantResult(variables["count_bombs"](board))
    except IndexError as error:
        *_, (frame, _) = walk_tb(error.__traceback__)
        cell, last = frame.f_locals["cell"], (frame.f_locals["i"], frame.f_locals["j"])
    counts = [
        [value if value == BOMB or (i, j) <= last else None for j, value in enumerate(row)]
        for i, row in enumerate(cell)
    ]
    return VariantResult(counts, last)


def trace_variant(source: Source, board: Board) -> tuple[Trace, Board | None]:
    """The trace of that function on `board`, and its answer unless it crashed."""
    variables: dict[str, Any] = {"bombs_of": bombs_of}
    recording = Recording(source, variables, turns_for(*board_size(board)))
    answer = error = None
    with recording.running() as code:
        exec(code, variables)
        try:
            answer = variables["count_bombs"](board)
        except IndexError as raised:
            error = fault_of(raised, source)
    return recording.trace(error), answer
