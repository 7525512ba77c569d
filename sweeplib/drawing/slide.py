"""The 1920×1080 slide of one step of a loop: headline, board, code, working and legend."""

from functools import lru_cache

from sweeplib.boards import Cell
from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.geometry import Box, Grid
from sweeplib.drawing.panels import LINE_HEIGHT, draw_code, draw_working
from sweeplib.drawing.text import code, paragraph, text, text_width
from sweeplib.drawing.visit import View, draw_step, view_of
from sweeplib.language import Translate, translator
from sweeplib.loops.listing import loop_listing
from sweeplib.loops.working import working
from sweeplib.steps.loop import EndStep, LoopStep, VisitStep

BODY = Box(50, 150, 1820, 810)
FOOTER_Y = 1004
INDEX_SIZE = 32
_BOARD = Box(140, 232, 730, 724)
_WIDE_BOARD = Box(140, 232, 1730, 724)
_PANEL = Box(890, 146, 980, 812)
_ROOMY_LINE = 64
_listing = lru_cache(maxsize=1)(loop_listing)


def draw_headline(title: str, counter: str = "") -> None:
    text(counter, BODY.right, 78, 34, colors.GREY, align="right")
    text(title, BODY.x, 78, 64, bold=True, width=BODY.w - text_width(counter, 34) - 40)


def draw_axes(grid: Grid, t: Translate, current: Cell | None = None) -> None:
    """The indices, with their names in the corner where no index can crowd them."""
    board.draw_indices(grid, INDEX_SIZE, current)
    x, y = grid.box.middle[0], grid.y - 66
    text(t("column j →", "列 j →"), x, y, 30, colors.GREY, align="centre", bold=True)
    text(t("row i ↓", "行 i ↓"), grid.x - 2, grid.y - 24, 30, colors.GREY, align="right", bold=True)


def draw_loop_board(step: LoopStep, cell_size: int = 144) -> None:
    view = _view(step, cell_size)
    draw_step(step, view)
    draw_axes(view.grid, translator(step.lang), step.group)


def draw_loop_code(step: LoopStep) -> None:
    """The source that ran, and beneath it the working of this visit or a summary of them all."""
    trace, t = step.trace, translator(step.lang)
    if _board_needs_whole_slide(step):
        text(step.detail, BODY.x, FOOTER_Y, 36, width=BODY.w)
        return
    if isinstance(step, VisitStep):
        faulty, current = tuple(step.marked), next(reversed(trace.lines(step.n)), None)
    else:
        current = trace.crash.line if trace.crash else None
        faulty = (current,) if current else ()
    lines = _listing(trace, faulty)
    height = _ROOMY_LINE if len(lines) <= 6 else LINE_HEIGHT
    room = _PANEL._replace(h=(8 if isinstance(step, VisitStep) else 11) * LINE_HEIGHT)
    end = draw_code(lines, room, current, faulty, height=height, numbered=trace.source.is_file)
    marks.rule(_PANEL.x, end + 14, _PANEL.w)
    below = _PANEL.inset(top=end + 28 - _PANEL.y)
    if isinstance(step, VisitStep):
        draw_working(working(trace, step.n), below, t, height)
    else:
        paragraph(step.detail, below, 40)


def draw_loop_legend(step: LoopStep) -> None:
    """The loop's counters, and what the marks on the board mean."""
    marks.rule(BODY.x, 968, BODY.w)
    if isinstance(step, EndStep):
        return
    t, x = translator(step.lang), _PANEL.x
    code(step.detail, BODY.x, FOOTER_Y, 40, width=_PANEL.x - BODY.x - 30)
    labels = (
        t("current cell", "自分"),
        t("visited cell", "調べるマス"),
        t("off the board", "盤面外"),
    )
    for k, label in enumerate(labels):
        swatch = Box(x, FOOTER_Y - 20, 40, 40)
        if k == 2:
            marks.hatch(swatch)
            marks.cross(swatch.middle, 22)
        else:
            marks.block(swatch, colors.VISITED_TINT if k else colors.CURRENT)
            marks.frame(swatch, colors.VISITED if k else colors.CURRENT, 5)
        x += 110 + text(label, x + 56, FOOTER_Y, 34)


def loop_cell_at(step: LoopStep, x: float, y: float, cell_size: int = 144) -> Cell | None:
    """The cell that `draw_loop_board` put at that point."""
    return _view(step, cell_size).cell_at(x, y)


def _board_needs_whole_slide(step: LoopStep) -> bool:
    wide = len(step.trace.board[0]) > 16
    return isinstance(step, EndStep) and wide and bool(step.trace.visits) and not step.trace.crash


def _view(step: LoopStep, cell_size: int) -> View:
    box = _WIDE_BOARD if _board_needs_whole_slide(step) else _BOARD
    return view_of(step, box, largest=cell_size, smallest=72, close_up=92)
