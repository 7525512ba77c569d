"""Imports run one way, and only the desktop host and the bitmap writers need a desktop."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest
from helpers import ROOT, TIMEOUT

LAYERS = [  # any other top-level module is below them all
    "__main__",
    "cli",
    "arguments",
    "hosts.browser",
    "hosts.desktop",
    "sketch",
    "catalog",
    "lesson",
    "views",
    "drawing",
    "checking",
    "loops",
    "core",
    "formats",
    "scene",
]
DESKTOP_ONLY = {"py5", "jpype", "_jpype", "numpy", "ctypes", "signal", "faulthandler", "psutil"}
DESKTOP_ONLY |= {"threading", "_thread", "concurrent", "subprocess", "multiprocessing"}
BITMAP_WRITERS = "sweeplib.export.png", "sweeplib.export.gif"
WAYS_IN = "sweeplib.cli", "sweeplib.__main__"
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted((ROOT / "sweeplib").rglob("*.py"))
}
PORTABLE = [
    name for name in MODULES if not name.startswith(("sweeplib.hosts.desktop", *BITMAP_WRITERS))
]


def imports(code, package):
    """Every form, at any depth, but for what only a type checker runs."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        match node:
            case ast.If(ast.Name("TYPE_CHECKING")):
                node.body = []
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, level):
                parent = resolve_name("." * level + (module or ""), package)
                yield from (f"{parent}.{alias.name}" for alias in names)
            case ast.Call(function, [first, *_]) if ast.unparse(function).endswith(
                ("import_module", "__import__")
            ):
                yield ast.unparse(first).lstrip("f").strip("'\"").partition("{")[0].rstrip(".")


def imports_of(name):
    path = MODULES[name]
    package = name if path.stem == "__init__" else name.rpartition(".")[0]
    return set(imports(path.read_text(encoding="utf-8"), package))


@pytest.mark.parametrize(
    "code",
    [
        "import os, py5",
        "import py5.shape as s",
        "from py5 import fill",
        "from py5 import *",
        "def f():\n try:\n  import py5\n finally: pass",
        "importlib.import_module('py5')",
        "__import__(f'py5.{name}')",
    ],
)
def test_every_form_of_import_is_seen(code):
    assert "py5" in {name.partition(".")[0] for name in imports(code, "sweeplib")}


def test_imports_run_downward():
    def depth(name):
        inside = [f"{name}.".startswith(f"sweeplib.{layer}.") for layer in LAYERS]
        return [*inside, True].index(True)

    assert list(imports("from ..cli import main", "sweeplib.core")) == ["sweeplib.cli.main"]
    upward = {
        (name, other)
        for name in MODULES
        for other in imports_of(name)
        if other.startswith("sweeplib.") and depth(other) < depth(name)
    }
    # A sketch that Python starts by itself hands over to `sweeplib run`.
    assert upward == {
        ("sweeplib.sketch", "sweeplib.desktop.launch.host_main_script"),
        ("sweeplib.desktop.launch", "sweeplib.cli.main"),
    }


def test_portable_modules_name_nothing_of_the_desktop():
    found = {(name, other.partition(".")[0]) for name in PORTABLE for other in imports_of(name)}
    assert {pair for pair in found if pair[1] in DESKTOP_ONLY} == set()


def test_portable_modules_import_where_the_desktop_is_missing():
    """Also by way of other libraries. Python's own `dataclasses` and the like need _thread."""
    missing = sorted(DESKTOP_ONLY - {"_thread"})
    code = f"""if True:
        import importlib, sys
        sys.modules.update(dict.fromkeys({missing}))
        for name in {[name for name in PORTABLE if name not in WAYS_IN]}:
            try:
                importlib.import_module(name)
            except ImportError as error:
                print(name, error)
    """
    assert subprocess.check_output([sys.executable, "-c", code], timeout=TIMEOUT, text=True) == ""
