"""List the tests and assignments that ran in one visit, with their variables' values put in.

A visit is one iteration of the loops over a cell's neighbours.
"""

import ast
import copy
from functools import lru_cache
from typing import Any, NamedTuple

from sweeplib.support.errors import brief
from sweeplib.support.language import indices
from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import find_nodes
from sweeplib.tracing.event_log import NO_VALUE, CellAccess, Evaluation
from sweeplib.tracing.line_roles import LineRole, role_of
from sweeplib.tracing.trace import Trace

# In characters:
_MAX_VALUE_LENGTH = 12
_MAX_ASSIGNED_VALUE_LENGTH = 20
_MAX_REPEATED_CODE_LENGTH = 10  # longer code is not repeated: the listing already shows it


class WorkedLine(NamedTuple):
    line: int
    code: str  # as written: "0 <= ni < h"
    worked: str  # with values: "0 <= 1 < 3"
    result: str = ""  # "True", "False" or the name of an error
    changes: bool = False  # whether it sets a cell or a count
    kind: LineRole = ""
    raises: bool = False  # if so, `result` is the name of the error

    @property
    def text(self) -> str:
        return f"{self.worked} … {self.result}" if self.result else self.worked


def worked_lines(trace: Trace, n: int) -> list[WorkedLine]:
    """The lines of visit `n`, in the order in which they ran."""
    writes = {access.evaluation: access for access in trace.accesses_of(n) if access.is_write}
    lines = []
    for index in trace.visits[n].evaluations:
        lines += _evaluation_lines(trace, trace.evaluations[index], writes.get(index))
    if lines and trace.crash and trace.crashes_at(n):
        lines[-1] = lines[-1]._replace(result=trace.crash.kind, changes=False, raises=True)
    return lines


def _evaluation_lines(
    trace: Trace, evaluation: Evaluation, write: CellAccess | None
) -> list[WorkedLine]:
    """The lines for one evaluation. `write` is the write to a cell that it made, if any."""
    node, names, _ = trace.traced_nodes[evaluation.node_index]
    if change := _describe_change(trace, evaluation, write):
        return [WorkedLine(node.lineno, ast.unparse(node), change, changes=True, kind="count")]

    values = dict(zip(names, evaluation.values, strict=True))
    if isinstance(node, ast.AugAssign):
        return [WorkedLine(node.lineno, ast.unparse(node), with_values(node, values))]
    if isinstance(node, ast.Assign):
        return _assignment_lines(node, values, evaluation.result, trace.source)
    if isinstance(node, ast.Constant):
        return []
    result = "" if evaluation.result is NO_VALUE else brief(evaluation.result, _MAX_VALUE_LENGTH)
    kind = role_of(node, trace.source) if isinstance(node, ast.Compare) else ""
    worked = with_values(node, values)
    return [WorkedLine(node.lineno, ast.unparse(node), worked, result, kind=kind)]


def _describe_change(trace: Trace, evaluation: Evaluation, write: CellAccess | None) -> str:
    """A text like "cell[0][2]: 0 → 1" or "count: 0 → 1". Empty if it set no cell or count."""
    if write:
        match trace.traced_nodes[evaluation.node_index].node:
            case ast.AugAssign(ast.Subscript(row)) | ast.Assign([ast.Subscript(row)]):
                old = brief(write.old, _MAX_VALUE_LENGTH)
                new = brief(write.new, _MAX_VALUE_LENGTH)
                return f"{_cell_name(row, write)}: {old} → {new}"
    change = trace.count_variable_change(evaluation)
    if change and change.new is not None:
        return f"{change.place}: {change.old} → {change.new}"
    return ""


def _cell_name(row: ast.expr, write: CellAccess) -> str:
    """The written cell, as "cell[0][2]" if `row` is ``cell[i]``, or "row[2]" if it is ``row``."""
    if isinstance(row, ast.Subscript):
        return ast.unparse(row.value) + indices(write.indices)
    _, j = write.indices
    return f"{ast.unparse(row)}[{j}]"


def _assignment_lines(
    node: ast.Assign, values: dict[str, Any], result: Any, source: Source
) -> list[WorkedLine]:
    """One line for ``a = ...``, and two for ``a, b = ..., ...``."""
    assignments = [(node.targets[0], node.value, result)]
    match node.targets[0], node.value, result:
        case ast.Tuple(targets), ast.Tuple(expressions), tuple(results):
            if len(targets) == len(expressions) == len(results):
                assignments = list(zip(targets, expressions, results, strict=True))
    lines = []
    for target, expression, assigned in assignments:
        name = ast.unparse(target)
        code = ast.unparse(expression)
        terms = [name]  # of a chain like "ni = i + di = 0 + 1 = 1"
        if len(code) <= _MAX_REPEATED_CODE_LENGTH:
            terms.append(code)
        terms.append(with_values(expression, values))
        if type(assigned) in (int, bool, tuple):
            terms.append(brief(assigned, _MAX_ASSIGNED_VALUE_LENGTH))
        worked = " = ".join(dict.fromkeys(terms))  # without repeats
        kind = role_of(target, source)
        lines.append(WorkedLine(node.lineno, f"{name} = {code}", worked, kind=kind))
    return lines


def with_values(node: ast.AST, values: dict[str, Any]) -> str:
    """The code, with each whole number among `values` in the place of its variable."""
    numbers = {name: value for name, value in values.items() if type(value) in (int, bool)}
    return _with_numbers(node, **numbers)


# Most visits repeat the sums and tests of earlier ones. The numbers are keyword arguments so that
# the cache can hash them, and can keep True apart from 1.
@lru_cache(maxsize=1024, typed=True)
def _with_numbers(node: ast.AST, /, **numbers: int) -> str:
    node = copy.deepcopy(node)
    for binding in find_nodes(node, ast.comprehension | ast.NamedExpr):
        for name in find_nodes(binding.target, ast.Name):
            numbers.pop(name.id, None)  # the code itself sets it, so it has no single value

    for part in ast.walk(node):
        if isinstance(part, ast.Subscript):
            index = _index_value(part.slice, numbers)
            if index is not None:
                part.slice = ast.Constant(index)

    # A negative number needs brackets in these places: 1 + (-1) and (-1) ** 2.
    operations = find_nodes(node, ast.BinOp)
    bracketed = [operation.right for operation in operations]
    bracketed += [operation.left for operation in operations if isinstance(operation.op, ast.Pow)]
    for name in find_nodes(node, ast.Name):
        if isinstance(name.ctx, ast.Load) and name.id in numbers:
            text = brief(numbers[name.id], _MAX_VALUE_LENGTH)
            name.id = f"({text})" if text.startswith("-") and name in bracketed else text
    return ast.unparse(node)


def _index_value(node: ast.expr, numbers: dict[str, int]) -> int | None:
    """The value of an index like ``i + di``. None unless it only adds and subtracts integers."""
    match node:
        case ast.Constant(int(number)):
            return number
        case ast.Name(name) if type(numbers.get(name)) is int:
            return numbers[name]
        case ast.BinOp(left, ast.Add() | ast.Sub() as operator, right):
            a = _index_value(left, numbers)
            b = _index_value(right, numbers)
            if a is not None and b is not None:
                return a + b if isinstance(operator, ast.Add) else a - b
    return None
