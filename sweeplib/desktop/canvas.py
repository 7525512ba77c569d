"""A picture in memory for real py5 to draw on: py5 draws on whatever its Java sketch holds as g."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partialmethod
from pathlib import Path
from typing import Any

import jpype
import jpype.nio
import numpy as np
import py5
from PIL import Image
from py5.bridge import Py5Bridge

from sweeplib.desktop import font_fallback
from sweeplib.runtime.py5_hooks import DEFAULT_SCREEN
from sweeplib.support.py5_globals import replace_py5_method, set_py5_names

_Graphics = jpype.JClass("processing.awt.PGraphicsJava2D")
_BYTE_ORDER = jpype.JClass("java.nio.ByteOrder").LITTLE_ENDIAN
_BAND = 1 << 21  # pixels copied at a time
applet: Any = py5.get_current_sketch()._instance


@cache
def _field(owner: str, name: str) -> Any:
    """A Java field that is private, or hidden from Python by a method of the same name."""
    field = jpype.JClass(f"processing.core.{owner}").class_.getDeclaredField(name)
    field.setAccessible(True)
    return field


def prepare_py5() -> None:
    """Before a sketch is loaded, as it may take these by `from py5 import *`."""
    font_fallback.install()
    set_py5_names(smooth=set_smoothing, no_smooth=lambda: set_smoothing(0))
    applet.displayWidth, applet.displayHeight = DEFAULT_SCREEN  # until a window finds the real one


def set_smoothing(level: int = 1) -> None:
    """Processing takes this only before the first frame; a reloaded sketch needs it later."""
    if isinstance(applet.g, _Graphics):
        _field("PGraphics", "smooth").set(applet.g, jpype.JInt(level))
        apply = _Graphics.class_.getDeclaredMethod("handleSmooth")
        apply.setAccessible(True)
        apply.invoke(applet.g)


def is_resizing() -> bool:
    """Java2D makes the image of a window's new size only as the next frame begins."""
    if not isinstance(applet.g, _Graphics):
        return False
    image = _field("PGraphics", "image").get(applet.g)
    return (image.getWidth(), image.getHeight()) != (applet.g.pixelWidth, applet.g.pixelHeight)


def has_events() -> bool:
    """Whether a key, the mouse or the close button is waiting for this frame to end."""
    return bool(applet.finished) or not _field("PApplet", "eventQueue").get(applet).isEmpty()


class Canvas:
    def __init__(self, scale: int = 1) -> None:
        self._graphics = _Graphics()
        self._graphics.setParent(applet)
        self._graphics.setPrimary(True)
        self._graphics.pixelDensity = scale  # as on a high-density screen: same units, more pixels

    def open(self, width: int, height: int, transparent: bool = False) -> None:
        self._graphics.format = py5.ARGB if transparent else py5.RGB
        self._graphics.setSize(width, height)
        self._bytes = bytearray(4 * _BAND)
        self._ints = jpype.nio.convertToDirectBuffer(self._bytes).order(_BYTE_ORDER).asIntBuffer()

    def seed(self) -> None:
        """The same input gives the same bytes, even from a sketch that draws at random."""
        for seed in random.seed, np.random.seed, py5.random_seed, py5.noise_seed, py5.os_noise_seed:
            seed(0)

    @contextmanager
    def drawing(self, frame_count: int) -> Iterator[None]:
        """py5 draws here inside the block, in the style that it had before."""
        before, applet.g, applet.frameCount = applet.g, self._graphics, frame_count
        self._graphics.beginDraw()
        if before != self._graphics:
            self._graphics.style(before.getStyle())
        try:
            yield
        finally:
            self._graphics.endDraw()
            applet.g = before

    def picture(self) -> Image.Image:
        """A copy, which later drawing cannot tear. It is made in bands, to spare memory."""
        image = _field("PGraphics", "image").get(self._graphics)
        w, h = image.getWidth(), image.getHeight()
        data = image.getRaster().getDataBuffer().getData()
        mode, layout = ("RGBA", "BGRA") if self._graphics.format == py5.ARGB else ("RGB", "BGRX")

        def band(top: int) -> Image.Image:
            rows = min(_BAND // w, h - top)
            self._ints.put(0, data, top * w, rows * w)
            return Image.frombytes(mode, (w, rows), self._bytes, "raw", layout)

        picture = band(0) if w * h <= _BAND else Image.new(mode, (w, h))
        for top in range(0, h, _BAND // w) if w * h > _BAND else ():
            picture.paste(band(top), (0, top))
        color = int(self._graphics.backgroundColor) & 0xFFFFFF
        picture.info["background"] = tuple(color.to_bytes(3))  # what --crop trims
        return picture


class Windowless(Canvas):
    """A canvas in the place of the window, so that py5 counts as running."""

    def __init__(self, folder: Path, scale: int, transparent: bool) -> None:
        super().__init__(scale)
        prepare_py5()
        sketch = py5.get_current_sketch()
        sketch._py5_bridge = self.bridge = Py5Bridge(sketch)
        self.bridge._current_running_method = "draw"
        applet.buildPy5Bridge(self.bridge, False, False)
        # py5.render_frame and its like run a hidden sketch, which must not look for a screen.
        replace_py5_method(
            py5.Sketch, "run_sketch", lambda run: partialmethod(run, py5_options=["--disable-awt"])
        )
        _field("PApplet", "sketchPath").set(applet, jpype.JString(str(folder)))
        _field("PApplet", "pixelDensity").set(applet, jpype.JInt(scale))
        set_py5_names(display_density=lambda *_: scale, window_resize=self._resize)
        if transparent:
            set_py5_names(background=lambda *_: applet.background(0.0, 0.0, 0.0, 0.0))

    def open(self, width: int, height: int, transparent: bool = False) -> None:
        super().open(width, height, transparent)
        surface = jpype.JClass("processing.core.PSurfaceNone")(self._graphics)
        thread = jpype.JClass("java.lang.Thread").currentThread()
        _field("PSurfaceNone", "thread").set(surface, thread)  # running, as long as that lives
        _field("PApplet", "surface").set(applet, surface)
        applet.g = self._graphics
        self._resize(width, height)
        surface.initOffscreen(applet)

    @contextmanager
    def drawing(self, frame_count: int) -> Iterator[None]:
        with super().drawing(frame_count):
            if _field("PApplet", "windowRatio").get(applet).booleanValue():
                scale = min(applet.width / applet.rwidth, applet.height / applet.rheight)
                left = (applet.width - scale * applet.rwidth) / 2
                top = (applet.height - scale * applet.rheight) / 2
                applet.ratioScale, applet.ratioLeft, applet.ratioTop = scale, left, top
                py5.translate(left, top)
                py5.scale(scale)
            yield

    def _resize(self, width: int, height: int) -> None:
        graphics = self._graphics
        graphics.setSize(width, height)
        applet.width, applet.height = width, height
        applet.pixelWidth, applet.pixelHeight = graphics.pixelWidth, graphics.pixelHeight
        graphics.beginDraw()
        py5.background(204)
