"""Read a scene as a person would: by what stands where."""

import math

from helpers import SKETCHES, load_render_loop

from sweeplib.scene.geometry import bounding_box, transform_point
from sweeplib.scene.items import Group, Outline, Shape, Text, walk


def edited(folder, name, *changes):
    """A copy of a packaged sketch, with each old text exchanged for the new one after it."""
    text = (SKETCHES / f"{name}.py").read_text(encoding="utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    (folder / f"{name}.py").write_text(text, encoding="utf-8")
    return folder / f"{name}.py"


def frames(sketch, **stars):
    return list(load_render_loop(sketch, **stars).frames(None))


def every(parent, kind):
    return [item for item in walk(parent) if isinstance(item, kind)]


def groups(parent, name):
    return [group for group in every(parent, Group) if group.name == name]


def words(parent):
    return [text.text for text in every(parent, Text)]


def title(scene):
    return groups(scene, "title")[0].text


def code(parent):
    return [line.text for line in groups(parent, "code line")]


def table(scene):
    return [[cell.text for cell in groups(row, "cell")] for row in groups(scene, "row")]


def points(item):
    if isinstance(item, Group):
        return [point for part in item.items for point in points(part)]
    if isinstance(item, Outline):
        own = [point for segment in item.segments for point in segment.points]
    elif isinstance(item, Shape):
        own = [item.box[:2], (item.box.right, item.box.bottom)]
    else:
        own = [(item.x, item.y - item.size * 0.3)]
    return [transform_point(point, item.matrix) for point in own]


def extent(item):
    return bounding_box(points(item))


class SeenBoard:
    """A board of a scene. Cells count from its first cell in view; `origin` is that cell's box."""

    def __init__(self, scene, number=0):
        boards = groups(scene, "board") or [scene]  # a plain sketch draws no groups
        self.group = boards[number]
        rects = [s for s in self.group.items if isinstance(s, Shape) and s.kind == "rect"]
        rects = [rect for rect in rects if rect.fill and rect.stroke]
        # One painted place off the board does not make a row or a column.
        xs, ys = ([extent(rect)[axis] for rect in rects] for axis in (0, 1))
        x, y = (min(v for v in vs if vs.count(v) == max(map(vs.count, vs)) or vs.count(v) > 1)
                for vs in (xs, ys))  # fmt: skip
        self.origin = extent(rects[0])._replace(x=x, y=y)
        self.fills = {self.place(rect): rect.fill for rect in rects}

    def place(self, item):
        return self.cell_at(extent(item).middle)

    def cell_at(self, point):
        x, y, size, _ = self.origin
        return math.floor((point[1] - y) / size), math.floor((point[0] - x) / size)

    @property
    def labels(self):
        """What stands in each cell, but for ① to ⑨."""
        found = [(self.place(text), text.text) for text in every(self.group, Text)]
        return {at: label for at, label in found if at in self.fills and not "①" <= label <= "⑨"}

    @property
    def order(self):
        return {t.text: self.place(t) for t in every(self.group, Text) if "①" <= t.text <= "⑨"}

    def painted(self, color):
        return [cell for cell, fill in self.fills.items() if fill == color]

    def marked(self, name):
        return [self.place(mark) for mark in groups(self.group, name)]

    @property
    def arrows(self):
        """From which cell to which. The tip is the one corner on the arrow's axis."""
        found = []
        bent_tails = {
            groups(bent, "arrow")[0]: points(bent)[0] for bent in groups(self.group, "bent arrow")
        }
        for arrow in groups(self.group, "arrow"):
            corners = points(arrow)
            tail = [(a + b) / 2 for a, b in zip(corners[0], corners[6], strict=True)]
            tail = bent_tails.get(arrow, tail)
            found.append((self.cell_at(tail), self.cell_at(corners[3])))
        return found


def labels_of(board):
    return {(i, j): str(n) for i, row in enumerate(board) for j, n in enumerate(row)}
