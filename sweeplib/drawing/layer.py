"""`layer`, which isolates the library's drawing from a sketch's style settings.

A layer is a drawing function that a sketch may call: the sketch's style does not affect it, and
it leaves that style as it was.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from sweeplib.drawing.current_py5 import py5


@contextmanager
def layer() -> Iterator[None]:
    """Set the default drawing modes, and restore the style afterwards. Also works as a decorator.

    The colour mode is left alone: layers give colours as 0xAARRGGBB, which no colour mode changes.
    """
    with _restoring_font(), py5.push_style():
        py5.rect_mode(py5.CORNER)
        py5.ellipse_mode(py5.CENTER)
        py5.stroke_cap(py5.ROUND)
        py5.stroke_join(py5.MITER)
        yield


@contextmanager
def _restoring_font() -> Iterator[None]:
    """Restore real py5's font after the block, through undocumented attributes.

    `pop_style` is not enough, because it cannot go back to having no font yet.
    """
    fields = []
    if hasattr(py5, "_py5sketch"):
        graphics = py5._py5sketch._instance.g
        fields = _font_fields(graphics.__class__)
    before = [field.get(graphics) for field in fields]
    try:
        yield
    finally:
        for field, value in zip(fields, before, strict=True):
            field.set(graphics, value)


@cache
def _font_fields(renderer_class: Any) -> list[Any]:
    """The Java fields in which a Processing renderer keeps its font."""
    names = "textFont", "textSize", "textLeading"
    return [renderer_class.class_.getField(name) for name in names]
