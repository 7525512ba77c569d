"""Load and call code that someone else wrote, and that may do anything."""

import __future__

import ast
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import product
from types import ModuleType
from typing import Any, NamedTuple

from sweeplib.boards import BOMB, Board, Cell
from sweeplib.runtime.faults import explain_error
from sweeplib.runtime.sibling_imports import SiblingImporter
from sweeplib.student_code.step_limit import (
    STEP_FUNCTION,
    EndlessError,
    step_counter,
    step_limit_for,
    with_step_counting,
)
from sweeplib.student_code.stubs import students_builtins
from sweeplib.support.errors import InputError, brief
from sweeplib.support.source import Source

MODULE = "student_loop"
_TURNS_FOR_A_DEMO = 50_000  # in a second run, which may be recording each of them
Answer = Board | InputError
Behaviour = Board | type[BaseException]  # an answer, with the error's class in place of the error


class CountingFunction(NamedTuple):
    """A function of a program, and what it is given: the board, and perhaps i, j, h and w."""

    name: str = "count_bombs"
    takes: tuple[str, ...] = ("board",)


class StudentProgram:
    """A file whose top level has run. A statement there that fails is passed over.

    `changed` is the code to run, if that is not `source` as written. `before` is told the line
    of each statement, and can have it passed over by raising.
    """

    def __init__(
        self,
        source: Source,
        changed: ast.Module | None = None,
        names: dict[str, Any] | None = None,
        before: Callable[[int], object] = lambda line: None,
        turns: int = 0,
    ) -> None:
        self.source, self.tree, self._given = source, parse(source), names or {}
        self.functions: dict[str, Any] = {}  # kept apart, as a demo may use their names again
        self.passed_over: list[tuple[ast.stmt, InputError]] = []
        module = sys.modules[MODULE] = ModuleType(MODULE)  # dataclasses look it up
        self.names = vars(module)
        beside = SiblingImporter(os.path.dirname(source.filename), hides_libraries=False).installed
        self.names.update(self._given, __name__=MODULE, __builtins__=students_builtins(beside))
        self.names["__file__"] = os.path.abspath(os.path.basename(source.filename))
        tree = with_step_counting(changed or parse(source))
        flags = _compile(tree, source).co_flags & __future__.annotations.compiler_flag
        with beside():
            for statement in tree.body:
                self.names[STEP_FUNCTION] = step_counter(turns or step_limit_for(0))
                try:
                    before(statement.lineno)
                    exec(_compile(ast.Module([statement], []), source, flags), self.names)
                except BaseException as error:
                    self.passed_over.append((statement, fault_of(error, source.filename)))
                self.functions.update((k, v) for k, v in self.names.items() if callable(v))

    def changed_to(self, tree: ast.Module, **names: object) -> "StudentProgram":
        """The same file run again with that code, but for what was passed over."""
        faults = {statement.lineno: fault for statement, fault in self.passed_over}

        def before(line: int) -> None:
            if line in faults:
                raise faults[line]

        return StudentProgram(
            self.source, tree, self._given | names, before, turns=_TURNS_FOR_A_DEMO
        )

    def function(self, name: str) -> Any:
        """ "count", or "Solver.count" for a method, of an instance if one is to be had."""
        owner, _, method = name.partition(".")
        found = self.functions[owner]
        if method:
            with suppress(Exception, EndlessError, SystemExit):
                found = found()
            return getattr(found, method)
        return found

    def answer(self, counter: CountingFunction, board: Board, turns: int = 0) -> Answer:
        return self.answer_in(counter, [row[:] for row in board], turns)

    def answer_in(
        self,
        counter: CountingFunction,
        cell: Board,
        turns: int = 0,
        each: Callable[[Iterable[Cell]], Iterable[Cell]] = iter,
    ) -> Answer:
        """What `counter` makes of `cell`: the counts it returns, or else `cell`, filled in."""
        h, w = len(cell), len(cell[0])
        self.names[STEP_FUNCTION] = step_counter(turns or step_limit_for(h * w))
        given: dict[str, Any] = {"board": cell, "h": h, "w": w}
        try:
            function = self.function(counter.name)
            if "i" not in counter.takes:
                result = function(*map(given.get, counter.takes))
                is_board = hasattr(result, "__iter__") and not isinstance(result, str)
                return _as_board(result if is_board else cell, h, w)
            counts = [row[:] for row in cell]
            for i, j in each(product(range(h), range(w))):
                if counts[i][j] != BOMB:
                    count = function(*map((given | {"i": i, "j": j}).get, counter.takes))
                    counts[i][j] = cell[i][j] if count is None or count is cell else count
            return _as_board(counts, h, w)
        except BaseException as error:
            return fault_of(error, self.source.filename)


def behaviour(got: Answer) -> Behaviour:
    return got.raised if isinstance(got, InputError) else got


def fault_of(error: BaseException, filename: str) -> InputError:
    """The record of what the code in that file raised."""
    if isinstance(error, EndlessError):
        fault = fault_of(InputError(*error.args).with_traceback(error.__traceback__), filename)
        fault.kind = EndlessError.__name__
        fault.raised = EndlessError
        return fault
    return explain_error(error, filename.__eq__).with_traceback(None)


def parse(source: Source) -> ast.Module:
    return _compile(source.text, source, ast.PyCF_ONLY_AST)


def _compile(code: str | ast.Module, source: Source, flags: int = 0) -> Any:
    try:
        return compile(code, source.filename, "exec", flags)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if isinstance(error, SyntaxError):  # Python quotes the file, which may be a notebook
            error.text = source.line(error.lineno or 0)
        raise fault_of(error, source.filename) from None


def _as_board(result: Any, h: int, w: int) -> Board:
    rows = result.tolist() if hasattr(result, "tolist") else list(result)
    if len(rows) != h or any(not hasattr(row, "__len__") or len(row) != w for row in rows):
        raise InputError(
            f"the answer must be a {h}×{w} board, a list of rows, but it is {brief(rows)}.",
            f"答えは {h}×{w} の二次元配列（行のリスト）のはずですが、{brief(rows)} です。",
        )
    if {type(value) for row in rows for value in row} == {int}:
        return [row if type(row) is list else list(row) for row in rows]
    return [[_whole(value, i, j) for j, value in enumerate(row)] for i, row in enumerate(rows)]


def _whole(value: Any, i: int, j: int) -> int:
    with suppress(Exception):
        if not hasattr(value, "__len__") and int(value) == value:
            return int(value)
    raise InputError(
        f"cell [{i}][{j}] is not a whole number: it holds {brief(value, 30)}.",
        f"マス [{i}][{j}] が整数ではありません（{brief(value, 30)} が入っています）。",
    )
