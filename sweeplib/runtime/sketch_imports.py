"""Let a sketch import its neighbours, and keep them from everyone else.

Under plain Python, a numbers.py beside a sketch hides Python's own from every library. Here the
libraries never see the sketch's folder. If the sketch itself imports such a name, it gets its
neighbour when that defines something which it uses, and else the library.
"""

import ast
import builtins
import os
import symtable
import sys
import traceback
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from sweeplib.runtime.sibling_imports import SiblingImporter
from sweeplib.support import variables
from sweeplib.support.source import read_source
from sweeplib.support.syntax_tree import find_nodes

# A neighbour with a library's name is loaded as a member of this package, to keep the two apart.
_PACKAGE = "beside_the_sketch"


class _SketchImporter(SiblingImporter):
    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        self.start_globals["__builtins__"] = vars(builtins) | {"__import__": self._import}
        package = sys.modules[_PACKAGE] = ModuleType(_PACKAGE)
        package.__path__ = [folder]

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.startswith(f"{_PACKAGE}."):
            spec = PathFinder.find_spec(name, path)
            return self._uncached(spec) if spec and spec.origin else spec
        spec = super().find_spec(name, path, target)
        if spec and not path and _is_library_importing():  # it tries one that may be absent
            del self.files[name]
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return spec

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """What an import statement calls, in the sketch and in its neighbours."""
        top_name = name.partition(".")[0]
        importing_file = (globals or {}).get("__file__")
        if level == 0 and importing_file and self._means_neighbour(top_name, Path(importing_file)):
            module = builtins.__import__(f"{_PACKAGE}.{name}", fromlist=fromlist or ())
            return module if fromlist else sys.modules[f"{_PACKAGE}.{top_name}"]
        return builtins.__import__(name, globals, locals, fromlist or (), level)

    def _means_neighbour(self, name: str, importing_file: Path) -> bool:
        """Whether both a library and a neighbour have that name, and the file wants the second."""
        if name in ("py5", "sweeplib") or name in self.files:
            return False
        neighbour = PathFinder.find_spec(name, [self._folder])
        if not neighbour or not neighbour.origin or not neighbour.origin.endswith(".py"):
            return False
        first_on_path = PathFinder.find_spec(name)
        is_loaded_or_built_in = name in sys.modules or name in sys.builtin_module_names
        if not is_loaded_or_built_in and first_on_path and first_on_path.origin == neighbour.origin:
            return False
        if neighbour.submodule_search_locations:  # a package: its names may be in any of its files
            return True
        path = Path(neighbour.origin)
        return path != importing_file and _defines_any(path, _names_taken(importing_file, name))


def _defines_any(path: Path, names: set[str]) -> bool:
    """A file with a syntax error counts, so that importing it reports the error."""
    try:
        symbols = symtable.symtable(read_source(path).text, str(path), "exec").get_symbols()
    except SyntaxError:
        return True
    return any(symbol.is_assigned() and symbol.get_name() in names for symbol in symbols)


def _names_taken(path: Path, module: str) -> set[str]:
    """What the file takes from that module, as in `module.x` or `from module import x`."""
    tree = read_source(path).parse()
    names: set[str] = set()
    for node in find_nodes(tree, ast.ImportFrom):
        if node.module == module:
            names.update(alias.name for alias in node.names)
    if "*" in names:
        names |= variables.names_read(tree) - variables.names_set(tree)
    aliases = {a.asname or a.name for a in find_nodes(tree, ast.alias) if a.name == module}
    for node in find_nodes(tree, ast.Attribute):
        if isinstance(node.value, ast.Name) and node.value.id in aliases:
            names.add(node.attr)
    return names


def _is_library_importing() -> bool:
    """Whether the import that is under way was asked for by Python's own code or a package's."""
    for frame, _ in traceback.walk_stack(None):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if "importlib" not in package and package != "sweeplib":
            return package in sys.stdlib_module_names or "site-packages" in frame.f_code.co_filename
    return False


_importer: _SketchImporter | None = None  # of the sketch that was loaded last


def enter_sketch_folder(sketch: Path) -> dict[str, object]:
    """Set up the process as ``python SKETCH`` would, run from the sketch's folder.

    Returns the globals that the sketch must start with.
    """
    global _importer
    os.chdir(sketch.parent)
    sys.argv = [str(sketch)]
    if "" in sys.path:  # it stands for the current folder
        sys.path.remove("")
    if _importer:
        _importer.uninstall()
    _importer = _SketchImporter(str(sketch.parent))
    _importer.install()
    return _importer.start_globals


def files_imported_by_sketch() -> list[Path]:
    """The sibling modules that the last sketch imported or tried to, even if it then failed."""
    return list(_importer.files.values()) if _importer else []
