"""Small changes to a student's code, each of which would mend one beginner's slip.

They are guesses. A slip is named only after its repair has been tried, and has worked.
"""

import ast
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import find_nodes

_LOOP = ast.For | ast.While
_MOST_SIZES = 8  # uses of a size that are tried in every combination


class Repair(NamedTuple):
    slip: str
    line: int
    tree: ast.Module
    is_plain: bool = False  # the line is wrong on the face of it, so other faults may remain


def repairs(source: Source) -> Iterator[Repair]:
    for repair in _equals_plus, _double_equals, _early_return, _no_return, _not_reset:
        yield from repair(source)


def size_repairs(source: Source) -> Iterator[Repair]:
    """Put the other side's length in the place of one, two or more uses of a size."""
    count = min(len(_size_uses(source.parse())), _MOST_SIZES)
    for many in range(1, 5):
        for chosen in combinations(range(count), many):
            uses = _size_uses(tree := source.parse())
            for use, other in (uses[k] for k in chosen):
                _become(use, ast.parse(other, mode="eval").body)
            swapped = len({uses[k][1].endswith("[0])") for k in chosen}) == 2
            yield Repair("swapped_size" if swapped else "one_size", uses[chosen[0]][0].lineno, tree)


def _equals_plus(source: Source) -> Iterator[Repair]:
    lines = []
    for node in list(ast.walk(tree := source.parse())):
        match node:
            case ast.Assign([target], ast.UnaryOp(ast.UAdd(), value)):
                lines.append(node.lineno)
                _become(node, ast.AugAssign(target, ast.Add(), value))  # type: ignore[arg-type]
    if lines:
        yield Repair("equals_plus", min(lines), tree, "=+" in source.line(min(lines)))


def _double_equals(source: Source) -> Iterator[Repair]:
    for tree, _, node in _each(source, lambda node: isinstance(node, ast.Expr)):
        match node.value:
            case ast.Compare(ast.Name() | ast.Subscript() as target, [ast.Eq()], [value]):
                target.ctx = ast.Store()
                _become(node, ast.Assign([target], value))
                yield Repair("double_equals", node.lineno, tree, is_plain=True)


def _early_return(source: Source) -> Iterator[Repair]:
    for tree, function, node in _each(source, lambda node: isinstance(node, ast.Return)):
        loops = [loop for loop in find_nodes(function, _LOOP) if node in ast.walk(loop)]
        if loops:
            function.body.append(ast.Return(value := node.value))
            is_plain = any(node in loop.body for loop in loops)
            _become(node, ast.Pass())
            yield Repair("early_return", node.lineno, tree, is_plain)
            _become(node, ast.Continue())
            yield Repair("early_return", node.lineno, tree)
            # One cell's count, returned instead of stored.
            if value and function.args.args and all(type(n) is ast.For for n in loops[:2]):
                place = "".join(f"[{ast.unparse(loop.target)}]" for loop in loops[:2])
                store = f"{function.args.args[0].arg}{place} = {ast.unparse(value)}"
                _become(node, ast.parse(store).body[0])
                function.body.pop()
                yield Repair("early_return", node.lineno, tree)


def _no_return(source: Source) -> Iterator[Repair]:
    for tree, function, node in _each(source, _sets_a_name):
        if node in function.body and not find_nodes(function, ast.Return):
            function.body.append(ast.Return(ast.Name(node.targets[0].id, ast.Load())))
            yield Repair("no_return", node.lineno, tree)


def _not_reset(source: Source) -> Iterator[Repair]:
    """`count = 0` again at the start of a loop that comes after it."""
    for _, function, zero in _each(source, _sets_a_name):
        if ast.unparse(zero.value) == "0" and (place := function.lineno):
            for tree, other, loop in _each(source, lambda node: isinstance(node, _LOOP)):
                if other.lineno == place and loop.lineno > zero.lineno:
                    loop.body.insert(0, zero)
                    yield Repair("not_reset", zero.lineno, tree)


def _size_uses(tree: ast.Module) -> list[tuple[ast.expr, str]]:
    """Where a function uses the board's height or width, each with the code for the other."""
    uses = []
    for function in find_nodes(tree, ast.FunctionDef):
        for board in (argument.arg for argument in function.args.args):
            other = {f"len({board})": f"len({board}[0])", f"len({board}[0])": f"len({board})"}
            for node in find_nodes(function, ast.Assign):
                for target in node.targets:
                    names, values = (getattr(n, "elts", [n]) for n in (target, node.value))
                    for name, value in zip(names, map(ast.unparse, values), strict=False):
                        if value in other:
                            other[ast.unparse(name)] = other[value]
            uses += [
                (node, other[ast.unparse(node)])
                for node in find_nodes(function, ast.Name | ast.Call)
                if ast.unparse(node) in other and type(getattr(node, "ctx", 0)) is not ast.Store
            ]
    return sorted(uses, key=lambda use: (use[0].lineno, use[0].col_offset))


def _each(source: Source, fits: Callable[[ast.AST], bool]) -> Iterator[tuple[ast.Module, Any, Any]]:
    """For each such statement of a function: a tree of its own to change, the function, and it."""

    def found(tree: ast.Module) -> list[tuple[ast.Module, Any, Any]]:
        functions = find_nodes(tree, ast.FunctionDef)
        return [(tree, f, node) for f in functions for node in ast.walk(f) if fits(node)]

    for k in range(len(found(source.parse()))):
        yield found(source.parse())[k]


def _sets_a_name(node: ast.AST) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)


def _become(node: ast.AST, other: ast.AST) -> None:
    """Change `node` where it stands in its tree, keeping its place in the source."""
    node.__class__ = type(other)
    vars(node).update(ast.iter_fields(other))
