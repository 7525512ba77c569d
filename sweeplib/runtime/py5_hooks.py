"""Stand-ins for the py5 calls that would take the window or the frame loop away from a host."""

import sys
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sweeplib.recorder.constants import JAVA2D
from sweeplib.support.errors import InputError, brief
from sweeplib.support.py5_globals import set_py5_names

MAX_SIDE = 8192
DEFAULT_SCREEN = 1920, 1080


class SketchSize(NamedTuple):
    width: int = 100
    height: int = 100
    renderer: str = JAVA2D
    full_screen: bool = False

    @property
    def is_opengl(self) -> bool:
        return "opengl" in self.renderer

    def check(self, scale: int = 1) -> None:
        if max(self.width, self.height) * scale > MAX_SIDE:
            size = f"{self.width * scale}×{self.height * scale}"
            cure = "--scale" if scale > 1 else "size()"
            raise InputError(
                f"a picture of {size} px is over the limit of {MAX_SIDE} px a side: "
                f"use a smaller {cure}.",
                f"{size} px の画像は上限（1 辺 {MAX_SIDE} px）を超えます。"
                f"{cure} を小さくしてください。",
            )


class StopSketch(BaseException):
    """Stops a sketch at run_sketch(), or once it has told its size."""


@dataclass
class Py5Hooks:
    """What the sketch has asked for so far."""

    size: SketchSize = field(default_factory=SketchSize)
    density: int | None = None
    awaited: set[str] = field(default_factory=set)  # the calls that end a measuring run
    functions: dict[str, Any] = field(default_factory=dict)
    looping: bool = True
    redraw: bool = False
    ended: bool = False
    frame_rate: float = 60

    def install(self) -> None:
        set_py5_names(
            size=self._size,
            full_screen=self._full_screen,
            pixel_density=self._pixel_density,
            run_sketch=self._run_sketch,
            hot_reload_draw=lambda draw: self.functions.update(draw=draw),
            loop=lambda: setattr(self, "looping", True),
            no_loop=lambda: setattr(self, "looping", False),
            redraw=lambda: setattr(self, "redraw", True),
            exit_sketch=lambda: setattr(self, "ended", True),
            frame_rate=lambda rate: setattr(self, "frame_rate", rate if rate > 0 else 60),
        )

    def _run_sketch(self, *_: object, sketch_functions: Any = None, **__: object) -> None:
        caller = sys._getframe(1)
        self.functions = dict(sketch_functions or {**caller.f_globals, **caller.f_locals})
        raise StopSketch

    def _size(self, width: Any, height: Any, renderer: str = JAVA2D, *_: object) -> None:
        if not all(hasattr(side, "__int__") and side >= 1 for side in (width, height)):
            raise InputError(
                f"size() needs two numbers from 1 up, not {brief((width, height))}.",
                f"size() には 1 以上の数を 2 つ書きます（今は {brief((width, height))}）。",
            )
        self._settle(SketchSize(int(width), int(height), renderer))

    def _full_screen(self, *arguments: object) -> None:
        renderer = next((a for a in arguments if isinstance(a, str)), JAVA2D)
        self._settle(SketchSize(*DEFAULT_SCREEN, renderer, full_screen=True))

    def _pixel_density(self, density: int) -> None:
        self.density = density
        self._arrive("pixel_density")

    def _settle(self, size: SketchSize) -> None:
        size.check()
        if size.renderer.endswith(("PDF", "SVG")):
            raise InputError(
                "remove the renderer from size(), and use --format pdf or --format svg.",
                "size() のレンダラー指定を消して、--format pdf か --format svg を使ってください。",
            )
        if size != self.size and "size" not in self.awaited:
            raise InputError(
                "call size() once, at the start of setup() or in settings().",
                "size() は、setup() の最初か settings() の中で 1 回だけ呼び出します。",
            )
        self.size = size
        self._arrive("size")

    def _arrive(self, call: str) -> None:
        if self.awaited == {call}:
            raise StopSketch
        self.awaited.discard(call)
