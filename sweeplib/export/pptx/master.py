"""What all slides share: the place and look of the title and the slide number."""

from pathlib import Path
from typing import NamedTuple

from sweeplib.export.pptx.markup import SLIDE
from sweeplib.export.pptx.text import Look
from sweeplib.scene.items import IDENTITY, Align, Box, Group, Scene, Text, walk


class Slot(NamedTuple):
    """The place and look of a placeholder."""

    box: Box
    look: Look
    align: Align

    @staticmethod
    def of(group: Group, scale: float) -> "Slot | None":
        first = group.items[0] if group.items else None
        if not group.box or group.matrix != IDENTITY or not isinstance(first, Text):
            return None
        return Slot(Box(*(v * scale for v in group.box)), Look.of(first, scale), first.align)


class Master(NamedTuple):
    title: Slot = Slot(Box(50, 28, 1630, 100), Look(64, "bold"), "left")
    counter: Slot = Slot(Box(1700, 28, 170, 100), Look(34, color=0xFF555555), "right")

    @staticmethod
    def of(first: Scene | Path) -> "Master":
        """If the first picture is a slide already, the master takes after it."""
        master = Master()
        if isinstance(first, Scene) and is_slide(first):
            for name in master._fields:
                group = named(first, name)
                if slot := group and Slot.of(group, SLIDE.w / first.width):
                    master = master._replace(**{name: slot})
        return master


def named(scene: Scene, name: str) -> Group | None:
    return next((g for g in walk(scene) if isinstance(g, Group) and g.name == name), None)


def is_slide(scene: Scene) -> bool:
    """Whether the scene can fill a slide, with its own title as the slide's."""
    title = named(scene, "title") if scene.width * 9 == scene.height * 16 else None
    return bool(title and Slot.of(title, 1))
