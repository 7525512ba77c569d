"""A bitmap in memory for real py5 to draw on, in place of a window."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partialmethod
from pathlib import Path
from typing import Any

import jpype
import numpy as np
import py5
from py5.bridge import Py5Bridge

from sweeplib.desktop.applet import Java2DGraphics, applet, java_field, prepare_py5, set_density
from sweeplib.desktop.pixel_buffers import PixelBuffers
from sweeplib.export.bitmap import Bitmap
from sweeplib.support.py5_globals import replace_py5_method, set_py5_names

_PROCESSING_GREY = 204


class Canvas:
    """A `Surface` for the render loop. This one can be used while a window is open."""

    def __init__(self) -> None:
        self._graphics = Java2DGraphics()
        self._graphics.setParent(applet)
        self._graphics.setPrimary(True)
        self._graphics.pixelDensity = 1  # whatever the screen's is
        self._buffers = PixelBuffers()

    def open(
        self, width: int, height: int, transparent: bool = False, own_pixels: bool = False
    ) -> None:
        self._graphics.format = py5.ARGB if transparent else py5.RGB
        self._graphics.setSize(width, height)

    def seed(self) -> None:
        """Seed every random generator, so that the same sketch always gives the same bytes."""
        for seed in random.seed, np.random.seed, py5.random_seed, py5.noise_seed, py5.os_noise_seed:
            seed(0)

    @contextmanager
    def drawing(self, frame_count: int) -> Iterator[None]:
        """py5 draws here inside the block, in the style that it had before."""
        before = applet.g
        applet.g = self._graphics
        applet.frameCount = frame_count
        self._graphics.beginDraw()
        if before != self._graphics:
            self._graphics.style(before.getStyle())
        try:
            yield
        finally:
            self._graphics.endDraw()
            applet.g = before

    def picture(self) -> Bitmap:
        """A copy of what has been drawn."""
        image = java_field("PGraphics", "image").get(self._graphics)
        java_array = image.getRaster().getDataBuffer().getData()
        pixels = self._buffers.copy(java_array).reshape(image.getHeight(), image.getWidth())
        has_alpha = self._graphics.format == py5.ARGB
        return Bitmap(pixels, has_alpha, background=int(self._graphics.backgroundColor) & 0xFFFFFF)


class HeadlessCanvas(Canvas):
    """A canvas for when there is no window. It also makes py5 believe that a sketch is running."""

    def __init__(self, folder: Path, scale: int, transparent: bool) -> None:
        super().__init__()
        prepare_py5()
        sketch = py5.get_current_sketch()
        sketch._py5_bridge = self._bridge = Py5Bridge(sketch)
        self._bridge._current_running_method = "draw"
        applet.buildPy5Bridge(self._bridge, False, False)
        # py5.render_frame and its like run a hidden sketch, which must not look for a screen.
        replace_py5_method(
            py5.Sketch, "run_sketch", lambda run: partialmethod(run, py5_options=["--disable-awt"])
        )
        java_field("PApplet", "sketchPath").set(applet, jpype.JString(str(folder)))
        self._enlargement = 1  # of a finished picture
        set_density(self._graphics, scale)  # as on a high-density screen: same units, more pixels
        set_py5_names(
            display_density=lambda *_: int(self._graphics.pixelDensity), window_resize=self._resize
        )
        if transparent:
            set_py5_names(background=lambda *_: applet.background(0.0, 0.0, 0.0, 0.0))

    def register_functions(self, functions: dict[str, Any]) -> None:
        """Put the sketch's functions where py5's profiler looks for them."""
        self._bridge._functions = functions

    def picture(self) -> Bitmap:
        bitmap = super().picture()
        if self._enlargement == 1:
            return bitmap
        wider = bitmap.pixels.repeat(self._enlargement, axis=1)
        return bitmap._replace(pixels=wider.repeat(self._enlargement, axis=0))

    def open(
        self, width: int, height: int, transparent: bool = False, own_pixels: bool = False
    ) -> None:
        """With `own_pixels`, it is drawn at its own size, and enlarged afterwards."""
        if own_pixels:
            self._enlargement = int(self._graphics.pixelDensity)
            set_density(self._graphics, 1)
        super().open(width, height, transparent)
        surface = jpype.JClass("processing.core.PSurfaceNone")(self._graphics)
        thread = jpype.JClass("java.lang.Thread").currentThread()
        # Processing takes a sketch to be running for as long as its surface's thread lives.
        java_field("PSurfaceNone", "thread").set(surface, thread)
        java_field("PApplet", "surface").set(applet, surface)
        applet.g = self._graphics
        self._resize(width, height)
        surface.initOffscreen(applet)

    @contextmanager
    def drawing(self, frame_count: int) -> Iterator[None]:
        with super().drawing(frame_count):
            if java_field("PApplet", "windowRatio").get(applet).booleanValue():
                _apply_window_ratio()
            yield

    def _resize(self, width: int, height: int) -> None:
        graphics = self._graphics
        graphics.setSize(width, height)
        applet.width, applet.height = width, height
        applet.pixelWidth, applet.pixelHeight = graphics.pixelWidth, graphics.pixelHeight
        graphics.beginDraw()
        py5.background(_PROCESSING_GREY)


def _apply_window_ratio() -> None:
    """What Processing's own frame loop does for a sketch that has called window_ratio()."""
    scale = min(applet.width / applet.rwidth, applet.height / applet.rheight)
    left = (applet.width - scale * applet.rwidth) / 2
    top = (applet.height - scale * applet.rheight) / 2
    applet.ratioScale, applet.ratioLeft, applet.ratioTop = scale, left, top
    py5.translate(left, top)
    py5.scale(scale)
