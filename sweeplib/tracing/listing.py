"""Choose the lines of a source that a slide shows."""

import ast
from collections.abc import Iterable
from typing import NamedTuple

from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import find_nodes, lines_of
from sweeplib.tracing.trace import Trace

INDENT = 2  # spaces a level, in place of the source's own, to leave room for large letters


class CodeLine(NamedTuple):
    number: int
    text: str


def listing(source: Source, numbers: Iterable[int]) -> list[CodeLine]:
    """Those lines, without the blank ones, moved left as far as they go."""
    texts = {n: source.line(n).expandtabs(4).rstrip() for n in sorted(set(numbers))}
    depths = {n: len(text) - len(text.lstrip()) for n, text in texts.items() if text}
    levels = sorted(set(depths.values()))
    return [
        CodeLine(n, " " * INDENT * levels.index(depth) + texts[n].lstrip())
        for n, depth in depths.items()
    ]


def loop_listing(trace: Trace, also: Iterable[int] = ()) -> list[CodeLine]:
    """The loops over the neighbours, and any helper function that they call."""
    sites = {trace.evaluations[k].site for visit in trace.visits[:2000] for k in visit.evaluations}
    elsewhere = {trace.sites[site].node.lineno for site in sites} - trace.loop_lines
    numbers = {*trace.loop_lines, *elsewhere}
    for function in find_nodes(trace.source.parse(), ast.FunctionDef):
        lines = set(lines_of(function))
        if lines & elsewhere or (not numbers and function.name == trace.function.split(".")[-1]):
            if ast.get_docstring(function) is not None:
                lines -= set(lines_of(function.body[0]))
            numbers |= lines
    numbers = numbers or set(range(1, trace.source.text.count("\n") + 2))  # as for a lambda
    return listing(trace.source, {*numbers, *also})
