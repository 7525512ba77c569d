"""Compile a sketch, in whichever of py5's ways it is written.

These are module mode (`import py5`), `from py5 import *`, imported mode (no import at all) and
static mode (no setup() or draw() either).

In all but the first, names like `width` stand alone. py5's own transformation turns each into a
call, `width()`, and leaves every line where it was.
"""

import ast
import sys
from collections.abc import Callable
from functools import partial
from types import CodeType
from typing import Any, NamedTuple

from sweeplib.runtime.size_pause import compile_with_pauses
from sweeplib.support.errors import InputError

MAIN_FUNCTIONS = {"settings", "setup", "draw"}
INPUT_EVENTS = [
    "key_pressed",
    "key_released",
    "key_typed",
    "mouse_pressed",
    "mouse_released",
    "mouse_clicked",
    "mouse_moved",
    "mouse_dragged",
    "mouse_wheel",
    "mouse_entered",
    "mouse_exited",
]

# py5 runs an imported-mode sketch among its own globals, so the sketch can use what py5 imports.
_IMPORTED_BY_PY5 = {
    "Path": "from pathlib import Path",
    "BytesIO": "from io import BytesIO",
    "Image": "from PIL import Image",
    "np": "import numpy as np",
    "npt": "import numpy.typing as npt",
    "importlib": "import importlib.metadata",
    "jpype": "import jpype",
    "py5_tools": "import py5_tools",
    **{name: f"import {name}" for name in ("inspect", "os", "platform", "sys", "warnings")},
    **{
        name: f"from typing import {name}"
        for name in ("Any", "Callable", "ContextManager", "Sequence", "Union", "overload")
    },
    **{
        name: f"from jpype import {name}"
        for name in ("JArray", "JChar", "JFloat", "JInt", "JString")
    },
}


class CompiledSketch(NamedTuple):
    code: CodeType
    used_names: set[str]  # every name that it uses, with or without `py5.`
    # To be called with the sketch's globals, before the code runs in them.
    add_py5_names: Callable[[dict[str, Any]], None] = lambda sketch_globals: None
    is_static: bool = False  # the whole file is its setup


def compile_sketch(tree: ast.Module, filename: str, may_be_static: bool = True) -> CompiledSketch:
    """Compile `tree`, which may be changed on the way. A class-mode sketch is refused."""
    nodes = list(ast.walk(tree))
    bare_names = {node.id for node in nodes if isinstance(node, ast.Name)}
    used_names = bare_names | {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    imports_py5 = _imports_py5(nodes)
    from_py5 = _names_imported_from_py5(nodes)
    _refuse_class_mode(nodes, from_py5, filename)
    if (imports_py5 or from_py5) and "*" not in from_py5:  # module mode
        return CompiledSketch(compile_with_pauses(tree, filename), used_names)

    from py5_tools import parsing, reference

    own_names = _bound_names(nodes)
    if "py5" in bare_names and not imports_py5:
        raise _missing_import_error(nodes, own_names, filename)
    free_names = bare_names - own_names  # a sketch may have its own `key`
    dynamic_variables = free_names.intersection(reference.PY5_DYNAMIC_VARIABLES)
    transformer = parsing.TransformDynamicVariablesToCalls()
    transformer._dynamic_variables = list(dynamic_variables)
    tree = ast.fix_missing_locations(transformer.visit(tree))

    def add_py5_names(sketch_globals: dict[str, Any]) -> None:
        exec("from py5 import *", sketch_globals)
        py5 = sys.modules["py5"]
        for name in dynamic_variables:
            sketch_globals[name] = partial(getattr, py5, name)
        if not (imports_py5 or from_py5):
            for name in free_names.intersection(_IMPORTED_BY_PY5):
                exec(_IMPORTED_BY_PY5[name], sketch_globals)
        if "pixels" in free_names:
            sketch_globals["pixels"] = py5.pixels

    uses_py5 = not free_names.isdisjoint(reference.PY5_ALL_STR)
    is_static = may_be_static and uses_py5 and own_names.isdisjoint(MAIN_FUNCTIONS)
    code = compile_with_pauses(tree, filename, is_static)
    return CompiledSketch(code, used_names, add_py5_names, is_static)


def _imports_py5(nodes: list[ast.AST]) -> bool:
    """Whether there is an `import py5`."""
    for node in nodes:
        if isinstance(node, ast.Import) and any(alias.name == "py5" for alias in node.names):
            return True
    return False


def _names_imported_from_py5(nodes: list[ast.AST]) -> set[str]:
    """The names in every `from py5 import ...`. One of them may be "*"."""
    names: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module == "py5":
            names.update(alias.name for alias in node.names)
    return names


def _refuse_class_mode(nodes: list[ast.AST], from_py5: set[str], filename: str) -> None:
    bases: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            bases.update(ast.unparse(base) for base in node.bases)
    if "py5.Sketch" in bases or ("Sketch" in bases and from_py5):
        raise InputError(
            "this is a class-mode sketch: write setup() and draw() as plain functions.",
            "クラスモードのスケッチは動かせません。setup() と draw() を普通の関数にしてください。",
            place=filename,
        )


def _missing_import_error(nodes: list[ast.AST], own_names: set[str], filename: str) -> InputError:
    """The error for `py5.` without `import py5`. It advises the style that the sketch uses more."""
    from py5_tools import reference

    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id not in own_names]
    prefixed_lines = [node.lineno for node in uses if node.id == "py5"] or [1]
    unprefixed = [node for node in uses if node.id in reference.PY5_ALL_STR]
    if len(unprefixed) >= len(prefixed_lines):
        error = InputError(
            "drop “py5.” here, as this sketch writes py5's names without it.",
            "このスケッチは py5 の名前をそのまま書く形式なので、「py5.」を消してください。",
        )
    else:
        error = InputError(
            "write “import py5” at the top.", "先頭に「import py5」と書いてください。"
        )
    return error.at(filename, min(prefixed_lines))


def _bound_names(nodes: list[ast.AST]) -> set[str]:
    """The names that the sketch itself assigns, defines, imports or takes as parameters."""
    names = set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.arg(name):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name)
    return names
