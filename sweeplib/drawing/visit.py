"""A step of a loop on the board. A large board shows the part at hand, above a map of it all."""

from typing import NamedTuple

from sweeplib.boards import OFFSETS, Cell
from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.geometry import Box, Grid, check_cell_size, fit
from sweeplib.drawing.text import text
from sweeplib.loops.trace import uncounted
from sweeplib.steps.loop import EndStep, LoopStep, VisitStep
from sweeplib.steps.words import order_mark

_SMALLEST_WITH_BADGES = 72


class View(NamedTuple):
    grid: Grid
    overview: Grid | None = None

    def cell_at(self, x: float, y: float) -> Cell | None:
        return self.grid.cell_at(x, y) or (self.overview and self.overview.cell_at(x, y))


def view_of(step: LoopStep, box: Box, largest: int, smallest: float, close_up: float) -> View:
    """Cells are at most `largest`. Under `smallest`, a close-up with cells of `close_up`."""
    h, w = len(step.trace.board), len(step.trace.board[0])
    largest = check_cell_size(largest)
    whole = fit(box, h, w, largest=largest, ring=True)
    if whole.size >= min(smallest, largest):
        return View(whole)
    if isinstance(step, EndStep):
        return View(fit(box, h, w, largest=largest))
    map_height = min(box.h * 0.33, h * min(box.w / w, close_up / 2))
    above = box.inset(bottom=map_height + box.h * 0.03)
    grid = fit(above, h, w, largest=close_up, ring=True, smallest=close_up, focus=step.group)
    below = Box(box.x, grid.box.bottom + box.h * 0.03, box.w, map_height)
    return View(grid, fit(below, h, w, largest=close_up / 2))


def draw_step(step: LoopStep, view: View, plain: bool = False) -> None:
    grid = view.grid
    if isinstance(step, EndStep):
        tints = dict.fromkeys(step.wrong, colors.WRONG_TINT)
        board.draw_board(grid, step.trace.outcome(), tints, plain)
        board.flag_wrong(grid, step.wrong)
        return
    visit, shown = step.trace.visits[step.n], step.trace.shown(step.n)
    tints = {visit.target: colors.VISITED_TINT, visit.cell: colors.CURRENT}
    board.draw_board(grid, shown, tints, plain)
    _draw_visit(step, grid)
    if view.overview:
        has_room = view.overview.size >= 30
        values = shown if has_room else uncounted(step.trace.board)
        board.draw_board(view.overview, values, {visit.cell: colors.CURRENT})
        marks.frame(view.overview.span(*grid.board_part()), colors.VISITED, max(2, grid.size / 24))


def _draw_visit(step: VisitStep, grid: Grid) -> None:
    trace, visit = step.trace, step.trace.visits[step.n]
    so_far = [
        n for n in range(max(0, step.n - 8), step.n + 1) if trace.visits[n].cell == visit.cell
    ]
    for n in so_far:
        target, verdict = trace.visits[n].target, trace.verdict(n)
        if verdict == "off" and grid.shows(target):
            marks.cross(grid.at(target).middle, grid.size * 0.3)
    board.outline(grid, visit.target)
    if visit.offset != (0, 0) and grid.shows(visit.target):
        board.step_arrow(grid, visit.cell, visit.target)
    look = trace.look(step.n)
    really = (look.reached or look.asked) if look else visit.target
    if trace.crashes_at(step.n) and not grid.on_board(really):
        draw_crash(grid, really)
    if really != visit.target:
        board.detour_arrow(grid, visit.target, really)
    if grid.size >= _SMALLEST_WITH_BADGES:
        done = {trace.visits[n].offset for n in so_far}
        for offset in OFFSETS:
            color = colors.INK if offset in done else colors.GREY
            under_arrow = (offset, visit.offset) in (((1, 1), (1, 1)), ((0, 0), (-1, -1)))
            cell = visit.cell[0] + offset[0], visit.cell[1] + offset[1]
            color = colors.PAPER if offset == (0, 0) else color
            board.badge(grid, cell, order_mark(offset), color, right=under_arrow)


def draw_crash(grid: Grid, cell: Cell) -> None:
    if not grid.shows(cell):
        return
    middle = grid.at(cell).middle
    marks.disc(middle, max(26, grid.size * 0.52), colors.WRONG, colors.WRONG)
    text("!", *middle, max(21, grid.size * 0.42), colors.PAPER, align="centre", bold=True)
