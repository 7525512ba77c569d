"""Run a sketch's top level, and give access to its functions, its player and its size."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from sweeplib.player import Player
from sweeplib.runtime.hints.same_steps import refuse_steps_that_were_not_copied
from sweeplib.runtime.pixel_use import PixelUse, pixel_use
from sweeplib.runtime.player_place import Place, go_to_place, has_not_moved_from, place_of
from sweeplib.runtime.py5_hooks import Py5Hooks, StopSketch
from sweeplib.runtime.size_pause import call_with_pauses, can_pause, run_with_pauses
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.runtime.sketch_imports import enter_sketch_folder, files_imported_by_sketch
from sweeplib.support.errors import InputError
from sweeplib.support.source import read_source


class LoadedSketch:
    """Runs what `file` last read as ``python FILE`` would, from its folder, up to run_sketch().

    It draws on whichever py5 is in `sys.modules`: the real one, or a recorder.
    `names` holds the sketch's global variables, and `hooks` what it has asked of py5.

    It also calls `measure_size`, unless the sketch asks for the screen's size and that is unknown.
    """

    def __init__(self, file: SketchFile, is_screen_known: bool = True) -> None:
        self.language = file.language
        self._source = file.source
        self._compiled, self.names = file.compile()
        self._paused_start: Iterator[None] | None = None  # between `measure_size` and `setup`
        self._resumed_at: Place | None = None
        self.hooks = Py5Hooks()
        self.hooks.install()
        self.names |= enter_sketch_folder(file.path)
        Player.default_lang = self.language
        self._compiled.add_py5_names(self.names)
        if not self._compiled.is_static:
            self._run_top_level()
        if is_screen_known or not self.uses_name("display_width", "display_height"):
            self.measure_size()

    @property
    def player(self) -> Player[Any] | None:
        """The player that holds the sketch's steps, if one of its global variables is one."""
        return next((value for value in self.names.values() if isinstance(value, Player)), None)

    @cached_property
    def needs_own_pixels(self) -> bool:
        """Whether the sketch goes wrong on a canvas with more pixels than its width and height."""
        if self.hooks.density == 2:
            return False
        if self.hooks.density == 1:
            return self.pixel_use is not PixelUse.NONE
        return self.pixel_use is PixelUse.BY_WIDTH

    @cached_property
    def pixel_use(self) -> PixelUse:
        return pixel_use([self._source, *map(read_source, files_imported_by_sketch())])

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
        """Run what `measure_size` has left of settings() and setup()."""
        start = self._paused_start or self._start()
        self._paused_start = None
        for _pause in start:
            pass
        if self.player:
            refuse_steps_that_were_not_copied(self.player.steps, self._source)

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
        if not self._paused_start:
            self._paused_start = self._start()
            next(self._paused_start, None)
            self.hooks.is_size_fixed = True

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

    def _start(self) -> Iterator[None]:
        """Run settings() and setup(). The first yield is where the size is known."""
        self.hooks.looping = True
        if self._compiled.is_static:
            if not can_pause(self._compiled.code):
                yield
            with suppress(StopSketch):
                yield from run_with_pauses(self._compiled.code, self.names)
            self.hooks.functions = {}  # it may have called run_sketch()
            return
        yield from call_with_pauses(self.hooks.functions.get("settings"))
        setup = self.hooks.functions.get("setup")
        if self.hooks.is_size_fixed or not can_pause(setup):
            yield
        yield from call_with_pauses(setup)

    def _run_top_level(self) -> None:
        with suppress(StopSketch):
            exec(self._compiled.code, self.names)
        if not self.hooks.functions:  # it did not call run_sketch()
            self.hooks.functions = self.names
        if not any(map(self.has_function, ("settings", "setup", "draw"))):
            raise InputError(
                "there is no setup() or draw(): put the drawing in one of them.",
                "setup() も draw() もありません。描く処理はそのどちらかに書きます。",
                place=self._source.filename,
                desktop_tip=(
                    "To watch a loop over a grid, use “sweeplib run animate --loop FILE”.",
                    "ループの動きは「sweeplib run animate --loop ファイル」で見られます。",
                ),
            )


def load_sketch(file: SketchFile) -> LoadedSketch:
    file.read()
    return LoadedSketch(file)
