"""A picture in memory for py5 to draw on, with no window and no animation thread.

Undocumented, all of it: py5's functions draw on whatever the Java sketch holds in its field `g`.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import jpype
import jpype.nio
import py5
from PIL import Image

_Graphics = jpype.JClass("processing.awt.PGraphicsJava2D")
_BYTE_ORDER = jpype.JClass("java.nio.ByteOrder").LITTLE_ENDIAN


def applet() -> Any:
    return py5.get_current_sketch()._instance


class Canvas:
    def __init__(self, width: int, height: int, scale: int, transparent: bool) -> None:
        self._transparent = transparent
        self.size = width * scale, height * scale
        self._graphics = _Graphics()
        self._graphics.setParent(applet())
        self._graphics.setPrimary(True)
        self._graphics.pixelDensity = scale  # as on a high-density screen: same units, more pixels
        self._graphics.format = py5.ARGB if transparent else py5.RGB
        self._graphics.setSize(width, height)
        self._bytes = bytearray(self.size[0] * self.size[1] * 4)
        self._ints = jpype.nio.convertToDirectBuffer(self._bytes).order(_BYTE_ORDER).asIntBuffer()

    def stand_in_for_window(self, folder: Path) -> None:
        """Set up what `run_sketch` would have, so that a sketch finds its size and its data."""
        sketch, graphics = applet(), self._graphics
        sketch.g, sketch.width, sketch.height = graphics, graphics.width, graphics.height
        sketch.pixelWidth, sketch.pixelHeight = self.size
        surface = jpype.JClass("processing.core.PSurfaceNone")(graphics)
        surface.initOffscreen(sketch)
        _field("PApplet", "surface").set(sketch, surface)
        _field("PApplet", "pixelDensity").set(sketch, jpype.JInt(graphics.pixelDensity))
        _field("PApplet", "sketchPath").set(sketch, jpype.JString(str(folder)))
        py5.set_println_stream(_Printer())
        vars(py5)["sketch_path"] = lambda where="": folder / where
        py5.get_current_sketch().sketch_path = py5.sketch_path  # type: ignore[method-assign]

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """py5 draws here inside the block, in the style that it had before."""
        sketch = applet()
        before, sketch.g = sketch.g, self._graphics
        self._graphics.beginDraw()
        if before != self._graphics:
            self._graphics.style(before.getStyle())
        try:
            yield
        finally:
            self._graphics.endDraw()
            sketch.g = before

    def picture(self) -> Image.Image:
        """A copy, which later drawing cannot tear."""
        image = _field("PGraphics", "image").get(self._graphics)
        self._ints.put(0, image.getRaster().getDataBuffer().getData())
        mode, layout = ("RGBA", "BGRA") if self._transparent else ("RGB", "BGRX")
        return Image.frombytes(mode, self.size, self._bytes, "raw", layout)


def set_smoothing(level: int) -> None:
    """Processing takes this only before the first frame; a reloaded sketch needs it later."""
    graphics = applet().g
    _field("PGraphics", "smooth").set(graphics, jpype.JInt(level))
    apply = _Graphics.class_.getDeclaredMethod("handleSmooth")
    apply.setAccessible(True)
    apply.invoke(graphics)


def _field(owner: str, name: str) -> Any:
    """A Java field that is private, or hidden from Python by a method of the same name."""
    field = jpype.JClass(f"processing.core.{owner}").class_.getDeclaredField(name)
    field.setAccessible(True)
    return field


class _Printer:
    def print(self, text: str, end: str = "\n", stderr: bool = False, flush: bool = False) -> None:
        print(text, end=end, file=sys.stderr if stderr else sys.stdout, flush=flush)
