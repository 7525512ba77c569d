"""Follow a student's function visit by visit. Where that cannot be done truly, show less."""

from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from sweeplib.boards import Board
from sweeplib.counting import count_bombs
from sweeplib.student_code.find_function import find_counting_function
from sweeplib.student_code.program import CountingFunction, StudentProgram, behaviour
from sweeplib.student_code.step_limit import EndlessError, step_limit_for
from sweeplib.student_code.stubs import captured_output
from sweeplib.student_code.submission import read_submission
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.tracing.infer_visits import visit_finders
from sweeplib.tracing.loop_run import garbage_collection_paused
from sweeplib.tracing.record import PROBE_BOARD, record, with_visits
from sweeplib.tracing.trace import Trace
from sweeplib.tracing.validate import is_plausible, matches_right_answer


def trace_file(path: Path, board: Board) -> Trace:
    """Any file that `check` reads. What it writes goes to a folder that is thrown away."""
    import tempfile

    source = read_submission(path.absolute())
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        try:
            return trace_source(source, board)
        except InputError as fault:
            if not fault.line or path.suffix.lower() != ".ipynb":
                raise
            en, ja = source.where(fault.line)  # the file's own lines are JSON
            raise InputError(f"{en}: {fault.en}", f"{ja}: {fault.ja}", place=fault.place) from None


def trace_source(source: Source, board: Board) -> Trace:
    """A file that cannot be loaded is an error; a crash is part of the trace."""
    program, counter = _loaded(source)
    with captured_output():
        on_probe = program.answer(counter, PROBE_BOARD)
        turns = step_limit_for(0) if behaviour(on_probe) is EndlessError else 0
        got = StudentProgram(source).answer(
            counter, board, turns
        )  # afresh: a call may leave state behind
    ways = [
        n for n in (8, 4) if [got, on_probe] == [count_bombs(b, n) for b in (board, PROBE_BOARD)]
    ]
    with garbage_collection_paused():
        (trace, run), (probe, probed) = (record(program, counter, b) for b in (board, PROBE_BOARD))
        if behaviour(trace.answer) == behaviour(got):  # being listened to did not change its end
            for reading in visit_finders([probed, run], trace.sites):
                tried = with_visits(probe, probed, reading)
                both = tried, with_visits(trace, run, reading, tried)
                if is_plausible(*both) and all(
                    matches_right_answer(each, n) for each in both for n in ways
                ):
                    return both[1]
    return replace(trace, answer=got, evaluations=(), accesses=())


def result_on(source: Source, board: Board) -> Board:
    """What the file's function makes of `board`. What it prints meanwhile is shown."""
    program, counter = _loaded(source)
    got = program.answer(counter, board)
    if isinstance(got, InputError):
        raise got.at(source.filename)
    return got


def _loaded(source: Source) -> tuple[StudentProgram, CountingFunction]:
    try:
        with captured_output():
            program = StudentProgram(source)
            return program, find_counting_function(program)
    except InputError as fault:
        raise fault.at(source.filename) from None
