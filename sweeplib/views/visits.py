"""The `visits` sketch: its own loop replayed as steps, and all that is drawn around its cells.

The sketch's loop yields once for each visit, that is, for each (di, dj) of each cell. The sketch
paints the cells itself, inside `board_view`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from textwrap import shorten

from sweeplib.boards import BOMB, Board, Cell, check_cell, check_directions, differences
from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import (
    SMALLEST_WITH_DIGITS,
    Values,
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
from sweeplib.drawing.visit import CellSizes, View, draw_overview, fit_view, mark_visit, ring_width
from sweeplib.player import Caption
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import Translate, indices, translator
from sweeplib.support.source import read_line
from sweeplib.tracing.generator_run import GeneratorRun, Visits
from sweeplib.tracing.loop_run import Visit, garbage_collection_paused
from sweeplib.tracing.visit_report import VisitReport
from sweeplib.tracing.worked_lines import with_values
from sweeplib.views import captions

_FAULT_HEIGHT = 92


class Replay(list["Step"]):
    """A step for each `yield i, j, di, dj` of `count`, then one for the finished board.

    With `only_cell`, that cell's steps alone, and the last one if the loop ended in an error.
    """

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
        t = translator(lang)
        with garbage_collection_paused():
            run = GeneratorRun(count, board)
            steps = [Step(run, n, t) for n in range(len(run.visits))]
        self.last = LastStep(run, len(run.visits), t)
        if only_cell is None or not steps:
            super().__init__([*steps, self.last])
            return
        cell = check_cell(run.h, run.w, only_cell, "only_cell")
        super().__init__(step for step in steps if step.current == cell)
        if run.fault:
            self.append(self.last)
        if not self:
            raise captions.no_visits_error(cell, run)

    def compare_with(self, counts: Board) -> None:
        """Have the last step mark each cell that differs from these counts."""
        if not self.last.fault:
            self.last.differing = differences(self.last.values, counts)


@dataclass(slots=True)
class Step:
    """Visit `n` of a run. Only the `LastStep` has a `fault` or `differing` cells."""

    run: GeneratorRun
    n: int
    t: Translate
    differing: Sequence[Cell] = ()

    @property
    def fault(self) -> InputError | None:
        return self.run.fault if self.n == len(self.run.visits) else None

    @property
    def visit(self) -> Visit | None:
        return self.run.visits[self.n]

    @property
    def report(self) -> VisitReport | None:
        return self.run.reports[self.n]

    @property
    def current(self) -> Cell | None:
        """The cell [i][j], whose count is being made."""
        visit = self.visit
        return visit.cell if visit else None

    @property
    def visited(self) -> Cell | None:
        """The place [i + di][j + dj], or wherever an edited loop goes for that (di, dj)."""
        return self.run.reports[self.n].visited

    @property
    def group(self) -> Cell | None:
        """The current cell. The ↑ and ↓ keys pass all the steps of one group at once."""
        return self.current

    def number(self, i: int, j: int) -> str:
        """The text of that cell at this step, which is "" until the loop comes to it."""
        value = self.run.value((i, j), self.n)
        return "" if value is None else brief(value, 6)

    @property
    def values(self) -> Values:
        run = self.run
        return [[run.value((i, j), self.n) for j in range(run.w)] for i in range(run.h)]

    @property
    def title(self) -> str:
        return captions.visit_title(self.run.reports[self.n], self.t)

    @property
    def detail(self) -> str:
        return captions.counter_values(self.visit) if self.visit else ""

    @property
    def caption(self) -> Caption:
        report = self.run.reports[self.n]
        test = self._describe_test(report)
        count = self.run.value(report.cell, self.n)
        summary = captions.visit_alt_text(self.run, self.n, report, test, count, self.t)
        alt = captions.join_lines(summary, self.detail, board_in_words(self.values, self.t))
        return Caption(f"{indices(report.cell)} {self.title}", alt)

    def _describe_test(self, report: VisitReport) -> str:
        """A sentence about the test that decided this visit, or "" if that is not known."""
        if report.read:
            # This is the lesson's test of the cell. An edited loop may test something else.
            return captions.result_of_bomb_test(report.read, report.found == BOMB, self.t)
        if not self.run.sees_reads:
            return ""
        failed = self.run.failed_tests[self.n]
        if not failed:
            return ""
        test = with_values(failed.test, dict(failed.numbers))
        return captions.result_of_test(test, failed.result, self.t)


class LastStep(Step):
    """The finished board; or the board as far as the loop got, and its `fault`."""

    group = None

    @property
    def visit(self) -> Visit | None:
        return self.run.fatal_visit

    @property
    def report(self) -> VisitReport | None:
        fatal = self.run.fatal_visit
        if not fatal or not fatal.read_indices:
            return None
        number = len(self.run.reports.of_cell(fatal.cell)) + 1
        return VisitReport(fatal.cell, fatal.read_indices, "crash", number)

    @property
    def visited(self) -> Cell | None:
        fatal = self.run.fatal_visit
        return fatal.read_indices if fatal else None

    @property
    def title(self) -> str:
        return captions.end_title(self.fault, len(self.differing), self.t)

    @property
    def detail(self) -> str:
        if self.fault:
            return super().detail
        return captions.visit_summary(
            len(self.run.visits), self.run.reports.off_board_count, self.t
        )

    @property
    def caption(self) -> Caption:
        t = self.t
        parts = [self.title, self.detail]
        if fault := self.fault:
            if line := read_line(fault.place, fault.line).strip():
                parts.append(captions.labelled(t("The line that failed", "止まった行"), line, t))
            parts.append(t(fault.en, fault.ja))
        tints = dict.fromkeys(self.differing, colors.WRONG_TINT)
        return Caption(
            self.title, captions.join_lines(*parts, board_in_words(self.values, t, tints))
        )


@contextmanager
def board_view(step: Step, cell_size: int = 50) -> Iterator[list[Square]]:
    """Yield `i, j, x, y, size` for each cell to paint: all that fit, or those around the visit.

    The hatching goes beneath what the block paints, and the indices and marks above it. A finished
    board with no room for digits is drawn here as a map, and yields no cells.
    """
    view = _lay_out(step, cell_size)
    grid = view.grid
    values = step.values
    is_map = grid.size < min(SMALLEST_WITH_DIGITS, cell_size)
    cells = []
    if not is_map:
        highlighted = step.current, step.visited  # these are painted even off the board
        cells = [cell for cell in grid.cells() if grid.on_board(cell) or cell in highlighted]
    differing = dict.fromkeys(step.differing, colors.WRONG_TINT)
    with board_group(board_in_words(values, step.t, differing)):
        with layer():
            draw_ring(grid)
            if is_map:
                draw_map(grid, values, dict.fromkeys(step.differing, colors.WRONG))
        yield grid.squares(cells)
        with layer():
            draw_indices(grid, 16, step.current)
            if not is_map:
                flag_wrong(grid, step.differing)
            if visit := step.report:
                mark_visit(grid, visit, step.run.reports.of_cell(visit.cell))
    with layer():
        if step.current:
            draw_overview(view, values, {step.current: colors.CURRENT})
        if step.fault:
            _draw_fault(step.fault, step.t)


def _lay_out(step: Step, cell_size: int) -> View:
    """Fit the board into the canvas, above the caption and any error."""
    run = step.run
    bottom_margin = CAPTION_HEIGHT + 8
    offsets = list(run.reports.first_offsets)
    if step.fault:
        bottom_margin += _FAULT_HEIGHT
        if crashed_visit := step.report:
            offsets.append(crashed_visit.offset)
    box = Box(34, 28, max(60, py5.width - 44), max(60, py5.height - 28 - bottom_margin))
    sizes = CellSizes(largest=cell_size, smallest_whole=28, close_up=44)
    return fit_view(box, run.h, run.w, step.current, sizes, ring_width(offsets))


def _draw_fault(fault: InputError, t: Translate) -> None:
    """Draw the line of code that failed and its error, in a band above the caption."""
    band = Box(0, py5.height - CAPTION_HEIGHT - _FAULT_HEIGHT, py5.width, _FAULT_HEIGHT)
    marks.fill_box(band, colors.WRONG_TINT)
    line = shorten(read_line(fault.place, fault.line), 60, placeholder="…")
    draw_code_line(line, 12, band.y + 20, 18, width=band.w - 24)
    draw_paragraph(t(fault.en, fault.ja), band.inset(12, 36, 12, 2), 19, colors.WRONG, bold=True)
