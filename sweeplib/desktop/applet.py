"""Reach into the Java object behind py5, Processing's PApplet, for what py5 has no call for."""

from functools import cache
from typing import Any

import jpype
import py5

from sweeplib.desktop import bundled_fonts, font_fallback
from sweeplib.runtime.py5_hooks import DEFAULT_SCREEN
from sweeplib.support.py5_globals import set_py5_names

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
    set_py5_names(smooth=set_smoothing, no_smooth=lambda: set_smoothing(0))
    applet.displayWidth, applet.displayHeight = DEFAULT_SCREEN  # until a window finds the real one


def set_smoothing(level: int = 1) -> None:
    """Processing's smooth() works only before the first frame. A reloaded sketch needs it later."""
    if isinstance(applet.g, Java2DGraphics):
        java_field("PGraphics", "smooth").set(applet.g, jpype.JInt(level))
        handle_smooth = Java2DGraphics.class_.getDeclaredMethod("handleSmooth")
        handle_smooth.setAccessible(True)
        handle_smooth.invoke(applet.g)


def is_resizing() -> bool:
    """Java2D makes the image of a window's new size only as the next frame begins."""
    if not isinstance(applet.g, Java2DGraphics):
        return False
    image = java_field("PGraphics", "image").get(applet.g)
    return (image.getWidth(), image.getHeight()) != (applet.g.pixelWidth, applet.g.pixelHeight)


def has_events() -> bool:
    """Whether a key, the mouse or the close button is waiting for this frame to end."""
    return bool(applet.finished) or not java_field("PApplet", "eventQueue").get(applet).isEmpty()
