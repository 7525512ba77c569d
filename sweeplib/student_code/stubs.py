"""What a student's code gets in place of the keyboard, the screen and the wait of a sleep."""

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

_WINDOWS = {"py5", "py5_tools", "tkinter", "turtle", "pygame", "matplotlib", "IPython", "google"}
_KEPT_OUTPUT = 10_000  # characters


class NullModule:
    """Stands for a library that opens windows: whatever is asked of it does nothing."""

    def __init__(self, **real: object) -> None:
        vars(self).update(real, __all__=list(real))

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
        self.text += text[: _KEPT_OUTPUT - len(self.text)]
        self.is_full = len(self.text) == _KEPT_OUTPUT
        return len(text)


@contextmanager
def captured_output() -> Iterator[CapturedOutput]:
    """Nothing is typed, and nothing printed is shown."""
    streams, output = (sys.stdin, sys.stdout, sys.stderr), CapturedOutput()
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), output, CapturedOutput()
    try:
        yield output
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams


def students_builtins(beside: Callable[[], AbstractContextManager[None]]) -> dict[str, Any]:
    """Python's own, for one file alone: the sketch that replays it keeps the real py5.

    Each of its imports, in a function too, happens inside `beside`.
    """

    def importing(*details: Any, **named: Any) -> Any:
        with beside():
            return _import(*details, **named)

    stand_ins = {"__import__": importing, "print": _print, "exit": sys.exit, "quit": sys.exit}
    return vars(builtins) | stand_ins


def _print(*values: object, **options: Any) -> None:
    output = sys.stdout
    if type(output) is not CapturedOutput:
        print(*values, **options)
    elif not output.is_full or options.get("file"):  # an endless loop's lines cost nothing
        print(*values, **options)
        if not output.line and re.search("[0-9]", output.text):
            output.line = sys._getframe(1).f_lineno


def _import(name: str, *details: Any, **named: Any) -> Any:
    if name.partition(".")[0] in _WINDOWS or name.startswith("sweeplib.lesson"):
        return NullModule()
    if name == "sweeplib.sketch":
        return NullModule(
            **{k: v for k, v in (vars(boards) | vars(counting)).items() if k[0] != "_"}
        )
    if name == "time":
        return SimpleNamespace(**vars(time) | {"sleep": lambda _: None})
    return __import__(name, *details, **named)
