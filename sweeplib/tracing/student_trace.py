"""Trace the counting function in a student's file.

Its visits (the iterations of its loops over a cell's neighbours) have to be inferred. If they
cannot be inferred reliably, the trace has none, and holds only the function's answer.
"""

from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from sweeplib.boards import Board
from sweeplib.counting import count_bombs
from sweeplib.student_code import memory_hook
from sweeplib.student_code.board_function import BoardFunction
from sweeplib.student_code.find_function import FunctionFinder
from sweeplib.student_code.goal import COUNTING_BOMBS, Goal
from sweeplib.student_code.program import Answer, StudentProgram, behaviour
from sweeplib.student_code.step_limit import EndlessError, step_limit_for
from sweeplib.student_code.stubs import captured_output
from sweeplib.student_code.submission import read_submission
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.tracing.infer_visits import visit_finders
from sweeplib.tracing.loop_run import garbage_collection_paused
from sweeplib.tracing.record import CALIBRATION_BOARD, record, with_visits
from sweeplib.tracing.trace import Trace
from sweeplib.tracing.validate import is_plausible, matches_right_answer


def trace_file(path: Path, board: Board) -> Trace:
    """Trace any file that the `check` command reads. It runs in a temporary folder."""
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
    """Raises `InputError` if the file cannot be loaded. A crash is part of the trace."""
    with memory_hook.limit(source.filename), captured_output():
        program, function = _load(source, COUNTING_BOMBS)
        calibration_answer = program.answer(function, CALIBRATION_BOARD)
        is_endless = behaviour(calibration_answer) is EndlessError
        step_limit = step_limit_for(0) if is_endless else None
        fresh_program = StudentProgram(source)  # a call may leave state behind
        answer = fresh_program.answer(function, board, step_limit)
    right_directions = _directions_counted_right(board, answer, calibration_answer)

    with garbage_collection_paused():
        trace, log = record(program, function, board)
        calibration, calibration_log = record(program, function, CALIBRATION_BOARD)
        if behaviour(trace.answer) == behaviour(answer):  # recording did not change the answer
            for find_visits in visit_finders([calibration_log, log], trace.traced_nodes):
                on_calibration = with_visits(calibration, calibration_log, find_visits)
                on_board = with_visits(trace, log, find_visits, on_calibration)
                if _are_valid([on_calibration, on_board], right_directions):
                    return on_board
    return replace(trace, answer=answer, evaluations=(), accesses=())


def result_on(source: Source, board: Board, goal: Goal = COUNTING_BOMBS) -> Board:
    """The answer that the file's function gives for `board`. What it prints meanwhile is shown."""
    program, function = _load(source, goal)
    answer = program.answer(function, board)
    if isinstance(answer, InputError):
        raise answer.at(source.filename)
    return answer


def _load(source: Source, goal: Goal) -> tuple[StudentProgram, BoardFunction]:
    try:
        with captured_output():
            program = StudentProgram(source)
            return program, FunctionFinder(program, goal).find()
    except InputError as fault:
        raise fault.at(source.filename) from None


def _directions_counted_right(
    board: Board, answer: Answer, calibration_answer: Answer
) -> list[int]:
    """The numbers of directions, of 8 and 4, for which both answers are right."""
    return [
        directions
        for directions in (8, 4)
        if answer == count_bombs(board, directions)
        and calibration_answer == count_bombs(CALIBRATION_BOARD, directions)
    ]


def _are_valid(traces: list[Trace], right_directions: list[int]) -> bool:
    """Whether the visits that were inferred for these traces of one function may be shown."""
    if not is_plausible(traces):
        return False
    return all(
        matches_right_answer(trace, directions)
        for trace in traces
        for directions in right_directions
    )
