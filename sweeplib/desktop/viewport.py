"""Scale a sketch's picture to fit the window. The sketch still sees its own size and mouse."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import jpype
import py5

from sweeplib.desktop.applet import applet, java_field
from sweeplib.desktop.platforms import ZOOM_PROPERTY
from sweeplib.runtime.loaded_sketch import LoadedSketch
from sweeplib.runtime.pixel_use import PixelUse
from sweeplib.scene.items import Box
from sweeplib.support.py5_globals import replace_py5_method, set_py5_names

_SIDE_MARGINS = 40  # of the screen, which a window leaves free
_TITLE_AND_TASK_BARS = 110
_RESIZING_CALLS = "window_resizable", "window_resize"
# A sketch that uses one of these would notice a window that is larger than it asked for.
_MEASURING_NAMES = "display_width", "display_height", "save", "save_frame", "screen_x", "screen_y"


@dataclass
class _Transform:
    left: float = 0
    top: float = 0
    scale: float = 1


_transform = _Transform()  # from the sketch's coordinates to the window's


class WindowPicture(NamedTuple):
    image: Any  # Java's. A window that changes its size gets a new one.
    size: Box
    transform: _Transform


def install() -> None:
    """Keep the scaling out of the sketch's sight, in what `enter_viewport` does not replace."""
    set_py5_names(reset_matrix=_reset_matrix)
    replace_py5_method(py5.Py5MouseEvent, "get_x", _giving_sketch_x)
    replace_py5_method(py5.Py5MouseEvent, "get_y", _giving_sketch_y)


def _giving_sketch_x(get_x: Callable[[Any], int]) -> Callable[[Any], int]:
    return lambda event: _sketch_x(get_x(event))


def _giving_sketch_y(get_y: Callable[[Any], int]) -> Callable[[Any], int]:
    return lambda event: _sketch_y(get_y(event))


def _sketch_x(window_x: int) -> int:
    return int((window_x - _transform.left) // _transform.scale)


def _sketch_y(window_y: int) -> int:
    return int((window_y - _transform.top) // _transform.scale)


@cache
def _screen_zoom() -> float:
    """The part of the screen's scale that Java does not apply, such as 1.25 on Windows at 125%."""
    return float(str(jpype.JClass("java.lang.System").getProperty(ZOOM_PROPERTY, "1")))


def measure_screen() -> None:
    """Give py5 the screen's size in a window's units. Processing starts with it in pixels."""
    screens = jpype.JClass("java.awt.GraphicsEnvironment").getLocalGraphicsEnvironment()
    bounds = screens.getDefaultScreenDevice().getDefaultConfiguration().getBounds()
    applet.displayWidth, applet.displayHeight = bounds.width, bounds.height


def handles_own_size(sketch: LoadedSketch) -> bool:
    """Such a sketch is not scaled: it gets the window as it is."""
    size = sketch.hooks.size
    uses_pixels = sketch.pixel_use is not PixelUse.NONE
    return size.full_screen or size.is_opengl or uses_pixels or sketch.uses_name(*_RESIZING_CALLS)


def window_size(sketch: LoadedSketch) -> tuple[int, int]:
    """The sketch's own size at the screen's scale, or less if the screen is too small for it."""
    size = sketch.hooks.size
    scale = 1.0
    if not handles_own_size(sketch):
        zoom = _screen_zoom()
        most_width = py5.display_width - _SIDE_MARGINS * zoom
        most_height = py5.display_height - _TITLE_AND_TASK_BARS * zoom
        wanted = 1 if sketch.uses_name(*_MEASURING_NAMES) else zoom
        scale = min(wanted, most_width / size.width, most_height / size.height)
    return max(1, round(size.width * scale)), max(1, round(size.height * scale))


def window_box() -> Box:
    """The size of the window's picture. `applet.width` changes earlier, in mid-frame."""
    return Box(0, 0, int(applet.g.width), int(applet.g.height))


def enter_viewport(sketch: LoadedSketch) -> None:
    """Scale what is drawn next, and give py5's size and mouse variables the sketch's units."""
    size = sketch.hooks.size
    if size.is_opengl:  # its matrix holds the camera too
        return
    window = window_box()
    width, height = (window.w, window.h) if handles_own_size(sketch) else (size.width, size.height)
    scale = min(window.w / width, window.h / height)
    left = (window.w - width * scale) // 2
    top = (window.h - height * scale) // 2
    _transform.left, _transform.top, _transform.scale = left, top, scale
    set_py5_names(  # a global of the py5 module hides py5's live value of the same name
        width=int(width),
        height=int(height),
        mouse_x=_sketch_x(applet.mouseX),
        mouse_y=_sketch_y(applet.mouseY),
        pmouse_x=_sketch_x(applet.pmouseX),
        pmouse_y=_sketch_y(applet.pmouseY),
    )
    _reset_matrix()


def _reset_matrix() -> None:
    """Takes the place of `py5.reset_matrix`, which would also undo the scaling."""
    applet.resetMatrix()
    applet.translate(_transform.left, _transform.top)
    applet.scale(_transform.scale)


def clear_matrix() -> None:
    if applet.g.is3D():
        applet.camera()
    else:
        applet.resetMatrix()


def leave_viewport() -> Box:
    """Draw in the screen's own units from here on. Returns the window's size in those."""
    clear_matrix()
    zoom, window = _screen_zoom(), window_box()
    applet.scale(zoom)
    return Box(0, 0, window.w / zoom, window.h / zoom)


def window_picture() -> WindowPicture:
    """What the window shows. Nothing is copied."""
    image = java_field("PGraphics", "image").get(applet.g)
    return WindowPicture(image, window_box(), replace(_transform))


def paint_again(old: WindowPicture) -> None:
    """Inside the viewport of a resized window: paint what it showed before, at the new scale."""
    hints = jpype.JClass("java.awt.RenderingHints")
    painter = applet.g.g2.create()
    painter.setRenderingHint(hints.KEY_INTERPOLATION, hints.VALUE_INTERPOLATION_BILINEAR)
    painter.scale(1 / old.transform.scale, 1 / old.transform.scale)
    painter.translate(float(-old.transform.left), float(-old.transform.top))
    applet.background(jpype.JInt(applet.g.backgroundColor))
    painter.drawImage(old.image, 0, 0, int(old.size.w), int(old.size.h), None)
    painter.dispose()
