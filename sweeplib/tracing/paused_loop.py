"""Inspect a generator that is paused in a loop: which cell it reads, and which test failed."""

import ast
from contextlib import suppress
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

from sweeplib.boards import Cell
from sweeplib.support.errors import InputError
from sweeplib.support.source import read_source
from sweeplib.support.syntax_tree import find_nodes, lines_of
from sweeplib.tracing.neighbor_read import (
    direction_tests,
    find_neighbor_read,
    indices_if_board_sized,
    position,
)


class FailedTest(NamedTuple):
    """The test that kept an iteration from reading its neighbour."""

    test: ast.expr
    result: bool  # what the test gave: True for one that leads to `continue` or away from an else
    chooses_directions: bool
    numbers: tuple[tuple[str, int], ...] = ()  # the name and value of its integer variables


class PausedLoop:
    """The innermost loop around the line at which `frame` stands.

    `lines` is empty if there is no such loop, or if its source cannot be read.
    """

    def __init__(self, frame: FrameType | None) -> None:
        self.lines = range(0)
        self.read_line = 0  # where it reads the neighbour, if that is known
        self._frame = frame
        self._grid_and_indices_code: CodeType | None = None
        self._guards: list[tuple[CodeType, FailedTest]] = []  # each test before the read
        self._seen_failures: dict[FailedTest, FailedTest] = {}  # most visits share an earlier one
        if frame:
            self._analyse_source(frame)

    def grid_and_indices(self, h: int, w: int) -> tuple[object, Cell | None]:
        """The list that this iteration reads, or would have read, and the indices, if known."""
        if self._grid_and_indices_code:
            with suppress(Exception):  # the loop's own code may never have computed them
                grid, row, column = self._evaluate(self._grid_and_indices_code)
                return grid, indices_if_board_sized(h, w, grid, row, column)
        return None, None

    def failed_test(self) -> FailedTest | None:
        """The first test before the read that fails when it is evaluated again."""
        with suppress(Exception):
            for code, failure in self._guards:
                if bool(self._evaluate(code)) == failure.result:
                    failed = failure._replace(numbers=self._integer_variables(code.co_names))
                    return self._seen_failures.setdefault(failed, failed)
        return None

    def _analyse_source(self, frame: FrameType) -> None:
        try:
            tree = read_source(Path(frame.f_code.co_filename)).parse()
        except (InputError, SyntaxError):
            return
        loops = find_nodes(tree, ast.For | ast.While)
        enclosing = [loop for loop in loops if frame.f_lineno in lines_of(loop)]
        if not enclosing:
            return
        loop = enclosing[-1]
        self.lines = lines_of(loop)

        read = find_neighbor_read(loop) if isinstance(loop, ast.For) else None
        if read is None:
            return
        self._grid_and_indices_code = _compile_expression(read.grid_and_indices)
        self.read_line = read.line
        direction_positions = direction_tests(tree)
        for test, passes_if in read.guards:
            failure = FailedTest(test, not passes_if, position(test) in direction_positions)
            self._guards.append((_compile_expression(test), failure))

    def _evaluate(self, code: CodeType) -> Any:
        assert self._frame
        return eval(code, self._frame.f_globals, self._frame.f_locals)

    def _integer_variables(self, names: tuple[str, ...]) -> tuple[tuple[str, int], ...]:
        assert self._frame
        local_values = self._frame.f_locals
        global_values = self._frame.f_globals
        values = [(name, local_values.get(name, global_values.get(name))) for name in names]
        return tuple((name, value) for name, value in values if type(value) is int)


def _compile_expression(node: ast.expr) -> CodeType:
    return compile(ast.unparse(node), "<loop>", "eval")
