"""`Story`, what the pictures of a traced run say and show, in the program's own names.

`BombStory`, in bomb_story.py, tells a count of bombs in the lesson's words instead. In both, `n` is
an index into `visits`, and the index after the last stands for the end of the run.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache, partial

from sweeplib.boards import Cell
from sweeplib.drawing.board import Values
from sweeplib.drawing.looks import Looks
from sweeplib.drawing.visit import ring_width
from sweeplib.support.errors import InputError
from sweeplib.support.language import Message, plural, translator
from sweeplib.tracing.listing import CodeLine, called_lines, lines_around, listing
from sweeplib.tracing.run import Run
from sweeplib.tracing.values import as_code, is_shown
from sweeplib.tracing.visit_report import VisitReport, report_of
from sweeplib.tracing.visits import Visit
from sweeplib.tracing.worked_lines import WorkedLine, worked_lines
from sweeplib.views.named_boards import NamedBoards, ShownBoard
from sweeplib.views.plain_titles import plain_title

_SAMPLED_VISITS = 200  # enough to see how far a loop reaches
_MOST_LATER_VISITS = 50  # that are numbered before they are made
_LINES_AROUND_A_FAULT = 3  # on each side, if it is in no loop or function
_LABELS = {  # by the role of a worked line; any other is labelled with its line number
    "straight": Message("straight?", "上下左右？"),
    "offset": Message("offset?", "方向は？"),
    "row": Message("row", "行"),
    "column": Message("column", "列"),
    "row inside": Message("row inside?", "行は盤面内？"),
    "column inside": Message("col. inside?", "列は盤面内？"),
}


class Story:
    """`visits` are those of the run that get a step. `only_board` is the one board to show.

    If `shows_code`, the pictures have the code and its working, and so do their alt texts.
    """

    speaks_of_bombs = False
    faulty_lines: Sequence[int] = ()  # to mark as mistaken in every step

    def __init__(
        self,
        run: Run,
        visits: list[Visit],
        lang: str,
        looks: Looks | None = None,
        only_board: int | None = None,
        shows_code: bool = True,
    ) -> None:
        self.run = run
        self.visits = run.worth_showing(visits)
        self.lang = lang
        self.t = translator(lang)
        self.named_boards = NamedBoards(run, looks or Looks())
        self.shows_code = shows_code
        self.error = run.trace.error
        self._only_board = only_board
        self._is_cut_short = len(self.visits) < len(visits)
        # Drawing one step asks for each of these many times.
        self._working = lru_cache(maxsize=1)(partial(worked_lines, run))
        self.boards = lru_cache(maxsize=1)(self._find_boards)

    def moment(self, n: int) -> int:
        """The moment of the run that step `n` shows."""
        if n < len(self.visits):
            return self.visits[n].stop
        return self.visits[-1].stop if self._is_cut_short else self.run.end

    def report(self, n: int) -> VisitReport | None:
        return report_of(self.run, self.visits[n]) if n < len(self.visits) else None

    def reports_of_round(self, visit: Visit) -> list[VisitReport]:
        """Those of all the visits from the same cell, or of this one alone if it is from none."""
        visits = visit.round[: visit.number + _MOST_LATER_VISITS] or [visit]
        reports = [report_of(self.run, each) for each in visits]
        return [report for report in reports if report]

    def shades(self, board: ShownBoard, n: int) -> Values:
        """The board for cells that are too small for their values."""
        if self.speaks_of_bombs:
            return board.values
        return self.named_boards.shades(board, self.moment(n))

    def ring_of(self, board: ShownBoard) -> int:
        """How many places to show beyond each edge of the board."""
        if not self.shows_code or self.speaks_of_bombs:
            return self._ring_for_offsets
        return self.named_boards.ring_of(board)

    @property
    def largest_size(self) -> tuple[int, int]:
        """The most rows and the most columns that a board has."""
        sizes = [self.run.boards.size(number) for number in range(len(self.run.trace.boards))]
        return max(h for h, _ in sizes), max(w for _, w in sizes)

    def title(self, n: int) -> str:
        return plain_title(self.run, self.visits[n], self.working(n), self.t, not self.follows_rays)

    def counters(self, visit: Visit) -> str:
        """Such as "i = 0, j = 2, di = 1, dj = 0"."""
        variables = self.run.variables(visit)
        if visit.cell and visit.yielded_offset:
            numbers = visit.cell + visit.yielded_offset
            variables = dict(zip(("i", "j", "di", "dj"), numbers, strict=True))
        texts = {name: as_code(value) for name, value in variables.items() if is_shown(value)}
        without_rows = {name: text for name, text in texts.items() if not text.startswith("[")}
        return ", ".join(f"{name} = {text}" for name, text in without_rows.items())

    def summary(self, n: int) -> str:
        """How the alt text of visit `n` begins."""
        return self.count_in_words(n) + self.title(n)

    def count_in_words(self, n: int) -> str:
        total = len(self.visits)
        return self.t(f"Visit {n + 1} of {total}: ", f"{total} 回中 {n + 1} 回目。")

    def working(self, n: int) -> list[WorkedLine]:
        return self._working(self.visits[n])

    def label(self, row: WorkedLine) -> str:
        """What stands before a worked line."""
        if row.role in _LABELS:
            return self.t(*_LABELS[row.role])
        _, line = self.run.trace.source.in_cell(row.line)
        return self.t(f"line {line}", f"{line} 行目")

    def current_line(self, n: int) -> int | None:
        """The line that decided visit `n`, or the one at which the run stopped."""
        fault = self.run.trace.fault
        if fault and (n == len(self.visits) or self.run.error_in(self.visits[n])):
            return fault.line
        working = self.working(n) if n < len(self.visits) else []
        if not self.speaks_of_bombs:
            working = [row for row in working if row.kind == "change"] or working
        return working[-1].line if working else None

    def listings(self, n: int) -> list[list[CodeLine]]:
        """The code that goes with step `n`. Each choice has more of it than the one before."""
        trace = self.run.trace
        line = self.current_line(n)
        if trace.fault and line and n == len(self.visits):
            nearby = range(line - _LINES_AROUND_A_FAULT, line + _LINES_AROUND_A_FAULT + 1)
            scopes = lines_around(trace, line) or [list(nearby)]
            return [listing(trace.source, lines) for lines in scopes]
        if not self.visits:
            return [[]]
        visit = self.visits[min(n, len(self.visits) - 1)]
        ran = {row.line for row in self._working(visit)}
        if not visit.inside:
            return [listing(trace.source, ran)]
        own = trace.scopes[visit.inside.scope].lines
        around = [{*lines} for lines in lines_around(trace, own[0]) if lines[-1] >= own[-1]]
        if n == len(self.visits):
            return [listing(trace.source, around[-1])]
        choices = [lines for lines in around if lines >= ran] or [lines | ran for lines in around]
        choices.append(choices[-1] | called_lines(self.run, [visit]))
        return [listing(trace.source, lines) for lines in choices]

    def end_title(self, differing: int) -> str:
        """The title of the last step: the run stopped, differs in so many cells, or is done."""
        t = self.t
        fault = self.run.trace.fault
        if fault and fault.line:
            en, ja = self.run.trace.source.where(fault.line)
            return t(f"Stopped at {en}", f"{ja}で止まりました")
        if fault:
            return t("Stopped", "止まりました")
        if differing:
            # It does not say "wrong", because the rule may have been changed on purpose.
            return t(
                f"This differs from the lesson's count in {plural(differing, 'cell')}",
                f"授業の数え方と {differing} マスで結果が異なります",
            )
        if self.speaks_of_bombs:
            return t("Done: every cell is counted", "完成：すべてのマスを数えた")
        return t("Done: the program has finished", "完成：最後まで実行した")

    def end_detail(self, differing: Sequence[Cell]) -> str:
        """The fault, or how many visits were made and how many of them were off the board.

        It never says "0 off the board", because the code may have left those out without a trace.
        """
        t = self.t
        if fault := self.run.trace.fault:
            return t(fault.en, fault.ja) + self._remark_if_cut_short()
        visits, off_board = len(self.visits), self._off_board_count
        made = t(plural(visits, "visit"), f"調べたのは {visits} 回")
        if not off_board:
            return made
        return made + t(f", {off_board} off the board", f"、そのうち盤面外は {off_board} 回")

    def no_visits_error(self, cell: Cell, reason: Message | None = None) -> InputError:
        """The error for a sketch whose `only_cell` is a cell that has no visits."""
        en, ja = reason or ("", "")
        other = next((visit.cell for visit in self.visits if visit.cell), None)
        return InputError(
            f"the loop makes no visits from {cell}{en}: choose another cell, such as {other}.",
            f"{cell} からは隣接するマスを調べません{ja}。{other} など別のマスにしてください。",
            star="only_cell",
        )

    def _remark_if_cut_short(self) -> str:
        if not self._is_cut_short:
            return ""
        count = len(self.visits)
        return self.t(
            f" The picture stops after visit {count}.", f"図は {count} 回目までを示しています。"
        )

    def _find_boards(self, n: int) -> list[ShownBoard]:
        moment = self.moment(n)
        if self._only_board is not None:
            return [self.named_boards.board(self._only_board, moment)]
        if n == len(self.visits):
            return self.named_boards.finished(moment, self.moment(max(0, n - 1)))
        visit = self.visits[n]
        in_use = [visit.board, *(access.board for access in self.run.accesses(visit))]
        return self.named_boards.at(moment, in_use)

    @cached_property
    def follows_rays(self) -> bool:
        """Whether the visits go on along straight lines, as in Othello. These get no ① to ⑨."""
        if self.speaks_of_bombs or not self.shows_code:
            return False
        offsets = {visit.offset for visit in self.visits if visit.has_direction}
        are_straight = all(di == 0 or dj == 0 or abs(di) == abs(dj) for di, dj in offsets)
        return are_straight and ring_width(offsets) > 1

    @cached_property
    def _ring_for_offsets(self) -> int:
        """One that holds any visit like the first ones, from any cell."""
        return ring_width(visit.offset for visit in self.visits[:_SAMPLED_VISITS])

    @cached_property
    def _off_board_count(self) -> int | None:
        """How many visits have the outcome "off". None if some visit's outcome is in doubt."""
        count = 0
        for n, visit in enumerate(self.visits):
            if visit.board is not None and visit.indices:
                if self.run.boards.is_on(visit.board, visit.indices):
                    continue
            elif not visit.is_from_cell:
                continue
            report = self.report(n)
            if not report or report.outcome in ("unread", "unclear"):
                return None
            if report.outcome == "off":
                count += 1
        return count
