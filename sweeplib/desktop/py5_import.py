"""Import real py5, and leave out the slow steps that a sketch hardly ever needs."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

from sweeplib.support.workers import worker_folder

# py5 imports these at once, but uses them only to download files and to rewrite sketches.
_RARELY_USED = "requests", "autopep8"


def import_py5_tools() -> None:
    """The part of py5 that needs no Java."""
    with _deferring_rarely_used_modules():
        import_module("py5_tools")


def import_py5() -> None:
    """Java must be running."""
    usual = tempfile.tempdir
    tempfile.tempdir = str(worker_folder())  # py5 makes a temporary folder, and never removes it
    with _deferring_rarely_used_modules(), _without_java_imports():
        import_module("py5")
    tempfile.tempdir = usual


class _DeferredModule(ModuleType):
    """Stands for the module of its name, which is imported when one of its attributes is used."""

    def __getattr__(self, attribute: str) -> Any:
        self.remove_from_sys_modules()
        return getattr(import_module(self.__name__), attribute)

    def remove_from_sys_modules(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


@contextmanager
def _deferring_rarely_used_modules() -> Iterator[None]:
    """importlib's LazyLoader would not do: a plain `import` statement makes it load the module."""
    deferred = [_DeferredModule(name) for name in _RARELY_USED]
    for module in deferred:
        sys.modules.setdefault(module.__name__, module)
    try:
        yield
    finally:
        for module in deferred:
            module.remove_from_sys_modules()


@contextmanager
def _without_java_imports() -> Iterator[None]:
    """Keep JPype from searching every jar for each optional package that py5 does not find.

    After the block, a sketch can import Java's packages as usual.
    """
    from jpype.imports import _JImportLoader

    (finder,) = [each for each in sys.meta_path if isinstance(each, _JImportLoader)]
    sys.meta_path.remove(finder)
    try:
        yield
    finally:
        sys.meta_path.append(finder)
