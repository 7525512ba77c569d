"""A recorded loop as steps: one for each visit, then the finished board."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from os import PathLike
from pathlib import Path

from sweeplib.boards import (
    Board,
    Cell,
    board_size,
    bombs_of,
    check_cell,
    differences,
)
from sweeplib.counting import count_bombs
from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import board_in_words, draw_indices, flag_wrong, showing
from sweeplib.drawing.grid import Box
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import (
    BODY,
    INDEX_SIZE,
    LINE_HEIGHT,
    draw_code,
    draw_working,
)
from sweeplib.drawing.text import code, paragraph, text
from sweeplib.drawing.visit import View, draw_overview, mark_visit, ring_for, view_of
from sweeplib.player import Caption
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import indices, translator
from sweeplib.tracing.listing import loop_listing
from sweeplib.tracing.trace import Trace, bombs_only
from sweeplib.tracing.variants import trace_lesson
from sweeplib.tracing.visit_report import VisitReport
from sweeplib.tracing.worked_lines import worked_lines
from sweeplib.views import captions

_FOOTER_Y = 1004
_BOARD = Box(140, 232, 730, 724)
_WIDE_BOARD = Box(140, 232, 1730, 724)
_PANEL = Box(890, 146, 980, 812)
_ROOMY_LINE = 64
_listing = lru_cache(maxsize=1)(loop_listing)


@dataclass(slots=True)
class VisitStep:
    """Visit `n` of a trace. `marked` lines are shown as faulty; `alone` hides the other counts."""

    trace: Trace
    n: int
    lang: str
    marked: Sequence[int] = ()
    alone: bool = False

    @property
    def group(self) -> Cell:
        return self.trace.visits[self.n].cell

    @property
    def report(self) -> VisitReport:
        return self.trace.reports[self.n]

    @property
    def title(self) -> str:
        return captions.visit_title(self.report, translator(self.lang))

    @property
    def detail(self) -> str:
        if self.trace.names_agree:
            return captions.counters(self.trace.visits[self.n])
        visit = self.report
        target = f" → {indices(visit.visited)}" if visit.is_target_known else ""
        return indices(visit.cell) + target

    @property
    def caption(self) -> Caption:
        trace, n, t = self.trace, self.n, translator(self.lang)
        rows, (i, j) = worked_lines(trace, n), self.group
        tests = [captions.result_of_test(row.worked, row.result, t) for row in rows if row.result]
        test, count = tests[-1] if tests else "", trace.shown(n)[i][j]
        alt = captions.visit_alt(trace, n, self.report, test, count, t, trace.names_agree)
        notes = "\n".join([alt, self.detail, *(row.text for row in rows)])
        return Caption(f"{indices((i, j))} {self.title}", alt, notes)


@dataclass
class EndStep:
    """What the loop came to. A student's loop comes with the `right` answer, to compare with."""

    trace: Trace
    lang: str
    right: Board = field(default_factory=list)
    group = None

    @property
    def wrong(self) -> list[Cell]:
        return differences(self.trace.result, self.right) if self.trace.result else []

    @property
    def title(self) -> str:
        trace, t = self.trace, translator(self.lang)
        return captions.end_title(trace.crash, len(self.wrong), t, trace.source)

    @property
    def detail(self) -> str:
        t, trace = translator(self.lang), self.trace
        h, w = board_size(trace.board)
        if trace.crash:
            return t(trace.crash.en, trace.crash.ja)
        if len(bombs_of(trace.board)) == h * w:
            return t(
                "Every cell is a bomb: nothing to count.",
                "すべて爆弾なので、数えるマスがありません。",
            )
        if not trace.visits and self.wrong and trace.result == trace.board:
            return t("The function leaves the board as it was.", "盤面が変わらないままです。")
        if not trace.visits:
            return t(
                "No visits to show: this style of code cannot be followed cell by cell. "
                "Here is its result.",
                "この書き方は 1 マスずつトレースできないため、結果だけを示します。",
            )
        if self.wrong and trace.result:
            (i, j), right = self.wrong[0], self.right
            got = brief(trace.result[i][j], 12)
            return t(
                f"The first is [{i}][{j}]: it holds {got}, and the lesson counts {right[i][j]}.",
                f"最初の違いは [{i}][{j}] です。あなたのプログラムの結果は {got}、"
                f"授業の数え方では {right[i][j]} です。",
            )
        return captions.summary(len(trace.visits), trace.reports.off_board, t)

    @property
    def caption(self) -> Caption:
        t, result = translator(self.lang), self.trace.result
        alt = captions.sentences(
            t, self.title, board_in_words(result, t) if result else self.detail
        )
        return Caption(self.title, alt, f"{alt}\n{self.detail}")


LoopStep = VisitStep | EndStep


def visit_steps(
    board: Board,
    directions: int = 8,
    lang: str = "en",
    only_cell: Cell | None = None,
    loop: str | PathLike[str] | None = None,
) -> list[LoopStep]:
    """Run the lesson's loop, or the `count_bombs` in the file `loop`, and list what it did."""
    translator(lang)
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
    cell = check_cell(*board_size(board), only_cell, "only_cell")
    steps = [step for step in steps if step.group == cell]
    if not steps:
        raise captions.no_visits_from(cell, trace)
    return steps


@contextmanager
def _showing(step: LoopStep, view: View, plain: bool = False) -> Iterator[None]:
    trace, grid, t = step.trace, view.grid, translator(step.lang)
    if isinstance(step, EndStep):
        with showing(
            grid, trace.final_board(), t, dict.fromkeys(step.wrong, colors.WRONG_TINT), plain
        ):
            flag_wrong(grid, step.wrong)
            yield
        return
    visit, shown = step.report, trace.shown(step.n)
    if step.alone:
        (i, j), counts, shown = visit.cell, shown, bombs_only(trace.board)
        shown[i][j] = counts[i][j]
    tints = {visit.visited: colors.VISITED_TINT} if visit.is_target_known else {}
    tints[visit.cell] = colors.CURRENT
    with showing(grid, shown, t, tints, plain):
        mark_visit(grid, visit, trace.reports.of_cell(visit.cell))
        yield
    draw_overview(view, shown, {visit.cell: colors.CURRENT})


@layer()
def draw_visit(step: LoopStep, cell_size: int = 50) -> None:
    """The board alone, 500×500: the `visits` of release 0.1 draws with it."""
    view = _view_in(Box(34, 28, 456, 380), step, (cell_size, 28, 44))
    with _showing(step, view, plain=True):
        draw_indices(view.grid, 16, step.group)


@layer()
def draw_loop_board(step: LoopStep, cell_size: int = 144) -> None:
    view, t = _view(step, cell_size), translator(step.lang)
    x, y, _, _ = box = view.grid.box
    with _showing(step, view):
        draw_indices(view.grid, INDEX_SIZE, step.group)
        across, down = t("column j →", "列 j →"), t("row i ↓", "行 i ↓")
        text(across, box.middle[0], y - 66, 30, colors.GREY, align="centre", bold=True)
        text(down, x - 2, y - 24, 30, colors.GREY, align="right", bold=True)


@layer()
def draw_loop_code(step: LoopStep) -> None:
    """The source that ran, and beneath it the working of this visit or a summary of them all."""
    trace, t = step.trace, translator(step.lang)
    if _board_needs_whole_slide(step):
        text(step.detail, BODY.x, _FOOTER_Y, 36, width=BODY.w)
        return
    if isinstance(step, VisitStep):
        faulty, current = tuple(step.marked), next(reversed(trace.lines(step.n)), None)
    else:
        current = trace.crash.line if trace.crash else None
        faulty = (current,) if current else ()
    lines = _listing(trace, faulty)
    height = _ROOMY_LINE if len(lines) <= 6 else LINE_HEIGHT
    room = _PANEL._replace(h=(8 if isinstance(step, VisitStep) else 11) * LINE_HEIGHT)
    numbering = (lambda line: trace.source.in_cell(line)[1]) if trace.source.is_file else None
    end = draw_code(lines, room, current, faulty, height=height, numbering=numbering)
    marks.rule(_PANEL.x, end + 14, _PANEL.w)
    below = _PANEL.inset(top=end + 28 - _PANEL.y)
    if isinstance(step, VisitStep):
        draw_working(worked_lines(trace, step.n), below, t, height)
    else:
        paragraph(step.detail, below, 40)


@layer()
def draw_loop_legend(step: LoopStep) -> None:
    """The loop's counters, and what the marks on the board mean."""
    marks.rule(BODY.x, 968, BODY.w)
    if isinstance(step, EndStep):
        return
    t, x = translator(step.lang), _PANEL.x
    code(step.detail, BODY.x, _FOOTER_Y, 40, width=_PANEL.x - BODY.x - 30)
    labels = (
        t("current cell", "自分のマス"),
        t("visited cell", "調べるマス"),
        t("off the board", "盤面外"),
    )
    for k, label in enumerate(labels):
        swatch = Box(x, _FOOTER_Y - 20, 40, 40)
        if k == 2:
            marks.hatch([swatch], 40)
            marks.cross(swatch.middle, 22)
        else:
            marks.block(swatch, colors.VISITED_TINT if k else colors.CURRENT)
            marks.frame(swatch, colors.VISITED if k else colors.CURRENT, 5)
        x += 110 + text(label, x + 56, _FOOTER_Y, 34)


def loop_cell_at(step: LoopStep, x: float, y: float, cell_size: int = 144) -> Cell | None:
    """The cell that `draw_loop_board` put at that point."""
    return _view(step, cell_size).cell_at(x, y)


def _board_needs_whole_slide(step: LoopStep) -> bool:
    wide = len(step.trace.board[0]) > 16
    return isinstance(step, EndStep) and wide and bool(step.trace.visits) and not step.trace.crash


def _view(step: LoopStep, cell_size: int) -> View:
    box = _WIDE_BOARD if _board_needs_whole_slide(step) else _BOARD
    return _view_in(box, step, (cell_size, 72, 92))


def _view_in(box: Box, step: LoopStep, sizes: tuple[int, int, int]) -> View:
    ring = ring_for(step.trace.reports.first_offsets)
    return view_of(box, *board_size(step.trace.board), step.group, sizes, ring)
