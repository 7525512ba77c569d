"""Reach into the Java object behind py5, Processing's PApplet, for what py5 has no call for."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any

import jpype
import py5

from sweeplib.desktop import bundled_fonts, font_fallback
from sweeplib.recorder.calls.text import plain_value
from sweeplib.runtime.py5_hooks import DEFAULT_SCREEN
from sweeplib.support.py5_globals import replace_py5_method, set_py5_names

Java2DGraphics = jpype.JClass("processing.awt.PGraphicsJava2D")
applet: Any = py5.get_current_sketch()._instance  # py5 draws on whatever `applet.g` is


@cache
def java_field(class_name: str, name: str) -> Any:
    """A field of a Processing class that is private, or hidden by a method of the same name."""
    field = jpype.JClass(f"processing.core.{class_name}").class_.getDeclaredField(name)
    field.setAccessible(True)
    return field


def prepare_py5() -> None:
    """Call this before a sketch is loaded, as it may copy py5's names by `from py5 import *`."""
    bundled_fonts.install()
    font_fallback.install()
    for owner in py5.Sketch, py5.Py5Graphics:
        replace_py5_method(owner, "text", _taking_numpy_values)
    replace_py5_method(py5.Sketch, "background", _stretching_an_image)
    set_py5_names(smooth=set_smoothing, no_smooth=lambda: set_smoothing(0))
    applet.displayWidth, applet.displayHeight = DEFAULT_SCREEN  # until a window finds the real one


def _taking_numpy_values(text: Callable[..., None]) -> Callable[..., None]:
    """Java takes a NumPy integer, which py5.floor() gives too, for the code of a character."""

    @wraps(text)
    def with_plain_value(owner: Any, *arguments: Any) -> None:
        text(owner, *map(plain_value, arguments[:1]), *arguments[1:])

    return with_plain_value


def _stretching_an_image(background: Callable[..., None]) -> Callable[..., None]:
    """Processing wants an image with as many pixels as the canvas, which we may have scaled."""

    @wraps(background)
    def with_stretched_image(sketch: Any, *arguments: Any) -> None:
        image: Any = arguments[0] if arguments else None
        is_image = isinstance(image, py5.Py5Image | py5.Py5Graphics)
        if not is_image or (image.width, image.height) != (py5.width, py5.height):
            background(sketch, *arguments)
            return
        pixels, canvas = image._instance, sketch._instance.g
        if (pixels.pixelWidth, pixels.pixelHeight) != (canvas.pixelWidth, canvas.pixelHeight):
            pixels = pixels.copy()
            pixels.pixelDensity = 1
            pixels.resize(canvas.pixelWidth, canvas.pixelHeight)
        sketch._instance.background(pixels)

    return with_stretched_image


def set_smoothing(level: int = 1) -> None:
    """Processing's smooth() works only before the first frame. A reloaded sketch needs it later."""
    if isinstance(applet.g, Java2DGraphics):
        java_field("PGraphics", "smooth").set(applet.g, jpype.JInt(level))
        handle_smooth = Java2DGraphics.class_.getDeclaredMethod("handleSmooth")
        handle_smooth.setAccessible(True)
        handle_smooth.invoke(applet.g)


def set_density(graphics: Any, density: int) -> None:
    """Give a Java2D canvas that many pixels to a unit, from its next frame on."""
    graphics.pixelDensity = density
    java_field("PApplet", "pixelDensity").set(applet, jpype.JInt(density))
    applet.pixelWidth = graphics.pixelWidth = graphics.width * density
    applet.pixelHeight = graphics.pixelHeight = graphics.height * density


def is_resizing() -> bool:
    """Java2D makes the image of a window's new size only as the next frame begins."""
    if not isinstance(applet.g, Java2DGraphics):
        return False
    image = java_field("PGraphics", "image").get(applet.g)
    return (image.getWidth(), image.getHeight()) != (applet.g.pixelWidth, applet.g.pixelHeight)


def has_events() -> bool:
    """Whether a key, the mouse or the close button is waiting for this frame to end."""
    return bool(applet.finished) or not java_field("PApplet", "eventQueue").get(applet).isEmpty()
