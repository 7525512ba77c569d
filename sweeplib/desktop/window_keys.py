"""The window's keys S (save), E (export all) and H (hide), and the status line at its bottom."""

import math
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from typing import Any

from sweeplib.desktop.canvas import Canvas
from sweeplib.desktop.export_job import ExportJob, Progress
from sweeplib.player import Player, key_hints
from sweeplib.runtime import player_keys
from sweeplib.runtime.frame_selection import FrameSelection
from sweeplib.runtime.loaded_sketch import LoadedSketch
from sweeplib.runtime.render_loop import RenderLoop
from sweeplib.support.errors import InputError
from sweeplib.support.language import translator

_MESSAGE_SECONDS = 6
_HINT_SECONDS_ON_A_PROJECTOR = 8


class WindowKeys:
    def __init__(self, export_job: ExportJob, full_screen: bool) -> None:
        self._file = export_job.file
        self._export_job = export_job
        self._hints_until = math.inf
        if full_screen:
            self._hints_until = time.monotonic() + _HINT_SECONDS_ON_A_PROJECTOR
        self._message = ""
        self._message_until = 0.0
        self._hides_notices = False
        self._export: Generator[str, None, None] | None = None  # the one under way

    @property
    def is_exporting(self) -> bool:
        return self._export is not None

    def press(self, key_code: int, sketch: LoadedSketch, player: Player[Any]) -> None:
        player_keys.press(player, key_code)
        if key_code == ord("H"):
            self._toggle_status_line()
        elif key_code in (ord("S"), ord("E")) and not self.is_exporting:
            self._export = self._save_frames(sketch, player, all_frames=key_code == ord("E"))

    def continue_export(self) -> None:
        """Save one more frame. The window calls this once a frame, so that it stays responsive."""
        export = self._export
        self._export = None  # it is over if it raises or yields nothing
        if export and (message := next(export, "")):
            self._export = export
            self._show_message(message)

    def cancel_export(self) -> None:
        if self._export:
            self._export.close()
        self._export = None

    def show_notices(self) -> None:
        """Undo an H, as the sketch was saved and may have other notices now."""
        self._hides_notices = False

    def status_line(self, player: Player[Any] | None) -> str:
        """An export's progress, or else a notice about the sketch, or else the key hints."""
        now = time.monotonic()
        if player and now < self._message_until:
            return self._message
        if self._file.notices and not self._hides_notices:
            notice, lang = self._file.notices[0], self._file.language
            if not notice.line:
                return notice.words(lang)
            where = translator(lang)(f"Line {notice.line}", f"{notice.line} 行目")
            return f"{where}: {notice.words(lang)}"
        if player and now < self._hints_until:
            return key_hints(player.lang, player.is_deck)
        return ""

    def _show_message(self, message: str) -> None:
        self._message = message
        self._message_until = time.monotonic() + _MESSAGE_SECONDS

    def _toggle_status_line(self) -> None:
        if self._file.notices and not self._hides_notices:
            self._hides_notices = True
        elif time.monotonic() < self._hints_until:
            self._hints_until = 0
        else:
            self._hints_until = math.inf

    def _save_frames(
        self, sketch: LoadedSketch, player: Player[Any], all_frames: bool
    ) -> Generator[str, None, None]:
        """Yields the status line after each frame. At the end it shows and prints the result."""
        t = translator(player.lang)
        steps = player.steps
        frames = None if all_frames else FrameSelection([(player.number, player.number)])
        loop = RenderLoop(sketch, Canvas(), self._file.name)
        loop.surface.open(sketch.hooks.size.width, sketch.hooks.size.height)
        # The command stays the window's own, so frames from S and from E make one set.
        job = replace(self._export_job, frames=frames)
        result = t("The export was stopped before it was finished.", "書き出しを途中でやめました。")
        try:
            with closing(job.save(loop, keep_others=not all_frames)) as events:
                for event in events:
                    if isinstance(event, Progress):
                        yield t("Saving", "保存中") + f" {event.done} / {event.total}"
                    else:
                        result = event
                    if player.steps is not steps:  # a click has loaded other steps meanwhile
                        break
        except InputError as error:
            result = error.sentence(player.lang)
        finally:
            print(result)
        self._show_message(result.replace("\n", "  "))
