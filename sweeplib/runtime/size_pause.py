"""Let a sketch's setup() pause after size(), so that each of its lines runs once.

A window or a canvas can only be made when its size is known, and the rest of setup() can only run
when there is one. So before a sketch is compiled, this

    def setup():                      @pausable
        n = count_rows()      becomes async def setup():
        py5.size(n, n)                    n = count_rows()
        py5.background(0)                 py5.size(n, n)
                                          await pause()
                                          py5.background(0)

`await` is used, and not `yield`, as it also works at the top level, where a static sketch has its
size(). Every line keeps its number.

A size() that needs nothing from the lines above it is moved to the top, as Processing does. Those
lines then have a canvas, and know its width.
"""

import ast
import types
from collections.abc import Callable, Coroutine, Generator, Iterator
from functools import wraps
from inspect import CO_COROUTINE, iscoroutinefunction
from typing import Any

from sweeplib.support import variables
from sweeplib.support.syntax_tree import find_nodes

_SIZE_CALLS = {"size", "full_screen"}
_SMOOTHING_CALLS = {"smooth", "no_smooth"}  # these may stand above size(), but need a canvas
_SETTING_CALLS = {*_SIZE_CALLS, *_SMOOTHING_CALLS, "pixel_density"}
_MUST_STAY_ABOVE = ast.Import | ast.ImportFrom | ast.Return
_NEW_SCOPE = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@types.coroutine
def _pause() -> Generator[None, None, None]:
    yield


def _pausable(function: Callable[..., Coroutine[None, None, Any]]) -> Callable[..., Any]:
    """An ordinary function again, which never pauses: a sketch may call its own setup()."""

    @wraps(function)
    def run_to_the_end(*arguments: Any, **named: Any) -> Any:
        running = function(*arguments, **named)
        try:
            while True:
                running.send(None)
        except StopIteration as end:
            return end.value

    return run_to_the_end


PAUSE_GLOBALS = {"__pause__": _pause, "__pausable__": _pausable}  # what the changed code needs


def can_pause(function: Any) -> bool:
    """Whether that function, or the code of a top level, has a pause."""
    if isinstance(function, types.CodeType):
        return bool(function.co_flags & CO_COROUTINE)
    return iscoroutinefunction(getattr(function, "__wrapped__", None))


def call_with_pauses(function: Any) -> Iterator[None]:
    """Call a sketch's function, if it is one, and yield at each of its pauses."""
    if can_pause(function):
        yield from function.__wrapped__().__await__()
    elif callable(function):
        function()


def run_with_pauses(code: types.CodeType, names: dict[str, Any]) -> Iterator[None]:
    """Run what `compile_with_pauses` gave in these globals, and yield at each of its pauses."""
    running = eval(code, names)  # code with no pause at its top level has run, and gives None
    if running:
        yield from running.__await__()


def compile_with_pauses(tree: ast.Module, filename: str, is_static: bool = False) -> types.CodeType:
    """Each function that calls size() gets a pause, and so does a static sketch's top level."""
    set_by_functions = variables.declared_global(tree)
    if is_static:
        _add_pauses_to_scope(tree, set_by_functions)
    for block in list(_blocks(tree, with_inner_scopes=True)):
        for index, node in enumerate(block):
            if isinstance(node, ast.FunctionDef) and _add_pauses_to_scope(node, set_by_functions):
                node.decorator_list.append(ast.Name("__pausable__", ast.Load()))
                fields = dict(ast.iter_fields(node))
                block[index] = ast.copy_location(ast.AsyncFunctionDef(**fields), node)
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if is_static else 0
    return compile(ast.fix_missing_locations(tree), filename, "exec", flags, dont_inherit=True)


def _add_pauses_to_scope(scope: ast.Module | ast.FunctionDef, set_by_functions: set[str]) -> bool:
    """Returns whether it has a pause now."""
    blocks = [block for block in _blocks(scope) if _SIZE_CALLS & set(map(_called_name, block))]
    if not blocks:
        return False
    if isinstance(scope, ast.FunctionDef) and find_nodes(scope, ast.Yield | ast.YieldFrom):
        return False  # a generator must stay one
    changing_names = set_by_functions | variables.names_set(scope) | variables.parameters(scope)
    for block in blocks:
        start, end = _lines_that_set_the_size(block)
        smoothing = [node for node in block[:end] if _called_name(node) in _SMOOTHING_CALLS]
        above = [node for node in block[:start] if node not in smoothing]
        settings = [node for node in block[start:end] if node not in smoothing]
        pause = ast.Expr(ast.Await(ast.Call(ast.Name("__pause__", ast.Load()), [], [])))
        settings += [ast.copy_location(pause, settings[-1]), *smoothing]
        place = len(above)
        if all(_is_independent(node, changing_names) for node in block[start:end]):
            while place > 0 and not find_nodes(above[place - 1], _MUST_STAY_ABOVE):
                place -= 1
        block[:end] = above[:place] + settings + above[place:]
    return True


def _blocks(node: ast.AST, with_inner_scopes: bool = False) -> Iterator[list[ast.stmt]]:
    """Each list of statements in `node`, such as its own body or that of an `else`."""
    for field in "body", "orelse", "finalbody":
        if block := getattr(node, field, None):
            yield block
    for child in ast.iter_child_nodes(node):
        is_skipped = isinstance(child, _NEW_SCOPE) and not with_inner_scopes
        if isinstance(child, ast.stmt | ast.excepthandler | ast.match_case) and not is_skipped:
            yield from _blocks(child, with_inner_scopes)


def _called_name(statement: ast.stmt) -> str:
    """ "size" for the statements `size(…)` and `py5.size(…)`. "" if it is no call."""
    match statement:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name))):
            return name
    return ""


def _lines_that_set_the_size(block: list[ast.stmt]) -> tuple[int, int]:
    """The start and the end of the first size(), with the calls of its kind next to it."""
    names = [_called_name(statement) for statement in block]
    start = end = next(index for index, name in enumerate(names) if name in _SIZE_CALLS)
    while start > 0 and names[start - 1] in _SETTING_CALLS:
        start -= 1
    while end < len(names) and names[end] in _SETTING_CALLS:
        end += 1
    return start, end


def _is_independent(call: ast.stmt, changing_names: set[str]) -> bool:
    """Whether its arguments are sums of numbers and of names that the lines above cannot change."""
    if len(find_nodes(call, ast.Call | ast.Subscript | ast.Starred)) > 1:  # it is one itself
        return False
    if any(ast.unparse(node.value) != "py5" for node in find_nodes(call, ast.Attribute)):
        return False
    return all(node.id not in changing_names for node in find_nodes(call, ast.Name))
