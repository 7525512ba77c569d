"""Choose the lines of a source that a slide shows."""

import ast
from collections.abc import Iterable
from typing import NamedTuple

from sweeplib.loops.trace import Trace
from sweeplib.pysource import Source

INDENT = 2  # spaces a level, in place of the source's own, to leave room for large letters


class Line(NamedTuple):
    number: int
    text: str


def listing(source: Source, numbers: Iterable[int]) -> list[Line]:
    """Those lines, without the blank ones, moved left as far as they go."""
    texts = {n: source.line(n).expandtabs(4).rstrip() for n in sorted(set(numbers))}
    depths = {n: len(text) - len(text.lstrip()) for n, text in texts.items() if text}
    levels = sorted(set(depths.values()))
    return [
        Line(n, " " * INDENT * levels.index(depth) + texts[n].lstrip())
        for n, depth in depths.items()
    ]


def loop_listing(trace: Trace, also: Iterable[int] = ()) -> list[Line]:
    """The loops over the neighbours, and any helper function that they call."""
    sites = {trace.notes[k].site for visit in trace.visits[:2000] for k in visit.notes}
    elsewhere = {trace.sites[site].node.lineno for site in sites} - trace.loop_lines
    functions = [node for node in ast.walk(trace.source.parse()) if type(node) is ast.FunctionDef]
    numbers = {*trace.loop_lines, *elsewhere, *also}
    for function in functions:
        lines = set(range(function.lineno, (function.end_lineno or 0) + 1))
        if lines & elsewhere or (not trace.visits and function.name == "count_bombs"):
            if ast.get_docstring(function) is not None:
                doc = function.body[0]
                lines -= set(range(doc.lineno, (doc.end_lineno or 0) + 1))
            numbers |= lines
    return listing(trace.source, numbers)
