"""The structure that docs/dev/architecture.md describes: layers, no circles, and one of each."""

import ast
import graphlib
import re
import subprocess
import sys
from collections import Counter
from importlib.util import resolve_name

import pytest
from helpers import ROOT, TIMEOUT

from sweeplib.export.formats import FORMATS

LAYERS = [
    "__main__",
    "sketch",
    "cli",
    "desktop",
    "playground",
    "marking",
    "lesson",
    "views",
    "drawing",
    "tracing",
    "sandbox",
    "hand_ins",
    "student_code",
    "runtime",
    "__init__",
    "boardtext",
    "othello shogi counting boards player",
    "export",
    "recorder",
    "scene",
    "support",
]
DESKTOP_LIBRARIES = {"py5", "jpype", "_jpype", "numpy", "ctypes", "signal", "faulthandler"}
DESKTOP_LIBRARIES |= {"threading", "concurrent", "subprocess", "multiprocessing", "psutil"}
DESKTOP_LIBRARIES |= {"filelock", "pooch", "wasmtime", "msgspec"}
# Every other module has to load in a browser.
DESKTOP_MODULES = re.compile(
    r"sweeplib\.(__main__|cli|desktop|support\.(workers|terminal)"
    r"|export\.(gif|pptx|lock|staging|output)|marking\.(command|confined)"
    r"|tracing\.confined|sandbox\.\w+|hand_ins\.(find_files|zip_files)"
    r"|marking\.(text_report|choose_exercise)|playground\.download"
    r"|boardtext\.(workbook|ods|xls|xlsx))\b"
)
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted((ROOT / "sweeplib").rglob("*.py"))
}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in MODULES.items()}


def imported_names(code, package):
    """By every form of import, in functions too, except what only a type checker runs."""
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


def import_graph(texts):
    """For each module, those of `texts` that it imports."""
    graph = {}
    for name, code in texts.items():
        is_package = any(other.startswith(f"{name}.") for other in texts)
        graph[name] = set()
        for imported in imported_names(code, name if is_package else name.rpartition(".")[0]):
            while imported and imported not in texts:
                imported = imported.rpartition(".")[0]
            if imported:
                graph[name].add(imported)
    return graph


def circle_in(graph):
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return set(error.args[1])
    return None


def layer_of(module):
    folder = [*module.split("."), "__init__"][1]
    return next(depth for depth, names in enumerate(LAYERS) if folder in names.split())


def modules_with(pattern):
    return {name for name, text in TEXTS.items() if re.search(pattern, text)}


GRAPH = import_graph(TEXTS)
GRAPH["sweeplib.export.formats"] |= {each.module.__name__ for each in FORMATS.values()}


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
    assert "py5" in {name.partition(".")[0] for name in imported_names(code, "sweeplib")}


def test_a_circle_is_seen_inside_one_folder_and_through_a_function():
    texts = {
        "p": "",
        "p.a": "from p.b import NAME",
        "p.b": "from . import c",
        "p.c": "def f():\n    import p.a",
    }
    assert circle_in(import_graph(texts)) == {"p.a", "p.b", "p.c"}
    assert circle_in(import_graph(texts | {"p.c": ""})) is None


def test_no_modules_import_each_other_in_a_circle():
    assert circle_in(GRAPH) is None


def test_imports_run_downward():
    pairs = [(name, other) for name, others in GRAPH.items() for other in others]
    assert [(name, other) for name, other in pairs if layer_of(other) < layer_of(name)] == []


def test_the_other_modules_load_without_the_desktops_libraries():
    portable = [name for name in MODULES if not DESKTOP_MODULES.match(name)]
    code = f"""if True:
        import importlib, sys
        sys.modules.update(dict.fromkeys({sorted(DESKTOP_LIBRARIES)}))
        for name in {portable}:
            try:
                importlib.import_module(name)
            except ImportError as error:
                print(name, error)
    """
    assert subprocess.check_output([sys.executable, "-c", code], timeout=TIMEOUT, text=True) == ""


def test_only_the_png_encoder_imports_one_of_them_later():
    late = {
        name
        for name, code in TEXTS.items()
        if not DESKTOP_MODULES.match(name)
        for imported in imported_names(code, "sweeplib")
        if imported.partition(".")[0] in DESKTOP_LIBRARIES
    }
    assert late == {"sweeplib.export.png"}


def test_no_two_public_classes_share_a_name():
    scripts = [path.read_text(encoding="utf-8") for path in (ROOT / "sweeplib").rglob("*.js")]
    names = Counter(re.findall(r"^class ([A-Z]\w*)", "\n".join([*TEXTS.values(), *scripts]), re.M))
    assert [name for name, count in names.items() if count > 1] == []


def test_formats_know_no_boards():
    lower = ("sweeplib.export", "sweeplib.recorder", "sweeplib.scene")
    knowing = modules_with(r"(?i)\b(board|bomb)|盤面|爆弾")
    assert [name for name in knowing if name.startswith(lower)] == []


@pytest.mark.parametrize("file_format", FORMATS.values(), ids=FORMATS)
def test_each_format_has_what_the_table_asks_of_its_module(file_format):
    needed = {"write_frame", "crop_file"} if file_format.has_file_per_frame else {"write"}
    assert needed | {"CHECKSUM"} <= set(dir(file_format.module))


def test_one_module_changes_py5():
    changes = (
        r"""sys\.modules\["py5"\] *=[^=]|modules\["py5"\]\)\.(update|set)|setattr\((py5|owner)"""
    )
    assert modules_with(changes) == {"sweeplib.support.py5_globals"}
