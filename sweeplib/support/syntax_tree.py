"""Find nodes, lines and variable names in a Python syntax tree."""

import ast
from typing import Any

_HAS_OWN_SCOPE = ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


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
