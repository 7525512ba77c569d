"""The process in which students' code runs. Its imports are few, as it starts many times."""

import ast
import os
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from sweeplib.marking.cases import Case
from sweeplib.marking.judge import judge
from sweeplib.marking.result import result_of
from sweeplib.student_code.program import parse
from sweeplib.student_code.stubs import NullModule
from sweeplib.student_code.submission import read_submission
from sweeplib.support import workers
from sweeplib.support.errors import InputError
from sweeplib.support.py5_globals import install_as_py5

BACKSTOP_SECONDS = 600
_STATELESS = {"collections", "copy", "functools", "itertools", "math", "pprint", "typing"}
_REACHING = {"open", "eval", "exec", "globals", "locals", "vars", "getattr", "setattr", "delattr"}
_REACHING |= {"breakpoint", "help", "sys"}


def judge_one(path: Path, cases: list[Case], skip: Collection[int]) -> None:
    _settle()
    with workers.time_limit(BACKSTOP_SECONDS):
        try:
            result = judge(read_submission(path), cases, skip, workers.send_status)
        except InputError as unreadable:
            result = result_of("cannot_run", [(unreadable.en, unreadable.ja)])
    workers.send_status(result=result)


def judge_harmless(paths: Sequence[Path], cases: list[Case]) -> None:
    """Starting Python costs more than judging, so files that leave no trace share a process."""
    _settle()
    results = {}
    with workers.time_limit(BACKSTOP_SECONDS):
        for path in paths:
            with suppress(InputError):
                if _leaves_no_trace(parse(source := read_submission(path))):
                    results[path] = judge(source, cases)
                    workers.send_status(results=results)


def _settle() -> None:
    folder = workers.worker_folder() / "files"
    folder.mkdir()
    os.chdir(folder)
    workers.send_status(pid=os.getpid(), folder=folder)
    nothing: Any = NullModule()  # for a sketch that the file imports
    install_as_py5(nothing)
    sys.modules["sweeplib.sketch"] = nothing


def _leaves_no_trace(tree: ast.Module) -> bool:
    """Whether it can reach nothing but its own variables: no file, and no module's state."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names) if not {alias.name for alias in names} <= _STATELESS:
                return False
            case ast.ImportFrom(module) if module not in _STATELESS:
                return False
            case ast.Attribute(_, name, use) if type(use) is not ast.Load or _is_inner(name):
                return False
            case ast.Name(name) | ast.FunctionDef(name) | ast.alias(name) if _is_inner(name):
                return False
    return True


def _is_inner(name: str) -> bool:
    return name in _REACHING or (name.startswith("_") and name not in ("_", "__name__"))
