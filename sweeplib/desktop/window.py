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
from sweeplib.desktop.applet import (
    Java2DGraphics,
    applet,
    has_events,
    is_resizing,
    prepare_py5,
    set_density,
    set_smoothing,
)
from sweeplib.desktop.close_timer import create_close_timer
from sweeplib.desktop.export_job import ExportJob
from sweeplib.desktop.reload import reload_and_report
from sweeplib.desktop.screen_buffer import ScreenBuffer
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
from sweeplib.runtime.sketch_imports import files_imported_by_sketch
from sweeplib.support.errors import InputError
from sweeplib.support.source import read_line
from sweeplib.support.terminal import print_error
from sweeplib.support.workers import exit_at_once, send_status, time_limit

_INPUT_VARIABLES = "is_mouse_pressed", "is_key_pressed", "mouse_x", "mouse_y", "key", "key_code"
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
        self._screen_buffer: ScreenBuffer | None = None  # an OpenGL window has none
        self._picture: viewport.WindowPicture | None = None  # None until setup() has run
        self._shown: object = None  # all that the present picture depends on; None to draw again
        self._frames_drawn = 0
        self._ticked_at = 0.0
        self._drawn_at = 0.0
        self._is_idle = False  # there will be nothing to draw until a save or an event
        self._has_asked_to_resize = False  # in this frame; the next one has the new size
        self._has_reported_glyphs = False  # since the last load
        prepare_py5()
        viewport.install()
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
        viewport.measure_screen()
        if sketch := self._sketch:
            try:
                sketch.measure_size()  # one that asks for the screen's size has waited until now
            except BaseException as error:
                self._report(error)
            size = sketch.hooks.size
            self._state.update(sketch_size=size)
            width, height = viewport.window_size(sketch)
            full_screen = self._full_screen or size.full_screen
            settings = WindowSettings(width, height, size.renderer, full_screen, _density(sketch))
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
        native_window = applet.getSurface().getNative()
        self._close_timer = create_close_timer(native_window)
        if isinstance(applet.g, Java2DGraphics):
            self._screen_buffer = ScreenBuffer(native_window)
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
        if not is_resizing() and not self._has_asked_to_resize:
            self._run_sketch_code(self._show_fault if self._fault else self._show_sketch)
        self._has_asked_to_resize = False
        if self._screen_buffer:
            self._screen_buffer.renew_if_resized()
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
        sketch = LoadedSketch(self._file, is_screen_known=self._is_open)
        if self._is_open:
            self._adapt_open_window(sketch)
        if self._sketch:
            sketch.resume_from(self._sketch)
        elif sketch.player and self._state.step is not None:
            sketch.player.go(self._state.step)
        self._state.update(sketch_size=sketch.hooks.size)
        self._sketch = sketch
        self._fault = None
        self._picture = None
        self._frames_drawn = 0

    def _adapt_open_window(self, sketch: LoadedSketch) -> None:
        self._keys.cancel_export()
        self._keys.show_notices()
        if sketch.hooks.size.renderer != self._settings.renderer:
            raise InputError(
                "the renderer cannot change in an open window: close it and run again.",
                "開いたままではレンダラーを変えられません。閉じてから実行し直してください。",
            )
        if not sketch.hooks.size.is_opengl:
            set_density(applet.g, _density(sketch) or _real_py5.display_density())
        size = viewport.window_size(sketch)
        has_new_scale = self._sketch is not None and size != viewport.window_size(self._sketch)
        has_new_size = sketch.hooks.size != self._state.sketch_size
        if not self._full_screen and (has_new_size or has_new_scale):
            _real_py5.window_resize(*size)
            self._has_asked_to_resize = True

    def _show_sketch(self) -> None:
        """Let time pass, and draw the sketch if its picture is out of date."""
        sketch = self._sketch
        if not sketch:
            return
        now = time.monotonic()
        if not self._picture:
            self._set_up(sketch)
        elif self._picture.size != viewport.window_box():
            if _can_start_afresh(sketch):
                self._load()
                return
            self._follow_resize(sketch, self._picture)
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
        applet.frameCount = 0
        _real_py5._np_pixels = None  # py5 keeps it from an earlier version, of another size
        _reset_canvas()
        viewport.enter_viewport(sketch)
        sketch.setup()
        self._draw_anew(sketch)

    def _follow_resize(self, sketch: LoadedSketch, old: viewport.WindowPicture) -> None:
        """Resizing has erased the picture. Running setup() again would upset the sketch's state."""
        viewport.enter_viewport(sketch)
        if viewport.handles_own_size(sketch):
            sketch.call("window_resized")
        else:
            viewport.paint_again(old)
        self._draw_anew(sketch)

    def _draw_anew(self, sketch: LoadedSketch) -> None:
        self._picture = viewport.window_picture()
        self._shown = None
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
            draw_strip(viewport.leave_viewport(), status_line)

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
        box = viewport.leave_viewport()
        line = read_line(fault.place, fault.line).strip()
        draw_error(box, fault.where(lang) or self._file.name, line, fault.words(lang), lang)
        if status_line := self._keys.status_line(None):  # a notice may name the error's cause
            draw_strip(box, status_line)

    def _run_sketch_code(self, action: Callable[[], None], is_loading: bool = False) -> None:
        try:
            with time_limit(FRAME_SECONDS):
                action()
        except BaseException as error:
            calls_exit = isinstance(error, SystemExit) and not is_loading
            if calls_exit and self._sketch and self._frames_drawn:
                self._sketch.hooks.ended = True
                return
            self._report(error)

    def _report(self, error: BaseException) -> None:
        """An error before the first picture ends the command. Later ones show in the window."""
        self._fault = self._file.explain(error)
        has_shown_a_picture = self._state.position is not None
        if not has_shown_a_picture:
            send_status(fault=self._fault, lang=self._file.language)
            exit_at_once(1)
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
        exit_at_once(0)


def _density(sketch: LoadedSketch) -> int | None:
    """1 if the sketch must have one pixel to a unit. None leaves it to the screen."""
    return 1 if sketch.hooks.density == 1 or sketch.needs_own_pixels else None


def _can_start_afresh(sketch: LoadedSketch) -> bool:
    """Whether it holds nothing that the user has done. Then a new run gives a sharp picture."""
    takes_input = any(map(sketch.has_function, INPUT_EVENTS)) or sketch.uses_name(*_INPUT_VARIABLES)
    return not (sketch.player or takes_input or viewport.handles_own_size(sketch))


def _reset_canvas() -> None:
    viewport.clear_matrix()
    applet._resetSyncSketch()  # py5's own live coding restores the default style with this
    set_smoothing()
