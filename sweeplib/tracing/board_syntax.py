"""Find in a syntax tree where cells are used, and where a board may be changed in another way."""

import ast
import builtins
from collections.abc import Iterator
from typing import NamedTuple

from sweeplib.support.syntax_tree import find_nodes, names_always_read, own_nodes, paired_targets

_CHANGING_METHODS = {"append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse"}


class CellUse(NamedTuple):
    """``board[row][column]``, or ``line[column]`` after ``line = board[row]``."""

    board: ast.expr
    row: ast.expr
    column: ast.expr

    @property
    def board_name(self) -> str:
        return ast.unparse(self.board)


class _RowVariable(NamedTuple):
    name: str
    line: int  # on which it is set
    board: ast.expr
    row: ast.expr


class BoardSyntax:
    """`uses` has each subscript that may be a board's cell, and `names` the names of the boards.

    Only a run can tell whether such a name really holds a board.
    """

    def __init__(self, tree: ast.Module) -> None:
        functions = find_nodes(tree, ast.FunctionDef)
        uses: dict[ast.Subscript, CellUse] = {}
        for owner in tree, *functions:
            uses |= _cell_uses(owner)
        # A list of pairs, as in DIRECTIONS[k][0], is no board if there is a better one.
        self.names = {use.board_name for use in uses.values() if not _is_fixed(use.column)}
        self.names = self.names or {use.board_name for use in uses.values()}
        self.uses = {node: use for node, use in uses.items() if use.board_name in self.names}
        self._traced_functions = {function.name for function in functions}

    def lists_changed_by(self, statement: ast.stmt) -> list[ast.expr]:
        """The variables whose lists the statement may change without a traced ``x[i][j] = ...``."""
        lists = {ast.unparse(node): node for node in map(_root, self._changed_parts(statement))}
        readable = {*names_always_read(statement), *self.names}
        return [node for name, node in lists.items() if name in readable]

    def may_rename_board(self, statement: ast.stmt) -> bool:
        """Whether one of the `names` may stand for another board after the statement."""
        assigned = [
            node
            for node in find_nodes(statement, ast.Name | ast.Attribute)
            if isinstance(node.ctx, ast.Store)
        ]
        changed = [*assigned, *self.lists_changed_by(statement)]
        return any(ast.unparse(node) in self.names for node in changed)

    def _changed_parts(self, statement: ast.stmt) -> Iterator[ast.expr]:
        for node in ast.walk(statement):
            match node:
                case ast.Subscript(ctx=ast.Store()) if node not in self.uses:
                    yield node
                case ast.Subscript(ctx=ast.Del()):
                    yield node
                case ast.AugAssign(target, value=ast.List() | ast.ListComp()):
                    yield target
                case ast.Call(ast.Attribute(owner, method)) if method in _CHANGING_METHODS:
                    yield owner
                case ast.Call(ast.Name(name)) if hasattr(builtins, name):
                    pass
                case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments):
                    if name not in self._traced_functions:  # such as random.shuffle(row)
                        yield from (part for part in arguments if part not in self.uses)


def _cell_uses(owner: ast.AST) -> dict[ast.Subscript, CellUse]:
    """Those of a function, or of the top level."""
    row_variables = _row_variables(owner)
    uses = {}
    for node in own_nodes(owner):
        if not isinstance(node, ast.Subscript) or not _is_one_index(node.slice):
            continue
        match node.value:
            case ast.Subscript(board, row) if _is_name(board) and _is_one_index(row):
                uses[node] = CellUse(board, row, node.slice)
            case ast.Name(name):
                same_name = [variable for variable in row_variables if variable.name == name]
                earlier = [variable for variable in same_name if variable.line <= node.lineno]
                if same_name:
                    variable = earlier[-1] if earlier else same_name[0]
                    uses[node] = CellUse(variable.board, variable.row, node.slice)
    return uses


def _row_variables(owner: ast.AST) -> list[_RowVariable]:
    """Each ``line = board[i]`` and ``for i, line in enumerate(board)``, in the source's order."""
    found = []
    for node in own_nodes(owner):
        if isinstance(node, ast.Assign):
            for pair in paired_targets(node):
                match pair:
                    case ast.Name(name), ast.Subscript(board, row) if _is_one_index(row):
                        found.append(_RowVariable(name, node.lineno, board, row))
        elif isinstance(node, ast.For | ast.comprehension):
            match node.target, node.iter:
                case ast.Tuple([ast.Name(i), ast.Name(name)]), ast.Call(ast.Name("enumerate"), [x]):
                    found.append(_RowVariable(name, node.target.lineno, x, ast.Name(i, ast.Load())))
    named = [variable for variable in found if _is_name(variable.board)]
    return sorted(named, key=lambda variable: variable.line)


def _is_name(node: ast.expr) -> bool:
    """Whether it is like ``cell`` or ``self.cell``."""
    while isinstance(node, ast.Attribute):
        node = node.value
    return isinstance(node, ast.Name)


def _is_one_index(node: ast.expr) -> bool:
    return not isinstance(node, ast.Slice | ast.Tuple)


def _is_fixed(index: ast.expr) -> bool:
    return not find_nodes(index, ast.Name)


def _root(node: ast.expr) -> ast.expr:
    """``cell``, for ``cell[i][1:]``."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return node
