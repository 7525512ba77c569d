"""Split indices like ``[i + di][j + dj]`` into the cell's variables and the offset from them.

This is what gives a loop the lesson's shape, whatever its variables are called.
"""

import ast
from typing import NamedTuple

from sweeplib.support.syntax_tree import Comprehension, find_nodes, own_nodes, paired_targets
from sweeplib.support.variables import names_read
from sweeplib.tracing.board_syntax import BoardSyntax, CellUse


class OffsetIndex(NamedTuple):
    """For the index ``(i + di) % h``, these are i, ``i + di`` and True."""

    base: str
    sum: ast.expr
    wraps: bool = False


class CellAndOffset(NamedTuple):
    row: OffsetIndex
    column: OffsetIndex


class OffsetFinder:
    """For the indices inside `owner`, which is a function or a module."""

    def __init__(self, owner: ast.AST, syntax: BoardSyntax) -> None:
        self._nodes = list(own_nodes(owner))
        # The board and the two variables of each use like cell[i][j].
        self._plain_uses: set[tuple[str, str, str]] = set()
        for node in self._nodes:
            match syntax.uses.get(node) if isinstance(node, ast.Subscript) else None:
                case CellUse(board, ast.Name(row), ast.Name(column)):
                    self._plain_uses.add((ast.unparse(board), row, column))
        self._plain_indices = {name for _, *names in self._plain_uses for name in names}
        # A comprehension sets its variables at its start, in the order of its clauses.
        self._comprehension_starts = {
            variable: (node.lineno, node.col_offset, k)
            for node in self._nodes
            if isinstance(node, Comprehension)
            for k, clause in enumerate(node.generators)
            for variable in ast.walk(clause.target)
        }

    def find(self, use: CellUse) -> CellAndOffset | None:
        """None unless an index has an offset that is not a fixed number."""
        row, column = self._split_or_follow(use.row), self._split_or_follow(use.column)
        if not row and not column:
            return None
        row = row or _without_offset(use.row)
        column = column or _without_offset(use.column)
        if not row or not column or row.base == column.base:
            return None
        is_cell = (use.board_name, row.base, column.base) in self._plain_uses
        is_swapped_cell = (use.board_name, column.base, row.base) in self._plain_uses
        if is_swapped_cell and not is_cell:  # cell[j + dj][i + di], in code that has cell[i][j]
            return CellAndOffset(column, row)
        return CellAndOffset(row, column)

    def _split_or_follow(self, index: ast.expr) -> OffsetIndex | None:
        """Split the index or, if it is a variable, the expression from which that starts."""
        if not isinstance(index, ast.Name):
            return self._split(index)
        for node in self._nodes:
            if isinstance(node, ast.For | ast.comprehension):
                if ast.unparse(node.target) == index.id and (base := _centre_of_range(node.iter)):
                    return OffsetIndex(base, index)
            elif isinstance(node, ast.Assign):
                for target, value in paired_targets(node):
                    if ast.unparse(target) == index.id:
                        return self._starting_from(index, value)
        return None

    def _starting_from(self, index: ast.Name, value: ast.expr) -> OffsetIndex | None:
        """For ``ni = i + di`` in an outer loop, or ``ni = i`` before a loop with ``ni += di``."""
        is_set_once = len(self._places_that_set(index.id)) == 1
        if isinstance(value, ast.Name):
            return None if is_set_once else OffsetIndex(value.id, index)
        split = self._split(value)
        if not split or split.base == index.id:
            return None
        return split if is_set_once else OffsetIndex(split.base, index)

    def _split(self, index: ast.expr) -> OffsetIndex | None:
        match index:
            case ast.BinOp(total, ast.Mod(), size):
                split = self._split(_without_term(total, size))  # as in (i + di + h) % h
                return split._replace(wraps=True) if split else None
            case ast.Call(ast.Name("min" | "max" | "abs"), arguments):
                return next(filter(None, map(self._split, arguments)), None)
        bases = [term.id for term in _added_terms(index) if isinstance(term, ast.Name)]
        if not bases or len(names_read(index)) < 2:
            return None
        return OffsetIndex(min(bases, key=self._rank_as_base), index)

    def _rank_as_base(self, name: str) -> tuple[bool, tuple[int, ...]]:
        """Of i and di, the base is the one that is an index by itself, or else is set first."""
        return name not in self._plain_indices, min(self._places_that_set(name), default=())

    def _places_that_set(self, name: str) -> list[tuple[int, ...]]:
        """Each as a line and a column."""
        return [
            self._comprehension_starts.get(node, (node.lineno, node.col_offset))
            for node in self._nodes
            if isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store)
        ]


def _without_offset(index: ast.expr) -> OffsetIndex | None:
    return OffsetIndex(index.id, index) if isinstance(index, ast.Name) else None


def _centre_of_range(items: ast.expr) -> str | None:
    """The name i, for ``range(i - 1, i + 2)`` or ``(i - 1, i, i + 1)``, also with max and min."""
    match items:
        case (
            ast.Call(_, [start, stop]) | ast.Tuple([start, *_, stop]) | ast.List([start, *_, stop])
        ):
            for operation in find_nodes(start, ast.BinOp):
                match operation:
                    case ast.BinOp(ast.Name(name), ast.Sub()) if name in names_read(stop):
                        return name
    return None


def _added_terms(total: ast.expr) -> list[ast.expr]:
    """i and di, for ``i + di - 1``."""
    match total:
        case ast.BinOp(left, ast.Add(), right):
            return _added_terms(left) + _added_terms(right)
        case ast.BinOp(left, ast.Sub()):
            return _added_terms(left)
    return [total]


def _without_term(total: ast.expr, term: ast.expr) -> ast.expr:
    """The sum without that term, if it adds it."""
    match total:
        case ast.BinOp(left, ast.Add(), right) if ast.dump(right) == ast.dump(term):
            return left
        case ast.BinOp(left, ast.Add(), right) if ast.dump(left) == ast.dump(term):
            return right
        case ast.BinOp(left, ast.Add() | ast.Sub() as operator, right):
            return ast.BinOp(_without_term(left, term), operator, right)
    return total
