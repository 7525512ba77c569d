"""Layers of a board, bottom to top: ring, cells with their values, indices, and marks on cells."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from typing import Any

from sweeplib.boards import BOMB, Cell
from sweeplib.drawing import marks
from sweeplib.drawing.colors import CURRENT, GREY, INK, PAPER, RULE, VISITED, WRONG
from sweeplib.drawing.current_py5 import board_group, group, py5
from sweeplib.drawing.grid import Box, Grid
from sweeplib.drawing.text import text
from sweeplib.support.errors import brief
from sweeplib.support.language import Translate

Values = Sequence[Sequence[Any]]  # None leaves a cell blank
Tints = Mapping[Cell, int]
SMALLEST_WITH_DIGITS = 11


def board_in_words(values: Values, t: Translate) -> str:
    """A board for alt text: its rows, or only its size if it is large."""
    h, w = len(values), len(values[0])
    if h * w > 100:
        return t(f"A {h}×{w} board.", f"{h}×{w} の盤面。")
    words = [["*" if v == BOMB else "_" if v is None else str(v) for v in row] for row in values]
    rows = " / ".join(map(" ".join, words))
    en, ja = (" and _ for a blank", "、_ は空欄") if "_" in rows else ("", "")
    return t(
        f"A {h}×{w} board, * for a bomb{en}: {rows}.", f"{h}×{w} の盤面（* は爆弾{ja}）：{rows}。"
    )


@contextmanager
def showing(
    grid: Grid, values: Values, t: Translate, tints: Tints | None = None, plain: bool = False
) -> Iterator[None]:
    """Draw a board. The indices and marks that the block adds belong to it.

    `plain` is the look of the lesson's original program: thin lines and large digits.
    """
    with board_group(board_in_words(values, t)):
        draw_ring(grid)
        if grid.size < SMALLEST_WITH_DIGITS:
            draw_map(grid, values, tints or {})
        else:
            draw_cells(grid, PAPER, tints or {}, values, plain)
        yield


def draw_ring(grid: Grid) -> None:
    """The places off the board, and no others: a sketch may leave its cells unpainted."""
    if sides := grid.ring():
        marks.hatch(sides, grid.size)


def draw_cells(
    grid: Grid, color: int, tints: Tints, values: Values | None = None, plain: bool = True
) -> None:
    rows, columns = grid.board_part()
    for cell, tint in tints.items():
        if grid.shows(cell) and not grid.on_board(cell):
            marks.block(grid.at(cell), tint)
    weight = 1 if plain else max(1, grid.size // 50)
    marks.pen(INK, weight)
    for i, j in product(rows, columns):
        box, tint = grid.at((i, j)), tints.get((i, j), color)
        py5.fill(tint)
        py5.rect(*box)
        if values and values[i][j] is not None:
            _draw_value(box, values[i][j], PAPER if tint == CURRENT else INK, plain)
            if values[i][j] == BOMB:
                marks.pen(INK, weight)
    if not plain:
        _draw_edges(grid, weight * 2)


def _draw_edges(grid: Grid, weight: float) -> None:
    """A thick line along each real edge of the board, and a zigzag where it goes on out of view."""
    rows, columns = grid.board_part()
    x, y, _, _ = box = grid.span(rows, columns)
    edges = [
        (rows.start == 0, (x, y, box.right, y)),
        (rows.stop == grid.h, (x, box.bottom, box.right, box.bottom)),
        (columns.start == 0, (x, y, x, box.bottom)),
        (columns.stop == grid.w, (box.right, y, box.right, box.bottom)),
    ]
    marks.lines([edge for is_real, edge in edges if is_real], INK, weight)
    for is_real, edge in edges:
        if not is_real:
            marks.zigzag(edge, min(12, grid.size / 4), weight)


def draw_map(grid: Grid, values: Values, tints: Tints) -> None:
    """A board with no room for digits: lines, and a dark square for each bomb."""
    rows, columns = grid.board_part()
    box = grid.span(rows, columns)
    marks.block(box, PAPER)
    for cell, tint in tints.items():
        marks.block(grid.at(cell), tint)
    if grid.size >= 5:
        marks.lines(marks.mesh(box, grid.size), RULE, 1)
    marks.frame(box, INK, 2)
    py5.no_stroke()
    py5.fill(INK)
    for i, j in product(rows, columns):
        if values[i][j] == BOMB:
            py5.rect(*grid.at((i, j)))


def _draw_value(box: Box, value: Any, color: int, plain: bool) -> None:
    size, label = box.w, brief(value, 6)
    if value == BOMB and size < (24 if plain else 40):
        marks.block(box, INK)
    elif plain:
        text(label, *box.middle, size * 0.7, color, align="centre", width=size * 0.9)
    elif value == BOMB:
        radius = min(size * 0.42, max(size * 0.235, 17))  # a small cell is nearly all bomb
        draw_bomb(box.middle, radius, color)
    else:
        height = min(size * 0.7, max(size * 0.5, 36))
        text(label, *box.middle, height, color, align="centre", bold=True, width=size * 0.8)


def draw_bomb(centre: tuple[float, float], radius: float, color: int = INK) -> None:
    with group("bomb", name_ja="爆弾"):
        marks.spiky_ball(centre, radius, color)
        inside = INK if color == PAPER else PAPER
        text(str(BOMB), *centre, radius * 1.2, inside, align="centre", bold=True)


def draw_indices(grid: Grid, size: float, current: Cell | None = None, color: int = GREY) -> None:
    """Row numbers to the left and column numbers above. Crowded ones are thinned out."""
    every = next(n for n in (1, 2, 5, 10, 20, 50) if n * grid.size >= size * 1.6 or n == 50)
    for axis, numbers in enumerate((grid.rows, grid.columns)):
        for k in numbers[-numbers.start % every :: every]:
            chosen = current is not None and current[axis] == k
            ink = CURRENT if chosen else color
            x, y = grid.at((k, k)).middle
            if axis == 0:
                text(str(k), grid.x - size * 0.4, y, size, ink, align="right", bold=chosen)
            else:
                text(str(k), x, grid.y - size * 0.75, size, ink, align="centre", bold=chosen)


def outline(grid: Grid, cell: Cell, color: int = VISITED) -> None:
    """The thick border of the cell that is being looked at."""
    if grid.shows(cell):
        marks.frame(grid.at(cell), color, max(2, grid.size / 14))


def flag_wrong(grid: Grid, cells: Sequence[Cell]) -> None:
    """A border and a folded corner, so that a wrong cell stands out without its colour."""
    for cell in filter(grid.shows, cells):
        box, fold = grid.at(cell), grid.size * 0.26
        with group("flag"):
            outline(grid, cell, WRONG)
            py5.fill(WRONG)
            py5.triangle(box.right, box.y, box.right - fold, box.y, box.right, box.y + fold)


def draw_crash(grid: Grid, cell: Cell) -> None:
    if grid.shows(cell):
        middle = grid.at(cell).middle
        with group("crash"):
            marks.disc(middle, max(26, grid.size * 0.52), WRONG, WRONG)
            text("!", *middle, max(21, grid.size * 0.42), PAPER, align="centre", bold=True)


def badge(grid: Grid, cell: Cell, mark: str, color: int = INK, right: bool = False) -> None:
    """① to ⑨ in a top corner of a cell."""
    box, size = grid.at(cell), max(min(40, grid.size * 0.33), grid.size / 4)
    inset = size * 0.5 + grid.size * 0.04
    x = box.right - inset if right else box.x + inset
    text(mark, x, box.y + inset, size, color, align="centre", bold=True)


def step_arrow(grid: Grid, cell: Cell, target: Cell) -> None:
    """An arrow from one cell to another, clear of their digits."""
    start, end = grid.at(cell).middle, grid.at(target).middle
    far = max(abs(target[0] - cell[0]), abs(target[1] - cell[1]))
    tail, tip = (marks.between(start, end, share) for share in (0.32 / far, 1 - 0.3 / far))
    marks.arrow(tail, tip, grid.size / 11)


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


def draw_ray(grid: Grid, start: Cell, end: Cell, offset: Cell, failed: bool) -> None:
    """An arrow from cell to cell. A ray that fails ends in a cross, at the edge if it leaves."""
    a, b, box = grid.at(start).middle, grid.at(end).middle, grid.box
    length = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    inset = grid.size * 0.16
    if not length:  # an edited loop may visit the centre
        return
    if grid.on_board(end):
        outline(grid, end)
        tip = marks.between(a, b, 1 - 0.3 / length)
        spot = grid.at(end).right - inset, grid.at(end).y + inset
        if offset == (1, -1):  # the arrow comes in through that corner
            spot = grid.at(end).x + inset, spot[1]
    else:
        x, y = marks.between(a, b, 1 - 0.5 / length)
        tip = spot = min(max(x, box.x), box.right), min(max(y, box.y + inset), box.bottom - inset)
    if grid.on_board(end) or length > 1:
        marks.arrow(marks.between(a, b, 0.3 / length), tip, grid.size / 9)
    if failed:
        marks.disc(spot, grid.size * 0.36, PAPER, VISITED)
        marks.cross(spot, grid.size * 0.16, INK)
