"""The steps of every traced loop: one for each visit of a story, and one for its end."""

from collections.abc import Sequence
from dataclasses import dataclass

from sweeplib.boards import Cell, check_cell, is_on_board
from sweeplib.drawing import colors
from sweeplib.drawing.board import Tints, Values, board_in_words
from sweeplib.drawing.looks import CellLabel
from sweeplib.player import Caption
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import Translate, indices
from sweeplib.tracing.visit_report import VisitReport, report_of
from sweeplib.tracing.visits import Visit
from sweeplib.views.captions import code_in_words, join_lines, labelled
from sweeplib.views.named_boards import ShownBoard
from sweeplib.views.story import Story


@dataclass(slots=True)
class Step:
    """Visit `n` of a story."""

    story: Story
    n: int

    @property
    def visit(self) -> Visit | None:
        return self.story.visits[self.n]

    @property
    def report(self) -> VisitReport | None:
        return self.story.report(self.n)

    @property
    def fault(self) -> InputError | None:
        return None

    @property
    def differing(self) -> Sequence[Cell]:
        return ()

    @property
    def current(self) -> Cell | None:
        """The cell [i][j], which is being worked on."""
        visit = self.visit
        return visit.cell if visit else None

    @property
    def visited(self) -> Cell | None:
        """The place [i + di][j + dj], or wherever an edited loop goes for that (di, dj)."""
        report = self.report
        return report.visited if report else None

    @property
    def group(self) -> Cell | None:
        """The ↑ and ↓ keys pass all the steps of one group at once."""
        return self.current

    @property
    def boards(self) -> list[ShownBoard]:
        return self.story.boards(self.n)

    @property
    def values(self) -> Values:
        """What the first board shows."""
        return self.boards[0].values

    def number(self, i: int, j: int) -> str:
        """The text of that cell. In a count of bombs, it is "" until the loop comes to the cell."""
        return self._text_on(self.boards[0], (i, j))

    def current_on(self, board: ShownBoard) -> Cell | None:
        """The current cell, if it is on that board or on another of the same size."""
        visit, boards = self.visit, self.story.run.boards
        if not visit or not visit.cell or not is_on_board(board.values, visit.cell):
            return None
        if self.story.speaks_of_bombs or visit.board is None:
            return visit.cell
        return visit.cell if boards.are_alike(board.number, visit.board) else None

    def _text_on(self, board: ShownBoard, cell: Cell) -> str:
        i, j = cell
        value = board.values[i][j] if is_on_board(board.values, cell) else None
        if isinstance(value, CellLabel):
            return value.text
        return "" if value is None else brief(value, 6)

    @property
    def title(self) -> str:
        return self.story.title(self.n)

    @property
    def detail(self) -> str:
        return self.story.counters(self.story.visits[self.n])

    @property
    def faulty_lines(self) -> Sequence[int]:
        return self.story.faulty_lines

    def tints(self, board: ShownBoard) -> Tints:
        """The fills that mark the visit on that board."""
        story, visit, report = self.story, self.story.visits[self.n], self.report
        tints = {}
        is_its_board = story.speaks_of_bombs or board.number == visit.board
        if report and is_its_board and report.is_target_known:
            tints[report.visited] = colors.VISITED_TINT
        accesses = [] if story.speaks_of_bombs else story.run.accesses(visit)
        accesses = [access for access in accesses if access.board == board.number]
        for access in sorted(accesses, key=lambda access: access.sets_cell):
            tint = colors.WRITTEN_TINT if access.sets_cell else colors.VISITED_TINT
            tints[access.reached or access.indices] = tint
        cell = self.current_on(board)
        if cell and is_its_board and (visit.is_from_cell or cell not in tints):
            # White ink on a dark cell would turn a black ● into a white one.
            is_symbol = not self._text_on(board, cell).isascii()
            tints[cell] = colors.CURRENT_TINT if is_symbol else colors.CURRENT
        elif cell:
            tints.setdefault(cell, colors.CURRENT_TINT)
        return tints

    @property
    def caption(self) -> Caption:
        story, t = self.story, self.story.t
        summary = story.summary(self.n)
        visit = story.visits[self.n]
        title = self.title
        if visit.cell and visit.is_from_cell:
            title = f"{indices(visit.cell)} {title}"
        boards = self._boards_in_words()
        if not story.shows_code:
            return Caption(title, join_lines(summary, self.detail, boards))
        rows = story.working(self.n)
        working = [labelled(story.label(row), row.text, t) for row in rows]
        heading = t("With this visit's values", "この回の値を入れると")
        alt = [summary, self.detail, code_in_words(heading, working, t), boards]
        notes = join_lines(summary, self.detail, *(row.text for row in rows))
        return Caption(title, join_lines(*alt, self._code_in_words()), notes)

    def _boards_in_words(self) -> str:
        t = self.story.t
        lines = []
        for board in self.boards:
            words = board_in_words(board.values, t, self.tints(board))
            lines.append(labelled(board_title(board, t), words, t) if board.names else words)
        return join_lines(*lines)

    def _code_in_words(self) -> str:
        """The step's code, then the lines that the picture marks in it."""
        story, t = self.story, self.story.t
        source = story.run.trace.source
        current_line = story.current_line(self.n)
        lines, remarks = [], []
        for number, code in story.listings(self.n)[-1]:
            _, shown_number = source.in_cell(number)
            lines.append(f"{shown_number} {code}" if source.is_file else code)
            if number in self.faulty_lines:
                remarks.append(labelled(t("A faulty line", "誤りのある行"), code.strip(), t))
            if number == current_line:
                label = t("The marked line", "印のある行")
                remarks.append(labelled(label, code.strip(), t))
        return join_lines(code_in_words(t("The code", "プログラム"), lines, t), *remarks)


class LastStep(Step):
    """The finished boards; or the boards as far as the run got, and its `fault`.

    A sketch's generator may raise in a visit that it never yields. That is the `fatal_visit`.
    """

    group = None

    def __init__(self, story: Story, fatal_visit: Visit | None = None) -> None:
        super().__init__(story, len(story.visits))
        self.differing_cells: Sequence[Cell] = ()  # from the counts that it was compared with
        self._fatal_visit = fatal_visit

    @property
    def visit(self) -> Visit | None:
        return self._fatal_visit

    @property
    def report(self) -> VisitReport | None:
        return report_of(self.story.run, self._fatal_visit) if self._fatal_visit else None

    @property
    def fault(self) -> InputError | None:
        return self.story.error

    @property
    def differing(self) -> Sequence[Cell]:
        return self.differing_cells

    @property
    def title(self) -> str:
        return self.story.end_title(len(self.differing))

    @property
    def detail(self) -> str:
        if self.fault and not self.story.shows_code:  # the error then has a band of its own
            return self.story.counters(self._fatal_visit) if self._fatal_visit else ""
        return self.story.end_detail(self.differing)

    @property
    def faulty_lines(self) -> Sequence[int]:
        line = self.story.current_line(self.n)
        return [line] if line else []

    def tints(self, board: ShownBoard) -> Tints:
        return dict.fromkeys(self.differing, colors.WRONG_TINT)

    @property
    def caption(self) -> Caption:
        story, t = self.story, self.story.t
        parts = [self.title, self.detail]
        fault = story.run.trace.fault
        if fault and not story.shows_code:
            if line := story.run.trace.source.line(fault.line or 0).strip():
                parts.append(labelled(t("The line that failed", "止まった行"), line, t))
            parts.append(t(fault.en, fault.ja))
        notes = join_lines(*parts, self._boards_in_words())
        if not story.shows_code:
            return Caption(self.title, notes)
        return Caption(self.title, join_lines(notes, self._code_in_words()), notes)


def board_title(board: ShownBoard, t: Translate) -> str:
    """Its name or, if the code has several for it, all of them and that they are one list."""
    if len(board.names) == 1:
        return board.names[0]
    names = t(" and ", " と ").join(board.names)
    return t(f"{names} are one list", f"{names} は同じリスト")


def steps_of(last: LastStep, only_cell: object) -> list[Step]:
    """A step for each visit of the last step's story, and then that one.

    With `only_cell`, that cell's steps alone, and the last one only if the run ended in a fault.
    """
    story = last.story
    if only_cell is None or not story.visits:
        return [*(Step(story, n) for n in range(len(story.visits))), last]
    cell = check_cell(*story.largest_size, only_cell, "only_cell")
    steps = [Step(story, n) for n, visit in enumerate(story.visits) if visit.cell == cell]
    if last.fault:
        steps.append(last)
    if not steps:
        raise story.no_visits_error(cell)
    return steps
