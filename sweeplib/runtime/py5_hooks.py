"""Replace the py5 calls that control the window and the frame loop, such as size() and no_loop().

sweeplib runs the window and the loop itself, so the replacements only record what was asked for.
"""

import sys
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sweeplib.recorder.constants import JAVA2D
from sweeplib.support.errors import InputError, brief
from sweeplib.support.py5_globals import set_py5_names

MAX_SIDE = 8192
DEFAULT_SCREEN = 1920, 1080
_DEFAULT_FRAME_RATE = 60


class SketchSize(NamedTuple):
    width: int = 100
    height: int = 100
    renderer: str = JAVA2D
    full_screen: bool = False

    @property
    def is_opengl(self) -> bool:
        return "opengl" in self.renderer

    def check(self, scale: int = 1) -> None:
        """Raise an InputError if a picture of this size, times `scale`, is too large."""
        if max(self.width, self.height) * scale > MAX_SIDE:
            size = f"{self.width * scale}×{self.height * scale}"
            setting = "--scale" if scale > 1 else "size()"
            raise InputError(
                f"a picture of {size} px is over the limit of {MAX_SIDE} px a side: "
                f"use a smaller {setting}.",
                f"{size} px の画像は上限（1 辺 {MAX_SIDE} px）を超えます。"
                f"{setting} を小さくしてください。",
            )


class StopSketch(BaseException):
    """Stops a sketch at run_sketch()."""


@dataclass
class Py5Hooks:
    """The replacements, and what the sketch has asked for through them so far."""

    size: SketchSize = field(default_factory=SketchSize)
    density: int | None = None
    is_size_fixed: bool = False  # size() has been called, or it is too late for that
    functions: dict[str, Any] = field(default_factory=dict)  # where setup and draw are looked up
    looping: bool = True
    redraw: bool = False
    ended: bool = False
    frame_rate: float = _DEFAULT_FRAME_RATE

    def install(self) -> None:
        """Put the replacements into the py5 module."""
        set_py5_names(
            size=self._size,
            full_screen=self._full_screen,
            pixel_density=lambda density: setattr(self, "density", density),
            run_sketch=self._run_sketch,
            hot_reload_draw=lambda draw: self.functions.update(draw=draw),
            loop=lambda: setattr(self, "looping", True),
            no_loop=lambda: setattr(self, "looping", False),
            redraw=lambda: setattr(self, "redraw", True),
            exit_sketch=lambda: setattr(self, "ended", True),
            frame_rate=self._frame_rate,
        )

    def _frame_rate(self, rate: float) -> None:
        self.frame_rate = rate if rate > 0 else _DEFAULT_FRAME_RATE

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
        self._set_size(SketchSize(int(width), int(height), renderer))

    def _full_screen(self, *arguments: object) -> None:
        texts = [argument for argument in arguments if isinstance(argument, str)]
        renderer = texts[0] if texts else JAVA2D
        width, height = DEFAULT_SCREEN
        self._set_size(SketchSize(width, height, renderer, full_screen=True))

    def _set_size(self, size: SketchSize) -> None:
        size.check()
        if size.renderer.endswith(("PDF", "SVG")):
            raise InputError(
                "size() cannot take the PDF or SVG renderer here: remove it.",
                "ここでは size() に PDF や SVG のレンダラーを指定できません。消してください。",
                desktop_tip=(
                    "For such a file, export with --format pdf or --format svg.",
                    "そのファイルは --format pdf か --format svg で書き出せます。",
                ),
            )
        if size != self.size and self.is_size_fixed:
            raise InputError(
                "call size() once, at the start of setup() or in settings().",
                "size() は、setup() の最初か settings() の中で 1 回だけ呼び出します。",
            )
        self.size = size
        self.is_size_fixed = True
