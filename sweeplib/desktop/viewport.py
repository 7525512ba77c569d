"""Fit a sketch's picture into a window of another size, without the sketch noticing."""

import py5

from sweeplib.desktop.canvas import applet
from sweeplib.runtime.loaded_sketch import LoadedSketch
from sweeplib.scene.items import Box
from sweeplib.support.py5_globals import set_py5_names

_DESKTOP_MARGINS = 40, 110  # for a title bar and a task bar
_PIXEL_CALLS = "load_pixels", "load_np_pixels", "set_np_pixels", "get_pixels", "set_pixels"
_view = {"left": 0.0, "top": 0.0, "scale": 1.0}


def lays_itself_out(sketch: LoadedSketch) -> bool:
    """Such a sketch is not scaled: it gets the window as it is."""
    size, calls = sketch.hooks.size, ("window_resizable", "window_resize", *_PIXEL_CALLS)
    return size.full_screen or size.is_opengl or sketch.mentions(*calls)


def window_size(sketch: LoadedSketch) -> tuple[int, int]:
    """The sketch's own size, or less if the screen is too small for it."""
    width, height = sketch.hooks.size[:2]
    room = py5.display_width - _DESKTOP_MARGINS[0], py5.display_height - _DESKTOP_MARGINS[1]
    scale = 1 if lays_itself_out(sketch) else min(1, room[0] / width, room[1] / height)
    return max(1, round(width * scale)), max(1, round(height * scale))


def window_box() -> Box:
    """The picture's size. The applet's own changes sooner, in the middle of a frame."""
    return Box(0, 0, int(applet.g.width), int(applet.g.height))


def enter_viewport(sketch: LoadedSketch) -> None:
    """A global of the py5 module hides the live value of the same name."""
    if sketch.hooks.size.is_opengl:  # its matrix holds the camera too
        return
    window = window_box()
    width, height = window[2:] if lays_itself_out(sketch) else sketch.hooks.size[:2]
    scale = min(window.w / width, window.h / height)
    left, top = (window.w - width * scale) // 2, (window.h - height * scale) // 2
    _view.update(left=left, top=top, scale=scale)
    set_py5_names(
        width=int(width),
        height=int(height),
        mouse_x=int((applet.mouseX - left) // scale),
        mouse_y=int((applet.mouseY - top) // scale),
        pmouse_x=int((applet.pmouseX - left) // scale),
        pmouse_y=int((applet.pmouseY - top) // scale),
    )
    reset_matrix()


def reset_matrix() -> None:
    applet.resetMatrix()
    applet.translate(_view["left"], _view["top"])
    applet.scale(_view["scale"])


def leave_viewport() -> None:
    """Back to screen pixels."""
    if applet.g.is3D():
        applet.camera()
    else:
        applet.resetMatrix()
