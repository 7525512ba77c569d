"""`sweeplib run`, in a worker: one py5 window that hosts a sketch, and loads it at each save.

The sketch's functions are called from the host's, so no error of theirs can stop the frame loop.
The window leaves notes, from which another can carry on if this one gets stuck.
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import py5

from sweeplib.desktop import viewport
from sweeplib.desktop.canvas import applet, has_events, is_resizing, prepare_py5, set_smoothing
from sweeplib.desktop.close_timer import closing_timer
from sweeplib.desktop.export_job import reload_and_report
from sweeplib.desktop.file_watcher import FileWatcher
from sweeplib.desktop.launch import NO_WINDOW, OPENING_SECONDS, WINDOW_SECONDS
from sweeplib.desktop.window_keys import WindowKeys
from sweeplib.drawing.overlay import draw_error, draw_strip
from sweeplib.runtime.loaded_sketch import LoadedSketch
from sweeplib.runtime.py5_modes import INPUT_EVENTS
from sweeplib.runtime.sibling_imports import files_imported_by_sketch
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.support.errors import InputError
from sweeplib.support.py5_globals import set_py5_names
from sweeplib.support.source import read_line
from sweeplib.support.terminal import print_error
from sweeplib.support.workers import exit_worker, send_status, time_limit

_REST_SECONDS, _LOOK_SECONDS = 0.1, 0.004
_real, _run_sketch = py5.get_current_sketch(), py5.run_sketch


class Window:
    def __init__(
        self, file: SketchFile, out: Path, full_screen: bool, resume: dict[str, Any]
    ) -> None:
        self.file, self._resume = file, resume
        self.sketch: LoadedSketch | None = None
        self.fault: InputError | None = resume.get("fault")
        self.watcher: FileWatcher = resume.get("watcher") or FileWatcher()
        self._laid_out_for: object = None
        self._showing: object = None  # all that the picture depends on; None asks for a new one
        self._frames_drawn, self._ticked_at, self._drawn_at = 0, 0.0, 0.0
        self._closing: Any = None
        self._is_still = False  # until a save or an event, there will be nothing to draw
        prepare_py5()
        set_py5_names(reset_matrix=viewport.reset_matrix)
        if not resume:
            with time_limit(WINDOW_SECONDS):
                self._load()
        self.full_screen = full_screen or bool(self.sketch and self.sketch.hooks.size.full_screen)
        self.controls = WindowKeys(file, out, self.full_screen)
        self._watch()

    def open(self) -> None:
        def handler(name: str) -> Callable[[Any], None]:
            return lambda event: self._guarded(partial(self._input, name, event))

        functions: dict[str, Callable[..., None]] = {name: handler(name) for name in INPUT_EVENTS}
        functions |= {"settings": self._settings, "setup": self._setup, "draw": self._frame}
        functions["exiting"] = self._close
        options = [f"--sketch-path={self.file.path.parent}"]
        if "place" in self._resume:
            options.append("--location={},{}".format(*self._resume["place"]))
        send_status(opening=True)
        with time_limit(
            OPENING_SECONDS
        ):  # on macOS this call never returns, with a window or without
            _run_sketch(block=True, sketch_functions=functions, py5_options=options)
        if not self._closing:
            raise NO_WINDOW

    def _settings(self) -> None:
        if sketch := self.sketch:
            if sketch.mentions("display_width", "display_height"):
                sketch.measure()  # only now is the screen's size known
            size = *viewport.window_size(sketch), sketch.hooks.size.renderer
            self._shape = size, self.full_screen, sketch.hooks.density
        else:
            self._shape = self._resume["shape"]
        size, self.full_screen, density = self._shape
        _real.full_screen(size[2]) if self.full_screen else _real.size(*size)
        if density == 1:
            _real.pixel_density(1)

    def _setup(self) -> None:
        py5.window_title(self.file.name)
        if not self.full_screen and not (self.sketch and viewport.lays_itself_out(self.sketch)):
            py5.window_resizable(True)
        self._closing = closing_timer(applet.getSurface().getNative())
        send_status(opening=False)

    def _frame(self) -> None:
        self._closing.stop()  # an Esc that the sketch has kept for itself
        if self._is_still:
            self._rest()
        self._is_still = False
        if self.watcher.has_news():
            self._guarded(self._load)
            self._watch()
        if not is_resizing():
            self._guarded(self._show_fault if self.fault else self._play)
        if self.sketch and self.sketch.hooks.ended:
            self._close()

    def _rest(self) -> None:
        """Each frame copies the whole picture to the screen, and a key would wait behind that."""
        until = time.monotonic() + _REST_SECONDS
        while time.monotonic() < until and not (has_events() or self.watcher.has_news()):
            time.sleep(_LOOK_SECONDS)

    def _load(self) -> None:
        self.watcher.accept()
        self._watch()  # first, so that no save is missed
        reload_and_report(self.file)
        self._watch()
        send_status(lang=self.file.language)
        old, new = self.sketch, LoadedSketch(self.file)
        if self._closing:
            self.controls.stop()
            self.controls.show_notices()
            if new.hooks.size.renderer != self._shape[0][2]:
                raise InputError(
                    "the renderer cannot change in an open window: close it and run again.",
                    "開いたままではレンダラーを変えられません。閉じてから実行し直してください。",
                )
            if not self.full_screen and new.hooks.size != self._resume.get("size"):
                _real.window_resize(*viewport.window_size(new))
        if old:
            new.take_over(old)
        elif new.player and "step" in self._resume:
            new.player.go(self._resume["step"])
        self._remember(size=new.hooks.size)
        self.sketch, self.fault, self._laid_out_for = new, None, None

    def _play(self) -> None:
        sketch, now = self.sketch, time.monotonic()
        if not sketch:
            return
        if self._laid_out_for != viewport.window_box():
            self._start_over(sketch)
        elif sketch.player:
            sketch.player.tick(min(0.25, now - self._ticked_at))
        stage, self._ticked_at = sketch.hooks, now
        if player := sketch.player:
            self.controls.work()
            state = player.index, id(player.steps), self.controls.strip(player)
            due, self._showing = self._showing != state, state
        else:
            is_time = now - self._drawn_at >= 1 / stage.frame_rate - 1 / 120
            due = not self._frames_drawn or stage.redraw or (stage.looping and is_time)
        if due:
            self._drawn_at = now
            self._draw(sketch)
        moving = player.playing or self.controls.saving if player else stage.looping or stage.redraw
        self._is_still = not moving
        (*_, renderer), *rest = self._shape
        shape = (*viewport.window_box()[2:], renderer), *rest
        self._remember(shape=shape, place=(int(applet.windowX), int(applet.windowY)))

    def _start_over(self, sketch: LoadedSketch) -> None:
        """A new sketch, or a resized window, whose picture is gone: begin with setup again."""
        goes_on = self._laid_out_for is not None and viewport.lays_itself_out(sketch)
        self._laid_out_for, self._showing = viewport.window_box(), None
        if not goes_on:
            self._frames_drawn = applet.frameCount = 0
            self._reset_canvas()
        viewport.enter_viewport(sketch)
        sketch.call("window_resized") if goes_on else sketch.setup()
        sketch.hooks.redraw = True

    def _draw(self, sketch: LoadedSketch) -> None:
        player = sketch.player
        self._frames_drawn += 1
        applet.frameCount = player.number if player else self._frames_drawn
        viewport.enter_viewport(sketch)
        sketch.draw()
        if player:
            self._remember(step=player.index)
            py5.window_title(f"{self.file.name} {player.counter}")
        if words := self.controls.strip(player):
            viewport.leave_viewport()
            draw_strip(viewport.window_box(), words)

    def _show_fault(self) -> None:
        box, lang = viewport.window_box(), self.file.language
        self._is_still = True
        if (fault := self.fault) and self._showing != (state := (fault, box)):
            self._showing = state
            self._reset_canvas()
            line = read_line(fault.place, fault.line).strip()
            draw_error(box, fault.where(lang) or self.file.name, line, fault.words(lang), lang)
            if words := self.controls.strip(None):  # a notice may name the error's cause
                draw_strip(box, words)

    def _input(self, name: str, event: Any) -> None:
        self._is_still = False
        if not (sketch := self.sketch) or self.fault or not self._frames_drawn:
            return
        if (player := sketch.player) and name == "key_pressed":
            self.controls.press(event.get_key_code(), sketch, player)
        elif player and player.is_deck and name == "mouse_pressed" and not sketch.has(name):
            player.go(player.index + (event.get_button() == py5.LEFT))
        if sketch.has(name):
            viewport.enter_viewport(sketch)
            sketch.call(name, event)
            self._showing = None

    def _guarded(self, action: Callable[[], None]) -> None:
        """A sketch that fails before its first picture ends the run. Later, the window tells."""
        try:
            with time_limit(WINDOW_SECONDS):
                action()
        except BaseException as error:
            is_exit = isinstance(error, SystemExit) and action != self._load
            if is_exit and self.sketch and self._frames_drawn:
                self.sketch.hooks.ended = True
                return
            self.fault = self.file.explain(error)
            if "place" not in self._resume:
                send_status(fault=self.fault, lang=self.file.language)
                exit_worker(1)
            print_error(self.fault.sentence(self.file.language))

    def _reset_canvas(self) -> None:
        viewport.leave_viewport()
        applet._resetSyncSketch()  # how py5's own live coding restores the style
        set_smoothing()

    def _watch(self) -> None:
        """The sketch, the files that it names or imports, and the one that it failed in."""
        file, failed = self.file, self.fault and self.fault.place and Path(self.fault.place)
        paths = file.path, file.board, *file.named_files(), *files_imported_by_sketch(), failed
        self.watcher.add(path for path in paths if path)
        send_status(watcher=self.watcher)

    def _remember(self, **facts: object) -> None:
        if not facts.items() <= self._resume.items():
            self._resume |= facts
            send_status(**facts)

    def _close(self) -> None:
        if self._closing:
            send_status(closing=True)
            self._closing.stop()
            self.controls.stop()
            if sketch := self.sketch:
                self._guarded(lambda: sketch.call("exiting"))
            exit_worker(0)
