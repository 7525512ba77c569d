"""Import modules from their text, as the sandbox has no files."""

from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class TextImporter:
    """A meta path finder and its loader.

    `read` is given a path such as "json/decoder.py", and returns its text, or None if there is
    none. `start_globals` are the variables with which each module begins.
    """

    def __init__(
        self, read: Callable[[str], str | bytes | None], start_globals: dict[str, Any]
    ) -> None:
        self._read = read
        self._start_globals = start_globals

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for filename, is_package in (f"{stem}/__init__.py", True), (f"{stem}.py", False):
            text = self._read(filename)
            if text is not None:
                loader: Any = self
                spec = ModuleSpec(name, loader, origin=filename, is_package=is_package)
                spec.loader_state = text
                spec.has_location = True
                return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes the usual kind of module."""

    def exec_module(self, module: ModuleType) -> None:
        spec = module.__spec__
        assert spec and spec.origin
        vars(module).update(self._start_globals)
        exec(compile(spec.loader_state, spec.origin, "exec"), vars(module))
