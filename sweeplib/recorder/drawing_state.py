"""The recorder's state: what has been drawn, and the style and transform for what comes next."""

from collections.abc import Callable

from sweeplib.recorder.color_math import ColorMode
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

MAX_PIECES = 300_000  # items and the segments of their outlines: some 100 MB
DEFAULT_BACKGROUND = 0xFFCCCCCC  # Processing's grey


class TooManyShapesError(InputError):
    """The picture has over `MAX_PIECES` pieces. Real py5 could still draw it."""


class Style:
    """The settings that `push_style` saves, with Processing's defaults."""

    color_mode = ColorMode()
    fill: Color | None = 0xFFFFFFFF
    text_fill: Color = 0xFFFFFFFF  # the last fill: `no_fill` does not hide text
    stroke_settings = Stroke(0xFF000000)  # these outlast `no_stroke`
    stroke: Stroke | None = stroke_settings  # None after `no_stroke`
    rect_mode = CORNER
    ellipse_mode = CENTER
    face: Face = "default"
    text_size = 12.0
    text_leading = 11 * 1.275  # as `text_size(12)` sets it for the default font
    align: Align = "left"
    align_y = BASELINE

    def copy(self) -> "Style":
        style = Style()
        vars(style).update(vars(self))
        return style


class DrawingState:
    """One picture while it is being drawn. The py5 functions in calls/ read and change it."""

    def __init__(self) -> None:
        self.reset(100, 100, transparent=False)

    def reset(self, width: int, height: int, transparent: bool) -> None:
        """Start an empty picture, with the default style and no transform."""
        self.width, self.height = width, height
        self.transparent = transparent
        self.style = Style()
        self.matrix = IDENTITY
        self.style_stack: list[Style] = []
        self.matrix_stack: list[Matrix] = []
        self.curve_tightness = 0.0
        self.background: Color | None = None
        self.items: list[Item] = []  # of the innermost open group, or else of the picture
        self._outer_items: list[list[Item]] = []  # of each level around that, outermost first
        self.clear(DEFAULT_BACKGROUND)

    def resize(self, width: int, height: int, transparent: bool) -> None:
        """The style and the items stay."""
        self.width, self.height = width, height
        self.transparent = transparent
        if transparent:
            self.background = None

    def clear(self, color: Color) -> None:
        """Drop every item, and make `color` the background unless the picture is transparent."""
        self.drop_everything()
        if not self.transparent:
            self.background = color | 0xFF000000

    def drop_everything(self) -> None:
        """Drop the background and every item. The style and the transform stay."""
        self.background = None
        self._piece_count = 0
        self.items.clear()
        for items in self._outer_items:
            items.clear()

    def clear_if_covered(self, box: Box, color: Color) -> None:
        """Treat an opaque rectangle over everything as a background, and drop what it hides."""
        if self.matrix != IDENTITY or self._outer_items or self.transparent:
            return
        widest_margin = max(box.x, box.y, self.width - box.right, self.height - box.bottom)
        is_opaque = color >> 24 == 255
        if widest_margin <= 0 and is_opaque:
            self.clear(color)

    def add(self, item: Item, pieces: int = 1) -> None:
        """Add an item, which counts as that many pieces toward `MAX_PIECES`."""
        self.count_pieces(pieces)
        self.items.append(item)

    def count_pieces(self, pieces: int) -> None:
        """Add to the picture's count of pieces, and refuse a picture that has too many."""
        self._piece_count += pieces
        if self._piece_count > MAX_PIECES:
            raise TooManyShapesError(
                f"this picture has over {MAX_PIECES:,} pieces, too many to keep as shapes: "
                "draw less.",
                f"図形の部品が {MAX_PIECES:,} 個を超え、図形のままでは扱えません。"
                "描く量を減らしてください。",
                desktop_tip=(
                    "Those of earlier frames count too, unless draw() calls py5.background().",
                    "draw() で py5.background() を呼ばないと、前のフレームの図形も数に入ります。",
                ),
            )

    def add_outline(self, *segments: Segment, filled: bool = True, stroked: bool = True) -> None:
        """Add a path in the current style, unless it would have neither fill nor stroke."""
        fill = self.style.fill if filled else None
        stroke = self.style.stroke if stroked else None
        if fill is not None or stroke:
            self.add(Outline(segments, fill, stroke, self.matrix), len(segments))

    def group(
        self,
        name: str,
        text: str = "",
        box: Box | None = None,
        name_ja: str = "",
        is_diagram: bool = False,
    ) -> "WithBlock":
        """Collect what is drawn inside a `with` block into one `Group` with these fields."""
        matrix = self.matrix
        self.count_pieces(1)
        self._outer_items.append(self.items)
        self.items = []

        def close() -> None:
            inner = tuple(self.items)
            self.items = self._outer_items.pop()
            self.items.append(Group(name, inner, text, box, matrix, name_ja, is_diagram))

        return WithBlock(close)

    def scene(self) -> Scene:
        return Scene(self.width, self.height, self.background, tuple(self.items))


class WithBlock:
    """A context manager that calls `close` on exit.

    Functions such as `push` and `begin_shape` act at once and return one, so that they work both
    as plain calls and in a `with` statement.
    """

    def __init__(self, close: Callable[[], None]) -> None:
        self._close = close

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._close()


class CallGroup:
    """The base of the classes in calls/ that draw on a `DrawingState`.

    The recorder makes each public method of those the py5 function of the same name, so their
    helpers must be private.
    """

    def __init__(self, state: DrawingState) -> None:
        self._state = state
