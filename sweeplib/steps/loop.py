"""A recorded loop as steps: one for each visit, then the finished board."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from sweeplib.boards import OFFSETS, Board, Cell, board_size, bombs_of, check_cell, differences
from sweeplib.counting import count_bombs
from sweeplib.errors import InputError, brief
from sweeplib.language import indices, plural, translator
from sweeplib.loops.editions import trace_file, trace_lesson
from sweeplib.loops.trace import Trace
from sweeplib.loops.working import working
from sweeplib.player import Caption
from sweeplib.steps.words import board_in_words, cells_differ, direction_name, order_mark


@dataclass(slots=True)
class VisitStep:
    """Visit `n` of a trace. `marked` lines of the source are shown as faulty."""

    trace: Trace
    n: int
    lang: str
    marked: Sequence[int] = ()

    @property
    def group(self) -> Cell:
        return self.trace.visits[self.n].cell

    @property
    def verdict(self) -> str:
        t, trace, n = translator(self.lang), self.trace, self.n
        look = trace.look(n)
        asked = indices(look.asked) if look else ""
        reached = indices(look.reached) if look and look.reached else ""
        add = t(" → add 1", " → 1 増やす") if trace.counts_at(n) else ""
        error = trace.crash.kind if trace.crash else ""
        return {
            "crash": f"{asked} → {error}".removeprefix(" → "),
            "wrap": t(f"{asked} wraps round to {reached}", f"{asked} は反対側の {reached}") + add,
            "stray": t(f"reads {asked} instead", f"代わりに {asked} を読む") + add,
            "off": t("off the board → not read", "盤面外 → 読まない"),
            "skipped": t("skipped → not read", "条件に合わない → 読まない"),
            "centre": t("the cell itself → no change", "自分のマス → そのまま"),
            "bomb": t("a bomb", "爆弾") + add,
            "adds": t("next to a bomb", "爆弾のとなり") + add,
            "empty": t("no bomb", "爆弾ではない") + (add or t(" → no change", " → そのまま")),
        }[trace.verdict(n)]

    @property
    def title(self) -> str:
        t, offset = translator(self.lang), self.trace.visits[self.n].offset
        number = f"{order_mark(offset)} " if offset in OFFSETS else ""
        return f"{number}{direction_name(offset, t).capitalize()}{t(': ', '：')}{self.verdict}"

    @property
    def detail(self) -> str:
        visit = self.trace.visits[self.n]
        return "i = {}, j = {}, di = {}, dj = {}".format(*visit.cell, *visit.offset)

    @property
    def caption(self) -> Caption:
        t, visit = translator(self.lang), self.trace.visits[self.n]
        cell, target, total = indices(visit.cell), indices(visit.target), len(self.trace.visits)
        alt = t(
            f"Visit {self.n + 1} of {total}: cell {cell} looks at {target}. {self.title}.",
            f"{total} 回中 {self.n + 1} 回目。マス {cell} から {target} を調べる。{self.title}。",
        )
        rows = [row.text for row in working(self.trace, self.n)]
        return Caption(f"{cell} {self.title}", alt, "\n".join([alt, self.detail, *rows]))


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
        t, crash = translator(self.lang), self.trace.crash
        if crash:
            where = t(f" at line {crash.line}", f"{crash.line} 行目で") if crash.line else ""
            return t(f"Stopped{where}", f"{where}止まりました")
        if self.wrong:
            return t("Wrong: ", "誤り：") + cells_differ(len(self.wrong), self.lang)
        return t("Done: every cell is counted", "完成：すべてのマスを数えた")

    @property
    def detail(self) -> str:
        t, trace = translator(self.lang), self.trace
        h, w = board_size(trace.board)
        if trace.crash:
            return t(trace.crash.en, trace.crash.ja)
        if len(bombs_of(trace.board)) == h * w:
            return t("Every cell is a bomb: nothing to count.", "全部が爆弾なので、数えません。")
        if not trace.visits:
            return t(
                "No visits to show: this style of code cannot be followed cell by cell. "
                "Here is its result.",
                "この書き方は 1 マスずつ追えないので、途中は表示できません。結果を示します。",
            )
        if self.wrong and trace.result:
            (i, j), right = self.wrong[0], self.right
            got = brief(trace.result[i][j], 12)
            return t(
                f"The first is [{i}][{j}]: it holds {got}, and should be {right[i][j]}.",
                f"最初の違いは [{i}][{j}] です。{got} ではなく、正しくは {right[i][j]} です。",
            )
        total = len(trace.visits)
        off = sum(not trace.is_on_board(visit.target) for visit in trace.visits)
        return t(
            f"{plural(total, 'visit')}, {off} off the board", f"{total} 回調べて、盤面外は {off} 回"
        )

    @property
    def caption(self) -> Caption:
        result = self.trace.result
        alt = f"{self.title}. {board_in_words(result, self.lang) if result else self.detail}"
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
        right = count_bombs(board, directions)
        trace = trace_file(Path(loop).absolute(), board)
    else:
        raise InputError(f"loop must be None or a file name, not {brief(loop)}.", star="loop")
    steps: list[LoopStep] = [VisitStep(trace, n, lang) for n in range(len(trace.visits))]
    if only_cell is not None and steps:
        return _only(steps, check_cell(*board_size(board), only_cell, "only_cell"))
    return [*steps, EndStep(trace, lang, right)]


def _only(steps: list[LoopStep], cell: Cell) -> list[LoopStep]:
    chosen: list[LoopStep] = [step for step in steps if step.group == cell]
    if chosen:
        return chosen
    raise InputError(
        f"the loop makes no visits from {cell}, as it skips bombs: "
        f"choose another cell, such as {steps[0].group}.",
        f"{cell} からは周囲を調べません（爆弾のマスは飛ばします）。"
        f"{steps[0].group} など別のマスにしてください。",
        star="only_cell",
    )
