"""Let a sketch or a student's file import the modules that are in the same folder.

Python's own import would cache them, in `sys.modules` and as bytecode. A saved sketch must see
their new text, and two students may each have a helper.py, so neither cache will do.
"""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

from sweeplib.runtime.py5_modes import compile_sketch
from sweeplib.runtime.size_pause import PAUSE_GLOBALS, compile_with_pauses
from sweeplib.support.source import read_source

# py5's own mark for a module that writes `fill` for `py5.fill`.
_IMPORTED_MODE = re.compile(r"^\W*# PY5 IMPORTED MODE CODE\s*$", re.IGNORECASE | re.MULTILINE)


class SiblingImporter:
    """While it is installed, the modules in `folder` can be imported. It is a meta path finder.

    A library of the same name comes first.
    """

    def __init__(self, folder: str) -> None:
        self.files: dict[str, Path] = {}  # of each module that was imported, by its name
        self.start_globals: dict[str, object] = dict(PAUSE_GLOBALS)  # of each module
        self._folder = folder
        self._modules: dict[str, ModuleType] = {}  # kept here while it is not installed

    def install(self) -> None:
        sys.path.append(self._folder)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        sys.modules.update(self._modules)

    def uninstall(self) -> None:
        """Its modules leave `sys.modules` too. Installing it again brings them back."""
        with suppress(ValueError):  # the user's code may have changed these lists
            sys.meta_path.remove(self)
            sys.path.remove(self._folder)
        for name in self.files:
            if name in sys.modules:
                self._modules[name] = sys.modules.pop(name)

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Such blocks may be nested."""
        if self in sys.meta_path:
            yield
            return
        self.install()
        try:
            yield
        finally:
            self.uninstall()

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Python's import calls this. `path` holds the folders of the module's parent package."""
        package = name.partition(".")[0]
        if package == "sweeplib":  # a sketch may be kept beside the library itself
            return None
        if path:
            own_package = os.path.join(self._folder, package)
            folders = [folder for folder in path if folder.startswith(own_package)]
        else:
            folders = [self._folder]
        spec = PathFinder.find_spec(name, folders)
        if not spec or not isinstance(spec.loader, SourceFileLoader):
            return None
        first_on_path = PathFinder.find_spec(name, path)
        if not first_on_path or first_on_path.origin != spec.origin:  # a library comes first
            return None
        return self._uncached(spec)

    def _uncached(self, spec: ModuleSpec) -> ModuleSpec:
        """`spec`, changed so that its module is read afresh, and forgotten by `uninstall`."""
        assert spec.origin
        self.files[spec.name] = Path(spec.origin)
        spec.loader = _UncachedLoader(spec.name, spec.origin, self.start_globals)
        return spec


class _UncachedLoader(SourceFileLoader):
    """Reads and writes no bytecode, which would miss the second of two saves within a second."""

    def __init__(self, name: str, path: str, start_globals: dict[str, object]) -> None:
        super().__init__(name, path)
        self._start_globals = start_globals

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(self._start_globals)
        source = read_source(Path(self.path))
        if not _IMPORTED_MODE.search(source.text):
            exec(compile_with_pauses(source.parse(), self.path), vars(module))
            return
        compiled = compile_sketch(source.parse(), self.path, may_be_static=False)
        names = dict(vars(module))
        compiled.add_py5_names(names)
        py5_names = dict(names)
        exec(compiled.code, names)
        for name, value in names.items():  # the module exports its own names, and not py5's
            if name not in py5_names or py5_names[name] is not value:
                setattr(module, name, value)
