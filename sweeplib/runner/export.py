"""`sweeplib export`: run a sketch without a screen and save its frames."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sweeplib.errors import InputError
from sweeplib.formats.output import Output, check_frame_count
from sweeplib.formats.pages import Document
from sweeplib.runner import java
from sweeplib.runner.deadline import Deadline
from sweeplib.runner.frames import LAST, Frames
from sweeplib.runner.sketchfile import SketchFile
from sweeplib.terminal import show_progress

if TYPE_CHECKING:
    from sweeplib.runner.capture import Capture

_MAX_DRAWS = 100_000


@dataclass
class Export:
    file: SketchFile
    out: Path
    frames: Frames | None = None
    file_format: str = "png"
    scale: int = 1
    transparent: bool = False
    timeout: int = 20

    def run(self) -> str:
        """Returns a sentence on where the files are."""
        if self.transparent and self.file_format == "gif":
            raise InputError("a GIF cannot hold soft edges: drop --transparent, or export PNGs.")
        self.file.compile()  # what can be refused without Java is refused at once
        self._output = Output(self.out, self.file.name)
        try:
            java.start(headless=True)
            advice = ", or allow longer with --timeout"
            self._deadline = Deadline(self.file.path, self.timeout, advice, self._output.discard)
            return self._finish(self._draw_frames())
        finally:
            self._output.discard()

    def _draw_frames(self) -> "Capture":
        from sweeplib.runner.capture import Capture, fix_chance  # these import py5
        from sweeplib.runner.loaded import load

        fix_chance()
        with self._deadline.running():
            capture = Capture(load(self.file), self.scale, self.transparent)
            capture.canvas.stand_in_for_window(self.file.path.parent)
            capture.setup()
        if player := capture.sketch.player:
            self._draw_steps(capture, len(player.steps))
        else:
            self._draw_in_order(capture)
        return capture

    def _draw_steps(self, capture: "Capture", total: int) -> None:
        numbers = (self.frames or Frames([(1, LAST)])).numbers(total)
        self._check_count(capture, len(numbers))
        for done, number in enumerate(numbers, 1):
            with self._deadline.running():
                capture.draw(number)
            capture.save(number, self._output)
            show_progress(done, len(numbers))

    def _draw_in_order(self, capture: "Capture") -> None:
        """An ordinary sketch has to draw every frame. Its last is the one at which it stops."""
        frames, sketch = self.frames or Frames([(1, 1)]), capture.sketch
        if not frames.needs_last:
            self._check_count(capture, len(frames.numbers(None)))
        if frames.highest > _MAX_DRAWS:
            raise InputError(
                f"this sketch must draw each frame: keep --frames within {_MAX_DRAWS:,}."
            )
        may_stop = not sketch.has("draw") or sketch.mentions("no_loop", "exit_sketch")
        for number in range(1, _MAX_DRAWS + 1) if may_stop or not frames.needs_last else ():
            if not capture.has_stopped:
                with self._deadline.running():
                    capture.draw(number)
            is_last = capture.has_stopped and capture.drawn == number
            if frames.includes(number, is_last):
                self._check_count(capture, len(self._output.pages) + 1)
                capture.save(number, self._output)
            done = number >= frames.highest and (capture.has_stopped or not frames.needs_last)
            show_progress(number, number if done else max(frames.highest, number + 1))
            if done:
                frames.numbers(capture.drawn if frames.needs_last else None)  # none beyond it
                return
        raise InputError(
            "this sketch does not stop, so it has no last frame: give --frames numbers."
        )

    def _check_count(self, capture: "Capture", count: int) -> None:
        width, height = capture.canvas.size
        check_frame_count(count, self.file_format, width * height)

    def _finish(self, capture: "Capture") -> str:
        player, output = capture.sketch.player, self._output
        if self.file_format == "png" and (player or self.frames):
            return output.finish_frames()
        speed = player.speed if player else capture.sketch.stage.frame_rate
        lang = player.lang if player else self.file.lang or "en"
        size, dpi = capture.canvas.size, capture.dpi
        document = Document(output.name, output.pages, size, dpi, speed, lang, self.transparent)
        said = output.finish_file(self.file_format, document)
        if self.file_format != "png" and not (player or self.frames or capture.has_stopped):
            return f"This is frame 1 alone: for more, add --frames 1-60.\n{said}"
        return said
