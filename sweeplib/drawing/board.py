"""Layers of a board, bottom to top: ring, cells, values, indices, and marks on single cells."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import py5

from sweeplib.boards import BOMB, Cell
from sweeplib.drawing import colors, marks
from sweeplib.drawing.colors import CURRENT, GREY, INK, PAPER, VISITED, WRONG
from sweeplib.drawing.geometry import Box, Grid
from sweeplib.drawing.text import text
from sweeplib.errors import brief

Values = Sequence[Sequence[Any]]  # None leaves a cell blank
_SMALLEST_WITH_DIGITS = 11


def draw_board(
    grid: Grid, values: Values, tints: Mapping[Cell, int] | None = None, plain: bool = False
) -> None:
    """Ring, cells and values. `plain` is the look of the original: thin lines, large digits."""
    tints = tints or {}
    for cell in grid.cells():
        if not grid.on_board(cell):
            marks.hatch(grid.at(cell))
    draw_cells(grid, PAPER, tints, plain)
    rows, columns = grid.board_part()
    for i in rows:
        for j in columns:
            if values[i][j] is not None:
                color = PAPER if tints.get((i, j)) == CURRENT else INK
                _draw_value(grid.at((i, j)), values[i][j], color, plain)


def draw_cells(grid: Grid, color: int, tints: Mapping[Cell, int], plain: bool = True) -> None:
    rows, columns = grid.board_part()
    box = grid.span(rows, columns)
    marks.block(box, color)
    for cell, tint in tints.items():
        if grid.shows(cell):
            marks.block(grid.at(cell), tint)
    weight = 1 if plain else max(1, grid.size // 50)
    marks.pen(INK if grid.size >= _SMALLEST_WITH_DIGITS else colors.RULE, weight)
    for k in range(1, len(rows)):
        py5.line(box.x, box.y + k * grid.size, box.right, box.y + k * grid.size)
    for k in range(1, len(columns)):
        py5.line(box.x + k * grid.size, box.y, box.x + k * grid.size, box.bottom)
    # Only a real edge of the board is closed off; an open side says that it goes on.
    marks.pen(INK, weight if plain else weight * 2)
    for edge, y in (rows.start == 0, box.y), (rows.stop == grid.h, box.bottom):
        if edge:
            py5.line(box.x, y, box.right, y)
    for edge, x in (columns.start == 0, box.x), (columns.stop == grid.w, box.right):
        if edge:
            py5.line(x, box.y, x, box.bottom)


def _draw_value(box: Box, value: Any, color: int, plain: bool) -> None:
    size, label = box.w, brief(value, 6)
    if size < _SMALLEST_WITH_DIGITS or (value == BOMB and size < (24 if plain else 40)):
        if value == BOMB:
            marks.block(box, INK)
    elif plain:
        text(label, *box.middle, size * 0.7, color, align="centre", width=size * 0.9)
    elif value == BOMB:
        radius = min(size * 0.42, max(size * 0.235, 17))  # a small cell is nearly all bomb
        marks.spiky_ball(box.middle, radius, color)
        inside = INK if color == PAPER else PAPER
        text(label, *box.middle, radius * 1.2, inside, align="centre", bold=True)
    else:
        height = min(size * 0.7, max(size * 0.5, 36))
        text(label, *box.middle, height, color, align="centre", bold=True, width=size * 0.8)


def draw_indices(grid: Grid, size: float, current: Cell | None = None) -> None:
    """Row numbers to the left and column numbers above. Crowded ones are thinned out."""
    every = next(n for n in (1, 2, 5, 10, 20, 50) if n * grid.size >= size * 1.6 or n == 50)
    for axis, numbers in enumerate((grid.rows, grid.columns)):
        for k in numbers[-numbers.start % every :: every]:
            chosen = current is not None and current[axis] == k
            color = CURRENT if chosen else GREY
            x, y = grid.at((k, k)).middle
            if axis == 0:
                text(str(k), grid.x - size * 0.4, y, size, color, align="right", bold=chosen)
            else:
                text(str(k), x, grid.y - size * 0.75, size, color, align="centre", bold=chosen)


def outline(grid: Grid, cell: Cell, color: int = VISITED) -> None:
    """The thick border of the cell that is being looked at."""
    if grid.shows(cell):
        marks.frame(grid.at(cell), color, max(2, grid.size / 14))


def flag_wrong(grid: Grid, cells: Sequence[Cell]) -> None:
    """A border and a folded corner, so that a wrong cell stands out without its colour."""
    for cell in filter(grid.shows, cells):
        outline(grid, cell, WRONG)
        box, fold = grid.at(cell), grid.size * 0.26
        py5.fill(WRONG)
        py5.triangle(box.right, box.y, box.right - fold, box.y, box.right, box.y + fold)


def badge(grid: Grid, cell: Cell, mark: str, color: int = INK, right: bool = False) -> None:
    """① to ⑨ in a top corner of a cell."""
    box, size = grid.at(cell), min(40, grid.size * 0.33)
    inset = size * 0.5 + grid.size * 0.04
    x = box.right - inset if right else box.x + inset
    text(mark, x, box.y + inset, size, color, align="centre", bold=True)


def step_arrow(grid: Grid, cell: Cell, target: Cell) -> None:
    """A short arrow across the edge or corner that two cells share, clear of their digits."""
    start, end = grid.at(cell).middle, grid.at(target).middle
    marks.arrow(marks.between(start, end, 0.32), marks.between(start, end, 0.7), grid.size / 11)


def detour_arrow(grid: Grid, asked: Cell, reached: Cell) -> None:
    """A long arrow, beside the digits, from the cell asked for to the one really read."""
    rows, columns = grid.rows, grid.columns
    visible = min(max(reached[0], rows[0]), rows[-1]), min(max(reached[1], columns[0]), columns[-1])
    start, end = grid.at(asked).middle, grid.at(visible).middle
    length = math.dist(start, end)
    if length and grid.shows(asked):
        shift = grid.size * 0.36 / length
        dx, dy = (end[1] - start[1]) * shift, (start[0] - end[0]) * shift
        outline(grid, reached)
        marks.arrow((start[0] + dx, start[1] + dy), (end[0] + dx, end[1] + dy), grid.size / 12)
