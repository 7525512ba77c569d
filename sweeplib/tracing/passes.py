"""Nest a trace's events into passes: each pass through a loop, and each call of a function."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sweeplib.boards import Cell
from sweeplib.tracing.trace import Event, Trace


class AimedAt(NamedTuple):
    """The places of an "aim" event. `Scope` explains them."""

    board: int
    indices: Cell
    target: Cell
    cell: Cell


@dataclass(slots=True, eq=False)
class Pass:
    scope: int
    outer: "Pass | None"
    start: int  # its events are those from this index, which is its "enter", up to `stop`
    stop: int
    aim_event: Event | None = None
    uses_cells: bool = False  # it, or a pass inside it, read or wrote a cell
    has_body: bool = True  # false for the last test of a while loop

    @property
    def aim(self) -> AimedAt | None:
        if not self.aim_event:
            return None
        _, _, board, i, j, target_i, target_j, cell_i, cell_j = self.aim_event
        return AimedAt(board, (i, j), (target_i, target_j), (cell_i, cell_j))


@dataclass
class TraceOutline:
    """The passes of a trace in the order of their starts, and the indices of some of its events."""

    passes: list[Pass] = field(default_factory=list)
    # Each "write", "change" and "miss", with the innermost pass that it is in.
    effects: list[tuple[int, Pass | None]] = field(default_factory=list)
    renamings: list[int] = field(default_factory=list)  # the "names" events
    yields: list[int] = field(default_factory=list)


def outline_of(trace: Trace) -> TraceOutline:
    outline = TraceOutline()
    end = len(trace.events)
    while_loops = {number for number, scope in enumerate(trace.scopes) if scope.kind == "while"}
    current: Pass | None = None
    for index, event in enumerate(trace.events):
        kind = event[0]
        if kind in ("start", "result"):
            continue
        if kind == "enter":
            scope = event[1]
            if scope in while_loops and current and current.scope == scope:
                current = _close(current, scope, index)
            current = Pass(scope, current, index, end)
            outline.passes.append(current)
        elif kind == "leave":
            current = _close(current, event[1], index)
        elif kind == "names":
            outline.renamings.append(index)
        elif kind == "yield":
            outline.yields.append(index)
        elif current and kind == "aim":
            current.aim_event = event
        elif current and kind == "done":
            current.has_body = False
        elif kind in ("read", "write", "change", "miss"):
            if kind != "read":
                outline.effects.append((index, current))
            _mark_use_of_cells(current)
    return outline


def _close(current: Pass | None, scope: int, index: int) -> Pass | None:
    """End the innermost open pass of that scope, and return the innermost that is still open.

    The two need not be nested: a generator's pass stays open while its caller's passes begin.
    """
    inner, ending = None, current
    while ending and ending.scope != scope:
        inner, ending = ending, ending.outer
    if not ending:
        return current
    ending.stop = index
    if inner:
        inner.outer = ending.outer
        return current
    return ending.outer


def _mark_use_of_cells(inner: Pass | None) -> None:
    while inner and not inner.uses_cells:
        inner.uses_cells = True
        inner = inner.outer
