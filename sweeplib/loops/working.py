"""The working of one visit: each test and assignment that ran, with its values put in."""

import ast
import copy
from typing import Any, NamedTuple

from sweeplib.errors import brief
from sweeplib.language import indices
from sweeplib.loops.recorder import PENDING, Touch
from sweeplib.loops.trace import Trace


class Row(NamedTuple):
    line: int
    code: str  # as written: "0 <= ni < h"
    worked: str  # with values: "0 <= 1 < 3"
    result: str = ""  # "True", "False" or the name of an error
    changes: bool = False

    @property
    def text(self) -> str:
        return f"{self.worked} … {self.result}" if self.result else self.worked


def working(trace: Trace, n: int) -> list[Row]:
    writes = {touch.note: touch for touch in trace.touches_of(n) if touch.is_write}
    rows = []
    for k in trace.visits[n].notes:
        note = trace.notes[k]
        node, names, tally = trace.sites[note.site]
        values = dict(zip(names, note.values, strict=True))
        if k in writes:
            rows.append(_write(node, writes[k]))
        elif change := trace.tally_change(note):
            worked = "{}: {} → {}".format(tally, *change)
            rows.append(Row(node.lineno, ast.unparse(node), worked, changes=True))
        elif isinstance(node, ast.AugAssign):
            rows.append(Row(node.lineno, ast.unparse(node), _with_values(node, values)))
        elif isinstance(node, ast.Assign):
            rows += _assignments(node, values, note.result)
        elif not isinstance(node, ast.Constant):
            result = "" if note.result is PENDING else brief(note.result, 12)
            rows.append(Row(node.lineno, ast.unparse(node), _with_values(node, values), result))
    if rows and trace.crash and trace.crashes_at(n):
        rows[-1] = rows[-1]._replace(result=trace.crash.kind, changes=False)
    return rows


def _write(node: ast.expr | ast.stmt, touch: Touch) -> Row:
    grid = ast.unparse(node).partition("[")[0]
    change = f"{grid}{indices(touch.asked)}: {brief(touch.old, 12)} → {brief(touch.new, 12)}"
    return Row(node.lineno, ast.unparse(node), change, changes=True)


def _assignments(node: ast.Assign, values: dict[str, Any], result: Any) -> list[Row]:
    """One row for ``a = ...``, and two for ``a, b = ..., ...``."""
    parts = [(node.targets[0], node.value, result)]
    match node.targets[0], node.value, result:
        case ast.Tuple(targets), ast.Tuple(sources), tuple(results):
            if len(targets) == len(sources) == len(results):
                parts = list(zip(targets, sources, results, strict=True))
    rows = []
    for target, value, outcome in parts:
        name, written = ast.unparse(target), ast.unparse(value)
        stages = [name, written, _with_values(value, values)]
        if len(written) > 10:
            del stages[1]  # the code above already shows it
        if type(outcome) in (int, bool, tuple):
            stages.append(brief(outcome, 20))
        rows.append(Row(node.lineno, f"{name} = {written}", " = ".join(dict.fromkeys(stages))))
    return rows


def _with_values(node: ast.AST, values: dict[str, Any]) -> str:
    node = copy.deepcopy(node)
    for part in ast.walk(node):
        if isinstance(part, ast.Subscript) and (index := _sum(part.slice, values)) is not None:
            part.slice = ast.Constant(index)
    parts = list(ast.walk(node))
    after_operator = {id(part.right) for part in parts if isinstance(part, ast.BinOp)}
    for part in parts:
        if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load):
            value = values.get(part.id)
            if type(value) in (int, bool):
                text = brief(value, 12)
                part.id = f"({text})" if text[0] == "-" and id(part) in after_operator else text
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
