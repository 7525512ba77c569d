"""The steps of a traced loop, with their captions: one for each visit, and one for the end.

A visit is one iteration of the loops over di and dj. `walkthrough.py` draws these steps.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sweeplib.boards import Board, Cell, board_size, bombs_of, differences
from sweeplib.drawing.board import board_in_words
from sweeplib.player import Caption
from sweeplib.support.errors import brief
from sweeplib.support.language import indices, translator
from sweeplib.tracing.trace import Trace
from sweeplib.tracing.visit_report import VisitReport
from sweeplib.tracing.worked_lines import worked_lines
from sweeplib.views import captions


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
    def caption(self) -> Caption:
        t = translator(self.lang)
        trace, n = self.trace, self.n
        rows = worked_lines(trace, n)
        tests = [captions.result_of_test(row.worked, row.result, t) for row in rows if row.result]
        deciding_test = tests[-1] if tests else ""
        i, j = self.group
        count = trace.shown(n)[i][j]
        alt = captions.visit_alt_text(
            trace, n, self.report, deciding_test, count, t, trace.uses_lesson_names
        )
        notes = "\n".join([alt, self.detail, *(row.text for row in rows)])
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
    def caption(self) -> Caption:
        t = translator(self.lang)
        result = self.trace.result
        description = board_in_words(result, t) if result else self.detail
        alt = captions.join_sentences(t, self.title, description)
        return Caption(self.title, alt, f"{alt}\n{self.detail}")


LoopStep = VisitStep | EndStep
