"""What makes a function a layer: it is not upset by the sketch's style, and leaves it as it was."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from sweeplib.drawing.current_py5 import py5


@contextmanager
def layer() -> Iterator[None]:
    """A block or a decorator. Layers give colours as 0xAARRGGBB, which no colour mode changes."""
    with _font_kept(), py5.push_style():
        py5.rect_mode(py5.CORNER)
        py5.ellipse_mode(py5.CENTER)
        py5.stroke_cap(py5.ROUND)
        py5.stroke_join(py5.MITER)
        yield


@contextmanager
def _font_kept() -> Iterator[None]:
    """Undocumented: real py5's `pop_style` cannot go back to having no font yet, so this does."""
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
def _font_fields(renderer: Any) -> list[Any]:
    return [*map(renderer.class_.getField, ("textFont", "textSize", "textLeading"))]
