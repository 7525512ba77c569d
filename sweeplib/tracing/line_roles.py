"""What a test or an assignment is for, told from its syntax, whatever its variables are called."""

import ast
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import names_always_read

Axis = Literal["row", "column"]
LineRole = Axis | Literal["row inside", "column inside", "straight", "offset", "bomb", "count", ""]
_INSIDE: dict[Axis | None, LineRole] = {"row": "row inside", "column": "column inside"}


def role_of(node: ast.AST, source: Source) -> LineRole:
    """ "" for whatever is not plainly one of the lesson's steps."""
    axes, offsets = _roles(source)
    match node:
        case ast.Name(name):  # as the target of an assignment
            return axes.get(name, "")
        case ast.Compare(ast.Subscript(), [ast.Eq()], [ast.UnaryOp(ast.USub(), ast.Constant(1))]):
            return "bomb"
        case ast.Compare(ast.Name(name), [ast.NotEq()], [ast.Constant(0)]) if name in offsets:
            return "offset"
        case ast.Compare(ast.BinOp(ast.BinOp(), ast.Mod()), [ast.NotEq()], [ast.Constant(0)]):
            return "straight" if {*names_always_read(node)} <= offsets else ""
        case ast.Compare(left, signs, rest) if {*map(type, signs)} <= {ast.Lt, ast.LtE}:
            found = {_bounded(low, high, axes) for low, high in pairwise([left, *rest])}
            return _INSIDE.get(found.pop(), "") if len(found) == 1 else ""
    return ""


def _bounded(low: ast.expr, high: ast.expr, axes: dict[str, Axis]) -> Axis | None:
    """Inside means above a number or below a size: `ni < 0` and `h <= ni` ask the opposite."""
    if not names_always_read(low):
        return _axis(high, axes)
    return _axis(low, axes) if names_always_read(high) and not _axis(high, axes) else None


def _axis(node: ast.expr, axes: dict[str, Axis]) -> Axis | None:
    found = {axes[name] for name in names_always_read(node) if name in axes}
    return found.pop() if len(found) == 1 else None


@lru_cache(16)
def _roles(source: Source) -> tuple[dict[str, Axis], set[str]]:
    """The variables that index rows or columns, and those that run over fixed numbers."""
    nodes = list(ast.walk(source.parse()))
    rows, columns, offsets = set[str](), set[str](), set[str]()
    for node in nodes:
        match node:
            case ast.Subscript(ast.Subscript(_, i), j) if names_always_read(
                i
            ) and names_always_read(j):
                rows.update(names_always_read(i))
                columns.update(names_always_read(j))
            case ast.For(ast.Name(name), numbers) if {*names_always_read(numbers)} <= {"range"}:
                offsets.add(name)
    axes: dict[str, Axis] = {name: "row" if name in rows else "column" for name in rows ^ columns}
    for node in nodes:  # ni = i + di is a row, even if it is then misused as a column
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                for target, value in zip(targets, values, strict=False):
                    if isinstance(value, ast.BinOp) and (axis := _axis(value, axes)):
                        axes[ast.unparse(target)] = axis
    return axes, offsets
