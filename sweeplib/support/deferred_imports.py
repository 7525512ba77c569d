"""Import a library without the slow modules that it imports at once, but hardly ever uses.

importlib's LazyLoader would not do: a plain `import` statement makes it load the module.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any


@contextmanager
def deferring(*names: str) -> Iterator[None]:
    """In the block, `import NAME` gives a stand-in, which imports the module at its first use."""
    deferred = [_DeferredModule(name) for name in names]
    for module in deferred:
        sys.modules.setdefault(module.__name__, module)
    try:
        yield
    finally:
        for module in deferred:
            module.remove_from_sys_modules()


class _DeferredModule(ModuleType):
    def __getattr__(self, attribute: str) -> Any:
        self.remove_from_sys_modules()
        return getattr(import_module(self.__name__), attribute)

    def remove_from_sys_modules(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
