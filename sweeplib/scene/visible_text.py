"""Read the text of a scene, to describe a picture whose sketch has not described it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sweeplib.scene import fonts
from sweeplib.scene.geometry import bounding_box, corners, transform_point
from sweeplib.scene.items import Box, Group, Item, Point, Scene, Shape, Text, channels, walk

_MOST_PIECES = 1000  # no one would listen to more, and they take long to check


class _Piece(NamedTuple):
    """Some text, and a point of the scene at which it stands."""

    text: str
    place: Point


def visible_text(scene: Scene) -> str:
    """The scene's text in the order of drawing, with a diagram's alt text in place of its own.

    Pieces that follow each other at one height make one line, such as a row of digits. Text that
    is transparent, beyond the edges or under a later rectangle is left out.
    """
    lines: list[str] = []
    previous_y = None
    for text, (_, y) in _visible_pieces(scene):
        if y == previous_y:
            lines[-1] += f" {text}"
        else:
            lines.append(text)
        previous_y = y
    return "\n".join(lines)


def _visible_pieces(scene: Scene) -> list[_Piece]:
    """The pieces that show, each once, in the order of drawing; or none if there are too many."""
    page = Box(0, 0, scene.width, scene.height)
    drawn: list[_Piece] = []
    showing: dict[float, set[_Piece]] = defaultdict(set)  # by y, so that a cover checks only few
    for found in _pieces_and_covers(scene.items):
        if isinstance(found, Box):
            for y, pieces in showing.items():
                if found.y <= y <= found.bottom:
                    pieces -= {piece for piece in pieces if _holds(found, piece.place)}
        elif len(drawn) == _MOST_PIECES:
            return []
        elif _holds(page, found.place):
            drawn.append(found)
            showing[found.place[1]].add(found)
    return [piece for piece in dict.fromkeys(drawn) if piece in showing[piece.place[1]]]


def _pieces_and_covers(items: tuple[Item, ...]) -> Iterator[_Piece | Box]:
    """Each piece of text, and the box of each rectangle that hides what was drawn before it."""
    for item in items:
        if isinstance(item, Text):
            *_, alpha = channels(item.fill)
            if alpha > 0 and item.text.strip():
                yield _Piece(item.text, _middle_of_text(item))
        elif isinstance(item, Shape):
            if _is_opaque_upright_rectangle(item):
                yield _box_in_scene(item)
        elif isinstance(item, Group):
            if not item.text:
                yield from _pieces_and_covers(item.items)
            elif place := _place_of_group(item):
                yield _Piece(item.text, place)


def _place_of_group(group: Group) -> Point | None:
    """The middle of its first text or shape."""
    for item in walk(group):
        if isinstance(item, Text):
            return _middle_of_text(item)
        if isinstance(item, Shape):
            return _box_in_scene(item).middle
    return None


def _middle_of_text(line: Text) -> Point:
    x = fonts.left_edge(line) + fonts.text_width(line.text, line.face, line.size) / 2
    return transform_point((x, line.y - line.size / 3), line.matrix)


def _is_opaque_upright_rectangle(shape: Shape) -> bool:
    if shape.kind != "rect" or shape.fill is None:
        return False
    *_, alpha = channels(shape.fill)
    _, skew_y, skew_x, _, _, _ = shape.matrix
    return alpha == 255 and skew_x == 0 and skew_y == 0


def _box_in_scene(shape: Shape) -> Box:
    return bounding_box([transform_point(corner, shape.matrix) for corner in corners(shape.box)])


def _holds(box: Box, point: Point) -> bool:
    x, y = point
    return box.x <= x <= box.right and box.y <= y <= box.bottom
