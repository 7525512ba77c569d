"""Run a counting function with a recorder listening, and make a trace of what it heard."""

from dataclasses import replace
from functools import partial

from sweeplib.boards import Board
from sweeplib.student_code.program import ENDLESS, Counter, Program, behaviour
from sweeplib.student_code.stubs import muted
from sweeplib.tracing.event_log import OVER_CELLS, Recorder
from sweeplib.tracing.infer_visits import Reading
from sweeplib.tracing.instrument import RECORDER, Instrumenter
from sweeplib.tracing.loop_run import VISITS_OF_AN_ENDLESS_LOOP
from sweeplib.tracing.trace import Trace

# Each offset stays on this board somewhere, and it looks the same under no turn or mirror.
PROBE: Board = [[0, 0, 0, -1, 0], [-1, 0, 0, 0, 0], [0, 0, -1, -1, 0], [0, -1, 0, 0, 0]]


def record(program: Program, counter: Counter, board: Board) -> tuple[Trace, Recorder]:
    """A trace that has no visits yet, and the raw events in which to look for them."""
    instrumenter, cell = Instrumenter(), [list(row) for row in board]
    run = Recorder(cell, instrumenter.loops)
    with muted():
        traced = program.changed_to(instrumenter.visit(program.source.parse()), **{RECORDER: run})
        run.clear()
        turns = 20_000 + 100 * run.h * run.w  # as many as there is memory to record
        got = traced.answer_in(counter, cell, turns, partial(run.each, OVER_CELLS))
    events = tuple(instrumenter.sites), tuple(run.notes), tuple(run.touches)
    return Trace(program.source, board, (), got, frozenset(), *events, counter.name), run


def with_visits(trace: Trace, run: Recorder, reading: Reading, probe: Trace | None = None) -> Trace:
    """The trace of the `probe` tells what a tiny board, or one of bombs alone, leaves unused."""
    visits, loops = reading(run)
    if behaviour(trace.answer) == ENDLESS:
        visits = visits[:VISITS_OF_AN_ENDLESS_LOOP]
    lines = frozenset(line for loop in loops for line in run.loops[loop])
    if not probe:
        return replace(trace, visits=tuple(visits), loop_lines=lines)
    return replace(
        trace,
        visits=tuple(visits),
        loop_lines=lines | probe.loop_lines,
        offsets_confirmed_elsewhere=probe.accounts.confirmed_offsets,
        counters_misled_elsewhere=not probe.accounts.counters_give_targets,
    )
