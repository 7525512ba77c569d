"""What has been drawn so far, and the style and the transform for what comes next."""

from collections.abc import Callable

from sweeplib.recorder.color_math import Palette
from sweeplib.recorder.constants import BASELINE, CENTER, CORNER
from sweeplib.scene.items import (
    IDENTITY,
    Align,
    Box,
    Color,
    Face,
    Group,
    Item,
    Matrix,
    Outline,
    Scene,
    Segment,
    Stroke,
)
from sweeplib.support.errors import InputError

MAX_PIECES = 300_000  # items and their corners: some 100 MB
GREY = 0xFFCCCCCC


class TooManyShapesError(InputError):
    """Real py5 could still draw this picture."""


class Style:
    """What `push_style` saves, with Processing's defaults."""

    palette = Palette()
    fill: Color | None = 0xFFFFFFFF
    text_fill: Color = 0xFFFFFFFF  # the last fill: `no_fill` does not hide text
    pen = Stroke(0xFF000000)
    stroke: Stroke | None = pen  # the pen, while it is down
    rect_mode, ellipse_mode = CORNER, CENTER
    face: Face = "default"
    text_size, text_leading = 12.0, 11 * 1.275
    align: Align = "left"
    align_y = BASELINE

    def saved(self) -> "Style":
        style = Style()
        vars(style).update(vars(self))
        return style


class DrawingState:
    def __init__(self) -> None:
        self.open(100, 100, transparent=False)

    def open(self, width: int, height: int, transparent: bool) -> None:
        self.width, self.height, self.transparent = width, height, transparent
        self.style, self.matrix = Style(), IDENTITY
        self.styles: list[Style] = []
        self.matrices: list[Matrix] = []
        self.curve_tightness = 0.0
        self.items: list[Item] = []  # of the innermost open group
        self._outer: list[list[Item]] = []
        self.clear(GREY)

    def clear(self, color: Color) -> None:
        self.background = None if self.transparent else color | 0xFF000000
        self._pieces = 0
        for items in self.items, *self._outer:
            items.clear()

    def cover(self, box: Box, color: Color) -> None:
        """An opaque rectangle over everything is a background: what it hides need not be kept."""
        whole = max(box.x, box.y, self.width - box.right, self.height - box.bottom) <= 0
        plain = self.matrix == IDENTITY and not self._outer and not self.transparent
        if whole and plain and color >> 24 == 255:
            self.clear(color)

    def add(self, item: Item, pieces: int = 1) -> None:
        self.count(pieces)
        self.items.append(item)

    def count(self, pieces: int) -> None:
        self._pieces += pieces
        if self._pieces > MAX_PIECES:
            raise TooManyShapesError(
                f"this picture has over {MAX_PIECES:,} pieces, too many to keep as shapes: "
                "call py5.background() at the start of draw(), or draw less.",
                f"図形の部品が {MAX_PIECES:,} 個を超え、図形のままでは扱えません。"
                "draw() の最初で py5.background() を呼ぶか、描く量を減らしてください。",
            )

    def outline(self, *segments: Segment, filled: bool = True, stroked: bool = True) -> None:
        fill, stroke = self.style.fill if filled else None, self.style.stroke if stroked else None
        if fill is not None or stroke:
            self.add(Outline(segments, fill, stroke, self.matrix), len(segments))

    def group(
        self,
        name: str,
        text: str = "",
        box: Box | None = None,
        name_ja: str = "",
        is_diagram: bool = False,
    ) -> "Block":
        matrix = self.matrix
        self.count(1)
        self._outer.append(self.items)
        self.items = []

        def close() -> None:
            inner, self.items = self.items, self._outer.pop()
            self.items.append(Group(name, tuple(inner), text, box, matrix, name_ja, is_diagram))

        return Block(close)

    def scene(self) -> Scene:
        return Scene(self.width, self.height, self.background, tuple(self.items))


class Block:
    """What a call that opens something returns, so that a `with` block can close it."""

    def __init__(self, close: Callable[[], None]) -> None:
        self._close = close

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._close()


class Calls:
    """Some of py5's calls, which draw on one sheet."""

    def __init__(self, sheet: DrawingState) -> None:
        self._sheet = sheet
