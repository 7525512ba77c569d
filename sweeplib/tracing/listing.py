"""Choose the lines of a source that a slide shows."""

import ast
from collections.abc import Iterable
from typing import NamedTuple

from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import find_nodes, lines_of
from sweeplib.tracing.trace import Trace

INDENT = 2  # spaces a level, in place of the source's own, to leave room for large letters
_SAMPLED_VISITS = 2000  # enough to see which lines a loop runs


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


def loop_listing(trace: Trace, also: Iterable[int] = ()) -> list[CodeLine]:
    """The loops over the neighbours, any helper function that they call, and the lines `also`.

    If no such loop was found, it is the whole counting function.
    """
    outside_loops = _lines_run_in_visits(trace) - trace.loop_lines
    numbers = {*trace.loop_lines, *outside_loops}
    function_name = trace.function_name.split(".")[-1]  # without its class
    for function in find_nodes(trace.source.parse(), ast.FunctionDef):
        runs_in_visits = not outside_loops.isdisjoint(lines_of(function))
        if runs_in_visits or (not numbers and function.name == function_name):
            numbers |= _lines_without_docstring(function)
    if not numbers:  # there is no def, as for a lambda
        line_count = trace.source.text.count("\n") + 1
        numbers = set(range(1, line_count + 1))
    return listing(trace.source, {*numbers, *also})


def _lines_run_in_visits(trace: Trace) -> set[int]:
    visits = trace.visits[:_SAMPLED_VISITS]
    node_indices = {
        trace.evaluations[index].node_index for visit in visits for index in visit.evaluations
    }
    return {trace.traced_nodes[index].node.lineno for index in node_indices}


def _lines_without_docstring(function: ast.FunctionDef) -> set[int]:
    lines = set(lines_of(function))
    if ast.get_docstring(function) is not None:
        lines -= set(lines_of(function.body[0]))
    return lines
