"""Run an instrumented counting function, and make a `Trace` from the events that it logs."""

from dataclasses import replace
from functools import partial

from sweeplib.boards import Board
from sweeplib.student_code.board_function import BoardFunction
from sweeplib.student_code.program import StudentProgram, behaviour
from sweeplib.student_code.step_limit import EndlessError
from sweeplib.student_code.stubs import captured_output
from sweeplib.tracing.event_log import CALLERS_LOOP, EventLog
from sweeplib.tracing.infer_visits import VisitFinder
from sweeplib.tracing.instrument import LOG_VARIABLE, Instrumenter
from sweeplib.tracing.loop_run import VISITS_OF_AN_ENDLESS_LOOP
from sweeplib.tracing.trace import Trace

# A function is also run on this board, to learn how it counts. Each offset stays on the board
# somewhere, and no rotation or reflection maps the board to itself.
CALIBRATION_BOARD: Board = [
    [0, 0, 0, -1, 0],
    [-1, 0, 0, 0, 0],
    [0, 0, -1, -1, 0],
    [0, -1, 0, 0, 0],
]

# A recorded run gets as many steps (iterations and calls) as there is memory to record.
_BASE_STEP_LIMIT = 20_000
_STEP_LIMIT_PER_CELL = 100


def record(
    program: StudentProgram, function: BoardFunction, board: Board
) -> tuple[Trace, EventLog]:
    """Return a trace that has no visits yet, and the raw events in which to look for them."""
    instrumenter = Instrumenter()
    working_board = [list(row) for row in board]
    log = EventLog(working_board, instrumenter.loop_lines)
    step_limit = _BASE_STEP_LIMIT + _STEP_LIMIT_PER_CELL * log.h * log.w
    with captured_output():
        tree = instrumenter.visit(program.source.parse())
        instrumented = program.rerun_with(tree, **{LOG_VARIABLE: log})
        log.clear()
        answer = instrumented.answer_in_place(
            function, working_board, step_limit, iterate_cells=partial(log.iterate, CALLERS_LOOP)
        )
    trace = Trace(
        source=program.source,
        board=board,
        visits=(),
        answer=answer,
        loop_lines=frozenset(),
        traced_nodes=tuple(instrumenter.traced_nodes),
        evaluations=tuple(log.evaluations),
        accesses=tuple(log.accesses),
        function_name=function.name,
    )
    return trace, log


def with_visits(
    trace: Trace, log: EventLog, find_visits: VisitFinder, calibration: Trace | None = None
) -> Trace:
    """A copy of `trace` with the visits that `find_visits` finds in `log`.

    `calibration` is the same function's trace on `CALIBRATION_BOARD`. It supplies the loops and
    offsets that go unused on a tiny board, or on one of bombs alone.
    """
    visits, loops = find_visits(log)
    if behaviour(trace.answer) is EndlessError:
        visits = visits[:VISITS_OF_AN_ENDLESS_LOOP]
    lines = frozenset(line for loop in loops for line in log.loop_lines[loop])
    if not calibration:
        return replace(trace, visits=tuple(visits), loop_lines=lines)
    return replace(
        trace,
        visits=tuple(visits),
        loop_lines=lines | calibration.loop_lines,
        offsets_confirmed_by_calibration=calibration.reports.confirmed_offsets,
        counters_refuted_by_calibration=not calibration.reports.counters_give_targets,
    )
