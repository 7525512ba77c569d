"""Choose the lines of a source that a slide shows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sweeplib.support.source import Source
from sweeplib.tracing.run import Run
from sweeplib.tracing.trace import Trace
from sweeplib.tracing.visits import Visit

INDENT = 2  # spaces a level, in place of the source's own, to leave room for large letters


class CodeLine(NamedTuple):
    number: int
    text: str


def listing(source: Source, numbers: Iterable[int]) -> list[CodeLine]:
    """The lines with those numbers, without the blank ones, and indented as little as possible."""
    texts = {number: source.line(number).expandtabs(4).rstrip() for number in sorted(set(numbers))}
    indents = {number: len(text) - len(text.lstrip()) for number, text in texts.items() if text}
    levels = sorted(set(indents.values()))
    return [
        CodeLine(number, " " * INDENT * levels.index(indent) + texts[number].lstrip())
        for number, indent in indents.items()
    ]


def neighbor_loop_lines(trace: Trace, scope: int) -> list[int]:
    """The lines of that scope and of the loops around it, short of those that go over the cells."""
    inner = outermost = trace.scopes[scope]
    while outermost.outer is not None:
        outer = trace.scopes[outermost.outer]
        sets_cell = not set(inner.cell_names).isdisjoint(outer.variables)
        if outer.kind == "function" or sets_cell or (outer.cell_names and not outer.has_offsets):
            break
        outermost = outer
    return outermost.lines


def called_lines(run: Run, visits: Sequence[Visit]) -> set[int]:
    """The lines of the functions that those visits call."""
    entered = {
        event[1] for visit in visits for event in run.events_of(visit) if event[0] == "enter"
    }
    scopes = [run.trace.scopes[number] for number in entered]
    return {line for scope in scopes if scope.kind == "function" for line in scope.lines}


def lines_around(trace: Trace, line: int) -> list[list[int]]:
    """The lines of each loop and function that holds that line, from the inside out."""
    around = [scope.lines for scope in trace.scopes if line in scope.lines]
    return sorted(around, key=len)
