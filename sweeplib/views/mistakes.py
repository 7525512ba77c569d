"""The `mistakes` sketch: the result of a loop with a classic mistake, beside the right result."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sweeplib.boards import BOMB, OFFSETS, Board, Cell, board_size, differences
from sweeplib.counting import count_bombs
from sweeplib.drawing import colors
from sweeplib.drawing.arrows import draw_detour_arrow
from sweeplib.drawing.board import board_in_words, board_layers, draw_indices, flag_wrong
from sweeplib.drawing.grid import MAX_UNCROPPED_SIDE, Box, Grid, fit_grid
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import BODY, LINE_HEIGHT, draw_code
from sweeplib.drawing.text import draw_paragraph, text
from sweeplib.drawing.visit import mark_visit
from sweeplib.player import Caption
from sweeplib.scene.wrapping import wrap_text
from sweeplib.support.garbage import garbage_collection_paused
from sweeplib.support.language import indices, plural, translator
from sweeplib.support.source import Source
from sweeplib.tracing.lesson_loop import run_variant, trace_variant
from sweeplib.tracing.listing import CodeLine, listing
from sweeplib.tracing.mistakes import MISTAKES, Mistake, find_mistake
from sweeplib.tracing.visit_report import VisitReport
from sweeplib.views.bomb_story import BombStory, function_story
from sweeplib.views.captions import code_in_words, join_lines, join_sentences
from sweeplib.views.steps import Step


class Crash(NamedTuple):
    visit_number: int  # counted from 1
    report: VisitReport


@dataclass
class Comparison:
    """A step that compares a mistaken loop with the right one.

    It uses the board `asked_for`, unless the mistake does not show there and another is needed.
    """

    mistake: Mistake
    asked_for: Board
    lang: str

    def __post_init__(self) -> None:
        """A trace of a whole large board takes long, so only the cells that matter are traced."""
        self.board = self.mistake.board_to_show(self.asked_for)
        self.is_other_board = self.board != self.asked_for
        self.right = count_bombs(self.board)
        self.shown, crashed_at = run_variant(self.mistake.wrong, self.board)
        self.crash = self._crash_at(crashed_at) if crashed_at else None

    def _crash_at(self, cell: Cell) -> Crash:
        story = self.story(self.mistake.wrong_for_one_cell(cell))
        report = story.report(len(story.visits) - 1)
        assert report
        cells_done = sum(value not in (None, BOMB) for row in self.shown for value in row) - 1
        return Crash(cells_done * len(OFFSETS) + report.number, report)

    def story(self, source: Source) -> BombStory:
        trace, result = trace_variant(source, self.board)
        return function_story(trace, self.board, result, self.lang)

    @cached_property
    def wrong(self) -> list[Cell]:
        """The cells whose count is finished and differs from the right one."""
        differing = differences(self.shown, self.right)
        if self.crash:
            return [cell for cell in differing if cell < self.crash.report.cell]
        return differing

    @cached_property
    def wrap(self) -> tuple[Cell, Cell] | None:
        """The first read that wrapped round to a bomb: the cell asked for, and the one read.

        Such a read makes a count wrong, so it belongs to the first cell that went wrong.
        """
        first_cell = self.crash.report.cell if self.crash and not self.wrong else self.wrong[0]
        story = self.story(self.mistake.wrong_for_one_cell(first_cell))
        for visit in story.visits:
            for read in story.run.accesses(visit):
                if read.reached and read.reached != read.indices and read.old == BOMB:
                    return read.indices, read.reached
        return None

    @property
    def title(self) -> str:
        return translator(self.lang)(*self.mistake.title)

    @property
    def why(self) -> str:
        return translator(self.lang)(*self.mistake.why)

    @property
    def outcome(self) -> str:
        """How the loop went wrong, such as "3 cells differ" or "IndexError at visit 5"."""
        return _describe_outcome(self, narrow=False)

    @property
    def remark(self) -> str:
        """A sentence that explains why another board is shown, or "" if none is."""
        if not self.is_other_board:
            return ""
        own = _size_in_words(self.asked_for)
        shown = _size_in_words(self.board)
        return translator(self.lang)(
            f"The {own} board happens to come out right, so this is another board, {shown}.",
            f"元の {own} の盤面ではたまたま正しく動くため、別の {shown} の盤面で示しています。",
        )

    @property
    def caption(self) -> Caption:
        t = translator(self.lang)
        wrong_lines = [line.text for line in _excerpt(self.mistake.wrong, self.mistake)]
        right_lines = [line.text for line in _excerpt(self.mistake.right, self.mistake)]
        wrong_code = code_in_words(t("The wrong code", "誤ったプログラム"), wrong_lines, t)
        right_code = code_in_words(t("The right code", "正しいプログラム"), right_lines, t)
        outcome = t("Wrong: ", "誤り：") + self.outcome
        tints = dict.fromkeys(self.wrong, colors.WRONG_TINT)
        alt = join_lines(
            self.remark,
            outcome,
            wrong_code,
            t("Its result: ", "その結果：") + board_in_words(self.shown, t, tints),
            *_describe_arrows(self),
            right_code,
            t("The right answer: ", "正しい結果：") + board_in_words(self.right, t),
            t("Why: ", "理由：") + self.why,
        )
        notes = join_lines(outcome, wrong_code, right_code, self.why, self.remark)
        return Caption(self.title, alt, notes)


def _describe_arrows(step: Comparison) -> list[str]:
    """A sentence for each read that the wrong board shows with an arrow."""
    t = translator(step.lang)
    sentences = []
    if step.wrap:
        asked, reached = map(indices, step.wrap)
        sentences.append(
            t(
                f"The read of {asked} wraps round to {reached}.",
                f"{asked} を参照すると、反対側の {reached} になります。",
            )
        )
    if step.crash:
        report = step.crash.report
        cell, asked = indices(report.cell), indices(report.read or report.target)
        sentences.append(
            t(
                f"It stops while counting for {cell}, at the read of {asked}.",
                f"マス {cell} を数える途中、{asked} を参照して止まります。",
            )
        )
    return sentences


def _describe_outcome(step: Comparison, narrow: bool) -> str:
    """How the loop went wrong. For a `narrow` column, the Japanese breaks between its phrases."""
    t = translator(step.lang)
    if step.crash:
        visit, error = step.crash.visit_number, step.crash.report.error
        gap = "\n" if narrow else " "
        return t(f"{error} at visit {visit}", f"{visit} 回目で{gap}{error}")
    count = len(step.wrong)
    verb = "differs" if count == 1 else "differ"
    gap = "\n" if narrow else ""
    return t(f"{plural(count, 'cell')} {verb}", f"{count} マスが{gap}異なる")


def _size_in_words(board: Board) -> str:
    h, w = board_size(board)
    return f"{h}×{w}"


def mistake_steps(
    board: Board, mistake: str | None = None, lang: str = "en"
) -> list[Step | Comparison]:
    """A comparison for each mistake; or the visits of the one named, then its comparison."""
    if mistake is None:
        return [Comparison(each, board, lang) for each in MISTAKES]
    comparison = Comparison(find_mistake(mistake), board, lang)
    with garbage_collection_paused():
        story = comparison.story(comparison.mistake.wrong)
        story.faulty_lines = comparison.mistake.faulty_lines
        return [*(Step(story, n) for n in range(len(story.visits))), comparison]


@layer()
def draw_comparison(step: Comparison) -> None:
    """Draw the wrong and the right board, the code of each beneath it, and the explanation."""
    t = translator(step.lang)
    h, w = board_size(step.board)

    # Lay out from the bottom up: the explanation, then the code. The boards get all the rest.
    why_y = 1046 - 56 * len(wrap_text(step.why, BODY.w, "regular", 40))
    if step.is_other_board or max(h, w) > MAX_UNCROPPED_SIDE:
        why_y -= 40  # room for a remark
    code_y = why_y - 2 * LINE_HEIGHT - 14
    left, right = Box(BODY.x, 140, BODY.w, code_y - 158).columns(2, 30)
    left_code, right_code = Box(BODY.x - 10, code_y, BODY.w + 20, 2 * LINE_HEIGHT).columns(2, 16)

    # A screen reader follows this order in PowerPoint, so each code comes after its own label.
    mistake = step.mistake
    _draw_wrong_board(step, left)
    draw_code(_excerpt(mistake.wrong, mistake), left_code, faulty=mistake.faulty_lines)
    grid = _draw_right_board(step, right)
    draw_code(_excerpt(mistake.right, mistake), right_code, marked=mistake.faulty_lines)

    why_bottom = draw_paragraph(step.why, Box(BODY.x, why_y, BODY.w, 1050 - why_y), 40)
    remarks = [step.remark]
    if not grid.shows_all:
        remarks.append(
            t(f"Part of the {h}×{w} board is shown.", f"{h}×{w} の盤面の一部を示しています。")
        )
    text(join_sentences(t, *remarks), BODY.x, why_bottom + 20, 30, colors.GREY, width=BODY.w)


def _draw_wrong_board(step: Comparison, box: Box) -> None:
    t = translator(step.lang)
    label = t("Wrong: ", "誤り：") + step.outcome
    narrow_label = t("Wrong:", "誤り：") + "\n" + _describe_outcome(step, narrow=True)
    grid = _draw_label_and_fit_board(step, box, label, narrow_label, colors.WRONG)
    with board_layers(grid, step.shown, t, dict.fromkeys(step.wrong, colors.WRONG_TINT)):
        flag_wrong(grid, step.wrong)
        if step.crash:
            mark_visit(grid, step.crash.report)
        if step.wrap:
            asked, reached = step.wrap
            draw_detour_arrow(grid, asked, reached)
        draw_indices(grid, 30)


def _draw_right_board(step: Comparison, box: Box) -> Grid:
    t = translator(step.lang)
    label = t("Right", "正しい")
    grid = _draw_label_and_fit_board(step, box, label, label, colors.CURRENT)
    with board_layers(grid, step.right, t, dict.fromkeys(step.wrong, colors.CURRENT_TINT)):
        draw_indices(grid, 30)
    return grid


def _excerpt(version: Source, mistake: Mistake) -> list[CodeLine]:
    """The two lines of the wrong or the right code that show the mistake's place."""
    faulty = mistake.faulty_lines
    return listing(version, faulty if len(faulty) > 1 else [faulty[0], faulty[0] + 1])


def _draw_label_and_fit_board(
    step: Comparison, box: Box, label: str, narrow_label: str, color: int
) -> Grid:
    """Draw `label` above a wide board or `narrow_label` beside any other, and return the grid."""
    under_label = _fit_board(step, box.inset(50, 104))
    if len(under_label.columns) > len(under_label.rows):
        draw_paragraph(label, box._replace(h=62), 42, color, bold=True)
        return under_label
    beside_label = _fit_board(step, box.inset(316, 44))
    label_box = box._replace(w=beside_label.x - box.x - 64)
    draw_paragraph(narrow_label, label_box, 42, color, align="right", bold=True, middle=True)
    return beside_label


def _fit_board(step: Comparison, box: Box) -> Grid:
    """Fit the board into `box`. Of a large one, keep the part where the mistake shows."""
    h, w = board_size(step.board)
    reach = []
    if step.crash:
        report = step.crash.report
        reach += [report.target, report.read or report.target]
    if step.wrap:
        reach += step.wrap

    if step.crash:
        focus = step.crash.report.cell
    elif step.wrap:
        focus, _ = step.wrap
    else:
        focus = step.wrong[0]
    smallest = 56 if max(h, w) > MAX_UNCROPPED_SIDE else 0
    return fit_grid(box, h, w, largest=210, smallest=smallest, focus=focus, reach=reach)
