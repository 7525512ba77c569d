"""Have the sandbox trace a student's file, and check the trace that comes out.

The sandbox runs in a worker process of its own: wasmtime and Java both handle the same signals.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from sweeplib.boards import Board
from sweeplib.hand_ins.find_files import single_submission
from sweeplib.hand_ins.helper_modules import HelperModules
from sweeplib.sandbox.in_worker import run_in_own_process
from sweeplib.sandbox.replies import Outcome, make_job, value_of
from sweeplib.student_code.goal import COUNTING_FUNCTION
from sweeplib.student_code.stopping import stopped_error
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.tracing.jobs import TracedFile
from sweeplib.tracing.trace import Fault, Rows, Scope, Statement, Trace
from sweeplib.tracing.trace_check import is_consistent
from sweeplib.tracing.values import Value

_MOST_PRINTED_CHARACTERS = 20_000
_Event = tuple[Value | dict[str, int], ...]
_Trace = tuple[
    Source, list[Scope], list[Statement], list[str], list[Rows], list[_Event], Fault | None
]


def trace_confined(
    job_function: Callable[..., TracedFile], path: Path, lang: str, **arguments: Any
) -> TracedFile:
    """`job_function` is one of those in `jobs`. `path` may lead into a zip."""
    file = single_submission(path)
    text = file.read()
    job = make_job(job_function, text=text, filename=file.filename, **arguments)
    outcome = run_in_own_process(job, HelperModules(file, text, COUNTING_FUNCTION).read, lang)
    try:
        return checked_result(outcome, file.name)
    except InputError as error:  # after a subclass, an export would be tried again with Java
        raise InputError(error.en, error.ja, place=file.name, line=error.line) from None


def checked_result(outcome: Outcome, filename: str) -> TracedFile:
    """The sandbox has no say in the file's name, as messages quote lines from that file."""
    (source, *fields), answer, printed = value_of(outcome, tuple[_Trace, Board | None, str])
    trace = Trace(Source(source.text, filename), *fields)
    if not is_consistent(trace) or not _fits_first_board(answer, trace):
        raise stopped_error("invalid")
    return TracedFile(trace, answer, printed[:_MOST_PRINTED_CHARACTERS])


def _fits_first_board(answer: Board | None, trace: Trace) -> bool:
    if answer is None:
        return True
    return bool(trace.boards) and list(map(len, answer)) == list(map(len, trace.boards[0]))
