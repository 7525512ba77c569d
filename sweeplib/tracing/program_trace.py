"""Trace a whole program, which runs as `python FILE` would and calls its own functions."""

import io
import sys
from typing import Any, NoReturn

from sweeplib.boards import MAX_DRAWN_SIDE, too_large_to_draw
from sweeplib.student_code.out_of_reach import with_true_cause
from sweeplib.student_code.program import fault_of, script_variables
from sweeplib.student_code.stubs import CapturedOutput, captured_output
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.tracing.record import Recording
from sweeplib.tracing.trace import Trace

MOST_TURNS = 200_000  # a generation of Life on 50×50 takes about 33,000


class _AsksForInput(BaseException):
    """Not an Exception, so that the program's own `except Exception` lets it through."""


class _NoKeyboard(io.TextIOBase):
    def read(self, *_: Any) -> NoReturn:
        raise _AsksForInput

    readline = read


def trace_program(source: Source) -> tuple[Trace, str]:
    """The trace, and the start of what was printed. An error or an endless loop is in the trace.

    Raises `InputError` if there is nothing to show, or too much.
    """
    trace, output = _record(source)
    if refusal := _refusal(trace):
        raise refusal
    return trace, output.text + ("…\n" if output.is_full else "")


def _record(source: Source) -> tuple[Trace, CapturedOutput]:
    variables = script_variables(source)
    recording = Recording(source, variables, MOST_TURNS)
    error = None
    with captured_output() as output:
        sys.stdin = _NoKeyboard()
        arguments, sys.argv = sys.argv, [source.filename]
        try:
            with recording.running() as code:
                exec(code, variables)
        except _AsksForInput as asked:
            raise _input_error(fault_of(asked, source)) from None
        except MemoryError:  # none may be left for the trace
            raise
        except BaseException as raised:
            is_normal_exit = isinstance(raised, SystemExit) and not raised.code
            error = None if is_normal_exit else with_true_cause(fault_of(raised, source))
        finally:
            sys.argv = arguments
    return recording.trace(error), output


def _input_error(location: InputError) -> InputError:
    return InputError(
        "nobody can answer input() here: write the values in the program itself.",
        "ここでは input() に答えられません。値はプログラムの中に直接書いてください。",
    ).at(location.place, location.line)


def _refusal(trace: Trace) -> InputError | None:
    for rows in trace.boards:
        h, w = len(rows), len(rows[0])
        if max(h, w) > MAX_DRAWN_SIDE:
            return InputError(*too_large_to_draw(h, w))
    if trace.fault and trace.fault.is_too_long:
        return InputError(
            f"this is too long to animate, as its loops and calls take over {MOST_TURNS:,} turns: "
            "use a smaller board, or fewer rounds.",
            f"繰り返しと関数の呼び出しが {MOST_TURNS:,} 回を超え、長すぎて表示できません。"
            "盤面を小さくするか、回数を減らしてください。",
        )
    if not trace.fault and not any(event[0] in ("read", "write", "aim") for event in trace.events):
        return InputError(
            "this program used no board as it ran. Make a list of equally long rows, index it "
            "twice, as in cell[i][j], and call the function that does so.",
            "このプログラムは実行中に盤面を使いませんでした。同じ長さの行のリストを作り、"
            "cell[i][j] のように添字を 2 つ付けて使ってください。関数は呼び出す必要があります。",
        )
    return None
