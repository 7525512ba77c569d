"""The jobs that run in a worker process, where students' code can be stopped.

`processes` starts them. The imports here are few, as a worker starts many times.
"""

import ast
import os
import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from sweeplib.marking.exercise import Exercise
from sweeplib.marking.judge import judge
from sweeplib.marking.newer_python import allow_for_newer_python
from sweeplib.marking.other_exercise import allow_for_other_exercise
from sweeplib.marking.result import MarkingResult, make_result, message_of
from sweeplib.student_code.program import parse
from sweeplib.student_code.stubs import NullModule
from sweeplib.student_code.submission import read_submission
from sweeplib.support import workers
from sweeplib.support.errors import InputError
from sweeplib.support.py5_globals import install_as_py5
from sweeplib.support.source import Source

# By the clock. The limits in `processes` normally stop a worker long before.
BACKSTOP_SECONDS = 600
# The playground stops at 1000. An older Python counts a comprehension as a call too.
_RECURSION_LIMIT = 2500

_STATELESS_MODULES = {"collections", "copy", "functools", "itertools", "math", "pprint", "typing"}
# With these names, code can reach files or the state of the interpreter.
_UNSAFE_NAMES = {
    "open",
    "eval",
    "exec",
    "globals",
    "locals",
    "vars",
    "getattr",
    "setattr",
    "delattr",
    "breakpoint",
    "help",
    "sys",
}


def judge_one(path: Path, exercise: Exercise, skipped_lines: Collection[int]) -> None:
    """Judge one file, and send the status "result"."""
    prepare_process()
    with workers.time_limit(BACKSTOP_SECONDS):
        try:
            source = read_submission(path, exercise.goal.function)
            result = _judge_on_desktop(source, exercise, skipped_lines, workers.send_status)
        except InputError as unreadable:
            result = make_result("cannot_run", [message_of(unreadable)])
    workers.send_status(result=result)


def judge_self_contained(paths: Sequence[Path], exercise: Exercise) -> None:
    """Judge the files that cannot affect one another, and send the status "results", by path.

    Starting Python costs more than judging, so these share a process. The others are left out.
    """
    prepare_process()
    results = {}
    with workers.time_limit(BACKSTOP_SECONDS):
        for path in paths:
            with suppress(InputError):
                source = read_submission(path, exercise.goal.function)
                if _is_self_contained(parse(source)):
                    results[path] = _judge_on_desktop(source, exercise)
                    workers.send_status(results=results)


def _judge_on_desktop(
    source: Source,
    exercise: Exercise,
    skipped_lines: Collection[int] = (),
    report_progress: Callable[..., object] = lambda **_: None,
) -> MarkingResult:
    result = judge(source, exercise, skipped_lines, report_progress)
    report_progress(result=result)  # it stands if the code has to be stopped in the next step
    if not skipped_lines:  # such a line would have to be stopped again
        result = allow_for_other_exercise(result, source, exercise)
    if result.other_exercise:
        return result
    return allow_for_newer_python(result, source)


def prepare_process() -> None:
    """Move to an empty folder, say what to monitor, and make py5 do nothing."""
    folder = workers.worker_folder() / "files"
    folder.mkdir()
    os.chdir(folder)
    sys.setrecursionlimit(_RECURSION_LIMIT)
    workers.send_status(pid=os.getpid(), folder=folder)
    null_module: Any = NullModule()  # for a sketch that the file imports
    install_as_py5(null_module)
    sys.modules["sweeplib.sketch"] = null_module


def _is_self_contained(tree: ast.Module) -> bool:
    """Whether the code can reach nothing but its own variables: no file, and no module's state."""
    return not any(map(_may_reach_outside, ast.walk(tree)))


def _may_reach_outside(node: ast.AST) -> bool:
    match node:
        case ast.Import(names=aliases):
            return any(alias.name not in _STATELESS_MODULES for alias in aliases)
        case ast.ImportFrom(module=module):
            return module not in _STATELESS_MODULES
        case ast.Attribute(attr=name, ctx=context):
            return not isinstance(context, ast.Load) or _is_unsafe_name(name)
        case ast.Name(id=name) | ast.FunctionDef(name=name) | ast.alias(name=name):
            return _is_unsafe_name(name)
    return False


def _is_unsafe_name(name: str) -> bool:
    is_private = name.startswith("_") and name not in ("_", "__name__")
    return is_private or name in _UNSAFE_NAMES
