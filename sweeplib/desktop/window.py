"""`sweeplib run`, in a worker process: a py5 window that shows a sketch and reloads it on a save.

py5 calls this class's methods, and they call the sketch's functions. So an error in the sketch is
shown in the window, and cannot stop py5's frame loop.
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import py5

from sweeplib.desktop import missing_glyphs, viewport
from sweeplib.desktop.applet import applet, has_events, is_resizing, prepare_py5, set_smoothing
from sweeplib.desktop.close_timer import create_close_timer
from sweeplib.desktop.export_job import ExportJob
from sweeplib.desktop.reload import reload_and_report
from sweeplib.desktop.window_keys import WindowKeys
from sweeplib.desktop.window_state import (
    CANNOT_OPEN,
    FRAME_SECONDS,
    OPENING_SECONDS,
    WindowSettings,
    WindowState,
)
from sweeplib.drawing.overlay import draw_error, draw_strip
from sweeplib.runtime.loaded_sketch import LoadedSketch
from sweeplib.runtime.py5_modes import INPUT_EVENTS
from sweeplib.runtime.sibling_imports import files_imported_by_sketch
from sweeplib.scene.items import Box
from sweeplib.support.errors import InputError
from sweeplib.support.py5_globals import set_py5_names
from sweeplib.support.source import read_line
from sweeplib.support.terminal import print_error
from sweeplib.support.workers import exit_worker, send_status, time_limit

_IDLE_SECONDS = 0.1
_POLL_SECONDS = 0.004
_LONGEST_TICK = 0.25  # seconds; after a slow frame the player does not jump far ahead
_HALF_A_REFRESH = 1 / 120  # seconds; a frame that is due within this is drawn now
# Loading a sketch replaces `py5.size`, `py5.run_sketch` and others. These are the real ones.
_real_py5 = py5.get_current_sketch()
_real_run_sketch = py5.run_sketch


class Window:
    _settings: WindowSettings  # known once py5 has called `_on_settings`

    def __init__(self, export_job: ExportJob, full_screen: bool, state: WindowState) -> None:
        self._file = export_job.file
        self._state = state
        self._sketch: LoadedSketch | None = None  # the last version that loaded
        self._fault = state.fault  # while there is one, it is shown in place of the sketch
        self._close_timer: Any = None  # None until the window is open
        self._set_up_for: Box | None = None  # the window's size when setup() last ran
        self._shown: object = None  # all that the present picture depends on; None to draw again
        self._frames_drawn = 0
        self._ticked_at = 0.0
        self._drawn_at = 0.0
        self._is_idle = False  # there will be nothing to draw until a save or an event
        self._has_reported_glyphs = False  # since the last load
        prepare_py5()
        set_py5_names(reset_matrix=viewport.reset_matrix)
        if not state.is_reopened:
            with time_limit(FRAME_SECONDS):
                self._load()
        self._full_screen = full_screen or bool(
            self._sketch and self._sketch.hooks.size.full_screen
        )
        self._keys = WindowKeys(export_job, self._full_screen)
        self._watch_files()

    @property
    def _is_open(self) -> bool:
        return self._close_timer is not None

    def open(self) -> None:
        """Raises an error if the window cannot open. Closing it ends the process."""
        functions: dict[str, Callable[..., None]] = {
            "settings": self._on_settings,
            "setup": self._on_setup,
            "draw": self._on_frame,
            "exiting": self._close,
        }
        for name in INPUT_EVENTS:
            functions[name] = self._event_handler(name)
        options = [f"--sketch-path={self._file.path.parent}"]
        if self._state.position:
            options.append("--location={},{}".format(*self._state.position))
        self._state.update(is_opening=True)
        # On macOS this call does not return even if no window opens, so it needs a time limit.
        # The first frame cancels that limit, by setting its own.
        with time_limit(OPENING_SECONDS):
            _real_run_sketch(block=True, sketch_functions=functions, py5_options=options)
        if not self._is_open:
            raise CANNOT_OPEN

    def _on_settings(self) -> None:
        if sketch := self._sketch:
            if sketch.uses_name("display_width", "display_height"):
                sketch.measure_size()  # only now is the screen's size known
            width, height = viewport.window_size(sketch)
            settings = WindowSettings(
                width, height, sketch.hooks.size.renderer, self._full_screen, sketch.hooks.density
            )
        else:
            assert self._state.settings  # only a reopened window starts without a sketch
            settings = self._state.settings
        self._settings = settings
        self._full_screen = settings.full_screen
        if settings.full_screen:
            _real_py5.full_screen(settings.renderer)
        else:
            _real_py5.size(settings.width, settings.height, settings.renderer)
        if settings.pixel_density == 1:
            _real_py5.pixel_density(1)

    def _on_setup(self) -> None:
        py5.window_title(self._file.name)
        is_scaled = not (self._sketch and viewport.handles_own_size(self._sketch))
        if is_scaled and not self._full_screen:
            py5.window_resizable(True)
        self._close_timer = create_close_timer(applet.getSurface().getNative())
        self._state.update(is_opening=False)

    def _on_frame(self) -> None:
        # After Esc, Java's timer ends the process if Python is stuck. As we are here, it is not.
        self._close_timer.stop()
        if self._is_idle:
            self._wait_for_event()
        self._is_idle = False
        if self._state.watcher.has_changes():
            self._run_sketch_code(self._load, is_loading=True)
            self._watch_files()
        if not is_resizing():
            self._run_sketch_code(self._show_fault if self._fault else self._show_sketch)
        if self._sketch and self._sketch.hooks.ended:
            self._close()

    def _event_handler(self, name: str) -> Callable[[Any], None]:
        """py5 looks at a handler's parameters, so this must be a function of exactly one."""
        return lambda event: self._run_sketch_code(partial(self._on_event, name, event))

    def _on_event(self, name: str, event: Any) -> None:
        self._is_idle = False
        sketch = self._sketch
        if not sketch or self._fault or not self._frames_drawn:
            return
        player = sketch.player
        if player and name == "key_pressed":
            self._keys.press(event.get_key_code(), sketch, player)
        elif (
            player and player.is_deck and name == "mouse_pressed" and not sketch.has_function(name)
        ):
            player.playing = False
            if event.get_button() == py5.LEFT:
                player.go(player.index + 1)
        if sketch.has_function(name):
            viewport.enter_viewport(sketch)
            sketch.call(name, event)
            self._shown = None

    def _wait_for_event(self) -> None:
        """Sleep until an event or a save. A new frame would copy the picture, and delay a key."""
        until = time.monotonic() + _IDLE_SECONDS
        while time.monotonic() < until and not (has_events() or self._state.watcher.has_changes()):
            time.sleep(_POLL_SECONDS)

    def _load(self) -> None:
        """Load the sketch as it is on disk now, and go on at the step where the old one was."""
        self._state.watcher.mark_loaded()
        self._watch_files()  # before reading, so that no save is missed
        reload_and_report(self._file)
        self._watch_files()  # the new text may name other files
        missing_glyphs.forget()
        self._has_reported_glyphs = False
        sketch = LoadedSketch(self._file)
        if self._is_open:
            self._adapt_open_window(sketch)
        if self._sketch:
            sketch.resume_from(self._sketch)
        elif sketch.player and self._state.step is not None:
            sketch.player.go(self._state.step)
        self._state.update(sketch_size=sketch.hooks.size)
        self._sketch = sketch
        self._fault = None
        self._set_up_for = None

    def _adapt_open_window(self, sketch: LoadedSketch) -> None:
        self._keys.cancel_export()
        self._keys.show_notices()
        if sketch.hooks.size.renderer != self._settings.renderer:
            raise InputError(
                "the renderer cannot change in an open window: close it and run again.",
                "開いたままではレンダラーを変えられません。閉じてから実行し直してください。",
            )
        if not self._full_screen and sketch.hooks.size != self._state.sketch_size:
            _real_py5.window_resize(*viewport.window_size(sketch))

    def _show_sketch(self) -> None:
        """Let time pass, and draw the sketch if its picture is out of date."""
        sketch = self._sketch
        if not sketch:
            return
        now = time.monotonic()
        if self._set_up_for != viewport.window_box():
            self._set_up(sketch)
        elif sketch.player:
            sketch.player.tick(min(_LONGEST_TICK, now - self._ticked_at))
        self._ticked_at = now

        hooks, player = sketch.hooks, sketch.player
        if player:
            self._keys.continue_export()
            # The id of the steps changes when the sketch calls `player.load`.
            to_show = player.index, id(player.steps), self._keys.status_line(player)
            is_due = to_show != self._shown
            self._shown = to_show
        else:
            is_time = now - self._drawn_at >= 1 / hooks.frame_rate - _HALF_A_REFRESH
            is_due = not self._frames_drawn or hooks.redraw or (hooks.looping and is_time)
        if is_due:
            self._drawn_at = now
            self._draw(sketch)
        if player:
            self._is_idle = not (player.playing or self._keys.is_exporting)
        else:
            self._is_idle = not (hooks.looping or hooks.redraw)

        box = viewport.window_box()
        self._state.update(
            settings=self._settings._replace(width=int(box.w), height=int(box.h)),
            position=(int(applet.windowX), int(applet.windowY)),
        )

    def _set_up(self, sketch: LoadedSketch) -> None:
        """Run setup() for a new sketch, or again because resizing has erased the picture."""
        is_resized = self._set_up_for is not None
        self._set_up_for = viewport.window_box()
        self._shown = None
        if is_resized and viewport.handles_own_size(sketch):
            viewport.enter_viewport(sketch)
            sketch.call("window_resized")
        else:
            self._frames_drawn = applet.frameCount = 0
            _reset_canvas()
            viewport.enter_viewport(sketch)
            sketch.setup()
        sketch.hooks.redraw = True

    def _draw(self, sketch: LoadedSketch) -> None:
        player = sketch.player
        self._frames_drawn += 1
        applet.frameCount = player.number if player else self._frames_drawn
        viewport.enter_viewport(sketch)
        sketch.draw()
        self._report_missing_glyphs()
        if player:
            self._state.update(step=player.index)
            py5.window_title(f"{self._file.name} {player.counter}")
        if status_line := self._keys.status_line(player):
            viewport.leave_viewport()
            draw_strip(viewport.window_box(), status_line)

    def _report_missing_glyphs(self) -> None:
        if not self._has_reported_glyphs and (notice := missing_glyphs.notice()):
            self._has_reported_glyphs = True
            self._file.notices.append(notice.at(str(self._file.path)))
            print_error(notice.sentence(self._file.language))

    def _show_fault(self) -> None:
        fault, box, lang = self._fault, viewport.window_box(), self._file.language
        self._is_idle = True
        if not fault or self._shown == (fault, box):
            return
        self._shown = fault, box
        _reset_canvas()
        line = read_line(fault.place, fault.line).strip()
        draw_error(box, fault.where(lang) or self._file.name, line, fault.words(lang), lang)
        if status_line := self._keys.status_line(None):  # a notice may name the error's cause
            draw_strip(box, status_line)

    def _run_sketch_code(self, action: Callable[[], None], is_loading: bool = False) -> None:
        """An error before the first picture ends the command. Later ones show in the window."""
        try:
            with time_limit(FRAME_SECONDS):
                action()
        except BaseException as error:
            calls_exit = isinstance(error, SystemExit) and not is_loading
            if calls_exit and self._sketch and self._frames_drawn:
                self._sketch.hooks.ended = True
                return
            self._fault = self._file.explain(error)
            has_shown_a_picture = self._state.position is not None
            if not has_shown_a_picture:
                send_status(fault=self._fault, lang=self._file.language)
                exit_worker(1)
            print_error(self._fault.sentence(self._file.language))

    def _watch_files(self) -> None:
        """Watch the sketch, the files that it names or imports, and the one that it failed in."""
        paths = [self._file.path, *self._file.named_files(), *files_imported_by_sketch()]
        if self._file.board:
            paths.append(self._file.board)
        if self._fault and self._fault.place:
            paths.append(Path(self._fault.place))
        self._state.watcher.add(paths)
        send_status(watcher=self._state.watcher)

    def _close(self) -> None:
        if not self._is_open:  # py5 also calls this when the window fails to open
            return
        self._state.update(is_closing=True)
        self._close_timer.stop()
        self._keys.cancel_export()
        if self._sketch:
            self._run_sketch_code(partial(self._sketch.call, "exiting"))
        exit_worker(0)


def _reset_canvas() -> None:
    viewport.leave_viewport()
    applet._resetSyncSketch()  # py5's own live coding restores the default style with this
    set_smoothing()
