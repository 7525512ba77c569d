"""Find nodes, lines and variable names in a Python syntax tree."""

import ast
from collections.abc import Callable, Iterator
from typing import Any

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_HAS_OWN_SCOPE = ast.Lambda | Comprehension


def find_nodes(tree: ast.AST, kind: Any) -> list[Any]:
    """The nodes of a class, or of a union of classes, the outer ones first."""
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def lines_of(node: ast.stmt | ast.expr) -> range:
    """The numbers of the lines that `node` is written on."""
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def names_always_read(node: ast.AST) -> tuple[str, ...]:
    """The variables that running `node` is sure to read, so that reading them first is safe."""
    if isinstance(node, _HAS_OWN_SCOPE):
        return ()
    names: list[str] = []
    match node:
        case ast.Name(id=name, ctx=ast.Load()):
            return (name,)
        case ast.IfExp(test=first) | ast.BoolOp(values=[first, *_]):  # the rest may be skipped
            return names_always_read(first)
        case ast.AugAssign(target=ast.Name(id=name)):
            names.append(name)
    for child in ast.iter_child_nodes(node):
        names += names_always_read(child)
    set_by_walrus = {walrus.target.id for walrus in find_nodes(node, ast.NamedExpr)}
    return tuple(name for name in dict.fromkeys(names) if name not in set_by_walrus)


def own_nodes(owner: ast.AST) -> Iterator[ast.AST]:
    """The nodes inside a function or a module, without those of the functions that it defines."""
    for child in ast.iter_child_nodes(owner):
        yield child
        if not isinstance(child, ast.FunctionDef):
            yield from own_nodes(child)


def paired_targets(assignment: ast.Assign) -> list[tuple[ast.expr, ast.expr]]:
    """Each target with the expression that it gets: ``a, b = 1, 2`` gives two pairs."""
    pairs: list[tuple[ast.expr, ast.expr]] = []
    for target in assignment.targets:
        match target, assignment.value:
            case ast.Tuple(targets), ast.Tuple(values) if len(targets) == len(values):
                pairs += zip(targets, values, strict=True)
            case _:
                pairs.append((target, assignment.value))
    return pairs


def replaced(node: ast.expr, replacement: Callable[[ast.expr], ast.expr | None]) -> ast.expr:
    """A copy of `node` in which each part is its `replacement`, or is kept where that is None."""

    def copy_of(part: Any) -> Any:
        if isinstance(part, list):
            return [copy_of(item) for item in part]
        if not isinstance(part, ast.AST):
            return part
        if isinstance(part, ast.expr) and (other := replacement(part)):
            return other
        return type(part)(**{name: copy_of(field) for name, field in ast.iter_fields(part)})

    return copy_of(node)
