"""A sketch whose top level has run: its functions, its player and its size."""

import inspect
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from sweeplib.errors import InputError
from sweeplib.player import Player
from sweeplib.runner.sketchfile import SketchFile
from sweeplib.runner.stage import Measured, Stage, on_run_sketch

_ALREADY_IMPORTED = set(sys.modules)


class _Reached(BaseException):
    """Stops the top level at its run_sketch() call."""


class Sketch:
    def __init__(self, names: dict[str, Any], functions: dict[str, Any]) -> None:
        self.names, self.functions = names, functions
        if not any(map(self.has, ("settings", "setup", "draw"))):
            name = Path(names["__file__"]).name
            raise InputError(f"{name} has no setup() or draw(): put its drawing in one of them.")
        codes = [f.__code__ for f in functions.values() if inspect.isfunction(f)]
        own = [code for code in codes if code.co_filename == names["__file__"]]
        self._vocabulary = {word for code in own for word in code.co_names}
        self.stage = Stage()
        self.stage.install()
        self.measure()

    @property
    def player(self) -> Player[Any] | None:
        return next((value for value in self.names.values() if isinstance(value, Player)), None)

    def has(self, name: str) -> bool:
        return callable(self.functions.get(name))

    def mentions(self, *words: str) -> bool:
        """Whether one of the sketch's functions uses any of these names."""
        return not self._vocabulary.isdisjoint(words)

    def call(self, name: str, *event: object) -> None:
        """Call that function if there is one, with the event if it takes one."""
        if self.has(name):
            function = self.functions[name]
            function(*(event if event and inspect.signature(function).parameters else ()))

    def setup(self) -> None:
        self.stage.looping = True
        self.call("settings")
        self.call("setup")

    def draw(self) -> None:
        self.stage.redraw = False
        for name in "predraw_update", "pre_draw", "draw", "post_draw":
            self.call(name)

    def measure(self) -> None:
        """Run up to the size() call, as there must be a canvas before anything else can run."""
        for name in "settings", "setup":
            code = getattr(self.functions.get(name), "__code__", None)
            if code and (name == "settings" or {"size", "full_screen"} & set(code.co_names)):
                self.stage.measuring = True
                try:
                    self.call(name)
                except Measured:
                    return
                finally:
                    self.stage.measuring = False


def load(file: SketchFile) -> Sketch:
    """Run the file as ``python FILE`` would from its own folder, up to run_sketch()."""
    code, names = file.compile()
    found = [names]

    def reached(_: dict[str, Any], functions: dict[str, Any]) -> NoReturn:
        found.append(functions)
        raise _Reached

    enter_folder(file)
    for name in sibling_modules(file):
        del sys.modules[name]
    on_run_sketch(reached)
    with suppress(_Reached):
        exec(code, names)
    return Sketch(names, found[-1])


def enter_folder(file: SketchFile) -> None:
    os.chdir(file.path.parent)
    sys.argv = [str(file.path)]
    sys.dont_write_bytecode = True  # cached bytecode misses two saves within a second
    if str(file.path.parent) not in sys.path:
        sys.path.insert(0, str(file.path.parent))


def sibling_modules(file: SketchFile) -> dict[str, Path]:
    """The modules that were imported from the sketch's own folder."""
    siblings = {}
    for name in sys.modules.keys() - _ALREADY_IMPORTED:
        path, top = getattr(sys.modules[name], "__file__", None), name.partition(".")[0]
        home = os.path.join(file.path.parent, top)
        if path and top != "sweeplib" and path.startswith((home + ".py", home + os.sep)):
            siblings[name] = Path(path)
    return siblings
