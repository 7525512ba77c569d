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

MODULE_NAME = "student_loop"

# For each top-level statement, such as a demonstration, when a file is run a second time. It is
# low because that run may be recording every step.
_RERUN_STEP_LIMIT = 50_000

Answer = Board | InputError  # the counts that a function gave, or what went wrong
Behaviour = Board | type[BaseException]  # an answer, with the error's class in place of the error


class CountingFunction(NamedTuple):
    """Names a function of a `StudentProgram` that counts bombs, and says how to call it."""

    name: str = "count_bombs"  # "Solver.count" for a method
    arguments: tuple[str, ...] = ("board",)  # in order: "board", and perhaps "i", "j", "h", "w"

    @property
    def is_for_one_cell(self) -> bool:
        return "i" in self.arguments


class StudentProgram:
    """A file whose top level has run. A statement there that fails is passed over.

    `changed_tree` is the code to run, if that is not `source` as written. `before_statement` is
    called with the line of each top-level statement, and can have it passed over by raising.
    `step_limit` is the number of loop iterations and calls that each such statement may take.
    """

    def __init__(
        self,
        source: Source,
        changed_tree: ast.Module | None = None,
        extra_globals: dict[str, Any] | None = None,
        before_statement: Callable[[int], object] = lambda line: None,
        step_limit: int | None = None,
    ) -> None:
        self.source = source
        self.tree = parse(source)
        # Apart from the globals, as a demonstration further down may reuse a function's name.
        self.functions: dict[str, Any] = {}
        self.failed_statements: list[tuple[ast.stmt, InputError]] = []
        self._extra_globals = extra_globals or {}

        importer = SiblingImporter(os.path.dirname(source.filename), hides_libraries=False)
        module = ModuleType(MODULE_NAME)
        sys.modules[MODULE_NAME] = module  # dataclasses look it up
        self.globals = vars(module)
        self.globals.update(
            self._extra_globals,
            __name__=MODULE_NAME,
            __builtins__=students_builtins(importer.installed),
            __file__=os.path.abspath(os.path.basename(source.filename)),
        )

        tree = with_step_counting(changed_tree or parse(source))
        # Each statement is compiled alone, and needs the file's `from __future__` import too.
        flags = _compile(tree, source).co_flags & __future__.annotations.compiler_flag
        with importer.installed():
            for statement in tree.body:
                self.globals[STEP_FUNCTION] = step_counter(step_limit or step_limit_for(0))
                try:
                    before_statement(statement.lineno)
                    exec(_compile(ast.Module([statement], []), source, flags), self.globals)
                except BaseException as error:
                    self.failed_statements.append((statement, fault_of(error, source.filename)))
                for name, value in self.globals.items():
                    if callable(value):
                        self.functions[name] = value

    def rerun_with(self, tree: ast.Module, **extra_globals: object) -> "StudentProgram":
        """Run the same file again with `tree` as its code. What was passed over is not tried."""
        faults = {statement.lineno: fault for statement, fault in self.failed_statements}

        def raise_known_fault(line: int) -> None:
            if line in faults:
                raise faults[line]

        return StudentProgram(
            self.source,
            changed_tree=tree,
            extra_globals=self._extra_globals | extra_globals,
            before_statement=raise_known_fault,
            step_limit=_RERUN_STEP_LIMIT,
        )

    def get_function(self, name: str) -> Any:
        """Look up a function such as "count", or a method such as "Solver.count".

        A method is bound to a new instance, if the class can make one without arguments.
        """
        class_name, _, method_name = name.partition(".")
        if not method_name:
            return self.functions[name]
        owner = self.functions[class_name]
        with suppress(Exception, EndlessError, SystemExit):
            owner = owner()
        return getattr(owner, method_name)

    def answer(
        self, function: CountingFunction, board: Board, step_limit: int | None = None
    ) -> Answer:
        """Call `function` on a copy of `board`. An error is returned, not raised."""
        return self.answer_in_place(function, [row[:] for row in board], step_limit)

    def answer_in_place(
        self,
        function: CountingFunction,
        board: Board,
        step_limit: int | None = None,
        iterate_cells: Callable[[Iterable[Cell]], Iterable[Cell]] = iter,
    ) -> Answer:
        """Call `function` on `board` itself. The answer is what it returns, or else `board`.

        A function for one cell is called for each cell but the bombs, in a loop that
        `iterate_cells` can observe.
        """
        h, w = len(board), len(board[0])
        self.globals[STEP_FUNCTION] = step_counter(step_limit or step_limit_for(h * w))
        values: dict[str, Any] = {"board": board, "h": h, "w": w}
        try:
            call = self.get_function(function.name)
            if not function.is_for_one_cell:
                result = call(*[values[name] for name in function.arguments])
                is_board = hasattr(result, "__iter__") and not isinstance(result, str)
                return _as_board(result if is_board else board, h, w)
            counts = [row[:] for row in board]
            for i, j in iterate_cells(product(range(h), range(w))):
                if counts[i][j] != BOMB:
                    values["i"], values["j"] = i, j
                    result = call(*[values[name] for name in function.arguments])
                    wrote_to_board = result is None or result is board
                    counts[i][j] = board[i][j] if wrote_to_board else result
            return _as_board(counts, h, w)
        except BaseException as error:
            return fault_of(error, self.source.filename)


def behaviour(answer: Answer) -> Behaviour:
    """The board, or the class of the error, so that two answers can be compared."""
    return answer.raised if isinstance(answer, InputError) else answer


def fault_of(error: BaseException, filename: str) -> InputError:
    """Turn what the code in that file raised into an `InputError` that points at its line."""
    if isinstance(error, EndlessError):
        fault = fault_of(InputError(*error.args).with_traceback(error.__traceback__), filename)
        fault.kind = EndlessError.__name__
        fault.raised = EndlessError
        return fault
    return explain_error(error, lambda name: name == filename).with_traceback(None)


def parse(source: Source) -> ast.Module:
    """The syntax tree. A syntax error is raised as an `InputError`."""
    return _compile(source.text, source, ast.PyCF_ONLY_AST)


def _compile(code: str | ast.Module, source: Source, flags: int = 0) -> Any:
    try:
        return compile(code, source.filename, "exec", flags)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if isinstance(error, SyntaxError):  # Python quotes the file, which may be a notebook
            error.text = source.line(error.lineno or 0)
        raise fault_of(error, source.filename) from None


def _as_board(result: Any, h: int, w: int) -> Board:
    """Convert a function's result, such as a NumPy array, to lists of ints, or raise."""
    rows = result.tolist() if hasattr(result, "tolist") else list(result)
    if len(rows) != h or any(not hasattr(row, "__len__") or len(row) != w for row in rows):
        raise InputError(
            f"the answer must be a {h}×{w} board, a list of rows, but it is {brief(rows)}.",
            f"答えは {h}×{w} の二次元配列（行のリスト）のはずですが、{brief(rows)} です。",
        )
    if {type(value) for row in rows for value in row} == {int}:
        return [row if type(row) is list else list(row) for row in rows]
    return [[_as_int(value, i, j) for j, value in enumerate(row)] for i, row in enumerate(rows)]


def _as_int(value: Any, i: int, j: int) -> int:
    with suppress(Exception):
        if not hasattr(value, "__len__") and int(value) == value:
            return int(value)
    raise InputError(
        f"cell [{i}][{j}] is not a whole number: it holds {brief(value, 30)}.",
        f"マス [{i}][{j}] が整数ではありません（{brief(value, 30)} が入っています）。",
    )
