"""The keys of a stepped sketch, and the strip that tells of them."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sweeplib.drawing.geometry import Box
from sweeplib.drawing.overlay import draw_strip
from sweeplib.errors import InputError
from sweeplib.formats.output import Output, check_frame_count
from sweeplib.language import translator
from sweeplib.player import Player, key_hints
from sweeplib.runner.capture import Capture
from sweeplib.runner.loaded import Sketch

_SPACE, _PAGE_UP, _PAGE_DOWN, _END, _HOME, _LEFT, _UP, _RIGHT, _DOWN = range(32, 41)
_MESSAGE_SECONDS = 6


class Controls:
    def __init__(self, out: Path, name: str, full_screen: bool) -> None:
        self._out, self._name = out, name
        # A projector shows the hints just long enough to be read.
        self._hints_until = time.monotonic() + (_MESSAGE_SECONDS + 2 if full_screen else 1e9)
        self._message, self._message_until = "", 0.0
        self._saving: Iterator[None] | None = None
        self._output: Output | None = None

    def press(self, key_code: int, sketch: Sketch, player: Player[Any]) -> None:
        if key_code == _SPACE:
            player.toggle()
        elif key_code in (_LEFT, _PAGE_UP):
            player.go(player.index - 1)
        elif key_code in (_RIGHT, _PAGE_DOWN):
            player.go(player.index + 1)
        elif key_code == _UP:
            player.previous_group()
        elif key_code == _DOWN:
            player.next_group()
        elif key_code in (_HOME, _END):
            player.go(0 if key_code == _HOME else len(player.steps))
        elif key_code == ord("H"):
            self._hints_until = 0 if time.monotonic() < self._hints_until else float("inf")
        elif key_code in (ord("S"), ord("E")) and not self._saving:
            self._saving = self._save(sketch, player, everything=key_code == ord("E"))

    def work(self) -> None:
        """Save one more frame, so that the window stays alive during a long export."""
        saving, self._saving = self._saving, None
        if saving and next(saving, False) is None:
            self._saving = saving

    def stop(self) -> None:
        """Drop an unfinished export. Any thread may call this."""
        if self._saving:
            print("The export was stopped before it was finished.")
        self._saving = None
        if self._output:
            self._output.discard()

    def strip(self, lang: str) -> str:
        now = time.monotonic()
        if now < self._message_until:
            return self._message
        return key_hints(lang) if now < self._hints_until else ""

    def draw(self, window: Box, lang: str) -> None:
        if words := self.strip(lang):
            draw_strip(window, words)

    def _save(self, sketch: Sketch, player: Player[Any], everything: bool) -> Iterator[None]:
        t, steps = translator(player.lang), player.steps
        numbers = range(1, len(steps) + 1) if everything else [player.number]
        try:
            check_frame_count(len(numbers))
            capture = Capture(sketch)
            self._output = output = Output(self._out, self._name, player.lang)
            for number in numbers:
                if player.steps is not steps:
                    raise InputError("the steps changed, so nothing was saved: press E again.")
                capture.draw(number)
                capture.save(number, output)
                self._say(t("Saving", "保存中") + f" {number} / {len(steps)}")
                yield
            said = output.finish_frames(keep_others=not everything)
        except InputError as error:
            said = str(error)
        finally:
            self.stop()
        print(said)
        self._say(said)

    def _say(self, message: str) -> None:
        self._message, self._message_until = message, time.monotonic() + _MESSAGE_SECONDS
