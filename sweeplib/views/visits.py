"""The `visits` sketch: its own loop replayed as steps, and all that is drawn around its cells.

The sketch's loop yields once for each visit, that is, for each (di, dj) of each cell. The sketch
paints the cells itself, inside `board_view`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from textwrap import shorten

from sweeplib.boards import Board, Cell, check_directions, differences
from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import (
    SMALLEST_WITH_DIGITS,
    board_in_words,
    draw_indices,
    draw_map,
    draw_ring,
    flag_wrong,
)
from sweeplib.drawing.current_py5 import board_group, py5
from sweeplib.drawing.grid import Box, Square
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import CAPTION_HEIGHT
from sweeplib.drawing.text import draw_code_line, draw_paragraph
from sweeplib.drawing.visit import (
    SMALLEST_WITH_BADGES,
    CellSizes,
    View,
    draw_overview,
    fit_view,
    mark_visit,
    number_visits,
    ring_width,
)
from sweeplib.support.errors import InputError
from sweeplib.support.garbage import garbage_collection_paused
from sweeplib.support.language import translator
from sweeplib.tracing.run import Run
from sweeplib.tracing.sketch_trace import Visits, trace_generator
from sweeplib.tracing.visit_report import report_of
from sweeplib.tracing.visits import Visit
from sweeplib.views.bomb_story import BombStory, tests_for_bombs
from sweeplib.views.steps import LastStep, Step, steps_of
from sweeplib.views.story import Story

_FAULT_HEIGHT = 92


class Replay(list[Step]):
    """A step for each `yield i, j, di, dj` of `count`, then one for the finished board.

    With `only_cell`, that cell's steps alone, and the last one if the loop ended in an error.
    """

    @garbage_collection_paused()
    def __init__(
        self,
        count: Callable[[Board], Visits],
        board: Board,
        directions: int = 8,
        lang: str = "en",
        only_cell: Cell | None = None,
    ) -> None:
        if not callable(count):
            raise InputError(
                "Replay takes the function itself: write count, not count(board).",
                "Replay には関数そのものを渡します。count(board) ではなく count と書いてください。",
            )
        check_directions(directions)
        translator(lang)  # refuses an unknown language before anything is run
        run = Run(trace_generator(count, board))
        visits = run.yielded_visits()
        if tests_for_bombs(run.trace):
            story: Story = BombStory(run, visits, lang, board, is_generator=True)
        else:
            story = Story(run, visits, lang, only_board=0, shows_code=False)
        self.last = LastStep(story, _fatal_visit(run, visits))
        super().__init__(steps_of(self.last, only_cell))

    def compare_with(self, counts: Board) -> None:
        """Have the last step mark each cell that differs from these counts."""
        run = self.last.story.run
        if not self.last.fault:
            self.last.differing_cells = differences(run.boards.values(0, run.end), counts)


def _fatal_visit(run: Run, yielded: list[Visit]) -> Visit | None:
    """The visit whose read off the board ended the run before its yield, if there is one."""
    visit = run.visits[-1] if run.visits else None
    report = report_of(run, visit) if visit and visit.has_direction else None
    if not visit or not report or report.error != "IndexError" or not report.read:
        return None
    if run.accesses(visit)[-1].kind != "miss":
        return None
    earlier = [each for each in yielded if each.cell == visit.cell]
    return replace(visit, target=visit.indices, number=len(earlier) + 1, round=earlier)


@contextmanager
def board_view(step: Step, cell_size: int = 50) -> Iterator[list[Square]]:
    """Yield `i, j, x, y, size` for each cell to paint: all that fit, or those around the visit.

    The hatching goes beneath what the block paints, and the indices and marks above it. A finished
    board with no room for digits is drawn here as a map, and yields no cells.
    """
    view = _lay_out(step, cell_size)
    grid = view.grid
    story, (board,) = step.story, step.boards
    is_map = grid.size < min(SMALLEST_WITH_DIGITS, cell_size)
    cells = []
    if not is_map:
        highlighted = step.current, step.visited  # these are painted even off the board
        cells = [cell for cell in grid.cells() if grid.on_board(cell) or cell in highlighted]
    differing = dict.fromkeys(step.differing, colors.WRONG_TINT)
    with board_group(board_in_words(board.values, story.t, differing)):
        with layer():
            draw_ring(grid)
            if is_map:
                draw_map(
                    grid, story.shades(board, step.n), dict.fromkeys(step.differing, colors.WRONG)
                )
        yield grid.squares(cells)
        with layer():
            draw_indices(grid, 16, step.current)
            if not is_map:
                flag_wrong(grid, step.differing)
            if (visit := step.visit) and (report := step.report):
                reports = story.reports_of_round(visit)
                mark_visit(grid, report, reports)
                if report.is_target_known and grid.size >= SMALLEST_WITH_BADGES:
                    number_visits(grid, reports, report, on_slide=False)
    with layer():
        if step.current and view.overview:
            draw_overview(view, story.shades(board, step.n), {step.current: colors.CURRENT})
        if step.fault:
            _draw_fault(story)


def _lay_out(step: Step, cell_size: int) -> View:
    """Fit the board into the canvas, above the caption and any error."""
    (board,) = step.boards
    bottom_margin = CAPTION_HEIGHT + 8
    ring = step.story.ring_of(board)
    if step.fault:
        bottom_margin += _FAULT_HEIGHT
        if crashed_visit := step.report:
            ring = max(ring, ring_width([crashed_visit.offset]))
    box = Box(34, 28, max(60, py5.width - 44), max(60, py5.height - 28 - bottom_margin))
    sizes = CellSizes(largest=cell_size, smallest_whole=28, close_up=44)
    return fit_view(box, len(board.values), len(board.values[0]), step.current, sizes, ring)


def _draw_fault(story: Story) -> None:
    """Draw the line of code that failed and its error, in a band above the caption."""
    source, fault = story.run.trace.source, story.run.trace.fault
    assert fault
    band = Box(0, py5.height - CAPTION_HEIGHT - _FAULT_HEIGHT, py5.width, _FAULT_HEIGHT)
    marks.fill_box(band, colors.WRONG_TINT)
    line = shorten(source.line(fault.line or 0), 60, placeholder="…")
    draw_code_line(line, 12, band.y + 20, 18, width=band.w - 24)
    draw_paragraph(
        story.t(fault.en, fault.ja), band.inset(12, 36, 12, 2), 19, colors.WRONG, bold=True
    )
