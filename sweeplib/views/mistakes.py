"""A mistaken loop's outcome beside the right one."""

import re
from dataclasses import dataclass
from functools import cached_property

from sweeplib.boards import Board, Cell, board_size, differences
from sweeplib.counting import count_bombs
from sweeplib.drawing import board as layers
from sweeplib.drawing import colors
from sweeplib.drawing.board import board_in_words
from sweeplib.drawing.grid import ALWAYS_WHOLE, Box, Grid, fit
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import (
    BODY,
    LINE_HEIGHT,
    draw_code,
)
from sweeplib.drawing.text import paragraph, text
from sweeplib.drawing.visit import mark_visit
from sweeplib.player import Caption
from sweeplib.scene.wrapping import wrap_text
from sweeplib.support.language import plural, translator
from sweeplib.tracing.listing import listing
from sweeplib.tracing.mistake_run import run_mistake
from sweeplib.tracing.mistakes import MISTAKES, Mistake, find_mistake
from sweeplib.tracing.trace import Trace
from sweeplib.tracing.variants import trace_variant
from sweeplib.tracing.visit_report import VisitReport
from sweeplib.views.captions import sentences
from sweeplib.views.walkthrough import VisitStep


@dataclass
class Comparison:
    mistake: Mistake
    asked_for: Board
    lang: str

    def __post_init__(self) -> None:
        self.run = run_mistake(self.mistake.wrong, self.mistake.board_to_show(self.asked_for))
        self.is_other_board = self.run.board != self.asked_for
        self._right = count_bombs(self.run.board)

    @cached_property
    def trace(self) -> Trace:
        return trace_variant(self.mistake.wrong, self.run.board)

    @property
    def right(self) -> Board:
        return self._right

    @cached_property
    def wrong(self) -> list[Cell]:
        """The cells whose count is finished and differs."""
        run = self.run
        return [c for c in differences(run.shown, self.right) if not run.crash or c < run.cell]

    @property
    def wrap(self) -> tuple[Cell, Cell] | None:
        """The first read that wrapped round to a bomb: the cell asked for, and the one read."""
        return self.run.wrap

    @property
    def title(self) -> str:
        return translator(self.lang)(*self.mistake.title)

    @property
    def why(self) -> str:
        return translator(self.lang)(*self.mistake.why)

    @property
    def outcome(self) -> str:
        crash, n, wrong = self.run.crash, self.run.visits, len(self.wrong)
        if not crash:
            return translator(self.lang)(
                f"{plural(wrong, 'cell')} differ{'s' * (wrong == 1)}", f"{wrong} マスが異なる"
            )
        return translator(self.lang)(f"{crash.kind} at visit {n}", f"{n} 回目で {crash.kind}")

    @property
    def remark(self) -> str:
        """Says so, if this is not the board that was asked for."""
        if not self.is_other_board:
            return ""
        own, shown = ("{}×{}".format(*board_size(b)) for b in (self.asked_for, self.run.board))
        return translator(self.lang)(
            f"The {own} board happens to come out right, so this is another board, {shown}.",
            f"元の {own} の盤面ではたまたま正しく動くため、別の {shown} の盤面で示しています。",
        )

    @property
    def caption(self) -> Caption:
        t = translator(self.lang)
        right = t("The right answer: ", "正しい結果：") + board_in_words(self.right, t)
        alt = sentences(t, self.title + t(": ", "：") + self.outcome, right)
        faulty = [self.mistake.wrong.line(n).strip() for n in self.mistake.faulty_lines]
        return Caption(
            self.title, alt, "\n".join(filter(None, [alt, *faulty, self.why, self.remark]))
        )


def mistake_steps(
    board: Board, mistake: str | None = None, lang: str = "en"
) -> list[VisitStep | Comparison]:
    """A comparison for each mistake; or the visits of the one named, then its comparison."""
    if mistake is None:
        return [Comparison(each, board, lang) for each in MISTAKES]
    end = Comparison(find_mistake(mistake), board, lang)
    marked = end.mistake.faulty_lines
    return [*(VisitStep(end.trace, n, lang, marked) for n in range(len(end.trace.visits))), end]


@layer()
def draw_comparison(step: Comparison) -> None:
    """From the bottom up: the reason and the code. The two boards get all the rest."""
    t, run, (h, w) = translator(step.lang), step.run, board_size(step.run.board)
    top = 1046 - 56 * len(wrap_text(step.why, BODY.w, "regular", 40))
    top -= 40 * (step.is_other_board or max(h, w) > ALWAYS_WHOLE)
    code_y = top - 2 * LINE_HEIGHT - 14
    left, right = Box(BODY.x, 140, BODY.w, code_y - 158).columns(2, 30)

    grid = _place(step, left, t("Wrong: ", "誤り：") + step.outcome, colors.WRONG)
    with layers.showing(grid, run.shown, t, dict.fromkeys(step.wrong, colors.WRONG_TINT)):
        layers.flag_wrong(grid, step.wrong)
        if run.crash:
            mark_visit(grid, VisitReport(run.cell, run.target, "crash", read=run.asked))
        if step.wrap:
            layers.detour_arrow(grid, *step.wrap)
        layers.draw_indices(grid, 30)
    grid = _place(step, right, t("Right", "正しい"), colors.CURRENT)
    with layers.showing(grid, step.right, t, dict.fromkeys(step.wrong, colors.CURRENT_TINT)):
        layers.draw_indices(grid, 30)

    faulty = step.mistake.faulty_lines
    numbers = faulty if len(faulty) > 1 else [faulty[0], faulty[0] + 1]
    left, right = Box(BODY.x - 10, code_y, BODY.w + 20, 2 * LINE_HEIGHT).columns(2, 16)
    draw_code(listing(step.mistake.wrong, numbers), left, faulty=faulty)
    draw_code(listing(step.mistake.right, numbers), right, marked=faulty)

    end = paragraph(step.why, Box(BODY.x, top, BODY.w, 1050 - top), 40)
    part = t(f"Part of the {h}×{w} board is shown.", f"{h}×{w} の盤面の一部を示しています。")
    remark = sentences(t, step.remark, "" if grid.shows_all else part)
    text(remark, BODY.x, end + 20, 30, colors.GREY, width=BODY.w)


def _place(step: Comparison, box: Box, label: str, color: int) -> Grid:
    """Write the label beside a narrow board or above a wide one, and fit the board to the rest."""
    run, (h, w) = step.run, board_size(step.run.board)
    reach = [run.target, run.asked] * bool(run.crash) + list(step.wrap or ())
    focus = run.cell if run.crash else step.wrap[0] if step.wrap else step.wrong[0]
    smallest = 56 if max(h, w) > ALWAYS_WHOLE else 0
    above, beside = (
        fit(room, h, w, largest=210, smallest=smallest, focus=focus, reach=reach)
        for room in (box.inset(50, 104), box.inset(316, 44))
    )
    if len(above.columns) > len(above.rows):
        paragraph(label, box._replace(h=62), 42, color, bold=True)
        return above
    label = re.sub("(:|：|マスが|回目で) ?", "\\1\n", label)  # break between phrases
    room = box._replace(w=beside.x - box.x - 64)
    paragraph(label, room, 42, color, align="right", bold=True, middle=True)
    return beside
