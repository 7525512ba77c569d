"""Refuse steps that are all one board, which a loop changed and stored without copying it."""

import ast
from typing import Any

from sweeplib.support import variables
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import find_nodes

_PLACE_NAMES = {"index", "number", "frame_count"}  # by these, equal steps can be drawn differently


def refuse_steps_that_were_not_copied(steps: list[Any], source: Source) -> None:
    """Steps may repeat on purpose, so it also takes a loop that changes what it stores."""
    if len(steps) < 2 or not _can_change(steps[0]):
        return
    is_same_list = all(step is steps[0] for step in steps)
    if not is_same_list and not all(_has_same_rows(step, steps[0]) for step in steps):
        return
    tree = source.parse()
    used_names = variables.names_read(tree) | {n.attr for n in find_nodes(tree, ast.Attribute)}
    if used_names & _PLACE_NAMES:
        return
    own_functions = {node.name for node in find_nodes(tree, ast.FunctionDef)}
    for block in find_nodes(tree, ast.For | ast.While | ast.FunctionDef):
        for stored in _stored_values(block):
            for name in sorted(variables.names_read(stored) - variables.names_set(block)):
                if _is_only_about(stored, name) and _may_change(block, name, own_functions):
                    raise _error(name, is_same_list).at(source.filename, stored.lineno)


def _error(name: str, is_same_list: bool) -> InputError:
    if is_same_list:
        cause = f"every step is the same list, {name}", f"どのステップも同じリスト {name} な"
    else:
        cause = f"every step has the same rows as {name}", f"どのステップも {name} と行が共通な"
    en, ja = cause
    return InputError(
        f"{en}, so each shows how it ends up. Copy it: write copy.deepcopy({name}) here, "
        "and “import copy” at the top.",
        f"{ja}ので、すべて最後の状態になります。ここを copy.deepcopy({name}) にしてコピーし、"
        "先頭に「import copy」と書いてください。",
    )


def _can_change(step: object) -> bool:
    return isinstance(step, list) or hasattr(step, "__array__")


def _has_same_rows(step: object, other: object) -> bool:
    """Whether they are copies such as `cell[:]` makes: two lists of the very same rows."""
    if not isinstance(step, list) or not isinstance(other, list) or len(step) != len(other):
        return False
    pairs = zip(step, other, strict=True)
    return bool(step) and all(isinstance(row, list) and row is twin for row, twin in pairs)


def _stored_values(block: ast.AST) -> list[ast.expr]:
    """What it appends to a list, or yields."""
    values = []
    for node in ast.walk(block):
        match node:
            case ast.Call(ast.Attribute(attr="append"), [value]) | ast.Yield(ast.expr() as value):
                values.append(value)
    return values


def _is_only_about(stored: ast.expr, name: str) -> bool:
    """Whether it is that variable, or a copy of its outer list alone."""
    forms = name, f"{name}[:]", f"{name}.copy()", f"list({name})", f"copy.copy({name})"
    return ast.unparse(stored) in forms


def _may_change(block: ast.AST, name: str, own_functions: set[str]) -> bool:
    """Whether it sets an item of that list, or has a line that only calls something that may."""
    for node in ast.walk(block):
        match node:
            case ast.Subscript(value, ctx=ast.Store()) | ast.Expr(ast.Call(ast.Attribute(value))):
                if name in variables.names_read(value):
                    return True
            case ast.Expr(ast.Call(ast.Name(function))) if function in own_functions:
                return True
    return False
