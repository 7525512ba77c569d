"""Lay out a board for showing a visit, and draw the visit's arrow, crosses and numbers on it.

A visit is one iteration of the loops over di and dj, in which a cell looks at one place near it.
A large board is shown as a close-up of that place, above a small overview of the whole.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sweeplib.boards import Cell, check_cell_size, circled
from sweeplib.drawing import arrows, board, colors, marks
from sweeplib.drawing.badges import clear_of_badge, draw_badge
from sweeplib.drawing.current_py5 import group
from sweeplib.drawing.grid import Box, Grid, fit_grid
from sweeplib.tracing.visit_report import VisitReport

SMALLEST_WITH_BADGES = 72  # pixels; smaller cells have no room for ① to ⑨
_WIDEST_RING = 5  # cells


class CellSizes(NamedTuple):
    """The limits on the side of a cell, in pixels."""

    largest: int
    smallest_whole: int  # if the whole board needs smaller cells than this, a close-up is shown
    close_up: int


class View(NamedTuple):
    """The grid of a board or, if it has an `overview` of the whole board, of a close-up."""

    grid: Grid
    overview: Grid | None = None

    def cell_at(self, x: float, y: float) -> Cell | None:
        cell = self.grid.cell_at(x, y)
        if cell is None and self.overview:
            return self.overview.cell_at(x, y)
        return cell


def ring_width(offsets: Iterable[Cell]) -> int:
    """How many places to show beyond each edge of the board, for visits with these offsets."""
    width = 1
    for di, dj in offsets:
        width = max(width, abs(di), abs(dj))
    return min(_WIDEST_RING, width)


def fit_view(box: Box, h: int, w: int, focus: Cell | None, sizes: CellSizes, ring: int) -> View:
    """Fit an h×w board into `box`: whole if it can be, or else as a close-up around `focus`.

    Without a `focus` there is no close-up, and a large board loses its ring instead.
    """
    whole = fit_grid(box, h, w, largest=check_cell_size(sizes.largest), ring=ring)
    if whole.size >= min(sizes.smallest_whole, sizes.largest):
        return View(whole)
    if not focus:
        return View(fit_grid(box, h, w, largest=sizes.largest))
    gap = box.h * 0.03
    overview_cell_size = sizes.close_up / 2
    overview_height = min(box.h * 0.33, h * min(box.w / w, overview_cell_size))
    above = box.inset(bottom=overview_height + gap)
    close_up = fit_grid(
        above, h, w, largest=sizes.close_up, ring=ring, smallest=sizes.close_up, focus=focus
    )
    below = Box(box.x, close_up.box.bottom + gap, box.w, overview_height)
    return View(close_up, fit_grid(below, h, w, largest=overview_cell_size))


def draw_overview(view: View, values: board.Values, tints: board.Tints) -> None:
    """Draw the view's overview, if it has one, with a frame round the part in the close-up."""
    if overview := view.overview:
        with group("map"):
            if overview.size >= 30:
                board.draw_cells(overview, colors.WHITE, tints, values, plain=False)
            else:
                board.draw_map(overview, values, tints)
            part = overview.span(*view.grid.board_part())
            marks.outline_box(part, colors.VISITED, max(2, view.grid.size / 24))


def mark_visit(
    grid: Grid,
    visit: VisitReport,
    cell_visits: Sequence[VisitReport] = (),
    numbered: Collection[Cell] = (),
    flagged: Collection[Cell] = (),
) -> None:
    """Draw the arrow of `visit`, and its crash or its read of another cell if it had one.

    `cell_visits` are all the visits from the same cell. Those up to `visit` that were off the board
    get a cross, which makes room for a slide's ① to ⑨ if its place is `numbered`. The `flagged`
    cells keep the border that they have.
    """
    if not visit.is_target_known:
        return
    cell, target = visit.cell, visit.target
    read = visit.read or target
    so_far = [other for other in cell_visits if other.number <= visit.number]
    off_board = [other.target for other in so_far if other.outcome == "off"]
    for place in dict.fromkeys(off_board):  # each place once, in order
        if grid.shows(place):
            box, size = grid.at(place), grid.size * 0.3
            centre = clear_of_badge(box, size, size) if place in numbered else box.middle
            marks.draw_cross(centre, size)
    if target not in flagged:
        board.outline_cell(grid, target)
    if target != cell and grid.shows(target):
        arrows.draw_step_arrow(grid, cell, target)
    if visit.outcome == "crash" and not grid.on_board(read):
        board.draw_crash(grid, read, is_numbered=read in numbered)
    if read != target:
        arrows.draw_detour_arrow(grid, target, read)


def number_visits(
    grid: Grid,
    visits: Sequence[VisitReport],
    current: VisitReport | None = None,
    on_slide: bool = True,
    fills: board.Tints | None = None,
) -> None:
    """Draw ①, ② and so on at the targets of one cell's visits. Those after `current` are grey.

    `fills` has the colours of those cells. Without it, only the visits' own cell is dark.
    """
    cell = visits[0].cell
    fills = {cell: colors.CURRENT} if fills is None else fills
    last_done = current.number if current else len(visits)
    under_arrow = _badge_under_arrow(cell, current.target) if current else None
    numbers: dict[Cell, int] = {}
    for visit in visits:  # a place that is visited twice shows its latest number
        if visit.is_target_known and (visit.number <= last_done or visit.target not in numbers):
            numbers[visit.target] = visit.number
    for place, number in numbers.items():
        if not grid.shows(place):
            continue
        fill = fills.get(place, colors.WHITE)
        is_pale = fill in (colors.WHITE, colors.VISITED_TINT)
        color = colors.GREY if is_pale and number > last_done else colors.ink_on(fill)
        draw_badge(grid, place, circled(number), color, place == under_arrow, on_slide)


def _badge_under_arrow(cell: Cell, target: Cell) -> Cell | None:
    """The place whose top left corner the arrow from `cell` to `target` crosses, if any."""
    i, j = cell
    if target == (i + 1, j + 1):
        return target
    if target == (i - 1, j - 1):
        return cell
    return None
