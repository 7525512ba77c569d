"""Run a sketch's top level, and give access to its functions, its player and its size."""

import inspect
from contextlib import suppress
from typing import Any

from sweeplib.player import Player
from sweeplib.runtime.player_place import Place, go_to_place, has_not_moved_from, place_of
from sweeplib.runtime.py5_hooks import Py5Hooks, StopSketch
from sweeplib.runtime.sibling_imports import enter_sketch_folder
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.support.errors import InputError


class LoadedSketch:
    """Runs what `file` last read as ``python FILE`` would, from its folder, up to run_sketch().

    It draws on whichever py5 is in `sys.modules`: the real one, or a recorder.
    `names` holds the sketch's global variables, and `hooks` what it has asked of py5.
    """

    def __init__(self, file: SketchFile) -> None:
        self._compiled, self.names = file.compile()
        self._resumed_at: Place | None = None
        self.hooks = Py5Hooks()
        self.hooks.install()
        enter_sketch_folder(file.path)
        if self._compiled.is_static:
            self.hooks.functions = {"setup": self._run_top_level}
        else:
            self._run_top_level()
        if not any(map(self.has_function, ("settings", "setup", "draw"))):
            raise InputError(
                "there is no setup() or draw(): put the drawing in one of them.",
                "setup() も draw() もありません。描く処理はそのどちらかに書きます。",
                place=str(file.path),
                desktop_tip=(
                    "To watch a counting function, use `sweeplib run walkthrough --loop FILE`.",
                    "数える関数の動きは `sweeplib run walkthrough --loop ファイル` で見られます。",
                ),
            )
        self.measure_size()

    @property
    def player(self) -> Player[Any] | None:
        """The player that holds the sketch's steps, if one of its global variables is one."""
        return next((value for value in self.names.values() if isinstance(value, Player)), None)

    def has_function(self, name: str) -> bool:
        """Whether the sketch has a function of that name."""
        return callable(self.hooks.functions.get(name))

    def uses_name(self, *names: str) -> bool:
        """Whether the code uses any of these names, as a variable or as an attribute."""
        return not self._compiled.used_names.isdisjoint(names)

    def call(self, name: str, *event: object) -> None:
        """Call that function if there is one, with the event if it takes one."""
        if not self.has_function(name):
            return
        function = self.hooks.functions[name]
        if event and inspect.signature(function).parameters:
            function(*event)
        else:
            function()

    def setup(self) -> None:
        self.hooks.looping = True
        self.call("settings")
        self.call("setup")

    def draw(self) -> None:
        self.hooks.redraw = False
        for name in "predraw_update", "pre_draw", "draw", "post_draw":
            self.call(name)

    def resume_from(self, old: "LoadedSketch") -> None:
        """Go on at the step where an earlier version of this sketch stood."""
        place = old._place_to_pass_on()
        if place and self.player:
            go_to_place(self.player, place)
            self._resumed_at = place

    def measure_size(self) -> None:
        """Find the sketch's size and pixel density, and leave them in `hooks`.

        It runs the sketch only as far as size() and pixel_density(), as all else needs a canvas.
        """
        setup_sets_size = not self._names_used_in_setup().isdisjoint({"size", "full_screen"})
        self.hooks.awaited_calls = {"size"}
        if self.uses_name("pixel_density"):
            self.hooks.awaited_calls.add("pixel_density")
        try:
            self.call("settings")
            if "size" in self.hooks.awaited_calls and setup_sets_size:
                self.call("setup")
        except StopSketch:
            pass
        except Exception:
            # After size(), an error only means that the sketch began to draw, with no canvas,
            # and without having called pixel_density().
            if "size" in self.hooks.awaited_calls:
                raise
        finally:
            self.hooks.awaited_calls = set()

    def _place_to_pass_on(self) -> Place | None:
        """The player's place or, if it has not moved since the last edit, the one before that.

        So half-typed code, or a loop that is shorter for a while, does not lose the place.
        """
        player = self.player
        if not player:
            return None
        earlier = self._resumed_at
        if earlier and has_not_moved_from(earlier, player):
            return earlier
        return place_of(player)

    def _names_used_in_setup(self) -> set[str]:
        if self._compiled.is_static:
            return self._compiled.used_names
        code = getattr(self.hooks.functions.get("setup"), "__code__", None)
        return set(code.co_names) if code else set()

    def _run_top_level(self) -> None:
        functions_before = self.hooks.functions  # only a static sketch has any: this is its setup
        self._compiled.add_py5_names(self.names)
        with suppress(StopSketch):
            exec(self._compiled.code, self.names)
        if functions_before:
            self.hooks.functions = functions_before
        elif not self.hooks.functions:  # it did not call run_sketch()
            self.hooks.functions = self.names


def load_sketch(file: SketchFile) -> LoadedSketch:
    file.read()
    return LoadedSketch(file)
