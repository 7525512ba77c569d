"""The geometry of a drawn board: which cells are in view, and where each one is in pixels.

The "ring" is the band of places just off the board, such as row -1, which a loop may try to read.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sweeplib.boards import OFFSETS, Cell
from sweeplib.scene.items import Box as Box

MAX_UNCROPPED_SIDE = 8  # a slide always shows the whole of a board up to this many cells a side
Square = tuple[int, int, float, float, float]  # i, j, x, y and size, as a sketch takes them


class Grid(NamedTuple):
    """The `rows` and `columns` in view of an h×w board. They may reach into the ring around it.

    `x` and `y` are the top left corner of the first cell in view, and `size` is the side of a cell.
    """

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
        """The box of a cell, whether or not it is in view."""
        i = cell[0] - self.rows.start
        j = cell[1] - self.columns.start
        return Box(self.x + j * self.size, self.y + i * self.size, self.size, self.size)

    def span(self, rows: range, columns: range) -> Box:
        """The box that covers those rows and columns."""
        corner = self.at((rows.start, columns.start))
        return Box(corner.x, corner.y, len(columns) * self.size, len(rows) * self.size)

    def cell_at(self, x: float, y: float) -> Cell | None:
        """The board cell under a point, or None if there is none."""
        i = self.rows.start + int((y - self.y) // self.size)
        j = self.columns.start + int((x - self.x) // self.size)
        return (i, j) if self.shows((i, j)) and self.on_board((i, j)) else None

    def cells(self) -> Iterator[Cell]:
        """Every place in view, row by row, the ring included."""
        return ((i, j) for i in self.rows for j in self.columns)

    def squares(self, cells: Iterable[Cell]) -> list[Square]:
        squares = []
        for i, j in cells:
            x, y, size, _ = self.at((i, j))
            squares.append((i, j, x, y, size))
        return squares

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
        """The boxes of the ring that are in view: above, below, left and right of the board."""
        rows, columns = self.rows, self.columns
        board_rows, _ = self.board_part()
        sides = [
            (range(rows.start, min(0, rows.stop)), columns),
            (range(max(self.h, rows.start), rows.stop), columns),
            (board_rows, range(columns.start, min(0, columns.stop))),
            (board_rows, range(max(self.w, columns.start), columns.stop)),
        ]
        return [
            self.span(side_rows, side_columns)
            for side_rows, side_columns in sides
            if side_rows and side_columns
        ]


def block_around(cell: Cell) -> list[Cell]:
    """The 3×3 places centred on `cell`, on the board or not, in the loop's order."""
    return [(cell[0] + di, cell[1] + dj) for di, dj in OFFSETS]


def fit_grid(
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
    """Centre an h×w board in `box`, with cells of at most `largest` pixels.

    If the cells would be under `smallest`, only the part around `focus` is in view. The grid goes
    `ring` places beyond every edge of the board, and far enough to include the places in `reach`.
    """
    corners = [(-ring, -ring), (h + ring - 1, w + ring - 1), *reach]
    rows = _range_covering([i for i, _ in corners])
    columns = _range_covering([j for _, j in corners])
    size = min(largest, box.h / len(rows), box.w / len(columns))
    if size < min(smallest, largest):
        size = smallest
        focus_i, focus_j = focus
        rows = _range_around(focus_i, rows, int(box.h // size))
        columns = _range_around(focus_j, columns, int(box.w // size))
    if size >= 8:
        size = int(size)  # whole pixels keep the lines sharp
    middle_x, middle_y = box.middle
    x = round(middle_x - len(columns) * size / 2)
    y = round(middle_y - len(rows) * size / 2)
    return Grid(x, y, size, rows, columns, h, w)


def _range_covering(numbers: list[int]) -> range:
    return range(min(numbers), max(numbers) + 1)


def _range_around(centre: int, within: range, count: int) -> range:
    """At most `count` consecutive numbers of `within`, centred on `centre` as far as possible."""
    start = max(within.start, min(centre - count // 2, within.stop - count))
    return range(start, min(start + count, within.stop))
