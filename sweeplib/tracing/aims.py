"""Find in the source which cell each pass through a loop, or each call of a function, is about.

That cell is the pass's "aim". A pass that the bounds check rejects reads nothing, so only the
source can show where it was going. In

    for dj in range(-1, 2):
        ni, nj = i + di, j + dj
        if 0 <= ni < h and 0 <= nj < w:
            n += cell[ni][nj]

the aim is ``cell[i + di][j + dj]``, which can be worked out as soon as the pass begins. Code that
is not plain enough for that has no aim, and its captions then say less.
"""

import ast
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sweeplib.support.syntax_tree import (
    Comprehension,
    find_nodes,
    own_nodes,
    paired_targets,
    replaced,
)
from sweeplib.support.variables import names_read, names_set, parameters
from sweeplib.tracing.board_syntax import BoardSyntax, CellUse
from sweeplib.tracing.offsets import CellAndOffset, OffsetFinder

# For each variable that a pass has set so far, an expression for its value that holds from the
# start of the pass. It is None if there is no such expression.
_Definitions = dict[str, ast.expr | None]

_HARMLESS_NODES = ast.Name | ast.Constant | ast.Attribute | ast.Subscript | ast.BinOp | ast.UnaryOp


class Aim(NamedTuple):
    use: CellUse  # with expressions that can be evaluated at `position`
    position: int  # how many parts of the pass's body have to run before that
    index_names: Sequence[str]  # such as ni and nj, if both indices were written as variables
    is_written: bool
    offsets: CellAndOffset | None = None


def find_aims(tree: ast.Module, syntax: BoardSyntax) -> dict[ast.AST, Aim]:
    """The aim of each function, loop and `for` of a comprehension that has one."""
    functions = find_nodes(tree, ast.FunctionDef)
    aims: dict[ast.AST, Aim | None] = {}
    helpers = {}
    for function in functions:
        finder = _AimFinder(function, syntax, helpers={})
        aim = aims[function] = finder.find(function.body, set(), parameters(function.args))
        if aim and aim.position == 0:
            helpers[function.name] = function, aim
    for owner in tree, *functions:
        finder = _AimFinder(owner, syntax, helpers)
        for node in own_nodes(owner):
            if isinstance(node, ast.For):
                aims[node] = finder.find(node.body, names_set(node.target))
            elif isinstance(node, ast.While):
                aims[node] = finder.find([node.test, *node.body], set())
            elif isinstance(node, Comprehension):
                for k, clause in enumerate(node.generators):
                    aims[clause] = finder.find([_rest_of(node, k)], names_set(clause.target))
    return {node: aim for node, aim in aims.items() if aim}


def _rest_of(comprehension: Comprehension, k: int) -> ast.expr:
    """What a pass through `for` number `k` of the comprehension runs, as one expression."""
    element = comprehension.value if isinstance(comprehension, ast.DictComp) else comprehension.elt
    inner_loops = ast.GeneratorExp(element, comprehension.generators[k + 1 :])
    return ast.Tuple([*comprehension.generators[k].ifs, inner_loops], ast.Load())


class _AimFinder:
    """For the loops inside `owner`, which is a function or a module.

    A call of one of the `helpers`, such as open_cell(cell, ni, nj), stands for that function's aim.
    """

    def __init__(
        self, owner: ast.AST, syntax: BoardSyntax, helpers: dict[str, tuple[ast.FunctionDef, Aim]]
    ) -> None:
        self._syntax = syntax
        self._helpers = helpers
        self._offset_finder = OffsetFinder(owner, syntax)

    def find(
        self, body: Sequence[ast.AST], counters: set[str], given: Collection[str] = ()
    ) -> Aim | None:
        """The aim of a pass that runs `body`, with a loop's `counters` or a call's `given` names.

        Of several cells, it is the one like [i + di][j + dj], or else the one like [i][j],
        and of several like that, the one that is written.
        """
        changing = counters.union(given, *map(names_set, body))
        possible = self._possible_aims(body)
        written_indices = {_key(aim) for aim in possible if aim.is_written}
        by_indices: dict[tuple[str, str], Aim] = {}
        for aim in possible:
            _, row, column = aim.use
            if changing & {*aim.index_names, *names_read(row), *names_read(column)}:
                offsets = self._offset_finder.find(aim.use)
                if offsets and counters & {offsets.row.base, offsets.column.base}:
                    offsets = None  # the cell must stay the same from pass to pass
                with_offsets = aim._replace(offsets=offsets)
                by_indices.setdefault(_key(aim), with_offsets)
        aims = list(by_indices.values())
        neighbors = [aim for aim in aims if aim.offsets]
        by_variables = [aim for aim in aims if aim.index_names]
        written = [aim for aim in by_variables if _key(aim) in written_indices]
        likeliest = neighbors or written or by_variables or aims
        return likeliest[0] if len(likeliest) == 1 else None

    def _possible_aims(self, body: Sequence[ast.AST]) -> list[Aim]:
        """Each cell that the body uses, at the first position at which its indices are known."""
        found: dict[ast.AST, Aim] = {}
        for position in range(len(body)):
            for node, definitions in _walk(body[position:], {}):
                use = None if node in found else self._use_at(node)
                if not use:
                    continue
                board, row, column = (_substituted(part, definitions) for part in use)
                if board and row and column:
                    indices = use.row, use.column
                    names = [index.id for index in indices if isinstance(index, ast.Name)]
                    index_names = names if len(names) == 2 else []
                    is_written = isinstance(getattr(node, "ctx", None), ast.Store)
                    found[node] = Aim(
                        CellUse(board, row, column), position, index_names, is_written
                    )
        return list(found.values())

    def _use_at(self, node: ast.AST) -> CellUse | None:
        match node:
            case ast.Subscript():
                return self._syntax.uses.get(node)
            case ast.Call(ast.Name(name), arguments) if name in self._helpers:
                return self._use_by_helper(name, arguments)
            case ast.Call(ast.Attribute(owner, name), arguments) if name in self._helpers:
                return self._use_by_helper(name, [owner, *arguments])
        return None

    def _use_by_helper(self, name: str, arguments: list[ast.expr]) -> CellUse | None:
        """The function's aim, in the words of a caller that gives it those arguments."""
        function, aim = self._helpers[name]
        given: _Definitions = dict.fromkeys(parameters(function.args))
        for parameter, argument in zip(function.args.args, arguments, strict=False):
            given[parameter.arg] = argument
        board, row, column = (_substituted(part, given) for part in aim.use)
        if row and column and isinstance(board, ast.Name | ast.Attribute):
            return CellUse(board, row, column)
        return None


def _key(aim: Aim) -> tuple[str, str]:
    """The same for two uses of one place, on whichever boards."""
    return ast.unparse(aim.use.row), ast.unparse(aim.use.column)


def _walk(
    nodes: Sequence[ast.AST], definitions: _Definitions
) -> Iterator[tuple[ast.AST, _Definitions]]:
    """Yield these nodes and all inside them, each with the definitions at that point."""
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda):
            continue
        unknown: _Definitions = dict.fromkeys(names_set(node))
        if isinstance(node, ast.For | ast.While | ast.NamedExpr | Comprehension):
            definitions.update(unknown)
        yield node, definitions
        for _, field in ast.iter_fields(node):
            parts = field if isinstance(field, list) else [field]
            children = [part for part in parts if isinstance(part, ast.AST)]
            is_block = bool(children) and isinstance(children[0], ast.stmt)
            yield from _walk(children, dict(definitions) if is_block else definitions)
        if isinstance(node, ast.stmt):
            definitions.update(unknown | _defined_by(node, definitions))


def _defined_by(statement: ast.stmt, definitions: _Definitions) -> _Definitions:
    defined: _Definitions = {}
    match statement:
        case ast.Assign():
            for target, value in paired_targets(statement):
                if isinstance(target, ast.Name):
                    defined[target.id] = _substituted(value, definitions)
        case ast.AugAssign(ast.Name(name), operator, value):
            updated = ast.BinOp(ast.Name(name, ast.Load()), operator, value)
            defined[name] = _substituted(updated, definitions)
    return defined


def _substituted(node: ast.expr, definitions: _Definitions) -> ast.expr | None:
    """A copy of `node` with the definitions put in. None if it cannot safely be evaluated early."""
    for name in names_read(node):
        if name in definitions and definitions[name] is None:
            return None
    if not _is_harmless(node):
        return None
    return replaced(node, lambda part: definitions.get(part.id) if type(part) is ast.Name else None)


def _is_harmless(node: ast.expr) -> bool:
    """Whether evaluating it once more is quick, and changes nothing."""
    for part in find_nodes(node, ast.expr):
        match part:
            case ast.Call(ast.Name("abs" | "len"), [_], []):
                pass
            case ast.Call(ast.Name("min" | "max"), [_, _, *_], []):  # one may be a generator
                pass
            case ast.BinOp(op=ast.Pow() | ast.LShift()):
                return False
            case _ if not isinstance(part, _HARMLESS_NODES):
                return False
    return True
