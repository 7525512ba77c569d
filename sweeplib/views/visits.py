"""A sketch's own loop as steps, and what surrounds the cells that the sketch paints itself."""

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
from sweeplib.drawing.text import code, paragraph
from sweeplib.drawing.visit import View, draw_overview, mark_visit, ring_for, view_of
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
    """A step for each `yield i, j, di, dj` of `loop`, then one for the finished board.

    With `only_cell`, that cell's steps alone, and the last one if the loop ended in an error.
    """

    def __init__(
        self,
        loop: Callable[[Board], Visits],
        board: Board,
        directions: int = 8,
        lang: str = "en",
        only_cell: Cell | None = None,
    ) -> None:
        if not callable(loop):
            raise InputError(
                "Replay takes the function itself: write count, not count(board).",
                "Replay には関数そのものを渡します。count(board) ではなく count と書いてください。",
            )
        check_directions(directions)
        t = translator(lang)
        with garbage_collection_paused():
            run = GeneratorRun(loop, board)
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
            raise captions.no_visits_from(cell, run)

    def compare_with(self, counts: Board) -> None:
        """Have the last step mark each cell that differs from these counts."""
        if not self.last.fault:
            self.last.differing = differences(self.last.values, counts)


@dataclass(slots=True)
class Step:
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
        """[i][j]"""
        return self.visit and self.visit.cell

    @property
    def visited(self) -> Cell | None:
        """[i + di][j + dj], or wherever an edited loop goes for that (di, dj)."""
        return self.run.reports[self.n].visited

    @property
    def group(self) -> Cell | None:
        return self.current

    def number(self, i: int, j: int) -> str:
        """What stands in that cell now: nothing, until the loop comes to it."""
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
        return captions.counters(self.visit) if self.visit else ""

    @property
    def caption(self) -> Caption:
        run, n, t, visit = self.run, self.n, self.t, self.run.reports[self.n]
        test = ""
        if visit.read:  # what the lesson asks of it; an edited loop may ask something else
            asked, answer = f"cell{indices(visit.read)} == -1", visit.found == BOMB
            test = t(f"Here {asked} is {answer}", f"ここで {asked} は {answer}")
        elif run.sees_reads and (failed := run.failed_tests[n]):
            worked = with_values(failed.test, dict(failed.numbers))
            test = captions.result_of_test(worked, failed.result, t)
        alt = captions.visit_alt(run, n, visit, test, run.value(visit.cell, n), t)
        return Caption(f"{indices(visit.cell)} {self.title}", alt)


class LastStep(Step):
    """The finished board; or the board as far as the loop got, and its `fault`."""

    group = None

    @property
    def visit(self) -> Visit | None:
        return self.run.fatal

    @property
    def report(self) -> VisitReport | None:
        if not (fatal := self.run.fatal) or not fatal.aim:
            return None
        number = len(self.run.reports.of_cell(fatal.cell)) + 1
        return VisitReport(fatal.cell, fatal.aim, "crash", number)

    @property
    def visited(self) -> Cell | None:
        return self.run.fatal and self.run.fatal.aim

    @property
    def title(self) -> str:
        return captions.end_title(self.fault, len(self.differing), self.t)

    @property
    def detail(self) -> str:
        if self.fault:
            return super().detail
        return captions.summary(len(self.run.visits), self.run.reports.off_board, self.t)

    @property
    def caption(self) -> Caption:
        t, fault = self.t, self.fault
        rest = t(fault.en, fault.ja) if fault else board_in_words(self.values, t)
        return Caption(self.title, captions.sentences(t, self.title, self.detail, rest))


@contextmanager
def board_view(step: Step, cell_size: int = 50) -> Iterator[list[Square]]:
    """Gives `i, j, x, y, size` for each cell to paint: all that fit, or those around the visit.

    The hatching goes beneath what the block paints, and the indices and marks above it. A finished
    board with no room for digits is drawn here as a map, and gives no cells.
    """
    view, values = _view(step, cell_size), step.values
    grid, differing = view.grid, dict.fromkeys(step.differing, colors.WRONG)
    is_map = grid.size < min(SMALLEST_WITH_DIGITS, cell_size)
    shown = step.current, step.visited
    cells = [] if is_map else [c for c in grid.cells() if grid.on_board(c) or c in shown]
    with board_group(board_in_words(values, step.t)):
        with layer():
            draw_ring(grid)
            if is_map:
                draw_map(grid, values, differing)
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


def _view(step: Step, cell_size: int) -> View:
    run, below = step.run, CAPTION_HEIGHT + 8 + (_FAULT_HEIGHT if step.fault else 0)
    box = Box(34, 28, max(60, py5.width - 44), max(60, py5.height - 28 - below))
    last = step.report if step.fault else None
    ring = ring_for([*run.reports.first_offsets, last.offset if last else (0, 0)])
    return view_of(box, run.h, run.w, step.current, (cell_size, 28, 44), ring)


def _draw_fault(fault: InputError, t: Translate) -> None:
    band = Box(0, py5.height - CAPTION_HEIGHT - _FAULT_HEIGHT, py5.width, _FAULT_HEIGHT)
    marks.block(band, colors.WRONG_TINT)
    line = shorten(read_line(fault.place, fault.line), 60, placeholder="…")
    code(line, 12, band.y + 20, 18, width=band.w - 24)
    paragraph(t(fault.en, fault.ja), band.inset(12, 36, 12, 2), 19, colors.WRONG, bold=True)
