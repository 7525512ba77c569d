"""Cures for the errors that a sketch raises when it is written as in Processing.

They concern py5's names (`fill` for `py5.fill`, `noStroke` for `no_stroke`) and a missing `global`.
"""

import ast
import builtins
import re
import sys
from pathlib import Path
from types import FrameType

from sweeplib.runtime.hints.java_syntax import Words
from sweeplib.support.errors import InputError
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


def cure_in_sketch(error: BaseException, frame: FrameType, line: int) -> Words | None:
    """For an error raised on that line of `frame`. None if that is no sketch, or no such slip."""
    prefix = _py5_prefix(frame)
    if prefix is None:
        return None
    if isinstance(error, IndexError) and str(error).startswith("list "):
        return (
            f"{error}: keep each index below the list's length.",
            f"{error}（添字が範囲外）。添字は要素の個数より小さくします",
        )
    if not isinstance(error, NameError | AttributeError | TypeError):
        return None
    try:
        tree = read_source(Path(frame.f_code.co_filename)).parse()
    except (InputError, SyntaxError):
        return None
    calls = {
        ast.unparse(node.func): node
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and node.lineno == line
    }
    if isinstance(error, UnboundLocalError):
        return _unbound_local(error, frame, tree)
    if isinstance(error, NameError):
        return _unknown_name(error.name or "", prefix, tree, is_called=error.name in calls)
    if isinstance(error, AttributeError):
        return _unknown_attribute(error, prefix, is_called=f"py5.{error.name}" in calls)
    if "map" in calls and len(calls["map"].args) == 5 and "not iterable" in str(error):
        return _write(f"{prefix}remap", "map")
    if "not callable" in str(error):
        return _hidden_function(list(calls), frame, prefix)
    return None


def snake_case(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()


def _py5_prefix(frame: FrameType) -> str | None:
    """ "py5." in module mode, "" where py5's names stand alone, and None outside a sketch."""
    py5 = sys.modules.get("py5")
    if py5 and frame.f_globals.get("py5") is py5:
        return "py5."
    has_all_py5_names = "no_stroke" in frame.f_globals  # any one of them would tell
    return "" if py5 and has_all_py5_names else None


def _py5_name(name: str, is_called: bool = True) -> str | None:
    """What py5 calls the thing that Processing calls `name`."""
    from py5_tools import reference

    known = {*reference.PY5_ALL_STR, *reference.PY5_DYNAMIC_VARIABLES}
    if name in known:
        return name
    if name == "frameRate" and not is_called:
        return "get_frame_rate()"
    return snake_case(name) if snake_case(name) in known else _RENAMED.get(snake_case(name))


def _write(right: str, written: str) -> Words:
    return f"write {right} for {written}.", f"{written} は {right} と書きます"


def _unknown_name(name: str, prefix: str, tree: ast.Module, is_called: bool) -> Words | None:
    if name in _set_in_setup(tree):
        return (
            f"only setup() knows it: add `global {name}` at the top of setup().",
            f"setup() の中だけの変数です。setup() の先頭に `global {name}` と書きます",
        )
    if name == "Math":
        return (
            f"drop Java's `Math.`, as in abs(x) and {prefix}sqrt(x).",
            f"Java の `Math.` は付けずに、abs(x)、{prefix}sqrt(x) のように書きます",
        )
    if not (ours := _py5_name(name, is_called)) or prefix + ours == name:
        return None
    if is_called or name != name.lower():
        return _write(prefix + ours, name)
    return (  # a plain word like `width` or `text` may be meant as the sketch's own variable
        f"write {prefix}{ours} if you mean py5's; else give it a value first.",
        f"py5 のものなら {prefix}{ours} と書きます。自分の変数なら、先に値を代入します",
    )


def _unknown_attribute(error: AttributeError, prefix: str, is_called: bool) -> Words | None:
    name = error.name or ""
    if error.obj is not sys.modules["py5"]:
        return None
    if ours := _py5_name(name, is_called):
        return _write(prefix + ours, prefix + name)
    return _write(name, prefix + name) if hasattr(builtins, name) else None


def _unbound_local(error: UnboundLocalError, frame: FrameType, tree: ast.Module) -> Words | None:
    quoted = re.search(r"'(\w+)'", str(error))  # Python gives this kind of error no `name`
    name, function = quoted[1] if quoted else "", frame.f_code.co_name
    if name in top_level_variables(tree):
        en = ja = f"{function}()"
    elif name in _set_in_setup(tree) and function != "setup":
        en, ja = f"setup() and of {function}()", f"setup() と {function}()"
    else:
        return None
    return f"add `global {name}` at the top of {en}.", f"{ja} の先頭に `global {name}` と書きます"


def _hidden_function(called: list[str], frame: FrameType, prefix: str) -> Words | None:
    """The sketch has a value of its own under the name of a py5 function that it calls."""
    values = frame.f_globals | dict(frame.f_locals)
    for name in called:
        if name in values and not callable(values[name]) and _py5_name(name) == name:
            if prefix:
                return _write(prefix + name, name)
            return (
                f"{name} is one of py5's own names: choose another for your variable.",
                f"{name} は py5 が使っている名前です。自分の変数は別の名前にしてください",
            )
    return None


def _set_in_setup(tree: ast.Module) -> set[str]:
    """The variables that setup() assigns to without having declared them global."""
    setups = [node for node in tree.body if getattr(node, "name", "") == "setup"]
    return {name for setup in setups for name in local_assignments(setup)}
