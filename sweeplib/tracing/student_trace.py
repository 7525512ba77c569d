"""Trace the `count_bombs(cell)` in a student's file, on a board that we give it."""

import inspect
import tempfile
from contextlib import chdir
from pathlib import Path

from sweeplib.boards import Board, board_size
from sweeplib.student_code import memory_hook
from sweeplib.student_code.board_function import BoardFunction
from sweeplib.student_code.find_function import names_bound_by
from sweeplib.student_code.program import StudentProgram
from sweeplib.student_code.stubs import captured_output
from sweeplib.student_code.submission import read_submission
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.tracing.record import Recording, turns_for
from sweeplib.tracing.trace import Fault, Trace

_FUNCTION = BoardFunction("count_bombs")


def trace_file(path: Path, board: Board) -> tuple[Trace, Board | None]:
    """Trace any file that the `check` command reads. It runs in a temporary folder.

    Returns the trace, whose first board is the given one, and the function's answer if it gave one.
    Raises `InputError` if the file has no such function.
    """
    source = read_submission(path.absolute())
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        chdir(folder),
        memory_hook.limit(source.filename),
        captured_output(),
    ):
        try:
            return _trace_function(_load(source), board)
        except InputError as error:
            raise source.with_notebook_cell(error) from None


def _trace_function(program: StudentProgram, board: Board) -> tuple[Trace, Board | None]:
    recording = Recording(program.source, program.globals, turns_for(*board_size(board)))
    cell = [list(row) for row in board]
    recording.log.boards.watch(cell)
    with recording.running_functions(*program.functions.values()):
        answer = program.answer_in_place(_FUNCTION, cell)
    trace = recording.trace(answer if isinstance(answer, InputError) else None)
    if trace.fault and trace.fault.is_too_long:  # there is still its result to show
        answer = StudentProgram(program.source).answer(_FUNCTION, board)
        trace = trace._replace(events=[], fault=None)
        if isinstance(answer, InputError):
            trace = trace._replace(fault=Fault(answer.en, answer.ja, answer.line, answer.kind))
    return trace, None if trace.fault or isinstance(answer, InputError) else answer


def _load(source: Source) -> StudentProgram:
    """Run the file's top level, and make sure that it defines the function."""
    program = StudentProgram(source)
    function = program.functions.get(_FUNCTION.name)
    if function is None:
        for statement, fault in program.failed_statements:
            if _FUNCTION.name in names_bound_by(statement):
                raise fault
    try:
        inspect.signature(function).bind("the board")  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise InputError(
            "only a function “def count_bombs(cell):” can be followed here, and this file has "
            "none. The sketch animate shows any other program.",
            "ここでトレースできるのは関数「def count_bombs(cell):」だけですが、このファイルには"
            "ありません。ほかのプログラムはスケッチ animate で表示できます。",
            place=source.filename,
            desktop_tip=(
                "Use “sweeplib run animate --loop FILE”.",
                "「sweeplib run animate --loop ファイル」を使ってください。",
            ),
        ) from None
    return program
