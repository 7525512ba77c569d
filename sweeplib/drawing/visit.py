"""One visit on the board. A large board shows the part at hand, above a map of it all."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sweeplib.boards import OFFSETS, Cell, order_mark
from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.geometry import Box, Grid, check_cell_size, fit
from sweeplib.loops.run import Visit
from sweeplib.scene.current import group

_SMALLEST_WITH_BADGES = 72
_WIDEST_RING = 5


class View(NamedTuple):
    grid: Grid
    overview: Grid | None = None

    def cell_at(self, x: float, y: float) -> Cell | None:
        return self.grid.cell_at(x, y) or (self.overview and self.overview.cell_at(x, y))


def ring_for(visits: Iterable[Visit | None]) -> int:
    """How many places beyond each edge it takes to show these."""
    return min(_WIDEST_RING, max([1, *(abs(d) for v in visits if v for d in v.offset)]))


def view_of(
    box: Box, h: int, w: int, focus: Cell | None, sizes: tuple[int, int, int], ring: int
) -> View:
    """`sizes` are of cells: the largest, the smallest for a whole board, and those of a close-up.

    Without a `focus` there is no close-up.
    """
    largest, smallest, close_up = sizes
    whole = fit(box, h, w, largest=check_cell_size(largest), ring=ring)
    if whole.size >= min(smallest, largest):
        return View(whole)
    if not focus:
        return View(fit(box, h, w, largest=largest))
    map_height = min(box.h * 0.33, h * min(box.w / w, close_up / 2))
    above = box.inset(bottom=map_height + box.h * 0.03)
    grid = fit(above, h, w, largest=close_up, ring=ring, smallest=close_up, focus=focus)
    below = Box(box.x, grid.box.bottom + box.h * 0.03, box.w, map_height)
    return View(grid, fit(below, h, w, largest=close_up / 2))


def draw_overview(view: View, values: board.Values, tints: board.Tints) -> None:
    if overview := view.overview:
        with group("map"):
            if overview.size >= 30:
                board.draw_cells(overview, colors.PAPER, tints, values, plain=False)
            else:
                board.draw_map(overview, values, tints)
            part = overview.span(*view.grid.board_part())
            marks.frame(part, colors.VISITED, max(2, view.grid.size / 24))


def mark_visit(
    grid: Grid, cell: Cell, so_far: dict[Cell, bool], target: Cell, read: Cell, crashes: bool
) -> None:
    """A look from `cell` at `target`, which really went to `read`.

    `so_far` holds the places visited from `cell`, with whether each was turned away.
    """
    for place, is_off in so_far.items():
        if is_off and grid.shows(place):
            marks.cross(grid.at(place).middle, grid.size * 0.3)
    board.outline(grid, target)
    if target != cell and grid.shows(target):
        board.step_arrow(grid, cell, target)
    if crashes and not grid.on_board(read):
        board.draw_crash(grid, read)
    if read != target:
        board.detour_arrow(grid, target, read)
    if so_far and grid.size >= _SMALLEST_WITH_BADGES:
        number_visits(grid, cell, so_far, target)


def number_visits(grid: Grid, cell: Cell, done: Collection[Cell], target: Cell | None) -> None:
    """① to ⑨ around `cell`: grey until `done`, and clear of the arrow to `target`."""
    i, j = cell
    under_arrow = {(i + 1, j + 1): target, (i - 1, j - 1): cell}.get(target or cell)
    for di, dj in OFFSETS:
        place = i + di, j + dj
        color = colors.PAPER if place == cell else colors.INK if place in done else colors.GREY
        if grid.shows(place):
            board.badge(grid, place, order_mark((di, dj)), color, right=place == under_arrow)
