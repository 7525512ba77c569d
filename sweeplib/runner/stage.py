"""Stand-ins for the py5 calls that would take the window or the frame loop away from the runner.

Undocumented: a sketch looks ``py5.size`` and the rest up at each call, so they can be replaced.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

import py5

from sweeplib.errors import InputError, brief
from sweeplib.runner import canvas

MAX_SIDE = 8192
_SOME_SCREEN = 1920, 1080
REAL = {name: getattr(py5, name) for name in ("size", "full_screen", "run_sketch")}


class Size(NamedTuple):
    width: int = 100
    height: int = 100
    renderer: str = py5.JAVA2D
    full_screen: bool = False

    @property
    def is_opengl(self) -> bool:
        return self.renderer in (py5.P2D, py5.P3D)

    def check(self, scale: int = 1) -> None:
        if max(self.width, self.height) * scale > MAX_SIDE:
            cure = "a smaller --scale" if scale > 1 else "a smaller size()"
            raise InputError(
                f"a picture of {self.width * scale}×{self.height * scale} px is over the limit "
                f"of {MAX_SIDE} px a side: use {cure}."
            )


class Measured(BaseException):
    """Stops `setup` at its size() call."""


@dataclass
class Stage:
    """What the sketch has asked for so far."""

    size: Size = field(default_factory=Size)
    measuring: bool = False
    looping: bool = True
    redraw: bool = False
    ended: bool = False
    frame_rate: float = 60

    def install(self) -> None:
        stand_ins: dict[str, Callable[..., Any]] = {
            "size": self._size,
            "full_screen": self._full_screen,
            "pixel_density": lambda density: None,
            "smooth": lambda level=1: self._smooth(level),
            "no_smooth": lambda: self._smooth(0),
            "loop": lambda: setattr(self, "looping", True),
            "no_loop": lambda: setattr(self, "looping", False),
            "redraw": lambda: setattr(self, "redraw", True),
            "exit_sketch": lambda: setattr(self, "ended", True),
            "frame_rate": self._frame_rate,
        }
        vars(py5).update(stand_ins)
        if not py5.display_width:  # no screen, or none that has been looked at yet
            canvas.applet().displayWidth, canvas.applet().displayHeight = _SOME_SCREEN

    def _size(self, width: Any, height: Any, renderer: str = py5.JAVA2D, *_: object) -> None:
        if not all(hasattr(side, "__int__") and side >= 1 for side in (width, height)):
            raise InputError(f"size() needs two numbers from 1 up, not {brief((width, height))}.")
        self._settle(Size(int(width), int(height), renderer))

    def _full_screen(self, *arguments: object) -> None:
        renderer = next((a for a in arguments if isinstance(a, str)), py5.JAVA2D)
        self._settle(Size(*_SOME_SCREEN, renderer, full_screen=True))

    def _settle(self, size: Size) -> None:
        size.check()
        if size.renderer in (py5.PDF, py5.SVG):
            raise InputError("remove the renderer from size(); for a PDF, use --format pdf.")
        if self.measuring:
            self.size = size
            raise Measured
        if size != self.size:
            raise InputError("call size() once, at the start of setup() or in settings().")

    def _smooth(self, level: int) -> None:
        if not self.measuring and not self.size.is_opengl:
            canvas.set_smoothing(level)

    def _frame_rate(self, rate: float) -> None:
        self.frame_rate = rate if rate > 0 else 60


def on_run_sketch(handler: Callable[[dict[str, Any], dict[str, Any]], NoReturn]) -> None:
    """Have ``py5.run_sketch()`` call `handler` with the sketch's globals and its functions."""

    def run_sketch(
        *_: object, sketch_functions: dict[str, Any] | None = None, **__: object
    ) -> None:
        caller = sys._getframe(1)
        handler(caller.f_globals, sketch_functions or {**caller.f_globals, **caller.f_locals})

    vars(py5)["run_sketch"] = run_sketch
