"""Stubs that keep a student's code from reading the keyboard, printing, drawing or sleeping."""

import builtins
import io
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import SimpleNamespace
from typing import Any, Self

from sweeplib import boards, counting

_GRAPHICAL_PACKAGES = {
    "py5",
    "py5_tools",
    "tkinter",
    "turtle",
    "pygame",
    "matplotlib",
    "IPython",
    "google",
}
_MAX_KEPT_CHARACTERS = 10_000


class NullModule:
    """Replaces a library that opens windows. Any attribute, call or sum gives this object again."""

    def __init__(self, **real_attributes: object) -> None:
        vars(self).update(real_attributes, __all__=list(real_attributes))

    def __getattr__(self, name: str) -> Self:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> Self:
        return self

    def __index__(self) -> int:
        return 1

    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __enter__ = __call__
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __call__

    def __exit__(self, *_: object) -> None:
        pass


class CapturedOutput(io.TextIOBase):
    """Keeps the start of what is printed, and the line that printed its first digit."""

    text = ""
    line: int | None = None
    is_full = False

    def write(self, text: str) -> int:
        self.text += text[: _MAX_KEPT_CHARACTERS - len(self.text)]
        self.is_full = len(self.text) == _MAX_KEPT_CHARACTERS
        return len(text)


@contextmanager
def captured_output() -> Iterator[CapturedOutput]:
    """Make stdin empty, capture stdout, and discard stderr."""
    streams = sys.stdin, sys.stdout, sys.stderr
    output = CapturedOutput()
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), output, CapturedOutput()
    try:
        yield output
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams


def students_builtins(
    sibling_imports: Callable[[], AbstractContextManager[None]],
) -> dict[str, Any]:
    """Python's builtins, with stubs for import, print and exit.

    They apply to the student's file alone: the sketch that replays it keeps the real py5. Each of
    the file's imports, in a function too, happens inside the context `sibling_imports`.
    """

    def import_with_siblings(*args: Any, **kwargs: Any) -> Any:
        with sibling_imports():
            return _import(*args, **kwargs)

    stubs = {
        "__import__": import_with_siblings,
        "print": _print,
        "exit": sys.exit,
        "quit": sys.exit,
    }
    return vars(builtins) | stubs


def _print(*values: object, **options: Any) -> None:
    """Print, and store in a `CapturedOutput` the line that printed its first digit."""
    output = sys.stdout
    if type(output) is not CapturedOutput:
        print(*values, **options)
    elif not output.is_full or options.get("file"):  # an endless loop's lines cost nothing
        print(*values, **options)
        if not output.line and re.search("[0-9]", output.text):
            output.line = sys._getframe(1).f_lineno


def _import(name: str, *args: Any, **kwargs: Any) -> Any:
    if name.partition(".")[0] in _GRAPHICAL_PACKAGES or name.startswith("sweeplib.lesson"):
        return NullModule()
    if name == "sweeplib.sketch":  # its functions for boards work, and those that draw do nothing
        members = vars(boards) | vars(counting)
        public = {key: value for key, value in members.items() if not key.startswith("_")}
        return NullModule(**public)
    if name == "time":
        members = vars(time) | {"sleep": lambda _: None}
        return SimpleNamespace(**members)
    return __import__(name, *args, **kwargs)
