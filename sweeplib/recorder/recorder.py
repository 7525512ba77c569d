"""Build a module that can take the place of py5, and that records drawing calls as a scene.

A scene is one picture as a list of shapes and text, which the export formats then write.
"""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from sweeplib.recorder import constants
from sweeplib.recorder.calls import maths
from sweeplib.recorder.calls.paths import PathCalls
from sweeplib.recorder.calls.random_numbers import RandomCalls
from sweeplib.recorder.calls.shapes import ShapeCalls
from sweeplib.recorder.calls.style import StyleCalls
from sweeplib.recorder.calls.text import Py5Font, TextCalls
from sweeplib.recorder.calls.transforms import TransformCalls
from sweeplib.recorder.drawing_state import DrawingState
from sweeplib.recorder.unsupported import (
    UNSUPPORTED_NAMES,
    UNSUPPORTED_VARIABLES,
    Unsupported,
    make_stub,
)
from sweeplib.scene import fonts
from sweeplib.scene.items import IDENTITY, Scene
from sweeplib.support.py5_globals import install_as_py5

# The code that runs the sketch keeps these up to date in `vars(recorder.module)`.
_INITIAL_VARIABLES = {
    "mouse_x": 0, "mouse_y": 0, "pmouse_x": 0, "pmouse_y": 0, "mouse_button": 0,
    "is_mouse_pressed": False, "key": "\0", "key_code": 0, "is_key_pressed": False,
    "display_width": 1920, "display_height": 1080, "focused": True, "is_running": True,
}  # fmt: skip
# These do not change the picture. They concern the window and the frame loop, which belong to the
# code that runs the sketch.
_IGNORED_CALLS = (
    "full_screen", "pixel_density", "smooth", "loop", "no_loop", "redraw",
    "exit_sketch", "frame_rate", "run_sketch", "cursor", "no_cursor", "window_title",
    "window_move", "window_resizable", "hot_reload_draw",
)  # fmt: skip


class Recorder:
    """Records what a sketch draws when it uses `self.module` as its py5."""

    def __init__(self) -> None:
        self.module = ModuleType("py5")
        self._namespace = vars(self.module)
        self._state = DrawingState()
        self._random_calls = RandomCalls()
        self._is_first_picture = True

        public = self._recorded_names()
        public |= dict.fromkeys(_IGNORED_CALLS, lambda *_, **__: None)
        public |= {
            "size": lambda width, height: self.open(width, height, self._state.transparent),
            "millis": lambda: int(1000 * (time.monotonic() - self._opened_at)),
            "get_frame_rate": lambda: 60.0,
            "display_density": lambda: 1,
            "Py5Font": Py5Font,
        }
        self._namespace.update(public)
        self._namespace["__all__"] = [*public, *UNSUPPORTED_NAMES]
        self._namespace.update(_INITIAL_VARIABLES)
        self._namespace["__getattr__"] = self._get_missing_attribute
        # These two are not py5's. They are for drawing/current_py5.py.
        self._namespace["__group__"] = self._state.group
        self._namespace["__fonts__"] = {
            face: Py5Font(face, 12 if face == "default" else 32) for face in fonts.FONTS
        }
        self._set_size(100, 100, transparent=False)

    def open(
        self, width: int, height: int, transparent: bool = False, own_pixels: bool = False
    ) -> None:
        """Start a fresh picture. On a transparent one, `background()` only clears.

        The first keeps what the lines above a sketch's size() have set or drawn. `own_pixels`
        is for a bitmap, and changes nothing here.
        """
        if not self._is_first_picture:
            self._state.reset(width, height, transparent)
        self._is_first_picture = False
        self._set_size(width, height, transparent)

    def _set_size(self, width: int, height: int, transparent: bool) -> None:
        self._state.resize(width, height, transparent)
        self._opened_at = time.monotonic()
        self._namespace.update(width=width, height=height, pixel_width=width, pixel_height=height)
        self._namespace["frame_count"] = 0

    def seed(self) -> None:
        """Seed every random generator, so that each run draws the same picture as real py5."""
        random.seed(0)
        self._random_calls.random_seed(0)
        self._random_calls.noise_seed(0)

    @contextmanager
    def drawing(self, frame_count: int) -> Iterator[None]:
        """Wrap one call of `setup()` or `draw()`.

        As in Processing, the transform is reset, while the style and what was drawn before stay.
        """
        self._namespace["frame_count"] = frame_count
        self._state.matrix = IDENTITY
        Unsupported.latest.clear()
        yield
        if Unsupported.latest:  # the sketch caught it with a bare `except:`
            raise Unsupported.latest.pop()

    def picture(self) -> Scene:
        """What has been drawn so far."""
        return self._state.scene()

    def forget_picture(self) -> None:
        """Drop what has been drawn so far, for a caller that keeps it in some other form.

        The next picture has only newer shapes, and no background unless the sketch draws one.
        """
        self._state.drop_everything()

    def _recorded_names(self) -> dict[str, Any]:
        """The functions of calls/ and the constants, by their names in py5."""
        groups = [
            StyleCalls(self._state),
            TransformCalls(self._state),
            ShapeCalls(self._state),
            PathCalls(self._state),
            TextCalls(self._state),
            self._random_calls,
        ]
        names: dict[str, Any] = {}
        for group in groups:
            names |= {name: getattr(group, name) for name in dir(group) if not name.startswith("_")}
        names |= {name: getattr(maths, name) for name in maths.__all__}
        names |= {name: value for name, value in vars(constants).items() if name.isupper()}
        return names

    def _get_missing_attribute(self, name: str) -> Any:
        """The module's `__getattr__`, which Python calls for a name that is not recorded."""
        if name in UNSUPPORTED_VARIABLES:
            raise Unsupported(name)
        if name in UNSUPPORTED_NAMES:
            return make_stub(name)
        raise AttributeError(f"module 'py5' has no attribute {name!r}", name=name, obj=self.module)


def install_recorder() -> Recorder:
    """Make a recorder, and make `import py5` give its module."""
    recorder = Recorder()
    install_as_py5(recorder.module)
    return recorder
