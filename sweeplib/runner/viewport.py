"""Fit a sketch's picture into a window of another size, without the sketch noticing."""

from typing import NamedTuple

import py5

from sweeplib.drawing.geometry import Box
from sweeplib.runner.canvas import applet
from sweeplib.runner.stage import Size

_DESKTOP_MARGINS = 40, 110  # for a title bar and a task bar


def window_size(size: Size) -> tuple[int, int]:
    """The sketch's own size, or less if the screen is too small for it."""
    room = py5.display_width - _DESKTOP_MARGINS[0], py5.display_height - _DESKTOP_MARGINS[1]
    scale = min(1, room[0] / size.width, room[1] / size.height)
    return max(1, round(size.width * scale)), max(1, round(size.height * scale))


def window_box() -> Box:
    return Box(0, 0, applet().width, applet().height)


class Viewport(NamedTuple):
    width: float
    height: float

    def enter(self) -> None:
        """Undocumented: a global of the py5 module hides the live value of the same name."""
        window, sketch = window_box(), applet()
        scale = min(window.w / self.width, window.h / self.height)
        left, top = (window.w - self.width * scale) // 2, (window.h - self.height * scale) // 2

        def reset_matrix() -> None:
            sketch.resetMatrix()
            sketch.translate(left, top)
            sketch.scale(scale)

        vars(py5).update(
            width=int(self.width),
            height=int(self.height),
            mouse_x=int((sketch.mouseX - left) // scale),
            mouse_y=int((sketch.mouseY - top) // scale),
            pmouse_x=int((sketch.pmouseX - left) // scale),
            pmouse_y=int((sketch.pmouseY - top) // scale),
            reset_matrix=reset_matrix,
        )
        reset_matrix()


def leave_viewport() -> None:
    """Back to screen pixels."""
    vars(py5)["reset_matrix"] = applet().resetMatrix
    applet().resetMatrix()
