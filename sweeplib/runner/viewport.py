"""Fit a sketch's picture into a window of another size, without the sketch noticing."""

import py5

from sweeplib.drawing.geometry import Box
from sweeplib.runner.canvas import applet
from sweeplib.runner.loaded import Sketch

_DESKTOP_MARGINS = 40, 110  # for a title bar and a task bar
_PIXEL_CALLS = "load_pixels", "load_np_pixels", "set_np_pixels", "get_pixels", "set_pixels"


def lays_itself_out(sketch: Sketch) -> bool:
    """Such a sketch is not scaled: it gets the window as it is."""
    size = sketch.stage.size
    return size.full_screen or size.is_opengl or sketch.mentions("window_resizable", *_PIXEL_CALLS)


def window_size(sketch: Sketch) -> tuple[int, int]:
    """The sketch's own size, or less if the screen is too small for it."""
    width, height = sketch.stage.size[:2]
    room = py5.display_width - _DESKTOP_MARGINS[0], py5.display_height - _DESKTOP_MARGINS[1]
    scale = 1 if lays_itself_out(sketch) else min(1, room[0] / width, room[1] / height)
    return max(1, round(width * scale)), max(1, round(height * scale))


def window_box() -> Box:
    return Box(0, 0, applet().width, applet().height)


def enter_viewport(sketch: Sketch) -> None:
    """Undocumented: a global of the py5 module hides the live value of the same name."""
    if sketch.stage.size.is_opengl:  # its matrix holds the camera too
        return
    real = applet()
    width, height = (real.width, real.height) if lays_itself_out(sketch) else sketch.stage.size[:2]
    scale = min(real.width / width, real.height / height)
    left, top = (real.width - width * scale) // 2, (real.height - height * scale) // 2

    def reset_matrix() -> None:
        real.resetMatrix()
        real.translate(left, top)
        real.scale(scale)

    vars(py5).update(
        width=int(width),
        height=int(height),
        mouse_x=int((real.mouseX - left) // scale),
        mouse_y=int((real.mouseY - top) // scale),
        pmouse_x=int((real.pmouseX - left) // scale),
        pmouse_y=int((real.pmouseY - top) // scale),
        reset_matrix=reset_matrix,
    )
    reset_matrix()


def leave_viewport() -> None:
    """Back to screen pixels."""
    real = applet()
    if real.g.is3D():
        real.camera()
    else:
        real.resetMatrix()
