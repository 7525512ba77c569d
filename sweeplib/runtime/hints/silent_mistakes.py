"""Find the habits from Processing that raise no error in a sketch, and silently do nothing."""

import ast
from collections.abc import Iterator

from sweeplib.runtime.hints.processing_habits import snake_case
from sweeplib.runtime.py5_modes import INPUT_EVENTS, MAIN_FUNCTIONS
from sweeplib.support import variables
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source

_CALLED_BY_PY5 = {*MAIN_FUNCTIONS, *INPUT_EVENTS}


def find_notices(source: Source) -> list[InputError]:
    tree = source.parse()
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    found = [*_uncalled(tree, functions), *_missing_globals(tree, functions), *_increments(tree)]
    return sorted((notice.at(source.filename) for notice in found), key=lambda n: n.line or 0)


def _uncalled(tree: ast.Module, functions: list[ast.FunctionDef]) -> Iterator[InputError]:
    for function in functions:
        name, ours = function.name, snake_case(function.name)
        if name != ours and ours in _CALLED_BY_PY5 and name not in variables.names_read(tree):
            yield InputError(
                f"py5 calls {ours}, not {name}: rename this function.",
                f"py5 が呼び出すのは {name} ではなく {ours} です。関数の名前を直してください。",
                line=function.lineno,
            )


def _missing_globals(tree: ast.Module, functions: list[ast.FunctionDef]) -> Iterator[InputError]:
    """A function that py5 calls sets a variable of its own, and another reads the top level's."""
    shared = variables.top_level_variables(tree)
    read_as_global = set()
    for function in functions:
        own = variables.names_set(function) - variables.declared_global(function)
        own |= variables.parameters(function)
        read_as_global |= variables.names_read(function) - own
    for function in functions:
        if function.name not in _CALLED_BY_PY5:
            continue
        for name, node in variables.local_assignments(function).items():
            raises = name in variables.names_read(node.value)  # that error has its own message
            if name in shared and name in read_as_global and not raises:
                yield InputError(
                    f"this {name} is a new variable, which only {function.name}() sees. "
                    f"To change the one at the top, add `global {name}` above.",
                    f"この {name} は {function.name}() の中だけの変数です。"
                    f"外の {name} を変えるには、関数の先頭に `global {name}` と書きます。",
                    line=node.lineno,
                )


def _increments(tree: ast.Module) -> Iterator[InputError]:
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.UnaryOp(ast.UAdd() | ast.USub(), ast.UnaryOp(_, value) as inner)):
                sign, name = ast.unparse(inner)[0], ast.unparse(value)
                yield InputError(
                    f"{sign * 2}{name} changes nothing in Python: write `{name} {sign}= 1`.",
                    f"Python では {sign * 2}{name} で値は変わりません。"
                    f"`{name} {sign}= 1` と書きます。",
                    line=node.lineno,
                )
