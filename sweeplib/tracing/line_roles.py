"""Classify a test or an assignment of a counting loop by its syntax, whatever names it uses."""

import ast
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import names_always_read

Axis = Literal["row", "column"]
LineRole = Literal[
    "row",  # ni = i + di
    "column",  # nj = j + dj
    "row inside",  # 0 <= ni < h
    "column inside",  # 0 <= nj < w
    "straight",  # (di + dj) % 2 != 0
    "offset",  # di != 0
    "bomb",  # cell[ni][nj] == -1
    "count",  # cell[i][j] += 1
    "",  # anything else
]


class _Variables(NamedTuple):
    axes: dict[str, Axis]  # the variables that index only rows or only columns
    offsets: set[str]  # the loop variables that run over fixed numbers, like di


def role_of(node: ast.AST, source: Source) -> LineRole:
    """The role of a comparison or of an assignment's target. Empty if it is not evident."""
    axes, offsets = _classify_variables(source)
    match node:
        case ast.Name(name):
            return axes.get(name, "")
        case ast.Compare(ast.Subscript(), [ast.Eq()], [ast.UnaryOp(ast.USub(), ast.Constant(1))]):
            return "bomb"
        case ast.Compare(ast.Name(name), [ast.NotEq()], [ast.Constant(0)]) if name in offsets:
            return "offset"
        case ast.Compare(ast.BinOp(ast.BinOp(), ast.Mod()), [ast.NotEq()], [ast.Constant(0)]):
            return "straight" if offsets.issuperset(names_always_read(node)) else ""
        case ast.Compare():
            return _bounds_check_role(node, axes)
    return ""


def _bounds_check_role(test: ast.Compare, axes: dict[str, Axis]) -> LineRole:
    if not all(isinstance(operator, ast.Lt | ast.LtE) for operator in test.ops):
        return ""
    operands = [test.left, *test.comparators]
    checked = {_checked_axis(low, high, axes) for low, high in pairwise(operands)}
    if checked == {"row"}:
        return "row inside"
    if checked == {"column"}:
        return "column inside"
    return ""


def _checked_axis(low: ast.expr, high: ast.expr, axes: dict[str, Axis]) -> Axis | None:
    """The axis on which `low < high` checks that an index is inside the board.

    The index must be above a number or below a size. `ni < 0` and `h <= ni` ask the opposite.
    """
    if not names_always_read(low):
        return _axis_of(high, axes)
    if names_always_read(high) and not _axis_of(high, axes):
        return _axis_of(low, axes)
    return None


def _axis_of(node: ast.expr, axes: dict[str, Axis]) -> Axis | None:
    """The axis of the index variables in `node`, if there are some and they agree."""
    found = {axes[name] for name in names_always_read(node) if name in axes}
    return found.pop() if len(found) == 1 else None


@lru_cache(16)
def _classify_variables(source: Source) -> _Variables:
    nodes = list(ast.walk(source.parse()))
    rows: set[str] = set()
    columns: set[str] = set()
    offsets: set[str] = set()
    for node in nodes:
        match node:
            case ast.Subscript(ast.Subscript(_, i), j):
                if names_always_read(i) and names_always_read(j):
                    rows.update(names_always_read(i))
                    columns.update(names_always_read(j))
            case ast.For(ast.Name(name), items):
                if set(names_always_read(items)) <= {"range"}:
                    offsets.add(name)

    axes: dict[str, Axis] = {name: "row" if name in rows else "column" for name in rows ^ columns}
    for node in nodes:  # ni = i + di is a row, even if it is then misused as a column
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                for target, value in zip(targets, values, strict=False):
                    axis = _axis_of(value, axes)
                    if axis and isinstance(value, ast.BinOp):
                        axes[ast.unparse(target)] = axis
    return _Variables(axes, offsets)
