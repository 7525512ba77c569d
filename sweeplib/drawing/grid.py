"""Where things go: boxes, and a grid of cells fitted into one."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sweeplib.boards import OFFSETS, Cell
from sweeplib.scene.items import Box as Box

ALWAYS_WHOLE = 8  # a slide never cuts a board that has no longer side
Square = tuple[int, int, float, float, float]  # i, j, x, y and size, as a sketch takes them


class Grid(NamedTuple):
    """The `rows` and `columns` in view of an h×w board. They may reach into the ring around it."""

    x: float
    y: float
    size: float
    rows: range
    columns: range
    h: int
    w: int

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, len(self.columns) * self.size, len(self.rows) * self.size)

    @property
    def shows_all(self) -> bool:
        return self.shows((0, 0)) and self.shows((self.h - 1, self.w - 1))

    def at(self, cell: Cell) -> Box:
        i, j = cell[0] - self.rows.start, cell[1] - self.columns.start
        return Box(self.x + j * self.size, self.y + i * self.size, self.size, self.size)

    def span(self, rows: range, columns: range) -> Box:
        corner = self.at((rows.start, columns.start))
        return Box(corner.x, corner.y, len(columns) * self.size, len(rows) * self.size)

    def cell_at(self, x: float, y: float) -> Cell | None:
        """The board cell under a point."""
        i = self.rows.start + int((y - self.y) // self.size)
        j = self.columns.start + int((x - self.x) // self.size)
        return (i, j) if self.shows((i, j)) and self.on_board((i, j)) else None

    def cells(self) -> Iterator[Cell]:
        return ((i, j) for i in self.rows for j in self.columns)

    def squares(self, cells: Iterable[Cell]) -> list[Square]:
        return [(*cell, *self.at(cell)[:3]) for cell in cells]

    def shows(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns

    def on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.h and 0 <= cell[1] < self.w

    def board_part(self) -> tuple[range, range]:
        """The rows and columns in view, without the ring."""
        rows, columns = self.rows, self.columns
        return (
            range(max(0, rows.start), min(self.h, rows.stop)),
            range(max(0, columns.start), min(self.w, columns.stop)),
        )

    def ring(self) -> list[Box]:
        """What is in view above, below, left and right of the board."""
        rows, columns, beside = self.rows, self.columns, self.board_part()[0]
        sides = [
            (range(rows.start, min(0, rows.stop)), columns),
            (range(max(self.h, rows.start), rows.stop), columns),
            (beside, range(columns.start, min(0, columns.stop))),
            (beside, range(max(self.w, columns.start), columns.stop)),
        ]
        return [self.span(*side) for side in sides if all(side)]


def block_around(cell: Cell) -> list[Cell]:
    """The nine places that the loop visits, on the board or not."""
    return [(cell[0] + di, cell[1] + dj) for di, dj in OFFSETS]


def fit(
    box: Box,
    h: int,
    w: int,
    *,
    largest: float,
    ring: int = 0,
    smallest: float = 0,
    focus: Cell = (0, 0),
    reach: Iterable[Cell] = (),
) -> Grid:
    """A board centred in `box`. If its cells would be under `smallest`, the part around `focus`.

    Off the board it has a `ring` on every side, or only the rows and columns that are in `reach`.
    """
    corners = [(-ring, -ring), (h + ring - 1, w + ring - 1), *reach]
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
    size = min(largest, box.h / len(rows), box.w / len(columns))
    if size < min(smallest, largest):
        size = smallest
        rows = _around(focus[0], rows, int(box.h // size))
        columns = _around(focus[1], columns, int(box.w // size))
    size = int(size) if size >= 8 else size  # whole pixels keep the lines sharp
    x, y = box.middle
    x, y = round(x - len(columns) * size / 2), round(y - len(rows) * size / 2)
    return Grid(x, y, size, rows, columns, h, w)


def _around(centre: int, within: range, count: int) -> range:
    start = max(within.start, min(centre - count // 2, within.stop - count))
    return range(start, min(start + count, within.stop))
