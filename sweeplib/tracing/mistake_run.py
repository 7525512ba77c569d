"""What a mistaken loop comes to, found without the time and memory that a whole trace takes."""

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
    cell: Cell = 0, 0  # these three are of the last visit, so of the crash if there is one
    target: Cell = 0, 0
    asked: Cell = 0, 0
    wrap: tuple[Cell, Cell] | None = None  # the first read round to a bomb: asked, and reached

    def visit(self, i: int, j: int, di: int, dj: int) -> None:
        self.visits += 1
        self.cell, self.target = (i, j), (i + di, j + dj)

    def read(self, cell: Board, i: int, j: int) -> int:
        self.shown, self.asked = cell, (i, j)
        if (i < 0 or j < 0) and cell[i][j] == BOMB and not self.wrap:
            self.wrap = self.asked, (i % len(cell), j % len(cell[0]))
        return cell[i][j]


def run_mistake(edition: Source, board: Board) -> MistakeRun:
    """Run an edition of the lesson's loop, listening in on its visits and its reads."""
    outcome, tree = MistakeRun(board, board), edition.parse()
    loops = find_loops(tree)
    counters = ", ".join(ast.unparse(loop.target) for loop in loops)
    loops.dj.body[:0] = ast.parse(f"__visit__({counters})").body
    for node in ast.walk(loops.dj):
        match node:
            case ast.Compare(ast.Subscript(ast.Subscript(cell, i), j)):
                node.left = ast.Call(ast.Name("__read__", ast.Load()), [cell, i, j], [])
    names: dict[str, Any] = vars(counting) | {"__visit__": outcome.visit, "__read__": outcome.read}
    exec(compile(ast.fix_missing_locations(tree), edition.filename, "exec"), names)
    try:
        outcome.shown = names["count_bombs"](board)
    except IndexError as error:
        outcome.crash = fault_of(error, edition.filename)
        outcome.shown = [
            [n if n == BOMB or (i, j) <= outcome.cell else None for j, n in enumerate(row)]
            for i, row in enumerate(outcome.shown)
        ]
    return outcome
