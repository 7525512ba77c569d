"""py5's ways of writing a sketch, made alike: module mode, `from py5 import *`, imported, static.

In all but the first, names like `width` stand alone. py5's own transformation turns each into a
call, `width()`, and leaves every line where it was.
"""

import ast
import sys
from collections.abc import Callable
from functools import partial
from types import CodeType
from typing import Any, NamedTuple

from sweeplib.support.errors import InputError

MAIN_FUNCTIONS = {"settings", "setup", "draw"}
INPUT_EVENTS = [f"key_{what}" for what in ("pressed", "released", "typed")] + [
    f"mouse_{what}"
    for what in ("pressed", "released", "clicked", "moved", "dragged", "wheel", "entered", "exited")
]


class CompiledSketch(NamedTuple):
    code: CodeType
    words: set[str]  # every name that it uses, with or without `py5.`
    prepare: Callable[[dict[str, Any]], None] = lambda names: None  # gives its globals py5's names
    is_static: bool = False  # the whole file is its setup


def compile_sketch(tree: ast.Module, filename: str) -> CompiledSketch:
    nodes = list(ast.walk(tree))
    bare = {n.id for n in nodes if isinstance(n, ast.Name)}
    words = bare | {n.attr for n in nodes if isinstance(n, ast.Attribute)}
    imported = {alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names}
    from_py5 = [n for n in nodes if isinstance(n, ast.ImportFrom) and n.module == "py5"]
    taken = {alias.name for n in from_py5 for alias in n.names}
    bases = {ast.unparse(base) for n in nodes if isinstance(n, ast.ClassDef) for base in n.bases}
    if "py5.Sketch" in bases or ("Sketch" in bases and taken):
        raise InputError(
            "this is a class-mode sketch: write setup() and draw() as plain functions.",
            "クラスモードのスケッチは動かせません。setup() と draw() を普通の関数にしてください。",
            place=filename,
        )
    if ("py5" in imported or taken) and "*" not in taken:
        return CompiledSketch(compile(tree, filename, "exec", dont_inherit=True), words)
    from py5_tools import parsing, reference

    own = _bound_names(nodes)
    if "py5" in bare - imported:
        used = [n for n in nodes if isinstance(n, ast.Name) and n.id not in own]
        prefixed = [n.lineno for n in used if n.id == "py5"] or [1]
        alone = [n for n in used if n.id in reference.PY5_ALL_STR]
        cure = "write `import py5` at the top.", "先頭に `import py5` と書いてください。"
        if len(alone) >= len(prefixed):
            cure = (
                "drop `py5.` here, as this sketch writes py5's names without it.",
                "このスケッチは py5 の名前をそのまま書く形式なので、`py5.` を消してください。",
            )
        raise InputError(*cure, place=filename, line=min(prefixed))
    live = (bare & {*reference.PY5_DYNAMIC_VARIABLES}) - own  # a sketch may have its own `key`
    transformer = parsing.TransformDynamicVariablesToCalls()
    transformer._dynamic_variables = list(live)
    tree = ast.fix_missing_locations(transformer.visit(tree))

    def prepare(names: dict[str, Any]) -> None:
        exec("from py5 import *", names)
        py5 = sys.modules["py5"]
        names |= {name: partial(getattr, py5, name) for name in live}
        names |= {name: getattr(py5, name) for name in (bare & {"pixels"}) - own}

    is_static = not own & MAIN_FUNCTIONS and bool((bare - own) & {*reference.PY5_ALL_STR})
    return CompiledSketch(
        compile(tree, filename, "exec", dont_inherit=True), words, prepare, is_static
    )


def _bound_names(nodes: list[ast.AST]) -> set[str]:
    """The names that the sketch itself gives a meaning."""
    names = set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.arg(name):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name)
    return names
