"""Choose the slide master: the position and style that all slides' titles and numbers inherit."""

from pathlib import Path
from typing import NamedTuple

from sweeplib.export.pptx.markup import SLIDE
from sweeplib.export.pptx.text import RunStyle
from sweeplib.scene.items import IDENTITY, Align, Box, Group, Scene, Text, walk


class PlaceholderFormat(NamedTuple):
    """The position and style of a placeholder, such as a slide's title."""

    box: Box
    style: RunStyle
    align: Align


class Master(NamedTuple):
    title: PlaceholderFormat
    slide_number: PlaceholderFormat


# In pixels of a 1920×1080 slide.
_DEFAULT = Master(
    title=PlaceholderFormat(Box(50, 28, 1630, 100), RunStyle(64, "bold"), "left"),
    slide_number=PlaceholderFormat(
        Box(1700, 28, 170, 100), RunStyle(34, color=0xFF555555), "right"
    ),
)


def master_for(first_picture: Scene | Path) -> Master:
    """The default master, or the look of the first picture's title if that is a whole slide.

    A Path is a bitmap, which has no title. "title" and "counter" are names of `Group`s in a scene.
    """
    if not isinstance(first_picture, Scene) or not is_whole_slide(first_picture):
        return _DEFAULT
    scale = SLIDE.w / first_picture.width
    title = placeholder_format(find_group(first_picture, "title"), scale)
    slide_number = placeholder_format(find_group(first_picture, "counter"), scale)
    return Master(title or _DEFAULT.title, slide_number or _DEFAULT.slide_number)


def placeholder_format(group: Group | None, scale: float) -> PlaceholderFormat | None:
    """The position and style of the group's text, or None if no placeholder can reproduce it."""
    if not group or not group.box or not group.items:
        return None
    if group.matrix != IDENTITY:  # a placeholder is never moved, turned or scaled
        return None
    first = group.items[0]
    if not isinstance(first, Text):
        return None
    x, y, w, h = group.box
    box = Box(x * scale, y * scale, w * scale, h * scale)
    return PlaceholderFormat(box, RunStyle.from_text(first, scale), first.align)


def find_group(scene: Scene, name: str) -> Group | None:
    """The first group of that name."""
    for item in walk(scene):
        if isinstance(item, Group) and item.name == name:
            return item
    return None


def has_slide_proportions(width: int, height: int) -> bool:
    return width * 9 == height * 16


def is_whole_slide(scene: Scene) -> bool:
    """Whether the scene can fill a slide, with its own title as the slide's."""
    if not has_slide_proportions(scene.width, scene.height):
        return False
    return placeholder_format(find_group(scene, "title"), scale=1) is not None
