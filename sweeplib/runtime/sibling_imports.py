"""The modules beside a sketch, which are loaded afresh each time that it is."""

import os
import re
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from sweeplib.runtime.py5_modes import compile_sketch
from sweeplib.support.source import read_source

_IMPORTED_MODE = re.compile(rb"^\W*# PY5 IMPORTED MODE CODE\s*$", re.IGNORECASE | re.MULTILINE)
sibling_modules: dict[str, Path] = {}  # those that have been imported


class _Sibling(SourceFileLoader):
    """Uses no cached bytecode, which misses two saves within a second."""

    folder = ""

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        home = os.path.join(cls.folder, name.partition(".")[0])
        places = [p for p in path if p.startswith(home)] if path else [cls.folder]
        spec = None if name.startswith("sweeplib.") else PathFinder.find_spec(name, places)
        if not spec or not isinstance(spec.loader, SourceFileLoader):
            return None
        spec.loader = cls(name, spec.loader.path)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        sibling_modules[self.name] = Path(self.path)
        data = self.get_data(self.path)
        if not _IMPORTED_MODE.search(data):  # py5's own mark for a module in that mode
            return exec(self.source_to_code(data, self.path), vars(module))
        program = compile_sketch(read_source(Path(self.path)).parse(), self.path)
        program.prepare(names := dict(vars(module)))
        given = dict(names)
        exec(program.code, names)
        vars(module).update((k, v) for k, v in names.items() if k not in given or given[k] is not v)


def enter_folder(sketch: Path) -> None:
    """As for ``python SKETCH`` from its own folder."""
    os.chdir(sketch.parent)
    sys.argv, _Sibling.folder = [str(sketch)], str(sketch.parent)
    if _Sibling.folder not in sys.path:
        sys.path.insert(0, _Sibling.folder)
    if _Sibling not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _Sibling)
    while sibling_modules:
        sys.modules.pop(sibling_modules.popitem()[0], None)
