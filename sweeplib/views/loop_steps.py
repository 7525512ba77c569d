"""The steps of a traced loop, with their captions: one for each visit, and one for the end.

A visit is one iteration of the loops over di and dj. `walkthrough.py` draws these steps.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from sweeplib.boards import Board, Cell, board_size, bombs_of, differences
from sweeplib.drawing import colors
from sweeplib.drawing.board import Tints, Values, board_in_words
from sweeplib.drawing.panels import worked_line_label
from sweeplib.player import Caption
from sweeplib.support.errors import brief
from sweeplib.support.language import indices, translator
from sweeplib.tracing.listing import CodeLine, loop_listing
from sweeplib.tracing.trace import Trace, bombs_only
from sweeplib.tracing.visit_report import VisitReport
from sweeplib.tracing.worked_lines import worked_lines
from sweeplib.views import captions

_cached_listing = lru_cache(maxsize=1)(loop_listing)  # every step of a trace shows the same code


@dataclass(slots=True)
class VisitStep:
    """Visit `n` of a trace."""

    trace: Trace
    n: int
    lang: str
    marked: Sequence[int] = ()  # the numbers of the lines to mark as mistaken
    hide_other_counts: bool = False

    @property
    def group(self) -> Cell:
        """The visit's cell. The ↑ and ↓ keys pass all the steps of one group at once."""
        return self.trace.visits[self.n].cell

    @property
    def report(self) -> VisitReport:
        return self.trace.reports[self.n]

    @property
    def title(self) -> str:
        return captions.visit_title(self.report, translator(self.lang))

    @property
    def detail(self) -> str:
        if self.trace.uses_lesson_names:
            return captions.counter_values(self.trace.visits[self.n])
        visit = self.report
        if visit.is_target_known:
            return f"{indices(visit.cell)} → {indices(visit.visited)}"
        return indices(visit.cell)

    @property
    def values(self) -> Values:
        """What the board shows."""
        values = self.trace.shown(self.n)
        if self.hide_other_counts:
            i, j = self.group
            count = values[i][j]
            values = bombs_only(self.trace.board)
            values[i][j] = count
        return values

    @property
    def tints(self) -> Tints:
        visit = self.report
        tints = {visit.visited: colors.VISITED_TINT} if visit.is_target_known else {}
        tints[visit.cell] = colors.CURRENT
        return tints

    @property
    def current_line(self) -> int | None:
        """The number of the last line that the visit ran."""
        return next(reversed(self.trace.lines(self.n)), None)

    @property
    def caption(self) -> Caption:
        t = translator(self.lang)
        trace, n = self.trace, self.n
        rows = worked_lines(trace, n)
        tests = [captions.result_of_test(row.worked, row.result, t) for row in rows if row.result]
        deciding_test = tests[-1] if tests else ""
        i, j = self.group
        values = self.values
        summary = captions.visit_alt_text(
            trace, n, self.report, deciding_test, values[i][j], t, trace.uses_lesson_names
        )
        working = [captions.labelled(worked_line_label(row, t), row.text, t) for row in rows]
        alt = captions.join_lines(
            summary,
            self.detail,
            captions.code_in_words(
                t("With this visit's values", "この回の値を入れると"), working, t
            ),
            board_in_words(values, t, self.tints),
            _listing_in_words(self),
        )
        notes = "\n".join([summary, self.detail, *(row.text for row in rows)])
        return Caption(f"{indices((i, j))} {self.title}", alt, notes)


@dataclass
class EndStep:
    """The result of the loop. For a student's loop, `right` holds the counts to compare it with."""

    trace: Trace
    lang: str
    right: Board = field(default_factory=list)
    group = None

    @property
    def wrong(self) -> list[Cell]:
        return differences(self.trace.result, self.right) if self.trace.result else []

    @property
    def title(self) -> str:
        t = translator(self.lang)
        trace = self.trace
        return captions.end_title(trace.crash, len(self.wrong), t, trace.source)

    @property
    def detail(self) -> str:
        t = translator(self.lang)
        trace = self.trace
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
            i, j = self.wrong[0]
            expected = self.right[i][j]
            got = brief(trace.result[i][j], 12)
            return t(
                f"The first is [{i}][{j}]: it holds {got}, and the lesson counts {expected}.",
                f"最初の違いは [{i}][{j}] です。あなたのプログラムの結果は {got}、"
                f"授業の数え方では {expected} です。",
            )
        return captions.visit_summary(len(trace.visits), trace.reports.off_board_count, t)

    @property
    def values(self) -> Values:
        """What the board shows."""
        return self.trace.final_board()

    @property
    def tints(self) -> Tints:
        return dict.fromkeys(self.wrong, colors.WRONG_TINT)

    @property
    def current_line(self) -> int | None:
        """The number of the line at which the loop crashed, if it did."""
        return self.trace.crash.line if self.trace.crash else None

    @property
    def marked(self) -> Sequence[int]:
        """The numbers of the lines to mark as mistaken."""
        return [self.current_line] if self.current_line else []

    @property
    def caption(self) -> Caption:
        board = board_in_words(self.values, translator(self.lang), self.tints)
        notes = captions.join_lines(self.title, self.detail, board)
        return Caption(self.title, captions.join_lines(notes, _listing_in_words(self)), notes)


LoopStep = VisitStep | EndStep


def listing_of(step: LoopStep) -> list[CodeLine]:
    """The code that is shown with a step."""
    return _cached_listing(step.trace, tuple(step.marked))


def _listing_in_words(step: LoopStep) -> str:
    """The step's code, then the lines that the picture marks in it."""
    t = translator(step.lang)
    source = step.trace.source
    lines, remarks = [], []
    for number, code in listing_of(step):
        _, shown_number = source.in_cell(number)
        lines.append(f"{shown_number} {code}" if source.is_file else code)
        if number in step.marked:
            remarks.append(captions.labelled(t("A faulty line", "誤りのある行"), code.strip(), t))
        if number == step.current_line:
            label = t("The last line that ran", "最後に実行した行")
            remarks.append(captions.labelled(label, code.strip(), t))
    return captions.join_lines(
        captions.code_in_words(t("The code", "プログラム"), lines, t), *remarks
    )
