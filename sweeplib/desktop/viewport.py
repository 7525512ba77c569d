"""Scale a sketch's picture to fit the window. The sketch still sees its own size and mouse."""

from dataclasses import dataclass

import py5

from sweeplib.desktop.applet import applet
from sweeplib.runtime.loaded_sketch import LoadedSketch
from sweeplib.scene.items import Box
from sweeplib.support.py5_globals import set_py5_names

_SIDE_MARGINS = 40  # pixels of the screen that a window leaves free
_TITLE_AND_TASK_BARS = 110
_RESIZING_CALLS = "window_resizable", "window_resize"
_PIXEL_CALLS = "load_pixels", "load_np_pixels", "set_np_pixels", "get_pixels", "set_pixels"


@dataclass
class _Transform:
    left: float = 0
    top: float = 0
    scale: float = 1


_transform = _Transform()  # from the sketch's coordinates to the window's


def handles_own_size(sketch: LoadedSketch) -> bool:
    """Such a sketch is not scaled: it gets the window as it is."""
    size = sketch.hooks.size
    return size.full_screen or size.is_opengl or sketch.uses_name(*_RESIZING_CALLS, *_PIXEL_CALLS)


def window_size(sketch: LoadedSketch) -> tuple[int, int]:
    """The sketch's own size, or less if the screen is too small for it."""
    size = sketch.hooks.size
    scale = 1.0
    if not handles_own_size(sketch):
        most_width = py5.display_width - _SIDE_MARGINS
        most_height = py5.display_height - _TITLE_AND_TASK_BARS
        scale = min(1, most_width / size.width, most_height / size.height)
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
        mouse_x=int((applet.mouseX - left) // scale),
        mouse_y=int((applet.mouseY - top) // scale),
        pmouse_x=int((applet.pmouseX - left) // scale),
        pmouse_y=int((applet.pmouseY - top) // scale),
    )
    reset_matrix()


def reset_matrix() -> None:
    """Takes the place of `py5.reset_matrix`, which would also undo the scaling."""
    applet.resetMatrix()
    applet.translate(_transform.left, _transform.top)
    applet.scale(_transform.scale)


def leave_viewport() -> None:
    """Draw in the window's own pixels from here on."""
    if applet.g.is3D():
        applet.camera()
    else:
        applet.resetMatrix()
