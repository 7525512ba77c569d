"""Run a counting function with a recorder listening, and make a trace of what it heard."""

from dataclasses import replace
from functools import partial

from sweeplib.boards import Board
from sweeplib.student_code.program import CountingFunction, StudentProgram, behaviour
from sweeplib.student_code.step_limit import EndlessError
from sweeplib.student_code.stubs import captured_output
from sweeplib.tracing.event_log import OVER_CELLS, EventLog
from sweeplib.tracing.infer_visits import VisitFinder
from sweeplib.tracing.instrument import RECORDER, Instrumenter
from sweeplib.tracing.loop_run import VISITS_OF_AN_ENDLESS_LOOP
from sweeplib.tracing.trace import Trace

# Each offset stays on this board somewhere, and it looks the same under no turn or mirror.
PROBE_BOARD: Board = [[0, 0, 0, -1, 0], [-1, 0, 0, 0, 0], [0, 0, -1, -1, 0], [0, -1, 0, 0, 0]]


def record(
    program: StudentProgram, counter: CountingFunction, board: Board
) -> tuple[Trace, EventLog]:
    """A trace that has no visits yet, and the raw events in which to look for them."""
    instrumenter, cell = Instrumenter(), [list(row) for row in board]
    run = EventLog(cell, instrumenter.loops)
    with captured_output():
        traced = program.changed_to(instrumenter.visit(program.source.parse()), **{RECORDER: run})
        run.clear()
        turns = 20_000 + 100 * run.h * run.w  # as many as there is memory to record
        got = traced.answer_in(counter, cell, turns, partial(run.each, OVER_CELLS))
    events = tuple(instrumenter.sites), tuple(run.evaluations), tuple(run.accesses)
    return Trace(program.source, board, (), got, frozenset(), *events, counter.name), run


def with_visits(
    trace: Trace, run: EventLog, reading: VisitFinder, probe: Trace | None = None
) -> Trace:
    """The trace of the `probe` tells what a tiny board, or one of bombs alone, leaves unused."""
    visits, loops = reading(run)
    if behaviour(trace.answer) is EndlessError:
        visits = visits[:VISITS_OF_AN_ENDLESS_LOOP]
    lines = frozenset(line for loop in loops for line in run.loops[loop])
    if not probe:
        return replace(trace, visits=tuple(visits), loop_lines=lines)
    return replace(
        trace,
        visits=tuple(visits),
        loop_lines=lines | probe.loop_lines,
        offsets_confirmed_elsewhere=probe.reports.confirmed_offsets,
        counters_misled_elsewhere=not probe.reports.counters_give_targets,
    )
