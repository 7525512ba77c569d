"""The one account of a visit, from which `visits` and `walkthrough` take captions and marks.

It states only what was observed of the run. Where that leaves a doubt, it says less.
"""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from typing import Any, Literal, NamedTuple

from sweeplib.boards import BOMB, Cell
from sweeplib.tracing.event_log import CellAccess
from sweeplib.tracing.loop_run import Change, LoopRun

VisitOutcome = Literal[
    "crash",  # the visit raised an error
    "unclear",  # it is not known whether anything was read
    "off",  # not read, and the target is off the board
    "skipped",  # not read, because of a test that chooses directions
    "unread",  # not read, for a cause that is not known
    "wrap",  # the target is off the board, and the cell on the far edge was read
    "stray",  # some other cell than the target was read
    "centre",  # the target is the cell itself
    "bomb",  # the target was read, and is a bomb
    "empty",  # the target was read, and is no bomb
    "adds",  # the cell itself is a bomb, and the target's count was changed
    "altered",  # the target was a bomb at the start, and something other than -1 was read there
]


class VisitReport(NamedTuple):
    cell: Cell
    target: Cell  # the place that the visit is about
    outcome: VisitOutcome
    number: int = 1  # among the visits from `cell`, in the order in which the loop made them
    is_target_known: bool = True  # false if only the loop's counters point there
    read: Cell | None = None  # the cell that was really read, or the indices that raised
    found: Any = None  # what that cell held
    changes: list[Change] | None = None  # None if they are not known
    error: str = ""

    @property
    def offset(self) -> Cell:
        return self.target[0] - self.cell[0], self.target[1] - self.cell[1]

    @property
    def visited(self) -> Cell:
        """The place to highlight: the target, unless another cell was read instead."""
        return self.read if self.read and self.outcome == "stray" else self.target


class VisitReports:
    """`reports[n]` is the account of visit `n` of a run."""

    def __init__(self, run: LoopRun) -> None:
        self._run = run

    def __getitem__(self, n: int) -> VisitReport:
        run, cell, look = self._run, self._run.visits[n].cell, self.look(n)
        return VisitReport(
            cell=cell,
            target=self.target(n),
            outcome=self.outcome(n),
            number=bisect_left(self._visits_from[cell], n) + 1,
            is_target_known=bool(self._aim(n) or look),
            read=look and (look.reached or look.asked),
            found=look and look.old,
            changes=self._changes(n, look),
            error=run.error_at(n),
        )

    def of_cell(self, cell: Cell) -> list[VisitReport]:
        """Of every visit from that cell."""
        return [self[n] for n in self._visits_from.get(cell, [])]

    def target(self, n: int) -> Cell:
        """The place that visit `n` is about. If nothing else tells, it is [i + di][j + dj]."""
        visit, aim = self._run.visits[n], self._aim(n)
        if aim:
            return visit.target if self.counters_give_targets else aim
        look = self.look(n)
        return look.asked if look else visit.target

    def look(self, n: int) -> CellAccess | None:
        """The touch by which visit `n` looked at its neighbour, if one can be told from others."""
        if not self._run.sees_reads:
            return None
        if aim := self._aim(n):
            return next((touch for touch in self._run.accesses_of(n) if touch.asked == aim), None)
        away = self._touches_away(n)
        return away[0] if len({touch.asked for touch in away}) == 1 else None

    def outcome(self, n: int) -> VisitOutcome:
        run, cell, target, look = self._run, self._run.visits[n].cell, self.target(n), self.look(n)
        if run.error_at(n):
            return "crash"
        if not look or not look.reached:
            return self._outcome_without_read(n, look)
        if look.reached != target:
            is_far_edge = look.reached == self._wrapped(target)
            return "wrap" if is_far_edge and (look.asked == target or self._wraps) else "stray"
        changed = [change.place for change in self._changes(n, look) or []]
        is_bomb = look.old == BOMB
        if target == cell and not (is_bomb and changed):
            return "centre"
        if changed == [target] and self._was_bomb(cell) and not self._was_bomb(target):
            return "adds"
        if is_bomb:
            return "bomb"
        return "altered" if self._was_bomb(target) else "empty"

    @cached_property
    def first_offsets(self) -> set[Cell]:
        """Of enough visits to tell how far the loop reaches."""
        return {self[n].offset for n in range(min(200, len(self._run.visits)))}

    @cached_property
    def off_board(self) -> int | None:
        """How many visits have the outcome "off". None if others may belong with them."""
        run, count = self._run, 0
        for n in range(len(run.visits)):
            aim = self._aim(n)
            if aim and run.on_board(aim) and run.on_board(self.target(n)):
                continue
            outcome = self.outcome(n)
            if outcome in ("unread", "unclear"):
                return None
            count += outcome == "off"
        return count

    @cached_property
    def confirmed_offsets(self) -> frozenset[Cell]:
        """The (di, dj) at which [i + di][j + dj] was seen to be read.

        There are none if a read went elsewhere, or if such a place on the board was left out.
        """
        run, offsets, left_out = self._run, set(self._run.offsets_confirmed_elsewhere), set()
        for n, visit in enumerate(run.visits):
            asked = {touch.asked for touch in run.accesses_of(n)}
            if not asked <= {visit.cell, visit.target}:
                return frozenset()
            if visit.target in asked:
                offsets.add(visit.offset)
            elif run.on_board(visit.target) and not self._was_bomb(visit.cell):
                left_out.add(visit.offset)
        neighbors = offsets - {(0, 0)}
        if not run.sees_reads or not neighbors or neighbors & left_out:
            return frozenset()
        return frozenset(offsets)

    def _outcome_without_read(self, n: int, failed_look: CellAccess | None) -> VisitOutcome:
        """A `failed_look` raised an IndexError, which the code caught."""
        run, aim, target = self._run, self._aim(n), self.target(n)
        if not run.sees_reads or (self._touches_away(n) and not failed_look):
            return "unclear"
        if not aim and run.is_skipped(n):
            return "skipped"
        if not aim:  # a touch of the cell itself may have been the look
            return "unread" if self._reads_other_cells and not run.accesses_of(n) else "unclear"
        if run.visits[n].aim == target == run.visits[n].cell:
            return "centre"
        if run.is_skipped(n):
            return "skipped"
        return "unread" if run.on_board(aim) or run.on_board(target) else "off"

    def _changes(self, n: int, look: CellAccess | None) -> list[Change] | None:
        """A loop that does not yield at every iteration has earlier ones' accesses in a step."""
        accesses = self._run.accesses_of(n)
        if not self._run.sees_reads:
            return None
        if look and any(touch.is_change for touch in accesses[: accesses.index(look)]):
            return None
        if look and look.asked == self._run.visits[n].cell and self._touches_away(n):
            return None
        return self._run.changes(n)

    def _aim(self, n: int) -> Cell | None:
        """The indices with which visit `n` reads, or would have read, if they are known."""
        visit = self._run.visits[n]
        if visit.aim and self._aims_leave_their_cells:
            return visit.aim
        asked = {touch.asked for touch in self._run.accesses_of(n)}
        if asked == {visit.cell} and visit.target != visit.cell:
            return None  # a clamped read may have landed on the cell itself
        return visit.target if visit.offset in self.confirmed_offsets else None

    def _touches_away(self, n: int) -> list[CellAccess]:
        cell = self._run.visits[n].cell
        return [touch for touch in self._run.accesses_of(n) if touch.asked != cell]

    def _was_bomb(self, cell: Cell) -> bool:
        return self._run.on_board(cell) and self._run.board[cell[0]][cell[1]] == BOMB

    def _wrapped(self, cell: Cell) -> Cell:
        return cell[0] % len(self._run.board), cell[1] % len(self._run.board[0])

    @cached_property
    def _visits_from(self) -> dict[Cell, list[int]]:
        visits_from = defaultdict(list)
        for n, visit in enumerate(self._run.visits):
            visits_from[visit.cell].append(n)
        return visits_from

    @cached_property
    def _reads_other_cells(self) -> bool:
        return any(self._touches_away(n) for n in range(len(self._run.visits)))

    @cached_property
    def _aims_leave_their_cells(self) -> bool:
        """False if the read that was found in the source is only that of `cell[i][j]`."""
        return any(visit.aim not in (None, visit.cell) for visit in self._run.visits)

    @cached_property
    def counters_give_targets(self) -> bool:
        """Whether a visit is best told as one to [i + di][j + dj], which may read another cell.

        It is, if the code wraps round, clamps, or swaps row and column. It is not for `i - di` or
        `i + 2 * di`, which lead another way from every cell.
        """
        run = self._run
        if run.counters_misled_elsewhere:
            return False
        aims = [(visit, visit.aim) for visit in run.visits if visit.aim]
        if all(aim == visit.target for visit, aim in aims):
            return True
        ways = {(v.offset, (aim[0] - v.cell[0], aim[1] - v.cell[1])) for v, aim in aims}
        has_one_way_for_each_offset = len(ways) == len({offset for offset, _ in ways})
        if has_one_way_for_each_offset:
            return False
        on_board = [(visit.target, aim) for visit, aim in aims if run.on_board(visit.target)]
        return all(aim in (target, target[::-1]) for target, aim in on_board)

    @cached_property
    def _wraps(self) -> bool:
        """Whether every read is that of code with `% h` or `% w`. A clamp may be so by chance."""
        for n, visit in enumerate(self._run.visits):
            if look := self.look(n):
                for axis in 0, 1:
                    allowed = visit.target[axis], self._wrapped(visit.target)[axis]
                    if look.asked[axis] not in allowed:
                        return False
        return True
