"""`BombStory`, which tells a run as a count of bombs: in the lesson's words, and on one board."""

from collections.abc import Sequence
from functools import cached_property

from sweeplib.boards import BOMB, Board, Cell, board_size, bombs_of, is_on_board
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import Message, indices
from sweeplib.tracing.listing import CodeLine, called_lines, listing, neighbor_loop_lines
from sweeplib.tracing.other_visits import visits_by_reads
from sweeplib.tracing.run import Run
from sweeplib.tracing.trace import Trace
from sweeplib.tracing.visits import Visit
from sweeplib.tracing.worked_lines import WorkedLine
from sweeplib.views.bomb_titles import bomb_title
from sweeplib.views.captions import join_sentences
from sweeplib.views.counts_so_far import CountsSoFar
from sweeplib.views.named_boards import ShownBoard
from sweeplib.views.story import Story

_SAMPLED_VISITS = 2000  # enough to see which lines a loop runs


class BombStory(Story):
    """`given` is the board before the run, and `result` the function's answer if it gave one.

    A sketch's generator has no answer, and counts in the board that it is given.
    """

    speaks_of_bombs = True

    def __init__(
        self,
        run: Run,
        visits: list[Visit],
        lang: str,
        given: Board,
        result: Board | None = None,
        is_generator: bool = False,
    ) -> None:
        super().__init__(run, visits, lang, shows_code=not is_generator)
        self.given = given
        self.result = result
        self.right: Board = []  # the counts to compare a student's result with
        self._counts = CountsSoFar(run, self.visits, given, result, is_generator)

    @property
    def largest_size(self) -> tuple[int, int]:
        return board_size(self.given)

    def title(self, n: int) -> str:
        return bomb_title(self.run, self.visits[n], self.given, self.t)

    def summary(self, n: int) -> str:
        """Where visit `n` looks, the test that decides it, and the count."""
        t = self.t
        report = self.report(n)
        assert report
        cell, target = indices(report.cell), indices(report.visited)
        where = t(f"from cell {cell}", f"マス {cell} から調べる")
        if report.is_target_known:
            where = t(f"cell {cell} looks at {target}", f"マス {cell} から {target} を調べる")
        parts = [self.count_in_words(n) + where]
        if tests := [row for row in self.working(n) if row.result]:
            test, result = tests[-1].worked, tests[-1].result
            parts.append(t(f"The test {test} is {result}", f"条件 {test} は {result}"))
        i, j = report.cell
        count = self.boards(n)[0].values[i][j] if is_on_board(self.given, (i, j)) else None
        if count not in (None, BOMB):
            parts.append(t(f"The count is {count}", f"個数は {count}"))
        return join_sentences(t, *parts)

    def working(self, n: int) -> list[WorkedLine]:
        """The tests and the counting, without the likes of print()."""
        rows = super().working(n)
        return [row for row in rows if row.kind not in ("call", "sum") or row.raises]

    def label(self, row: WorkedLine) -> str:
        if row.role == "is -1":
            return self.t("bomb?", "爆弾？")
        if row.kind == "change":
            return self.t("count", "個数")
        return super().label(row)

    def listings(self, n: int) -> list[list[CodeLine]]:
        """The same loops in every step."""
        lines = {*self._loop_lines, *self.faulty_lines}
        if line := self.current_line(n):
            lines.add(line)
        return [listing(self.run.trace.source, lines)]

    def end_detail(self, differing: Sequence[Cell]) -> str:
        t = self.t
        h, w = board_size(self.given)
        if self.error or not self.result:
            return super().end_detail(differing)
        if len(bombs_of(self.given)) == h * w:
            return t(
                "Every cell is a bomb: nothing to count.",
                "すべて爆弾なので、数えるマスがありません。",
            )
        if not self.visits and differing and self.result == self.given:
            return t("The function leaves the board as it was.", "盤面が変わらないままです。")
        if not self.visits:
            return t(
                "No visits to show: this style of code cannot be followed cell by cell. "
                "Here is its result.",
                "この書き方は 1 マスずつトレースできないため、結果だけを示します。",
            )
        if differing:
            i, j = differing[0]
            got, expected = brief(self.result[i][j], 12), self.right[i][j]
            return t(
                f"The first is [{i}][{j}]: it holds {got}, and the lesson counts {expected}.",
                f"最初の違いは [{i}][{j}] です。あなたのプログラムの結果は {got}、"
                f"授業の数え方では {expected} です。",
            )
        return super().end_detail(differing)

    def no_visits_error(self, cell: Cell, reason: Message | None = None) -> InputError:
        i, j = cell
        if self.given[i][j] == BOMB:
            reason = Message(", as it skips bombs", "（爆弾のマスは除外します）")
        return super().no_visits_error(cell, reason)

    def _find_boards(self, n: int) -> list[ShownBoard]:
        return [ShownBoard(0, (), self._counts.after(n, self.moment(n)))]

    @cached_property
    def _loop_lines(self) -> set[int]:
        """The loops over the neighbours and the functions that they call, or else the function."""
        trace = self.run.trace
        sample = self.visits[:_SAMPLED_VISITS]
        scopes = {v.inside.scope for v in sample if v.inside and v.start == v.inside.start}
        if not self.visits:
            scopes = {number for number, scope in enumerate(trace.scopes) if scope.has_offsets}
        lines = {line for scope in scopes for line in neighbor_loop_lines(trace, scope)}
        if lines:
            return lines | called_lines(self.run, sample)
        first_call = next((event for event in trace.events if event[0] == "enter"), None)
        if first_call:
            return set(trace.scopes[first_call[1]].lines)
        return set(range(1, trace.source.text.count("\n") + 2))


def function_story(trace: Trace, given: Board, result: Board | None, lang: str) -> BombStory:
    """The story of a function like count_bombs: its visits from a cell, on a board of that size."""
    run = Run(trace)
    size = board_size(given)
    same_size = {number for number in range(len(trace.boards)) if run.boards.size(number) == size}
    on_board = [visit for visit in run.visits if visit.board in same_size]
    visits = [visit for visit in on_board if visit.is_from_cell] or visits_by_reads(trace, on_board)
    return BombStory(run, visits, lang, given, result)


def tests_for_bombs(trace: Trace) -> bool:
    """Whether the run compared a value with -1."""
    tests = {
        number
        for number, statement in enumerate(trace.statements)
        if statement.formulas[0].role in ("is -1", "about -1")
    }
    return any(event[0] == "start" and event[1] in tests for event in trace.events)
