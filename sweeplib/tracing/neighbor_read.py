"""Find in a loop's source which neighbour it reads, and which tests come before that read.

A visit that fails a test reads nothing, so only the source can tell which place it was about.
Code that is not plain enough for that gives no answer here, and its captions then say less.
"""

import ast
import copy
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from sweeplib.boards import Cell
from sweeplib.support.syntax_tree import find_nodes, lines_of

Position = tuple[int, int]  # a line and a column of the source

_HARMLESS_FUNCTIONS = {"min", "max", "abs", "len"}
_HARMLESS_NODES = (
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Tuple, ast.List),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp),
)


class Guard(NamedTuple):
    """A test that has to come out as `passes_if` for the read to happen."""

    test: ast.expr
    passes_if: bool


class NeighborRead(NamedTuple):
    """`place` is `(grid, row, column)`, and can be evaluated anywhere in the loop's body."""

    place: ast.expr
    line: int
    guards: list[Guard]  # the first ones, as far as they can be evaluated again


def find_neighbor_read(loop: ast.For) -> NeighborRead | None:
    """The `grid[row][column]` that moves with the loop's counter, if there is exactly one."""
    counters, assigned, values = _names(loop.target), _assigned(loop), _assigned_once(loop)
    found: dict[tuple[str, str], tuple[ast.Subscript, ast.Tuple]] = {}
    for node in sorted(find_nodes(loop, ast.Subscript), key=position):
        if isinstance(node.value, ast.Subscript):
            parts = node.value.value, node.value.slice, node.slice
            grid, row, column = (_substituted(part, values) for part in parts)
            if (_names(row) | _names(column)) & (counters | assigned):
                place = ast.Tuple([grid, row, column], ast.Load())
                found.setdefault((ast.unparse(row), ast.unparse(column)), (node, place))
    if len(found) != 1:
        return None
    ((read, place),) = found.values()
    if _names(place) & assigned or not _is_harmless(place):
        return None
    unknown = assigned - values.keys()
    guards = []
    for guard in _guards(loop.body, read):
        if _names(guard.test) & unknown or not _is_harmless(guard.test) or _reads_grid(guard.test):
            break
        guards.append(guard)
    return NeighborRead(place, read.lineno, guards)


def cell_on(h: int, w: int, grid: Any, row: Any, column: Any) -> Cell | None:
    """A `place`, evaluated, if its grid has the board's size: a padded copy counts differently."""
    is_board = isinstance(grid, list) and len(grid) == h and isinstance(grid[0], list)
    if is_board and len(grid[0]) == w and type(row) is int and type(column) is int:
        return row, column
    return None


def direction_tests(tree: ast.AST) -> set[Position]:
    """Where the tests stand that choose directions, like `(di + dj) % 2 != 0`, and their parts.

    Such a test asks about the offsets alone, and has no < or >, as a bounds check does.
    """
    positions: set[Position] = set()
    for function in find_nodes(tree, ast.FunctionDef):
        variables = _assigned(function) | {
            argument.arg for argument in find_nodes(function, ast.arg)
        }
        loops = find_nodes(function, ast.For)
        for branch in find_nodes(function, ast.If):
            around = [loop for loop in loops if branch.lineno in lines_of(loop)]
            offset_loops = around[2:] or around  # the first two go over the cells, if any do
            offsets = {name for loop in offset_loops for name in _names(loop.target)}
            for test, _ in _split(branch.test, passes_if=not _only_continues(branch.body)):
                names = _names(test)
                has_order = find_nodes(test, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
                if names & offsets and not names & (variables - offsets):
                    if not has_order and not _reads_grid(test):
                        positions.update(map(position, find_nodes(test, ast.expr)))
    return positions


def position(node: ast.expr | ast.stmt) -> Position:
    return node.lineno, node.col_offset


def _guards(block: list[ast.stmt], read: ast.expr) -> Iterator[Guard]:
    """The tests on the way from the start of `block` to `read`, in the order in which they run."""
    for statement in block:
        holds_read = read in ast.walk(statement)
        if not isinstance(statement, ast.If):
            if holds_read:
                return
        elif not holds_read:
            if _only_continues(statement.body):
                yield from _split(statement.test, passes_if=False)
        else:
            is_in_else = any(read in ast.walk(other) for other in statement.orelse)
            yield from _split(statement.test, passes_if=not is_in_else)
            yield from _guards(statement.orelse if is_in_else else statement.body, read)
            return


def _split(test: ast.expr, passes_if: bool) -> list[Guard]:
    """`a and b` is true if each part is, and `a or b` is false if each part is."""
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And if passes_if else ast.Or):
        return [Guard(part, passes_if) for part in test.values]
    return [Guard(test, passes_if)]


def _only_continues(block: list[ast.stmt]) -> bool:
    return isinstance(block[-1], ast.Continue)


def _assigned_once(loop: ast.For) -> dict[str, ast.expr]:
    """The variables that one line of the body sets, like `ni`, each with what it is set to."""
    times = Counter(name.id for name in _stores(loop))
    pairs: list[tuple[ast.expr, ast.expr]] = []
    for node in sorted(find_nodes(loop, ast.Assign), key=position):
        match node:
            case ast.Assign([ast.Tuple(names)], ast.Tuple(parts)) if len(names) == len(parts):
                pairs += zip(names, parts, strict=True)
            case ast.Assign([name], value):
                pairs.append((name, value))
    values: dict[str, ast.expr] = {}
    for name, value in pairs:
        if isinstance(name, ast.Name) and times[name.id] == 1:
            values[name.id] = _substituted(value, values)
    return values


def _substituted(node: ast.expr, values: dict[str, ast.expr]) -> ast.expr:
    class Substitution(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> ast.expr:
            return copy.deepcopy(values.get(name.id, name))

    return Substitution().visit(copy.deepcopy(node))


def _is_harmless(node: ast.expr) -> bool:
    """Whether evaluating it one more time changes nothing."""
    for part in find_nodes(node, ast.expr):
        if isinstance(part, ast.Call):
            if ast.unparse(part.func) not in _HARMLESS_FUNCTIONS:
                return False
        elif not isinstance(part, _HARMLESS_NODES):
            return False
    return True


def _reads_grid(node: ast.expr) -> bool:
    return any(isinstance(part.value, ast.Subscript) for part in find_nodes(node, ast.Subscript))


def _names(node: ast.AST) -> set[str]:
    return {name.id for name in find_nodes(node, ast.Name)}


def _stores(owner: ast.For | ast.FunctionDef) -> list[ast.Name]:
    names = [name for statement in owner.body for name in find_nodes(statement, ast.Name)]
    return [name for name in names if isinstance(name.ctx, ast.Store)]


def _assigned(owner: ast.For | ast.FunctionDef) -> set[str]:
    """The variables that its body sets."""
    return {name.id for name in _stores(owner)}
