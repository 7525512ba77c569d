"""Run a mistaken variant of the lesson's loop for its result or crash.

This takes far less time and memory than a whole trace, as only the last visit (an iteration of the
loops over di and dj) is kept.
"""

import ast
from dataclasses import dataclass
from typing import Any

from sweeplib import counting
from sweeplib.boards import BOMB, Board, Cell
from sweeplib.student_code.program import fault_of
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.tracing.loop_parts import find_loops
from sweeplib.tracing.trace import PartialBoard


@dataclass
class MistakeRun:
    board: Board
    shown: PartialBoard  # the result, or the board as far as the loop got
    crash: InputError | None = None
    visits: int = 0
    # These three describe the last visit, which is the one that crashed if there is a crash.
    cell: Cell = 0, 0  # (i, j)
    target: Cell = 0, 0  # (i + di, j + dj)
    asked: Cell = 0, 0  # the indices of the read
    # The first read by which a negative index reached a bomb: its indices, and the bomb's cell.
    wrap: tuple[Cell, Cell] | None = None

    def log_visit(self, i: int, j: int, di: int, dj: int) -> None:
        self.visits += 1
        self.cell = i, j
        self.target = i + di, j + dj

    def log_read(self, grid: Board, i: int, j: int) -> int:
        """Return ``grid[i][j]``, and remember the read."""
        self.shown = grid
        self.asked = i, j
        if (i < 0 or j < 0) and grid[i][j] == BOMB and not self.wrap:
            self.wrap = (i, j), (i % len(grid), j % len(grid[0]))
        return grid[i][j]


def run_mistake(variant: Source, board: Board) -> MistakeRun:
    run = MistakeRun(board, shown=board)
    names: dict[str, Any] = vars(counting) | {"__visit__": run.log_visit, "__read__": run.log_read}
    exec(compile(_with_logging(variant.parse()), variant.filename, "exec"), names)
    try:
        run.shown = names["count_bombs"](board)
    except IndexError as error:
        run.crash = fault_of(error, variant.filename)
        run.shown = _counted_up_to(run.shown, run.cell)
    return run


def _with_logging(tree: ast.Module) -> ast.Module:
    """Change `tree` to call `__visit__` at each visit, and to read neighbours with `__read__`."""
    loops = find_loops(tree)
    counters = ", ".join(ast.unparse(loop.target) for loop in loops)
    loops.dj.body[:0] = ast.parse(f"__visit__({counters})").body
    for node in ast.walk(loops.dj):
        match node:
            case ast.Compare(ast.Subscript(ast.Subscript(grid, i), j)):
                node.left = ast.Call(ast.Name("__read__", ast.Load()), [grid, i, j], [])
    return ast.fix_missing_locations(tree)


def _counted_up_to(board: Board, last_cell: Cell) -> PartialBoard:
    """A copy of `board` with None in each cell after `last_cell`, except for the bombs."""
    return [
        [value if value == BOMB or (i, j) <= last_cell else None for j, value in enumerate(row)]
        for i, row in enumerate(board)
    ]
