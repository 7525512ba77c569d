"""Classify a test or an assignment of a loop over a grid by its syntax, whatever names it uses."""

import ast
from itertools import pairwise
from typing import Literal

from sweeplib.support.syntax_tree import find_nodes, lines_of, names_always_read, paired_targets
from sweeplib.support.variables import names_read, names_set, parameters
from sweeplib.tracing.trace import LineRole

Axis = Literal["row", "column"]
_MINUS_ONE = "-1", "BOMB"  # the sketches import that name for it


class LineRoles:
    """For the nodes of one syntax tree."""

    def __init__(self, tree: ast.Module) -> None:
        self._axes = _index_variables(tree)
        self._offsets = {  # the loop variables that run over fixed numbers, like di
            loop.target.id
            for loop in find_nodes(tree, ast.For)
            if isinstance(loop.target, ast.Name) and set(names_always_read(loop.iter)) <= {"range"}
        }
        self._direction_tests = _direction_tests(tree)

    def role_of(self, node: ast.AST) -> LineRole:
        """The role of a comparison or of an assignment's target. Empty if it is not evident."""
        match node:
            case ast.Name(name, ast.Store()):
                return self._axes.get(name, "")
            case ast.Compare(ast.Name(name), [ast.NotEq()], [ast.Constant(0)]):
                return "offset" if name in self._offsets else ""
            case ast.Compare(ast.BinOp(ast.BinOp(), ast.Mod()), [ast.NotEq()], [ast.Constant(0)]):
                return "straight" if self._offsets.issuperset(names_always_read(node)) else ""
            case ast.Compare():
                return self._role_of_test_for_minus_one(node) or self._role_of_bounds_check(node)
        return ""

    def chooses_directions(self, test: ast.expr) -> bool:
        """Whether it is a test like ``(di + dj) % 2 != 0``, or a part of one."""
        return test in self._direction_tests

    def _role_of_test_for_minus_one(self, test: ast.Compare) -> LineRole:
        match test:
            case ast.Compare(ast.Subscript(), [ast.Eq()], [x]) if ast.unparse(x) in _MINUS_ONE:
                return "is -1"
            case ast.Compare(ast.Subscript(), [ast.Lt() | ast.GtE()], [ast.Constant(0)]):
                return "about -1"
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                sides = {ast.unparse(left), ast.unparse(right)}
                if not sides.isdisjoint(_MINUS_ONE) and sides.isdisjoint(self._axes):
                    return "" if sides & self._offsets else "about -1"
        return ""

    def _role_of_bounds_check(self, test: ast.Compare) -> LineRole:
        if not all(isinstance(operator, ast.Lt | ast.LtE) for operator in test.ops):
            return ""
        operands = [test.left, *test.comparators]
        checked = {_checked_axis(low, high, self._axes) for low, high in pairwise(operands)}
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
    if _reads_cell(node):
        return None
    found = {axes[name] for name in names_always_read(node) if name in axes}
    return found.pop() if len(found) == 1 else None


def _index_variables(tree: ast.Module) -> dict[str, Axis]:
    """The variables that index only rows or only columns."""
    rows: set[str] = set()
    columns: set[str] = set()
    for node in find_nodes(tree, ast.Subscript):
        match node:
            case ast.Subscript(ast.Subscript(_, i), j):
                if names_always_read(i) and names_always_read(j):
                    rows.update(names_always_read(i))
                    columns.update(names_always_read(j))
    # The h of cell[h - 1][w - 1] is a size: it is no index by itself, and no loop sets it.
    moving = {ast.unparse(node.slice) for node in find_nodes(tree, ast.Subscript)}
    moving.update(*map(names_set, find_nodes(tree, ast.For | ast.While | ast.comprehension)))
    moving.update(parameters(tree))
    names = (rows ^ columns) & moving
    axes: dict[str, Axis] = {name: "row" if name in rows else "column" for name in names}
    for assignment in find_nodes(tree, ast.Assign):
        for target, value in paired_targets(assignment):
            # ni = i + di is a row, even if it is then misused as a column.
            axis = _axis_of(value, axes)
            if axis and isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add):
                axes[ast.unparse(target)] = axis
    return axes


def _direction_tests(tree: ast.Module) -> set[ast.expr]:
    """The tests that ask about the offsets alone, with all their parts.

    Unlike a bounds check, such a test has no < or >.
    """
    found: set[ast.expr] = set()
    for function in find_nodes(tree, ast.FunctionDef):
        variables = names_set(function) | parameters(function)
        loops = find_nodes(function, ast.For)
        for branch in find_nodes(function, ast.If):
            offsets = _offset_variables(branch, loops)
            for test in _conditions(branch):
                names = names_read(test)
                compares_sizes = find_nodes(test, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
                if names & offsets and not names & (variables - offsets):
                    if not compares_sizes and not _reads_cell(test):
                        found.update(find_nodes(test, ast.expr))
    return found


def _offset_variables(branch: ast.If, loops: list[ast.For]) -> set[str]:
    """The variables, like di and dj, of the loops over the neighbours that enclose `branch`."""
    enclosing = [loop for loop in loops if branch.lineno in lines_of(loop)]
    if len(enclosing) > 2:  # the first two then go over the cells
        enclosing = enclosing[2:]
    return {name for loop in enclosing for name in names_set(loop.target)}


def _conditions(branch: ast.If) -> list[ast.expr]:
    """The parts of its test of which each alone can keep the loop from going on."""
    joined_by = ast.Or if isinstance(branch.body[-1], ast.Continue) else ast.And
    if isinstance(branch.test, ast.BoolOp) and isinstance(branch.test.op, joined_by):
        return branch.test.values
    return [branch.test]


def _reads_cell(node: ast.expr) -> bool:
    """Whether it contains an ``x[i][j]``."""
    return any(isinstance(part.value, ast.Subscript) for part in find_nodes(node, ast.Subscript))
