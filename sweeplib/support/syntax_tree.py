"""Questions to ask of a syntax tree."""

import ast
from typing import Any


def every(tree: ast.AST, kind: Any) -> list[Any]:
    """The nodes of that kind, the outer ones first."""
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def lines_of(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def names_in(node: ast.AST) -> tuple[str, ...]:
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
            return names_in(first)
    for child in ast.iter_child_nodes(node):
        found += names_in(child)
    bound = {n.target.id for n in every(node, ast.NamedExpr)}
    return tuple(name for name in dict.fromkeys(found) if name not in bound)
