"""The two ways to trace a student's file, as functions whose arguments and results are JSON.

On the desktop, `confined` has the sandbox call them. In the playground they are called directly.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sweeplib.boards import Board
from sweeplib.student_code.goal import COUNTING_FUNCTION
from sweeplib.student_code.step_limit import capped_recursion
from sweeplib.student_code.stubs import same_random_numbers
from sweeplib.student_code.submission import python_source
from sweeplib.support.errors import InputError
from sweeplib.support.garbage import garbage_collection_paused
from sweeplib.support.source import Source
from sweeplib.tracing.program_trace import trace_program
from sweeplib.tracing.student_trace import trace_function
from sweeplib.tracing.trace import Trace

DEEPEST_RECURSION = 20_000


class TracedFile(NamedTuple):
    trace: Trace
    answer: Board | None = None  # of a `count_bombs` that gave one
    printed: str = ""  # by a program


def function_job(report: Callable[..., None], text: str, filename: str, board: Board) -> TracedFile:
    with _source_to_trace(text, filename) as source:
        trace, answer = trace_function(source, board)
    return TracedFile(trace, answer=answer)


def program_job(report: Callable[..., None], text: str, filename: str) -> TracedFile:
    with _source_to_trace(text, filename) as source:
        trace, printed = trace_program(source)
    return TracedFile(trace, printed=printed)


@contextmanager
def _source_to_trace(text: str, filename: str) -> Iterator[Source]:
    """`random` is seeded, so that a window and an export show the same run."""
    source = python_source(text, filename, COUNTING_FUNCTION)
    try:
        with (
            same_random_numbers(),
            capped_recursion(DEEPEST_RECURSION),
            garbage_collection_paused(),
        ):
            yield source
    except InputError as error:
        raise source.with_notebook_cell(error.at(filename)) from None
