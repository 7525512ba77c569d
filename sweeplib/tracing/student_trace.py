"""Trace the `count_bombs(cell)` in a student's file, on a board that we give it."""

from sweeplib.boards import Board, board_size
from sweeplib.student_code.board_function import BoardFunction
from sweeplib.student_code.find_function import takes_a_board
from sweeplib.student_code.goal import COUNTING_FUNCTION
from sweeplib.student_code.out_of_reach import with_true_cause
from sweeplib.student_code.program import StudentProgram
from sweeplib.student_code.stubs import captured_output
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.tracing.record import Recording, turns_for
from sweeplib.tracing.trace import Fault, Trace

_FUNCTION = BoardFunction(COUNTING_FUNCTION)


def trace_function(source: Source, board: Board) -> tuple[Trace, Board | None]:
    """The trace, whose first board is the given one, and the function's answer if it gave one.

    Raises `InputError` if the file has no such function.
    """
    with captured_output():
        program = _load(source)
        recording = Recording(source, program.globals, turns_for(*board_size(board)))
        cell = [list(row) for row in board]
        recording.log.boards.watch(cell)
        with recording.running_functions(*program.functions.values()):
            answer = program.answer_in_place(_FUNCTION, cell)
        trace = recording.trace(_fault_in(program, answer))
        if trace.fault and trace.fault.is_too_long:  # there is still its result to show
            answer = StudentProgram(source).answer(_FUNCTION, board)
            trace = trace._replace(events=[], fault=None)
            if error := _fault_in(program, answer):
                trace = trace._replace(fault=Fault(error.en, error.ja, error.line, error.kind))
    return trace, None if trace.fault or isinstance(answer, InputError) else answer


def _fault_in(program: StudentProgram, answer: Board | InputError) -> InputError | None:
    """Raises it instead, if the function only lacks what an import could not give it."""
    if not isinstance(answer, InputError):
        return None
    if missing_module := program.missing_module_behind(answer):
        raise with_true_cause(missing_module)
    return with_true_cause(answer)


def _load(source: Source) -> StudentProgram:
    """Run the file's top level, and make sure that it defines the function."""
    program = StudentProgram(source)
    if _FUNCTION.name not in program.functions:
        if failed := program.failed_statement_for(_FUNCTION.name):
            raise with_true_cause(failed.error)
    if not takes_a_board(program.functions.get(_FUNCTION.name)):
        raise InputError(
            "only a function “def count_bombs(cell):” can be followed here, and this file has "
            "none. The sketch animate shows any other program.",
            "ここでトレースできるのは関数「def count_bombs(cell):」だけですが、このファイルには"
            "ありません。ほかのプログラムはスケッチ animate で表示できます。",
            desktop_tip=(
                "Use “sweeplib run animate --loop FILE”.",
                "「sweeplib run animate --loop ファイル」を使ってください。",
            ),
        )
    return program
