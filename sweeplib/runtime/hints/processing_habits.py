"""Hints for the errors that a sketch raises when it is written as in Processing.

They concern py5's names (`fill` for `py5.fill`, `noStroke` for `no_stroke`) and a missing `global`.
"""

import ast
import builtins
import re
import sys
from pathlib import Path
from types import FrameType

from sweeplib.runtime.hints.python_wording import (
    NOT_CALLABLE,
    Problem,
    identify_problem,
    unbound_variable,
)
from sweeplib.support.errors import InputError
from sweeplib.support.language import Message
from sweeplib.support.source import read_source
from sweeplib.support.variables import local_assignments, top_level_variables

_RENAMED = {  # Processing's names that py5 does more to than spell in snake case
    "map": "remap",
    "mouse_pressed": "is_mouse_pressed",
    "key_pressed": "is_key_pressed",
    "get": "get_pixels",
    "set": "set_pixels",
    "filter": "apply_filter",
    "exit": "exit_sketch",
    "pvector": "Py5Vector",
}
_PROCESSING_MAP_ARGUMENTS = 5  # map(value, start1, stop1, start2, stop2)


def hint_for_sketch(error: BaseException, frame: FrameType, line: int) -> Message | None:
    """The hint for an error raised on that line of `frame`.

    None if the frame is not in a sketch, or if no habit from Processing explains the error.
    """
    prefix = _py5_prefix(frame)
    if prefix is None:
        return None
    problem = identify_problem(error)
    if problem is Problem.LIST_INDEX_OUT_OF_RANGE:
        return Message(
            f"{error}: keep each index below the list's length.",
            f"{error}（添字が範囲外）。添字は要素の個数より小さくします",
        )
    if not isinstance(error, NameError | AttributeError | TypeError):
        return None
    try:
        tree = read_source(Path(frame.f_code.co_filename)).parse()
    except (InputError, SyntaxError):
        return None
    calls = {  # those on the line, by the code of what is called
        ast.unparse(node.func): node
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and node.lineno == line
    }
    if isinstance(error, UnboundLocalError):
        return _hint_for_missing_global(error, frame, tree)
    if isinstance(error, NameError):
        return _hint_for_unknown_name(error.name or "", prefix, tree, is_called=error.name in calls)
    if isinstance(error, AttributeError):
        return _hint_for_unknown_attribute(error, prefix, is_called=f"py5.{error.name}" in calls)
    is_processing_map = "map" in calls and len(calls["map"].args) == _PROCESSING_MAP_ARGUMENTS
    if is_processing_map and problem is Problem.NOT_ITERABLE:
        return _write_instead(f"{prefix}remap", "map")
    if problem in NOT_CALLABLE:
        return _hint_for_hidden_function(list(calls), frame, prefix)
    return None


def snake_case(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()


def _py5_prefix(frame: FrameType) -> str | None:
    """What the sketch writes before py5's names: "py5." or "". None outside a sketch."""
    py5 = sys.modules.get("py5")
    if not py5:
        return None
    if frame.f_globals.get("py5") is py5:
        return "py5."
    if "no_stroke" in frame.f_globals:  # it has all of py5's names, so any one of them will do
        return ""
    return None


def _py5_name(name: str, is_called: bool = True) -> str | None:
    """What py5 calls the thing that Processing calls `name`."""
    from py5_tools import reference

    known = {*reference.PY5_ALL_STR, *reference.PY5_DYNAMIC_VARIABLES}
    if name in known:
        return name
    if name == "frameRate" and not is_called:
        return "get_frame_rate()"
    snake_name = snake_case(name)
    return snake_name if snake_name in known else _RENAMED.get(snake_name)


def _write_instead(right: str, written: str) -> Message:
    return Message(f"write {right} for {written}.", f"{written} は {right} と書きます")


def _hint_for_unknown_name(
    name: str, prefix: str, tree: ast.Module, is_called: bool
) -> Message | None:
    if name in _locals_of_setup(tree):
        return Message(
            f"only setup() knows it: add “global {name}” at the top of setup().",
            f"setup() の中だけの変数です。setup() の先頭に「global {name}」と書きます",
        )
    if name == "Math":
        return Message(
            f"drop Java's “Math.”, as in abs(x) and {prefix}sqrt(x).",
            f"Java の「Math.」は付けずに、abs(x)、{prefix}sqrt(x) のように書きます",
        )
    py5_name = _py5_name(name, is_called)
    if not py5_name or prefix + py5_name == name:
        return None
    if is_called or name != name.lower():
        return _write_instead(prefix + py5_name, name)
    # A plain word like `width` or `text` may be meant as the sketch's own variable.
    return Message(
        f"write {prefix}{py5_name} if you mean py5's; else give it a value first.",
        f"py5 のものなら {prefix}{py5_name} と書きます。自分の変数なら、先に値を代入します",
    )


def _hint_for_unknown_attribute(
    error: AttributeError, prefix: str, is_called: bool
) -> Message | None:
    name = error.name or ""
    if error.obj is not sys.modules["py5"]:
        return None
    if py5_name := _py5_name(name, is_called):
        return _write_instead(prefix + py5_name, prefix + name)
    if hasattr(builtins, name):
        return _write_instead(name, prefix + name)
    return None


def _hint_for_missing_global(
    error: UnboundLocalError, frame: FrameType, tree: ast.Module
) -> Message | None:
    name = unbound_variable(error)
    function = frame.f_code.co_name
    if name in top_level_variables(tree):
        where = Message(f"{function}()", f"{function}()")
    elif name in _locals_of_setup(tree) and function != "setup":
        where = Message(f"setup() and of {function}()", f"setup() と {function}()")
    else:
        return None
    return Message(
        f"add “global {name}” at the top of {where.en}.",
        f"{where.ja} の先頭に「global {name}」と書きます",
    )


def _hint_for_hidden_function(called: list[str], frame: FrameType, prefix: str) -> Message | None:
    """The hint for a variable that has the name of a py5 function which the line calls."""
    values = frame.f_globals | dict(frame.f_locals)
    for name in called:
        if name in values and not callable(values[name]) and _py5_name(name) == name:
            if prefix:
                return _write_instead(prefix + name, name)
            return Message(
                f"{name} is one of py5's own names: choose another for your variable.",
                f"{name} は py5 が使っている名前です。自分の変数は別の名前にしてください",
            )
    return None


def _locals_of_setup(tree: ast.Module) -> set[str]:
    """The variables that setup() assigns to without having declared them global."""
    names: set[str] = set()
    for node in tree.body:
        if getattr(node, "name", "") == "setup":
            names.update(local_assignments(node))
    return names
