"""Ask a generator that is paused in a loop which place it is visiting, and which test failed."""

import ast
from contextlib import suppress
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

from sweeplib.boards import Cell
from sweeplib.support.errors import InputError
from sweeplib.support.source import read_source
from sweeplib.support.syntax_tree import find_nodes, lines_of
from sweeplib.tracing.neighbor_read import cell_on, direction_tests, find_neighbor_read, position


class FailedTest(NamedTuple):
    """The test that kept a visit from reading."""

    test: ast.expr
    result: bool
    chooses_directions: bool
    numbers: tuple[tuple[str, int], ...] = ()  # its variables that hold one, with their values


class PausedLoop:
    """The innermost loop around the line at which `frame` stands.

    `lines` is empty if there is none, or if its source is not to be had.
    """

    def __init__(self, frame: FrameType | None) -> None:
        self._frame, self.lines, self.reading_line = frame, range(0), 0
        self._place: CodeType | None = None
        self._guards: list[tuple[CodeType, FailedTest]] = []
        self._seen_failures: dict[FailedTest, FailedTest] = {}  # most visits share an earlier one
        if not frame:
            return
        try:
            tree = read_source(Path(frame.f_code.co_filename)).parse()
        except (InputError, SyntaxError):
            return
        loops = find_nodes(tree, ast.For | ast.While)
        around = [loop for loop in loops if frame.f_lineno in lines_of(loop)]
        if not around:
            return
        loop = around[-1]
        self.lines = lines_of(loop)
        if isinstance(loop, ast.For) and (read := find_neighbor_read(loop)):
            self._place, self.reading_line = _compiled(read.place), read.line
            choosing = direction_tests(tree)
            for test, passes_if in read.guards:
                failure = FailedTest(test, not passes_if, position(test) in choosing)
                self._guards.append((_compiled(test), failure))

    def aim(self, h: int, w: int) -> tuple[object, Cell | None]:
        """The list that this iteration reads, or would have read, and the indices."""
        if self._place:
            with suppress(Exception):  # the loop's own code may never have computed them
                grid, row, column = self._evaluated(self._place)
                return grid, cell_on(h, w, grid, row, column)
        return None, None

    def failed_test(self) -> FailedTest | None:
        with suppress(Exception):
            for code, failure in self._guards:
                if bool(self._evaluated(code)) == failure.result:
                    failed = failure._replace(numbers=self._numbers(code.co_names))
                    return self._seen_failures.setdefault(failed, failed)
        return None

    def _evaluated(self, code: CodeType) -> Any:
        assert self._frame
        return eval(code, self._frame.f_globals, self._frame.f_locals)

    def _numbers(self, names: tuple[str, ...]) -> tuple[tuple[str, int], ...]:
        assert self._frame
        own, shared = self._frame.f_locals, self._frame.f_globals
        values = [(name, own.get(name, shared.get(name))) for name in names]
        return tuple((name, value) for name, value in values if type(value) is int)


def _compiled(node: ast.expr) -> CodeType:
    return compile(ast.unparse(node), "<loop>", "eval")
