"""`sweeplib run`: one py5 window that hosts a sketch, and loads it again at each save.

The sketch's functions are called from the host's, so no error of theirs can stop the frame loop.
"""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import py5

from sweeplib.drawing.overlay import draw_error
from sweeplib.errors import InputError
from sweeplib.runner import java
from sweeplib.runner.canvas import applet, set_smoothing
from sweeplib.runner.controls import Controls
from sweeplib.runner.deadline import WINDOW_SECONDS
from sweeplib.runner.failure import Failure, explain
from sweeplib.runner.loaded import Sketch, load, sibling_modules
from sweeplib.runner.sketchfile import SketchFile
from sweeplib.runner.stage import REAL
from sweeplib.runner.viewport import (
    enter_viewport,
    lays_itself_out,
    leave_viewport,
    window_box,
    window_size,
)
from sweeplib.watchdog import Watchdog

_INPUT_EVENTS = [f"key_{what}" for what in ("pressed", "released", "typed")] + [
    f"mouse_{what}"
    for what in ("pressed", "released", "clicked", "moved", "dragged", "wheel", "entered", "exited")
]


class _StuckError(BaseException):
    pass


class Window:
    def __init__(self, file: SketchFile, sketch: Sketch, out: Path, full_screen: bool) -> None:
        self.file, self.sketch = file, sketch
        self.full_screen = full_screen or sketch.stage.size.full_screen
        self.controls = Controls(out, file.name, self.full_screen)
        self.failure: Failure | None = None
        self._watch_modules()
        self._watchdog = Watchdog(self._interrupt)
        self._busy_since = self._ticked_at = self._drawn_at = time.monotonic()
        self._laid_out_for: object = None
        self._showing: object = None  # all that the picture depends on; None asks for a new one
        self._frames_drawn = 0
        self._has_worked = False

    def open(self) -> NoReturn:
        def handler(name: str) -> Callable[[Any], None]:
            return lambda event: self._guarded(lambda: self._input(name, event))

        functions: dict[str, Callable[..., None]] = {name: handler(name) for name in _INPUT_EVENTS}
        functions |= {"settings": self._settings, "setup": self._setup, "draw": self._frame}
        functions["exiting"] = self._close
        if sys.platform == "darwin":  # its event loop keeps Python's handlers from running
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        options = [f"--sketch-path={self.file.path.parent}"]
        try:
            REAL["run_sketch"](block=True, sketch_functions=functions, py5_options=options)
        except KeyboardInterrupt:
            self.controls.stop()
            raise
        if not self._has_worked:
            raise InputError("the window could not open: use `sweeplib export` to get pictures.")
        java.leave(0)

    def _settings(self) -> None:
        if self.sketch.mentions("display_width", "display_height"):
            self._guarded(self.sketch.measure)  # only now is the screen's size known
        size = self.sketch.stage.size
        if self.full_screen:
            REAL["full_screen"](size.renderer)
        else:
            REAL["size"](*window_size(self.sketch), size.renderer)

    def _setup(self) -> None:
        py5.window_title(self.file.name)
        if not self.full_screen and not lays_itself_out(self.sketch):
            py5.window_resizable(True)
        self._ticked_at = time.monotonic()

    def _frame(self) -> None:
        if self.file.watcher.has_news():
            self.file.watcher.accept()
            self._guarded(self._reload)
            self._watch_modules()
        if not self.failure:
            self._guarded(self._play)
        if self.failure and self._showing != (state := (self.failure, window_box())):
            self._showing = state
            self._reset_canvas()
            place, line, message, lang, _ = self.failure
            draw_error(window_box(), place or self.file.name, line, message, lang)
        if self.sketch.stage.ended:
            self._close()

    def _reload(self) -> None:
        self.controls.stop()
        old, new = self.sketch, load(self.file)
        if new.stage.size.renderer != old.stage.size.renderer:
            raise InputError(
                "the renderer cannot change in an open window: close it and run again."
            )
        if old.player and new.player:
            new.player.go(old.player.index)
            same_wish = old.player.autoplay == new.player.autoplay
            new.player.playing = old.player.playing if same_wish else new.player.autoplay
        if new.stage.size != old.stage.size and not self.full_screen:
            py5.window_resize(*window_size(new))
        self.sketch, self.failure, self._laid_out_for = new, None, None

    def _play(self) -> None:
        sketch, now = self.sketch, time.monotonic()
        if self._laid_out_for != window_box():
            self._start_over()
        if player := sketch.player:
            player.tick(min(0.25, now - self._ticked_at))
            self.controls.work()
            state = player.index, id(player.steps), self.controls.strip(player.lang)
            due, self._showing = self._showing != state, state
        else:
            is_time = now - self._drawn_at >= 1 / sketch.stage.frame_rate - 1 / 120
            due = (
                not self._frames_drawn or sketch.stage.redraw or (sketch.stage.looping and is_time)
            )
        self._ticked_at = now
        if due:
            self._drawn_at = now
            self._draw()

    def _start_over(self) -> None:
        """A new sketch, or a resized window, whose picture is gone: begin with setup again."""
        resized = self._laid_out_for is not None
        self._laid_out_for, self._showing = window_box(), None
        if resized and lays_itself_out(self.sketch):
            enter_viewport(self.sketch)
            self.sketch.call("window_resized")
            self.sketch.stage.redraw = True
            return
        self._frames_drawn = 0
        self._reset_canvas()
        enter_viewport(self.sketch)
        self.sketch.setup()

    def _draw(self) -> None:
        player = self.sketch.player
        self._frames_drawn += 1
        applet().frameCount = player.number if player else self._frames_drawn
        enter_viewport(self.sketch)
        self.sketch.draw()
        self._has_worked = True
        if player:
            py5.window_title(f"{self.file.name} {player.counter}")
            leave_viewport()
            with py5.push_style():
                py5.rect_mode(py5.CORNER)
                self.controls.draw(window_box(), player.lang)

    def _input(self, name: str, event: Any) -> None:
        if self.failure or not self._frames_drawn:
            return
        if name == "key_pressed" and (player := self.sketch.player):
            self.controls.press(event.get_key_code(), self.sketch, player)
        if self.sketch.has(name):
            enter_viewport(self.sketch)
            self.sketch.call(name, event)
            self._showing = None

    def _guarded(self, action: Callable[[], None]) -> None:
        """A sketch that fails before its first picture ends the run. Later, the window tells."""
        self._busy_since = time.monotonic()
        try:
            with self._watchdog.allow(0.1):
                action()
        except BaseException as error:
            if isinstance(error, SystemExit) and self._frames_drawn and action != self._reload:
                self.sketch.stage.ended = True
                return
            if isinstance(error, _StuckError):
                error = InputError(
                    "the sketch got stuck here: look for a loop that never ends.",
                    "ここで止まったままです。終わらないループがないか確かめてください。",
                ).with_traceback(error.__traceback__)
            self.failure = explain(error, self.file)
            print(f"sweeplib: {self.failure}", file=sys.stderr)
            if not self._has_worked:
                java.leave(1)

    def _interrupt(self, thread: threading.Thread) -> None:
        waited = time.monotonic() - self._busy_since
        if waited > WINDOW_SECONDS or (waited > 1 and self.file.watcher.has_news()):
            self._busy_since = time.monotonic()
            ident = ctypes.c_ulong(thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_StuckError))

    def _reset_canvas(self) -> None:
        leave_viewport()
        applet()._resetSyncSketch()  # Undocumented: how py5's own live coding restores the style
        if not self.sketch.stage.size.is_opengl:
            set_smoothing(1)

    def _watch_modules(self) -> None:
        """Those beside the sketch, and one that failed to import."""
        failed = [self.failure.path] if self.failure and self.failure.path else []
        self.file.watcher.add([*sibling_modules(self.file).values(), *failed])

    def _close(self) -> None:
        self.controls.stop()
        self._guarded(lambda: self.sketch.call("exiting"))
        java.leave(0)
