"""Questions to ask of a syntax tree."""

import ast
from typing import Any


def find_nodes(tree: ast.AST, kind: Any) -> list[Any]:
    """The nodes of that kind, the outer ones first."""
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def lines_of(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def names_always_read(node: ast.AST) -> tuple[str, ...]:
    """The variables that `node` is sure to read, so that reading them early is safe."""
    found: list[str] = []
    match node:
        case ast.Name(id=name, ctx=ast.Load()):
            return (name,)
        case ast.AugAssign(target=ast.Name(id=name)):
            found.append(name)
        case ast.Lambda() | ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return ()
        case ast.IfExp(test=first) | ast.BoolOp(values=[first, *_]):
            return names_always_read(first)
    for child in ast.iter_child_nodes(node):
        found += names_always_read(child)
    bound = {n.target.id for n in find_nodes(node, ast.NamedExpr)}
    return tuple(name for name in dict.fromkeys(found) if name not in bound)
