"""The types that a scene is made of.

A scene is one picture as plain data: a size, a background, and the items that a sketch's `draw()`
painted, in order. An item is a shape, an outline, a line of text, or a group of items. The recorder
makes scenes; the export formats and the tests read them.

Lengths are in pixels, and y grows downward. An item's `matrix` maps its points to the scene's.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

Color = int  # 0xAARRGGBB
Point = tuple[float, float]
Matrix = tuple[float, float, float, float, float, float]  # a b c d e f, as in SVG
Face = Literal["default", "regular", "bold", "code"]  # a font: py5's own, or a bundled one
Align = Literal["left", "centre", "right"]
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


def channels(color: Color) -> tuple[int, int, int, int]:
    """Red, green, blue and alpha, each from 0 to 255."""
    return color >> 16 & 255, color >> 8 & 255, color & 255, color >> 24 & 255


class Box(NamedTuple):
    """An upright rectangle: its top left corner, its width and its height."""

    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def middle(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.x + left, self.y + top, self.w - left - right, self.h - top - bottom)

    def columns(self, count: int, gap: float) -> list["Box"]:
        """The box divided into `count` equal boxes side by side, `gap` apart."""
        w = (self.w - gap * (count - 1)) / count
        return [Box(self.x + i * (w + gap), self.y, w, self.h) for i in range(count)]


class Stroke(NamedTuple):
    color: Color
    weight: float = 1
    cap: Literal["round", "butt", "square"] = "round"
    join: Literal["miter", "round", "bevel"] = "miter"


class Shape(NamedTuple):
    """A rectangle or an ellipse that fills `box`."""

    kind: Literal["rect", "ellipse"]
    box: Box
    fill: Color | None
    stroke: Stroke | None
    matrix: Matrix = IDENTITY


class Segment(NamedTuple):
    """One command of an outline, named as in an SVG path.

    M moves to its point, and L draws a line to its point. C draws a cubic curve, and has two
    control points and then the end point. Z closes the figure, and has no points.
    """

    kind: Literal["M", "L", "C", "Z"]
    points: tuple[Point, ...] = ()


class Outline(NamedTuple):
    """A figure that is not a `Shape`: a line, a polygon, an arc, a curve."""

    segments: tuple[Segment, ...]
    fill: Color | None
    stroke: Stroke | None
    matrix: Matrix = IDENTITY


class Text(NamedTuple):
    """One line of text. `y` is its baseline, and `align` says which part of it is at `x`."""

    text: str
    x: float
    y: float
    size: float
    face: Face
    fill: Color
    align: Align = "left"
    matrix: Matrix = IDENTITY


class Group(NamedTuple):
    """Items that belong together. A format may ignore groups, and just draw their items in order.

    Some names tell a format what the items are, so that it can write one editable object:

    | name           | text                      | box              | items                    |
    | title, counter | the text                  | the space for it | a Text                   |
    | paragraph      | the text, before wrapping | the space for it | a Text for each line     |
    | code           |                           | the space for it | bands, marks, code lines |
    | code line      | the line, with its indent | its band         | its pieces, as Texts     |
    | table          |                           | the whole table  | rows                     |
    | row            |                           | the whole row    | cells                    |
    | cell           | the text                  | the cell         | a rect, perhaps a Text   |

    A counter is a page number, like "3 / 12". A band is the strip behind one line of code.
    A group with any other name only keeps its items together.

    A diagram is a picture that stands by itself, and its `text` is its alt text. Its look does
    not follow a deck's theme, and its filled, outlined rectangles are there to be written in.
    """

    name: str
    items: tuple["Item", ...]
    text: str = ""
    box: Box | None = None
    matrix: Matrix = IDENTITY  # of `box` alone: every item carries its own whole matrix
    name_ja: str = ""  # for programs that list a picture's parts
    is_diagram: bool = False


Item = Shape | Outline | Text | Group


class Scene(NamedTuple):
    """One whole picture. Later items are painted over earlier ones."""

    width: int
    height: int
    background: Color | None  # None is transparent
    items: tuple[Item, ...]


def walk(parent: Scene | Group) -> Iterator[Item]:
    """Every item in drawing order, each group before what it holds."""
    for item in parent.items:
        yield item
        if isinstance(item, Group):
            yield from walk(item)
