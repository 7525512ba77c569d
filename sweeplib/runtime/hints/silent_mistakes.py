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
    """A warning for each such habit, in order of line. They are shown, never raised."""
    tree = source.parse()
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    notices = [
        *_misnamed_functions(tree, functions),
        *_missing_globals(tree, functions),
        *_prefix_increments(tree),
    ]
    for notice in notices:
        notice.at(source.filename)
    return sorted(notices, key=lambda notice: notice.line or 0)


def _misnamed_functions(tree: ast.Module, functions: list[ast.FunctionDef]) -> Iterator[InputError]:
    """Find functions such as mousePressed, which neither py5 nor the sketch calls."""
    for function in functions:
        name = function.name
        py5_name = snake_case(name)
        is_misnamed = name != py5_name and py5_name in _CALLED_BY_PY5
        if is_misnamed and name not in variables.names_read(tree):
            yield InputError(
                f"py5 calls {py5_name}, not {name}: rename this function.",
                f"py5 が呼び出すのは {name} ではなく {py5_name} です。関数の名前を直してください。",
                line=function.lineno,
            )


def _missing_globals(tree: ast.Module, functions: list[ast.FunctionDef]) -> Iterator[InputError]:
    """Find assignments that lack a `global`.

    A function that py5 calls sets a local variable, and another reads the top level's of that name.
    """
    top_level = variables.top_level_variables(tree)
    read_as_global = set()
    for function in functions:
        local_names = variables.names_set(function) - variables.declared_global(function)
        local_names |= variables.parameters(function)
        read_as_global |= variables.names_read(function) - local_names
    for function in functions:
        if function.name not in _CALLED_BY_PY5:
            continue
        for name, node in variables.local_assignments(function).items():
            # `x = x + 1` raises an UnboundLocalError, which has its own hint.
            raises_error = name in variables.names_read(node.value)
            if name in top_level and name in read_as_global and not raises_error:
                yield InputError(
                    f"this {name} is a new variable, which only {function.name}() sees. "
                    f"To change the one at the top, add “global {name}” above.",
                    f"この {name} は {function.name}() の中だけの変数です。"
                    f"外の {name} を変えるには、関数の先頭に「global {name}」と書きます。",
                    line=node.lineno,
                )


def _prefix_increments(tree: ast.Module) -> Iterator[InputError]:
    """Find the statements `++i` and `--i`, which Python reads as two signs."""
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.UnaryOp(ast.UAdd() | ast.USub(), ast.UnaryOp(_, value) as inner)):
                sign = ast.unparse(inner)[0]
                name = ast.unparse(value)
                yield InputError(
                    f"{sign * 2}{name} changes nothing in Python: write “{name} {sign}= 1”.",
                    f"Python では {sign * 2}{name} で値は変わりません。"
                    f"「{name} {sign}= 1」と書きます。",
                    line=node.lineno,
                )
