"""One visit on the board. A large board shows the part at hand, above a map of it all."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sweeplib.boards import Cell, check_cell_size, circled
from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.current_py5 import group
from sweeplib.drawing.grid import Box, Grid, fit
from sweeplib.tracing.visit_report import VisitReport

_SMALLEST_WITH_BADGES = 72
_WIDEST_RING = 5


class View(NamedTuple):
    grid: Grid
    overview: Grid | None = None

    def cell_at(self, x: float, y: float) -> Cell | None:
        return self.grid.cell_at(x, y) or (self.overview and self.overview.cell_at(x, y))


def ring_for(offsets: Iterable[Cell]) -> int:
    """How many places beyond each edge it takes to show visits that go so far."""
    return min(_WIDEST_RING, max([1, *(abs(d) for offset in offsets for d in offset)]))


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


def mark_visit(grid: Grid, visit: VisitReport, all_of_cell: Sequence[VisitReport] = ()) -> None:
    """The arrow of `visit`, and a cross where one of its cell's has been off the board so far."""
    if not visit.is_target_known:
        return
    cell, target, read = visit.cell, visit.target, visit.read or visit.target
    so_far = [other for other in all_of_cell if other.number <= visit.number]
    for place in dict.fromkeys(other.target for other in so_far if other.outcome == "off"):
        if grid.shows(place):
            marks.cross(grid.at(place).middle, grid.size * 0.3)
    board.outline(grid, target)
    if target != cell and grid.shows(target):
        board.step_arrow(grid, cell, target)
    if visit.outcome == "crash" and not grid.on_board(read):
        board.draw_crash(grid, read)
    if read != target:
        board.detour_arrow(grid, target, read)
    if all_of_cell and grid.size >= _SMALLEST_WITH_BADGES:
        number_visits(grid, all_of_cell, visit)


def number_visits(
    grid: Grid, visits: Sequence[VisitReport], current: VisitReport | None = None
) -> None:
    """①, ② and so on at the targets of one cell's visits: grey after the `current` one."""
    i, j = cell = visits[0].cell
    done = current.number if current else len(visits)
    under_arrow = None
    if current:
        under_arrow = {(i + 1, j + 1): current.target, (i - 1, j - 1): cell}.get(current.target)
    numbers: dict[Cell, int] = {}
    for visit in visits:  # a place that is visited twice shows its latest number
        if visit.is_target_known and (visit.number <= done or visit.target not in numbers):
            numbers[visit.target] = visit.number
    for place, number in numbers.items():
        color = colors.PAPER if place == cell else colors.INK if number <= done else colors.GREY
        if grid.shows(place):
            board.badge(grid, place, circled(number), color, right=place == under_arrow)
