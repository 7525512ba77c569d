"""A mistaken loop's outcome beside the right one."""

from dataclasses import dataclass
from functools import cached_property

from sweeplib.boards import Board, Cell, board_size, differences
from sweeplib.counting import count_bombs
from sweeplib.language import translator
from sweeplib.loops.editions import trace_edition
from sweeplib.loops.mistakes import MISTAKES, Mistake, find_mistake
from sweeplib.loops.trace import Trace
from sweeplib.player import Caption
from sweeplib.steps.loop import VisitStep
from sweeplib.steps.words import board_in_words, cells_differ


@dataclass
class Comparison:
    """The loop runs when this step is first shown, so a large board opens quickly."""

    mistake: Mistake
    asked_for: Board
    lang: str

    @cached_property
    def trace(self) -> Trace:
        return trace_edition(self.mistake.wrong, self.mistake.board_to_show(self.asked_for))

    @cached_property
    def right(self) -> Board:
        return count_bombs(self.trace.board)

    @cached_property
    def wrong(self) -> list[Cell]:
        """The cells whose count is finished and differs."""
        outcome = self.trace.outcome()
        unfinished = self.trace.visits[-1].cell if self.trace.crash else None
        return [
            (i, j)
            for i, j in differences(outcome, self.right)
            if outcome[i][j] is not None and (i, j) != unfinished
        ]

    @cached_property
    def wrap(self) -> tuple[Cell, Cell] | None:
        """The first read that wrapped round to a bomb: the cell asked for, and the one read."""
        touch = self.trace.wrap_to_bomb()
        return (touch.asked, touch.reached) if touch and touch.reached else None

    @property
    def title(self) -> str:
        return translator(self.lang)(*self.mistake.title)

    @property
    def why(self) -> str:
        return translator(self.lang)(*self.mistake.why)

    @property
    def outcome(self) -> str:
        crash, n = self.trace.crash, len(self.trace.visits)
        if not crash:
            return cells_differ(len(self.wrong), self.lang)
        return translator(self.lang)(f"{crash.kind} at visit {n}", f"{n} 回目で {crash.kind}")

    @property
    def remark(self) -> str:
        """Says so, if this is not the board that was asked for."""
        if self.trace.board == self.asked_for:
            return ""
        own, shown = ("{}×{}".format(*board_size(b)) for b in (self.asked_for, self.trace.board))
        return translator(self.lang)(
            f"The {own} board happens to come out right, so this is another board, {shown}.",
            f"元の {own} の盤面ではたまたま正しく動くため、別の {shown} の盤面で示しています。",
        )

    @property
    def caption(self) -> Caption:
        t = translator(self.lang)
        right = t("The right answer: ", "正しい答え: ") + board_in_words(self.right, self.lang)
        alt = f"{self.title}: {self.outcome}. {right}"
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
