"""The `walkthrough` sketch: trace a loop, and draw each of its steps as a slide.

A slide has the board on the left, the code and the values of one visit on the right, and a legend
along the bottom. The steps and their captions are in `loop_steps.py`.
"""

from os import PathLike
from pathlib import Path

from sweeplib.boards import Board, Cell, board_size, check_cell
from sweeplib.counting import count_bombs
from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import board_layers, draw_indices, flag_wrong
from sweeplib.drawing.grid import Box
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import (
    BODY,
    INDEX_SIZE,
    LINE_HEIGHT,
    draw_code,
    draw_worked_lines,
)
from sweeplib.drawing.text import draw_code_line, draw_paragraph, text
from sweeplib.drawing.visit import CellSizes, View, draw_overview, fit_view, mark_visit, ring_width
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import translator
from sweeplib.tracing.variants import trace_lesson
from sweeplib.tracing.worked_lines import worked_lines
from sweeplib.views import captions
from sweeplib.views.loop_steps import EndStep, LoopStep, VisitStep, listing_of

_FOOTER_Y = 1004
_BOARD = Box(140, 232, 730, 724)
_WIDE_BOARD = Box(140, 232, 1730, 724)
_PANEL = Box(890, 146, 980, 812)
_TALL_LINE_HEIGHT = 64  # for a short listing
_MOST_COLUMNS_BESIDE_CODE = 16


def visit_steps(
    board: Board,
    directions: int = 8,
    lang: str = "en",
    only_cell: Cell | None = None,
    loop: str | PathLike[str] | None = None,
) -> list[LoopStep]:
    """Trace the lesson's loop, or the `count_bombs` in the file `loop`, and return its steps.

    With `only_cell`, the steps are that cell's visits alone.
    """
    translator(lang)  # refuses an unknown language now, not when a step is drawn
    right: Board = []
    if loop is None:
        trace = trace_lesson(board, directions)
    elif isinstance(loop, str | PathLike):
        from sweeplib.tracing.student_trace import trace_file

        right = count_bombs(board, directions)
        trace = trace_file(Path(loop).absolute(), board)
    else:
        raise InputError(
            f"loop must be None or a file name, not {brief(loop)}.",
            f"loop は None かファイル名にしてください（今は {brief(loop)}）。",
            star="loop",
        )
    steps: list[LoopStep] = [VisitStep(trace, n, lang) for n in range(len(trace.visits))]
    if only_cell is None or not steps:
        return [*steps, EndStep(trace, lang, right)]
    h, w = board_size(board)
    cell = check_cell(h, w, only_cell, "only_cell")
    steps = [step for step in steps if step.group == cell]
    if not steps:
        raise captions.no_visits_error(cell, trace)
    return steps


@layer()
def draw_loop_board(step: LoopStep, cell_size: int = 144) -> None:
    """Draw the board of a step, with its indices and the names of its axes."""
    view = _lay_out_slide(step, cell_size)
    t = translator(step.lang)
    grid, box = view.grid, view.grid.box
    values = step.values
    with board_layers(grid, values, t, step.tints):
        if isinstance(step, EndStep):
            flag_wrong(grid, step.wrong)
        else:
            mark_visit(grid, step.report, step.trace.reports.of_cell(step.report.cell))
        draw_indices(grid, INDEX_SIZE, step.group)
        across, down = t("column j →", "列 j →"), t("row i ↓", "行 i ↓")
        text(across, box.middle[0], box.y - 66, 30, colors.GREY, align="centre", bold=True)
        text(down, box.x - 2, box.y - 24, 30, colors.GREY, align="right", bold=True)
    if isinstance(step, VisitStep):
        draw_overview(view, values, {step.report.cell: colors.CURRENT})


@layer()
def draw_loop_code(step: LoopStep) -> None:
    """Draw the code that ran, and beneath it this visit's values or a summary of all the visits."""
    trace = step.trace
    t = translator(step.lang)
    if _board_needs_whole_slide(step):
        text(step.detail, BODY.x, _FOOTER_Y, 36, width=BODY.w)
        return
    most_rows = 8 if isinstance(step, VisitStep) else 11

    def number_in_notebook_cell(line: int) -> int:
        """In a plain file, this is `line` itself."""
        _, number = trace.source.in_cell(line)
        return number

    lines = listing_of(step)
    height = _TALL_LINE_HEIGHT if len(lines) <= 6 else LINE_HEIGHT
    code_box = _PANEL._replace(h=most_rows * LINE_HEIGHT)
    numbering = number_in_notebook_cell if trace.source.is_file else None
    code_bottom = draw_code(
        lines, code_box, step.current_line, step.marked, height=height, numbering=numbering
    )
    marks.draw_rule(_PANEL.x, code_bottom + 14, _PANEL.w)
    below = _PANEL.inset(top=code_bottom + 28 - _PANEL.y)
    if isinstance(step, VisitStep):
        draw_worked_lines(worked_lines(trace, step.n), below, t, height)
    else:
        draw_paragraph(step.detail, below, 40)


@layer()
def draw_loop_legend(step: LoopStep) -> None:
    """Draw the values of the loop's counters, and a key to the marks on the board."""
    marks.draw_rule(BODY.x, 968, BODY.w)
    if isinstance(step, EndStep):
        return
    t = translator(step.lang)
    draw_code_line(step.detail, BODY.x, _FOOTER_Y, 40, width=_PANEL.x - BODY.x - 30)

    swatch = Box(_PANEL.x, _FOOTER_Y - 20, 40, 40)
    marks.fill_box(swatch, colors.CURRENT)
    marks.outline_box(swatch, colors.CURRENT, 5)
    swatch = _label_swatch(swatch, t("current cell", "自分のマス"))

    marks.fill_box(swatch, colors.VISITED_TINT)
    marks.outline_box(swatch, colors.VISITED, 5)
    swatch = _label_swatch(swatch, t("visited cell", "調べるマス"))

    marks.draw_hatching([swatch], 40)
    marks.draw_cross(swatch.middle, 22)
    _label_swatch(swatch, t("off the board", "盤面外"))


def _label_swatch(swatch: Box, label: str) -> Box:
    """Draw a label to the right of a swatch of the legend, and return the box of the next one."""
    advance = 110 + text(label, swatch.x + 56, _FOOTER_Y, 34)
    return swatch._replace(x=swatch.x + advance)


def loop_cell_at(step: LoopStep, x: float, y: float, cell_size: int = 144) -> Cell | None:
    """The cell that `draw_loop_board` put at that point."""
    return _lay_out_slide(step, cell_size).cell_at(x, y)


def _board_needs_whole_slide(step: LoopStep) -> bool:
    """Whether this is the finished board of a traced loop, and too wide to have code beside it."""
    trace = step.trace
    is_wide = len(trace.board[0]) > _MOST_COLUMNS_BESIDE_CODE
    return isinstance(step, EndStep) and is_wide and bool(trace.visits) and not trace.crash


def _lay_out_slide(step: LoopStep, cell_size: int) -> View:
    box = _WIDE_BOARD if _board_needs_whole_slide(step) else _BOARD
    sizes = CellSizes(largest=cell_size, smallest_whole=72, close_up=92)
    ring = ring_width(step.trace.reports.first_offsets)
    h, w = board_size(step.trace.board)
    return fit_view(box, h, w, step.group, sizes, ring)
