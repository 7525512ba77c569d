"""The working of one visit: each test and assignment that ran, with its values put in."""

import ast
import copy
from functools import lru_cache
from typing import Any, NamedTuple

from sweeplib.support.errors import brief
from sweeplib.support.language import indices
from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import find_nodes
from sweeplib.tracing.event_log import NO_VALUE, CellAccess
from sweeplib.tracing.line_roles import LineRole, role_of
from sweeplib.tracing.trace import Trace


class WorkedLine(NamedTuple):
    line: int
    code: str  # as written: "0 <= ni < h"
    worked: str  # with values: "0 <= 1 < 3"
    result: str = ""  # "True", "False" or the name of an error
    changes: bool = False
    kind: LineRole = ""
    raises: bool = False  # if so, `result` is the name of the error

    @property
    def text(self) -> str:
        return f"{self.worked} … {self.result}" if self.result else self.worked


def worked_lines(trace: Trace, n: int) -> list[WorkedLine]:
    writes = {touch.evaluation: touch for touch in trace.accesses_of(n) if touch.is_write}
    rows = []
    for k in trace.visits[n].evaluations:
        evaluation = trace.evaluations[k]
        node, names, _ = trace.sites[evaluation.site]
        values = dict(zip(names, evaluation.values, strict=True))
        if k in writes and (row := _write(node, writes[k])):
            rows.append(row)
        elif (change := trace.tally_change(evaluation)) and change.new is not None:
            worked = "{}: {} → {}".format(*change)
            rows.append(
                WorkedLine(node.lineno, ast.unparse(node), worked, changes=True, kind="count")
            )
        elif isinstance(node, ast.AugAssign):
            rows.append(WorkedLine(node.lineno, ast.unparse(node), with_values(node, values)))
        elif isinstance(node, ast.Assign):
            rows += _assignments(node, values, evaluation.result, trace.source)
        elif not isinstance(node, ast.Constant):
            result = "" if evaluation.result is NO_VALUE else brief(evaluation.result, 12)
            kind = role_of(node, trace.source) if isinstance(node, ast.Compare) else ""
            worked = with_values(node, values)
            rows.append(WorkedLine(node.lineno, ast.unparse(node), worked, result, kind=kind))
    if rows and trace.crash and trace.crashes_at(n):
        rows[-1] = rows[-1]._replace(result=trace.crash.kind, changes=False, raises=True)
    return rows


def _write(node: ast.expr | ast.stmt, touch: CellAccess) -> WorkedLine | None:
    match node:
        case ast.AugAssign(ast.Subscript(grid)) | ast.Assign([ast.Subscript(grid)]):
            if isinstance(grid, ast.Subscript):
                name = ast.unparse(grid.value) + indices(touch.asked)
            else:
                name = f"{ast.unparse(grid)}[{touch.asked[1]}]"
            change = f"{name}: {brief(touch.old, 12)} → {brief(touch.new, 12)}"
            return WorkedLine(node.lineno, ast.unparse(node), change, changes=True, kind="count")
    return None


def _assignments(
    node: ast.Assign, values: dict[str, Any], result: Any, source: Source
) -> list[WorkedLine]:
    """One row for ``a = ...``, and two for ``a, b = ..., ...``."""
    parts = [(node.targets[0], node.value, result)]
    match node.targets[0], node.value, result:
        case ast.Tuple(targets), ast.Tuple(sources), tuple(results):
            if len(targets) == len(sources) == len(results):
                parts = list(zip(targets, sources, results, strict=True))
    rows = []
    for target, value, outcome in parts:
        name, written = ast.unparse(target), ast.unparse(value)
        stages = [name, written, with_values(value, values)]
        if len(written) > 10:
            del stages[1]  # the code above already shows it
        if type(outcome) in (int, bool, tuple):
            stages.append(brief(outcome, 20))
        worked = " = ".join(dict.fromkeys(stages))
        rows.append(
            WorkedLine(node.lineno, f"{name} = {written}", worked, kind=role_of(target, source))
        )
    return rows


def with_values(node: ast.AST, values: dict[str, Any]) -> str:
    """The code, with each whole number among `values` in the place of its variable."""
    return _with_numbers(node, **{k: v for k, v in values.items() if type(v) in (int, bool)})


@lru_cache(maxsize=1024, typed=True)  # most visits repeat the sums and tests of earlier ones
def _with_numbers(node: ast.AST, /, **values: int) -> str:
    node = copy.deepcopy(node)
    for part in find_nodes(node, ast.comprehension | ast.NamedExpr):
        own = {
            name.id for name in find_nodes(part.target, ast.Name)
        }  # set here, so of no one value
        values = {name: value for name, value in values.items() if name not in own}
    for part in ast.walk(node):
        if isinstance(part, ast.Subscript) and (index := _sum(part.slice, values)) is not None:
            part.slice = ast.Constant(index)
    sums = find_nodes(node, ast.BinOp)
    bracketed = [s.right for s in sums] + [s.left for s in sums if isinstance(s.op, ast.Pow)]
    for name in find_nodes(node, ast.Name):
        if isinstance(name.ctx, ast.Load) and name.id in values:
            text = brief(values[name.id], 12)
            name.id = f"({text})" if text[0] == "-" and name in bracketed else text
    return ast.unparse(node)


def _sum(node: ast.expr, values: dict[str, Any]) -> int | None:
    """The value of an index like ``i + di``."""
    match node:
        case ast.Constant(int(number)):
            return number
        case ast.Name(name) if type(values.get(name)) is int:
            return values[name]
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            a, b = _sum(left, values), _sum(right, values)
            if a is not None and b is not None:
                return a + b if isinstance(sign, ast.Add) else a - b
    return None
