"""Draw chosen frames of a loaded sketch on a canvas, and hand them to an `Output`."""

import random
from contextlib import nullcontext

import numpy as np
import py5

from sweeplib.errors import InputError
from sweeplib.formats.output import Output
from sweeplib.language import translator
from sweeplib.player import SLIDE_DPI, Caption
from sweeplib.runner.canvas import Canvas, applet
from sweeplib.runner.loaded import Sketch


def fix_chance() -> None:
    """The same input gives the same bytes, even from a sketch that draws at random."""
    for seed in random.seed, np.random.seed, py5.random_seed, py5.noise_seed, py5.os_noise_seed:
        seed(0)


class Capture:
    def __init__(self, sketch: Sketch, scale: int = 1, transparent: bool = False) -> None:
        size = sketch.stage.size
        if size.is_opengl:
            raise InputError(
                "exports are drawn without a screen, where OpenGL cannot run: "
                "remove P2D or P3D from size(), or call py5.save_frame() under `sweeplib run`."
            )
        size.check(scale)
        self.sketch, self.scale, self.transparent = sketch, scale, transparent
        self.canvas = Canvas(size.width, size.height, scale, transparent)
        self.drawn = 0
        self._group: tuple[int, object] = 0, object()

    @property
    def dpi(self) -> int:
        return (self.sketch.player.dpi if self.sketch.player else SLIDE_DPI) * self.scale

    @property
    def has_stopped(self) -> bool:
        """Whether an ordinary sketch would, in a window, draw no further frame."""
        stage = self.sketch.stage
        going = self.sketch.has("draw") and not stage.ended and (stage.looping or stage.redraw)
        return self.drawn > 0 and not going

    def setup(self) -> None:
        with self.canvas.drawing():
            if self.transparent:
                vars(py5)["background"] = lambda *_: applet().background(0.0, 0.0, 0.0, 0.0)
                py5.background(0)
            self.sketch.setup()

    def draw(self, number: int) -> None:
        """Call draw once. A stepped sketch goes straight to that frame, and back afterwards."""
        applet().frameCount = self.drawn = number
        player = self.sketch.player
        with self.canvas.drawing(), player.at(number - 1) if player else nullcontext():
            self.sketch.draw()

    def save(self, number: int, output: Output) -> None:
        player = self.sketch.player
        t = translator(player.lang if player else "en")
        caption = player.caption(number - 1) if player else None
        caption = caption or Caption(
            t(f"{output.name}, frame {number}", f"{output.name}（{number}）")
        )
        alt = caption.alt or caption.title
        caption = Caption(caption.title, alt, caption.notes or alt)
        group = player.group(number - 1) if player else number
        if group != self._group[1]:
            self._group = number, group
        picture = self.canvas.picture()
        output.add(number, picture, self.dpi, caption, self._group[0])
