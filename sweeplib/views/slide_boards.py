"""Draw the boards of a traced step on its slide, with the visit marked on them."""

from sweeplib.boards import Cell
from sweeplib.drawing import arrows, colors
from sweeplib.drawing.board import (
    Values,
    board_layers,
    cell_size_for,
    draw_crash,
    draw_indices,
    fills_of,
    flag_written,
    flag_wrong,
    frame_cell,
)
from sweeplib.drawing.grid import Grid
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import INDEX_SIZE
from sweeplib.drawing.text import text
from sweeplib.drawing.visit import (
    SMALLEST_WITH_BADGES,
    View,
    draw_overview,
    mark_visit,
    number_visits,
)
from sweeplib.support.language import Translate
from sweeplib.tracing.visit_report import VisitReport
from sweeplib.views.named_boards import ShownBoard
from sweeplib.views.slide_layout import lay_out_slide
from sweeplib.views.steps import Step, board_title

# In pixels:
_SMALLEST_WITH_LABELS = 28
_SMALLEST_TEXT = 12  # in a cell of a finished board, which is shown whole
_SMALLEST_WITH_BADGES_AND_NO_BOMBS = 64
_ROOM_FOR_AXIS_NAME = 138  # from the slide's left edge


@layer()
def draw_loop_board(step: Step, cell_size: int = 144) -> None:
    """Draw each board of a step, with its indices, and its name or the names of its axes."""
    views = lay_out_slide(step, cell_size).views
    top = min((view.grid.y for view in views), default=0)
    for board, view in zip(step.boards, views, strict=True):
        _draw_board(step, board, view, top)


def loop_cell_at(step: Step, x: float, y: float, cell_size: int = 144) -> Cell | None:
    """The cell that `draw_loop_board` put at that point."""
    cells = [view.cell_at(x, y) for view in lay_out_slide(step, cell_size).views]
    return next(filter(None, cells), None)


def _draw_board(step: Step, board: ShownBoard, view: View, top: float) -> None:
    """`top` is that of the highest board."""
    story, grid = step.story, view.grid
    visit, report = step.visit, step.report
    is_its_board = visit is not None and (story.speaks_of_bombs or visit.board == board.number)
    smallest = SMALLEST_WITH_BADGES if story.speaks_of_bombs else _SMALLEST_WITH_BADGES_AND_NO_BOMBS
    reports = story.reports_of_round(visit) if visit and is_its_board else []
    numbered = []
    if visit and visit.has_direction and grid.size >= smallest and not story.follows_rays:
        numbered = [each.target for each in reports if each.is_target_known]

    values = _values_for_size(step, board, grid)
    tints = step.tints(board)
    with board_layers(grid, values, story.t, tints, numbered):
        flag_wrong(grid, step.differing)
        written = []
        if visit and not story.speaks_of_bombs:
            written = _mark_cells_used(step, board, grid, is_its_board)
        if report and is_its_board:
            marked = _last_move_of(report) if story.follows_rays else report
            mark_visit(grid, marked, reports, numbered, written)
        if numbered:
            number_visits(grid, reports, report, fills=fills_of(values, tints))
        draw_indices(grid, min(INDEX_SIZE, max(28, grid.size / 2)), step.current_on(board))
        if story.speaks_of_bombs:
            _name_axes(grid, story.t)
        else:
            title = board_title(board, story.t)
            width = grid.box.w + 40
            text(title, grid.box.middle[0], top - 72, 44, align="centre", bold=True, width=width)
    if view.overview:
        current = step.current_on(board)
        on_map = {current: colors.CURRENT} if current else {}
        if report and is_its_board and report.outcome == "wrap" and report.read:
            on_map[report.read] = colors.VISITED
        draw_overview(view, _values_for_size(step, board, view.overview), on_map)


def _last_move_of(report: VisitReport) -> VisitReport:
    """A visit along a ray, as if from the cell before its target: so no arrow crosses a disc."""
    (i, j), (di, dj) = report.target, report.offset
    distance = max(abs(di), abs(dj), 1)
    return report._replace(cell=(i - di // distance, j - dj // distance))


def _values_for_size(step: Step, board: ShownBoard, grid: Grid) -> Values:
    """Where the cells are too small for their labels, they are shaded instead."""
    story = step.story
    if story.speaks_of_bombs:
        return board.values
    smallest = max(
        _SMALLEST_WITH_LABELS, cell_size_for(story.named_boards.longest_label, _SMALLEST_TEXT)
    )
    return board.values if grid.size >= smallest else story.shades(board, step.n)


def _name_axes(grid: Grid, t: Translate) -> None:
    box = grid.box
    across, down = t("column j →", "列 j →"), t("row i ↓", "行 i ↓")
    text(across, box.middle[0], box.y - 66, 30, colors.GREY, align="centre", bold=True)
    x, y = box.x - 2, box.y - 24
    if x < _ROOM_FOR_AXIS_NAME:  # it moves up, above the first column's number
        x, y = _ROOM_FOR_AXIS_NAME, box.y - 66
    text(down, x, y, 30, colors.GREY, align="right", bold=True)


def _mark_cells_used(step: Step, board: ShownBoard, grid: Grid, is_its_board: bool) -> list[Cell]:
    """Draw borders, as a cell with its own colour takes no tint, and each wrap and crash.

    Returns the cells that were written.
    """
    story, visit = step.story, step.story.visits[step.n]
    if is_its_board and (current := step.current_on(board)):
        frame_cell(grid, current, colors.CURRENT)
    accesses = [access for access in story.run.accesses(visit) if access.board == board.number]
    written = [access.reached for access in accesses if access.sets_cell and access.reached]
    for cell in dict.fromkeys(access.reached for access in accesses if access.reached):
        if cell in written:
            flag_written(grid, cell)
        else:
            frame_cell(grid, cell, colors.VISITED)
    for access in {access.indices: access for access in accesses}.values():
        if is_its_board and access.indices == visit.indices:
            continue  # it is drawn as the visit's own
        if access.reached and access.reached != access.indices:
            arrows.draw_detour_arrow(grid, access.indices, access.reached)
        elif access.kind == "miss" and story.run.error_in(visit):
            draw_crash(grid, access.indices)
    return written
