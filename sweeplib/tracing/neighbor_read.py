"""Find in a loop's source which neighbour it reads, and which tests come before that read.

An iteration that fails a test reads nothing, so only the source can show which place it was about.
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
    ast.Name
    | ast.Constant
    | ast.Attribute
    | ast.Subscript
    | ast.Tuple
    | ast.List
    | ast.BinOp
    | ast.UnaryOp
    | ast.BoolOp
    | ast.Compare
    | ast.IfExp
)


class Guard(NamedTuple):
    """A test that has to come out as `passes_if` for the read to happen."""

    test: ast.expr
    passes_if: bool


class NeighborRead(NamedTuple):
    """The expression `grid[row][column]` by which a loop reads a neighbour."""

    grid_and_indices: ast.expr  # `(grid, row, column)`, valid anywhere in the loop's body
    line: int
    guards: list[Guard]  # the first ones, as far as they can be evaluated again


def find_neighbor_read(loop: ast.For) -> NeighborRead | None:
    """The `grid[row][column]` that moves with the loop's counter, if there is exactly one."""
    assigned = _assigned_names(loop)
    definitions = _single_assignments(loop)
    candidates = _moving_subscripts(loop, definitions)
    if len(candidates) != 1:
        return None
    read, grid_and_indices = candidates[0]
    if _names_in(grid_and_indices) & assigned or not _is_harmless(grid_and_indices):
        return None

    undefined = assigned - definitions.keys()
    guards = []
    for guard in _guards_before(read, loop.body):
        test = guard.test
        if _names_in(test) & undefined or not _is_harmless(test) or _reads_grid(test):
            break
        guards.append(guard)
    return NeighborRead(grid_and_indices, read.lineno, guards)


def indices_if_board_sized(h: int, w: int, grid: Any, row: Any, column: Any) -> Cell | None:
    """`(row, column)`, if they are integers and `grid` is a list of `h` lists of length `w`.

    The indices of another grid, such as a padded copy, do not name the board's cells.
    """
    has_rows = isinstance(grid, list) and len(grid) == h and isinstance(grid[0], list)
    if has_rows and len(grid[0]) == w and type(row) is int and type(column) is int:
        return row, column
    return None


def direction_tests(tree: ast.AST) -> set[Position]:
    """The positions of the tests that choose directions, and of all their subexpressions."""
    positions: set[Position] = set()
    for function in find_nodes(tree, ast.FunctionDef):
        parameters = {parameter.arg for parameter in find_nodes(function, ast.arg)}
        variables = _assigned_names(function) | parameters
        loops = find_nodes(function, ast.For)
        for branch in find_nodes(function, ast.If):
            offsets = _offset_variables(branch, loops)
            for test, _ in _split_test(branch.test, passes_if=not _ends_in_continue(branch.body)):
                if _chooses_directions(test, offsets, variables - offsets):
                    positions.update(position(part) for part in find_nodes(test, ast.expr))
    return positions


def position(node: ast.expr | ast.stmt) -> Position:
    return node.lineno, node.col_offset


def _moving_subscripts(
    loop: ast.For, definitions: dict[str, ast.expr]
) -> list[tuple[ast.Subscript, ast.Tuple]]:
    """Each `grid[row][column]` whose indices depend on the iteration, with `(grid, row, column)`.

    The tuple has the `definitions` put in. Of several with the same indices, the first is kept.
    """
    changing = _names_in(loop.target) | _assigned_names(loop)
    by_indices: dict[tuple[str, str], tuple[ast.Subscript, ast.Tuple]] = {}
    for node in sorted(find_nodes(loop, ast.Subscript), key=position):
        if not isinstance(node.value, ast.Subscript):
            continue
        grid = _substituted(node.value.value, definitions)
        row = _substituted(node.value.slice, definitions)
        column = _substituted(node.slice, definitions)
        if (_names_in(row) | _names_in(column)) & changing:
            grid_and_indices = ast.Tuple([grid, row, column], ast.Load())
            by_indices.setdefault((ast.unparse(row), ast.unparse(column)), (node, grid_and_indices))
    return list(by_indices.values())


def _offset_variables(branch: ast.If, loops: list[ast.For]) -> set[str]:
    """The variables, like di and dj, of the loops over the neighbours that enclose `branch`."""
    enclosing = [loop for loop in loops if branch.lineno in lines_of(loop)]
    if len(enclosing) > 2:  # the first two then go over the cells
        enclosing = enclosing[2:]
    return {name for loop in enclosing for name in _names_in(loop.target)}


def _chooses_directions(test: ast.expr, offsets: set[str], other_variables: set[str]) -> bool:
    """Whether it is a test like `(di + dj) % 2 != 0`.

    Such a test asks about the offsets alone. Unlike a bounds check, it has no < or >.
    """
    names = _names_in(test)
    if not names & offsets or names & other_variables:
        return False
    return not find_nodes(test, ast.Lt | ast.LtE | ast.Gt | ast.GtE) and not _reads_grid(test)


def _guards_before(read: ast.expr, block: list[ast.stmt]) -> Iterator[Guard]:
    """The tests on the way from the start of `block` to `read`, in the order in which they run."""
    for statement in block:
        if read in ast.walk(statement):
            if isinstance(statement, ast.If):
                is_in_else = any(read in ast.walk(other) for other in statement.orelse)
                yield from _split_test(statement.test, passes_if=not is_in_else)
                yield from _guards_before(read, statement.orelse if is_in_else else statement.body)
            return
        if isinstance(statement, ast.If) and _ends_in_continue(statement.body):
            yield from _split_test(statement.test, passes_if=False)


def _split_test(test: ast.expr, passes_if: bool) -> list[Guard]:
    """One guard for each operand of an `and` that must be true, or an `or` that must be false."""
    operator = ast.And if passes_if else ast.Or
    if isinstance(test, ast.BoolOp) and isinstance(test.op, operator):
        return [Guard(part, passes_if) for part in test.values]
    return [Guard(test, passes_if)]


def _ends_in_continue(block: list[ast.stmt]) -> bool:
    return isinstance(block[-1], ast.Continue)


def _single_assignments(loop: ast.For) -> dict[str, ast.expr]:
    """The variables that only one line of the body sets, like `ni`, each with its expression."""
    times_assigned = Counter(name.id for name in _assignment_targets(loop))
    assignments: list[tuple[ast.expr, ast.expr]] = []
    for node in sorted(find_nodes(loop, ast.Assign), key=position):
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                assignments += zip(targets, values, strict=True)
            case ast.Assign([target], value):
                assignments.append((target, value))
    definitions: dict[str, ast.expr] = {}
    for target, value in assignments:
        if isinstance(target, ast.Name) and times_assigned[target.id] == 1:
            definitions[target.id] = _substituted(value, definitions)
    return definitions


def _substituted(node: ast.expr, definitions: dict[str, ast.expr]) -> ast.expr:
    """A copy of `node` with each variable of `definitions` replaced by its expression."""

    class Substitution(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> ast.expr:
            return copy.deepcopy(definitions.get(name.id, name))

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
    """Whether it contains an `x[i][j]`."""
    return any(isinstance(part.value, ast.Subscript) for part in find_nodes(node, ast.Subscript))


def _names_in(node: ast.AST) -> set[str]:
    return {name.id for name in find_nodes(node, ast.Name)}


def _assignment_targets(owner: ast.For | ast.FunctionDef) -> list[ast.Name]:
    names = [name for statement in owner.body for name in find_nodes(statement, ast.Name)]
    return [name for name in names if isinstance(name.ctx, ast.Store)]


def _assigned_names(owner: ast.For | ast.FunctionDef) -> set[str]:
    """The variables that its body sets."""
    return {name.id for name in _assignment_targets(owner)}
