"""A py5 that paints nothing, and keeps what it is told as a scene."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from sweeplib.recorder import constants
from sweeplib.recorder.calls import maths
from sweeplib.recorder.calls.paths import Paths
from sweeplib.recorder.calls.random_numbers import Chance
from sweeplib.recorder.calls.shapes import ShapeCalls
from sweeplib.recorder.calls.style import Styles
from sweeplib.recorder.calls.text import Lettering, Py5Font
from sweeplib.recorder.calls.transforms import Transforms
from sweeplib.recorder.drawing_state import DrawingState
from sweeplib.recorder.unsupported import NAMES, VARIABLES, Unsupported, first_unsupported, stand_in
from sweeplib.scene import fonts
from sweeplib.scene.items import IDENTITY, Scene
from sweeplib.support.py5_globals import install_as_py5

__all__ = ["Recorder", "Unsupported", "first_unsupported"]

# A host keeps these up to date in `vars(recorder.module)`.
_AT_REST = {
    "mouse_x": 0, "mouse_y": 0, "pmouse_x": 0, "pmouse_y": 0, "mouse_button": 0,
    "is_mouse_pressed": False, "key": "\0", "key_code": 0, "is_key_pressed": False,
    "display_width": 1920, "display_height": 1080, "focused": True, "is_running": True,
}  # fmt: skip
# These are about the window and the frame loop, which belong to the host, and not the picture.
_HOSTS_CALLS = (
    "full_screen", "pixel_density", "smooth", "loop", "no_loop", "redraw",
    "exit_sketch", "frame_rate", "run_sketch", "cursor", "no_cursor", "window_title",
    "window_move", "window_resizable", "hot_reload_draw",
)  # fmt: skip


class Recorder:
    """A sketch that has `module` for its py5 draws here."""

    def __init__(self) -> None:
        self.module = ModuleType("py5")
        self._sheet, self._chance = DrawingState(), Chance()
        self._names = names = vars(self.module)
        parts = [part(self._sheet) for part in (Styles, Transforms, ShapeCalls, Paths, Lettering)]
        for part in *parts, self._chance:
            names |= {name: getattr(part, name) for name in dir(part) if name[0] != "_"}
        names |= {name: getattr(maths, name) for name in maths.__all__}
        names |= {name: value for name, value in vars(constants).items() if name.isupper()}
        names |= dict.fromkeys(_HOSTS_CALLS, lambda *_, **__: None)
        names |= {
            "size": lambda width, height: self.open(width, height, self._sheet.transparent),
            "millis": lambda: int(1000 * (time.monotonic() - self._opened)),
            "get_frame_rate": lambda: 60.0,
            "display_density": lambda: 1,
            "Py5Font": Py5Font,
        }
        names["__all__"] = [name for name in names if name[0] != "_"] + NAMES
        names |= _AT_REST | {
            "__getattr__": self._missing,
            "__group__": self._sheet.group,
            "__fonts__": {f: Py5Font(f, 12 if f == "default" else 32) for f in fonts.FONTS},
        }
        self.open(100, 100)

    def open(self, width: int, height: int, transparent: bool = False) -> None:
        """Start a fresh picture. On a transparent one, `background()` clears."""
        self._sheet.open(width, height, transparent)
        self._opened = time.monotonic()
        self._names.update(width=width, height=height, pixel_width=width, pixel_height=height)
        self._names["frame_count"] = 0

    def seed(self) -> None:
        """The same input gives the same picture, and the one that real py5 draws."""
        random.seed(0)
        self._chance.random_seed(0)
        self._chance.noise_seed(0)

    @contextmanager
    def drawing(self, frame_count: int) -> Iterator[None]:
        """One `setup()` or `draw()`. The style and what was drawn before stay, as in Processing."""
        self._names["frame_count"] = frame_count
        self._sheet.matrix = IDENTITY
        Unsupported.raised.clear()
        yield
        if Unsupported.raised:  # and caught by a bare `except:`
            raise Unsupported.raised.pop()

    def picture(self) -> Scene:
        return self._sheet.scene()

    def _missing(self, name: str) -> Any:
        if name in VARIABLES:
            raise Unsupported(name)
        if name in NAMES:
            return stand_in(name)
        raise AttributeError(f"module 'py5' has no attribute {name!r}", name=name, obj=self.module)


def install_recorder() -> Recorder:
    """It becomes what `import py5` gives."""
    recorder = Recorder()
    install_as_py5(recorder.module)
    return recorder
