"""Load and call code that someone else wrote, and that may do anything."""

import __future__

import ast
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any

from sweeplib.boards import Board
from sweeplib.runtime.faults import explain_error
from sweeplib.runtime.sibling_imports import SiblingImporter
from sweeplib.student_code.board_function import BoardFunction, call_on_board
from sweeplib.student_code.step_limit import (
    STEP_FUNCTION,
    EndlessError,
    step_counter,
    step_limit_for,
    with_step_counting,
)
from sweeplib.student_code.stubs import students_builtins
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source

MODULE_NAME = "student_loop"
# A flag for `compile`. The playground's Python never evaluates type hints, so an older one must not
# either: a hint such as `List[int]` with no import would fail there alone.
IGNORE_TYPE_HINTS = __future__.annotations.compiler_flag

# For each top-level statement, such as a demonstration, when a file is run a second time. It is
# low because the search for a cause runs a file many times.
_RERUN_STEP_LIMIT = 50_000

Answer = Board | InputError  # the board that a function gave, or what went wrong
Behaviour = Board | type[BaseException]  # an answer, with the error's class in place of the error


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

        importer = SiblingImporter(os.path.dirname(source.filename))
        module = ModuleType(MODULE_NAME)
        sys.modules[MODULE_NAME] = module  # dataclasses look it up
        self.globals = vars(module)
        self.globals.update(
            extra_globals or {},
            __name__=MODULE_NAME,
            __builtins__=students_builtins(importer.installed),
            __file__=os.path.abspath(os.path.basename(source.filename)),
        )
        self.globals_at_start = dict(self.globals)

        tree = with_step_counting(changed_tree or parse(source))
        compile_source(tree, source)  # some syntax errors, such as a stray `return`, show only now
        with importer.installed():
            for statement in tree.body:
                self.globals[STEP_FUNCTION] = step_counter(step_limit or step_limit_for(0))
                try:
                    before_statement(statement.lineno)
                    exec(compile_source(ast.Module([statement], []), source), self.globals)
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
            extra_globals=extra_globals,
            before_statement=raise_known_fault,
            step_limit=_RERUN_STEP_LIMIT,
        )

    def answer(self, function: BoardFunction, board: Board) -> Answer:
        """Call `function` on a copy of `board`. An error is returned, not raised."""
        return self.answer_in_place(function, [row[:] for row in board])

    def answer_in_place(self, function: BoardFunction, board: Board) -> Answer:
        """Call `function` on `board` itself, as `call_on_board` describes."""
        cell_count = len(board) * len(board[0])
        self.globals[STEP_FUNCTION] = step_counter(step_limit_for(cell_count))
        try:
            call = get_function(self.functions, function.name)
            return call_on_board(call, function, board)
        except BaseException as error:
            return fault_of(error, self.source.filename)


def run_as_script(source: Source) -> InputError | None:
    """Run the file as `python FILE` would, so that what it prints shows. Returns its error, if any.

    Unlike a `StudentProgram`, it stops at its first error. Its imports get the same stubs.
    """
    names = script_variables(source) | {STEP_FUNCTION: step_counter(step_limit_for(0))}
    try:
        exec(compile_source(with_step_counting(parse(source)), source), names)
    except SystemExit:
        return None
    except (Exception, EndlessError) as error:
        return fault_of(error, source.filename)
    return None


def script_variables(source: Source) -> dict[str, Any]:
    """The global variables with which `python FILE` starts, but with stubs among the builtins."""
    importer = SiblingImporter(os.path.dirname(source.filename))
    return {
        "__name__": "__main__",
        "__file__": source.filename,
        "__builtins__": students_builtins(importer.installed),
    }


def get_function(names: dict[str, Any], name: str) -> Any:
    """Look up a function such as "count", or a method such as "Solver.count".

    A method is bound to a new instance, if the class can make one without arguments.
    """
    class_name, _, method_name = name.partition(".")
    if not method_name:
        return names[name]
    owner = names[class_name]
    with suppress(Exception, EndlessError, SystemExit):
        owner = owner()
    return getattr(owner, method_name)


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
    return compile_source(source.text, source, ast.PyCF_ONLY_AST)


def compile_source(code: str | ast.Module, source: Source, flags: int = IGNORE_TYPE_HINTS) -> Any:
    """Compile the source's text, or a tree made from it. An error is raised as an `InputError`."""
    try:
        return compile(code, source.filename, "exec", flags)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if isinstance(error, SyntaxError):  # Python quotes the file, which may be a notebook
            error.text = source.line(error.lineno or 0)
        raise fault_of(error, source.filename) from None
