"""Have Java load its drawing code on a second processor core, while Python imports py5."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import jpype

from sweeplib.scene.fonts import DEFAULT_FONT_IN_JAR


@contextmanager
def warming_up() -> Iterator[None]:
    """For a Java without a screen. The block must not draw.

    Its end waits for the thread, as two threads that initialise the same classes can deadlock.
    """
    if sys.platform == "darwin":  # there, a font call on another thread may wait for this one
        yield
        return
    thread = threading.Thread(target=_draw_something, daemon=True)
    thread.start()
    yield
    thread.join()


def _draw_something() -> None:
    """Draw a smooth line and a kerned text on an image of their own, which is thrown away."""
    with suppress(jpype.JException):  # the sketch will meet the same error, and report it
        image_class = jpype.JClass("java.awt.image.BufferedImage")
        graphics = image_class(16, 16, image_class.TYPE_INT_ARGB).createGraphics()
        hints = jpype.JClass("java.awt.RenderingHints")
        graphics.setRenderingHint(hints.KEY_ANTIALIASING, hints.VALUE_ANTIALIAS_ON)
        graphics.drawOval(0, 0, 12, 12)
        graphics.setFont(_kerned_font())
        graphics.drawString("AV", 0, 12)


def _kerned_font() -> Any:
    font_class = jpype.JClass("java.awt.Font")
    file = jpype.JClass("java.lang.ClassLoader").getSystemResourceAsStream(DEFAULT_FONT_IN_JAR)
    attribute = jpype.JClass("java.awt.font.TextAttribute")
    kerning = {attribute.KERNING: attribute.KERNING_ON}
    return font_class.createFont(font_class.TRUETYPE_FONT, file).deriveFont(kerning)
