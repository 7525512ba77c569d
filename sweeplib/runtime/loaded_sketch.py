"""A sketch whose top level has run: its functions, its player and its size."""

import inspect
from contextlib import suppress
from typing import Any

from sweeplib.player import Player
from sweeplib.runtime.py5_hooks import Py5Hooks, StopSketch
from sweeplib.runtime.sibling_imports import enter_sketch_folder
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.support.errors import InputError


class LoadedSketch:
    """Runs what `file` last read as ``python FILE`` would, from its folder, up to run_sketch().

    It draws on whichever py5 the host has put in `sys.modules`.
    """

    def __init__(self, file: SketchFile) -> None:
        self._program, self.names = file.compile()
        self.hooks = Py5Hooks()
        self.hooks.install()
        enter_sketch_folder(file.path)
        if self._program.is_static:
            self.hooks.functions = {"setup": self._run_top_level}
        else:
            self._run_top_level()
        if not any(map(self.has, ("settings", "setup", "draw"))):
            raise InputError(
                "there is no setup() or draw(): put the drawing in one of them. "
                "To watch a counting function, use `sweeplib run walkthrough --loop FILE`.",
                "setup() も draw() もありません。描く処理はそのどちらかに書きます。数える関数の"
                "動きを見るには `sweeplib run walkthrough --loop ファイル` を使います。",
                place=str(file.path),
            )
        self.measure()

    @property
    def player(self) -> Player[Any] | None:
        return next((value for value in self.names.values() if isinstance(value, Player)), None)

    def has(self, name: str) -> bool:
        return callable(self.hooks.functions.get(name))

    def mentions(self, *words: str) -> bool:
        return not self._program.words.isdisjoint(words)

    def call(self, name: str, *event: object) -> None:
        """Call that function if there is one, with the event if it takes one."""
        if self.has(name):
            function = self.hooks.functions[name]
            function(*(event if event and inspect.signature(function).parameters else ()))

    def setup(self) -> None:
        self.hooks.looping = True
        self.call("settings")
        self.call("setup")

    def draw(self) -> None:
        self.hooks.redraw = False
        for name in "predraw_update", "pre_draw", "draw", "post_draw":
            self.call(name)

    def take_over(self, old: "LoadedSketch") -> None:
        """Go on at the step where an earlier version of this sketch stood."""
        if old.player and self.player:
            self.player.go(old.player.index)
            same_wish = old.player.autoplay == self.player.autoplay
            self.player.playing = old.player.playing if same_wish else self.player.autoplay

    def measure(self) -> None:
        """Run as far as size() and pixel_density(), as all else needs a canvas first."""
        setup = getattr(self.hooks.functions.get("setup"), "__code__", None)
        words = self._program.words if self._program.is_static else setup and setup.co_names
        self.hooks.awaited = {"size", *self._program.words & {"pixel_density"}}
        try:
            self.call("settings")
            if "size" in self.hooks.awaited and {"size", "full_screen"} & {*(words or ())}:
                self.call("setup")
        except StopSketch:
            pass
        except Exception:
            if "size" in self.hooks.awaited:  # else it drew, having passed pixel_density() by
                raise
        finally:
            self.hooks.awaited = set()

    def _run_top_level(self) -> None:
        functions = self.hooks.functions
        self._program.prepare(self.names)
        with suppress(StopSketch):
            exec(self._program.code, self.names)
        self.hooks.functions = functions or self.hooks.functions or self.names


def load_sketch(file: SketchFile) -> LoadedSketch:
    file.read()
    return LoadedSketch(file)
