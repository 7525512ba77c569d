"""The window's own keys, S, E and H, and the words of the strip along its bottom."""

import time
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from sweeplib.desktop.canvas import Canvas
from sweeplib.desktop.export_job import ExportJob
from sweeplib.player import Player, key_hints
from sweeplib.runtime import player_keys
from sweeplib.runtime.frame_selection import FrameSelection
from sweeplib.runtime.loaded_sketch import LoadedSketch
from sweeplib.runtime.render_loop import RenderLoop
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.support.errors import InputError
from sweeplib.support.language import translator

_MESSAGE_SECONDS = 6


class WindowKeys:
    def __init__(self, file: SketchFile, out: Path, full_screen: bool) -> None:
        self._file, self._out = file, out
        # A projector shows the hints just long enough to be read.
        self._hints_until = time.monotonic() + (_MESSAGE_SECONDS + 2 if full_screen else 1e9)
        self._message, self._message_until = "", 0.0
        self._hides_notices = False
        self.saving: Generator[str, None, None] | None = None

    def press(self, key_code: int, sketch: LoadedSketch, player: Player[Any]) -> None:
        player_keys.press(player, key_code)
        if key_code == ord("H") and self._file.notices and not self._hides_notices:
            self._hides_notices = True
        elif key_code == ord("H"):
            self._hints_until = 0 if time.monotonic() < self._hints_until else float("inf")
        elif key_code in (ord("S"), ord("E")) and not self.saving:
            self.saving = self._save(sketch, player, everything=key_code == ord("E"))

    def work(self) -> None:
        """Save one more frame, so that the window stays alive during a long export."""
        saving, self.saving = self.saving, None
        if saving and (message := next(saving, "")):
            self._message, self._message_until = message, time.monotonic() + _MESSAGE_SECONDS
            self.saving = saving

    def stop(self) -> None:
        if self.saving:
            self.saving.close()
        self.saving = None

    def show_notices(self) -> None:
        """After a save: H may have hidden earlier ones."""
        self._hides_notices = False

    def strip(self, player: Player[Any] | None) -> str:
        """The words along the bottom: news of an export, else a notice, else the key hints."""
        now, lang = time.monotonic(), self._file.language
        if player and now < self._message_until:
            return self._message
        if self._file.notices and not self._hides_notices:
            notice = self._file.notices[0]
            where = translator(lang)(f"Line {notice.line}", f"{notice.line} 行目")
            return f"{where}: {notice.words(lang)}"
        return key_hints(player.lang, player.is_deck) if player and now < self._hints_until else ""

    def _save(
        self, sketch: LoadedSketch, player: Player[Any], everything: bool
    ) -> Generator[str, None, None]:
        t, steps = translator(player.lang), player.steps
        frames = None if everything else FrameSelection([(player.number, player.number)])
        render_loop = RenderLoop(sketch, Canvas(), self._file.name)
        render_loop.surface.open(*sketch.hooks.size[:2])
        said = t("The export was stopped before it was finished.", "書き出しを途中でやめました。")
        try:
            with closing(
                ExportJob(self._file, self._out, frames).save(render_loop, not everything)
            ) as saving:
                for news in saving:
                    if isinstance(news, str):
                        said = news
                    else:
                        yield t("Saving", "保存中") + " {} / {}".format(*news)
                    if player.steps is not steps:
                        break
        except InputError as error:
            said = error.sentence(player.lang)
        finally:
            print(said)
        yield said
