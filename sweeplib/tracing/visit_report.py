"""Work out what happened in each visit of a run, for the captions and marks that describe it.

A visit is one iteration of the loops over a cell's neighbours. The sketches `visits` and
`walkthrough` both use these reports. A report states only what was observed of the run, and says
less where that leaves a doubt.

Say that a loop with no bounds check is at i = 0, j = 0, di = -1, dj = 0, on a board of 3 rows:

    cell           (0, 0)   the cell that is being counted
    target         (-1, 0)  the place that the visit means to look at, usually [i + di][j + dj]
    read indices   (-1, 0)  what the code puts in the brackets; (2, 0) if it had `% h`
    reached, read  (2, 0)   the cell that Python really gives for those indices

"Calibration" is a second run of the same code on a fixed board, which settles what a small board
leaves open.
"""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from typing import Any, Literal, NamedTuple

from sweeplib.boards import BOMB, Cell
from sweeplib.tracing.event_log import CellAccess
from sweeplib.tracing.loop_run import Change, LoopRun

_SAMPLED_VISITS = 200  # enough to see how far a loop reaches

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
    """What is known of one visit from `cell`."""

    cell: Cell
    target: Cell  # the place that the visit means to look at
    outcome: VisitOutcome
    number: int = 1  # among the visits from `cell`, in the order in which the loop made them
    is_target_known: bool = True  # false if `target` is only assumed from di and dj
    read: Cell | None = None  # the cell that was really read, or the indices that raised
    found: Any = None  # what that cell held
    changes: list[Change] | None = None  # None if they are not known
    error: str = ""  # the name of the exception that it raised

    @property
    def offset(self) -> Cell:
        return self.target[0] - self.cell[0], self.target[1] - self.cell[1]

    @property
    def visited(self) -> Cell:
        """The place to highlight: the target, unless another cell was read instead."""
        return self.read if self.read and self.outcome == "stray" else self.target


class VisitReports:
    """`reports[n]` is the report of visit `n` of a run, worked out when it is asked for."""

    def __init__(self, run: LoopRun) -> None:
        self._run = run

    def __getitem__(self, n: int) -> VisitReport:
        cell = self._run.visits[n].cell
        access = self.neighbor_access(n)
        read = found = None
        if access:
            read = access.reached or access.indices
            found = access.old  # for a read, the value that it got
        return VisitReport(
            cell=cell,
            target=self.target(n),
            outcome=self.outcome(n),
            number=bisect_left(self._visits_by_cell[cell], n) + 1,
            is_target_known=bool(self._read_indices(n) or access),
            read=read,
            found=found,
            changes=self._known_changes(n, access),
            error=self._run.error_at(n),
        )

    def of_cell(self, cell: Cell) -> list[VisitReport]:
        """The reports of all visits from that cell."""
        return [self[n] for n in self._visits_by_cell.get(cell, [])]

    def target(self, n: int) -> Cell:
        """Where visit `n` means to look. Without other evidence, it is [i + di][j + dj]."""
        visit = self._run.visits[n]
        if indices := self._read_indices(n):
            return visit.target if self.counters_give_targets else indices
        access = self.neighbor_access(n)
        return access.indices if access else visit.target

    def neighbor_access(self, n: int) -> CellAccess | None:
        """The access by which visit `n` got at its neighbour, if that one can be identified."""
        if not self._run.sees_reads:
            return None
        if indices := self._read_indices(n):
            for access in self._run.accesses_of(n):
                if access.indices == indices:
                    return access
            return None
        accesses = self._accesses_to_other_cells(n)
        return accesses[0] if len({access.indices for access in accesses}) == 1 else None

    def outcome(self, n: int) -> VisitOutcome:
        run = self._run
        if run.error_at(n):
            return "crash"
        access = self.neighbor_access(n)
        if not access or not access.reached:
            return self._outcome_without_read(n, access)

        cell = run.visits[n].cell
        target = self.target(n)
        if access.reached != target:
            is_far_edge = access.reached == self._wrapped(target)
            if is_far_edge and (access.indices == target or self._always_wraps):
                return "wrap"
            return "stray"

        changed = [change.place for change in self._known_changes(n, access) or []]
        is_bomb = access.old == BOMB
        # A loop that does not skip bombs counts its own cell as one, and that should show.
        if target == cell and not (is_bomb and changed):
            return "centre"
        if changed == [target] and run.was_bomb(cell) and not run.was_bomb(target):
            return "adds"
        if is_bomb:
            return "bomb"
        return "altered" if run.was_bomb(target) else "empty"

    @cached_property
    def first_offsets(self) -> set[Cell]:
        """The offsets of the first visits, which show how far the loop reaches."""
        return {self[n].offset for n in range(min(_SAMPLED_VISITS, len(self._run.visits)))}

    @cached_property
    def off_board_count(self) -> int | None:
        """How many visits have the outcome "off". None if some visit's outcome is in doubt."""
        run = self._run
        count = 0
        for n in range(len(run.visits)):
            indices = self._read_indices(n)
            if indices and run.on_board(indices) and run.on_board(self.target(n)):
                continue
            outcome = self.outcome(n)
            if outcome in ("unread", "unclear"):
                return None
            if outcome == "off":
                count += 1
        return count

    @cached_property
    def confirmed_offsets(self) -> frozenset[Cell]:
        """The (di, dj) at which [i + di][j + dj] was seen to be read.

        None are confirmed if any read went elsewhere, or if one of these offsets led to a cell on
        the board and that cell was not read.
        """
        run = self._run
        offsets = set(run.offsets_confirmed_by_calibration)
        left_out = set()
        for n, visit in enumerate(run.visits):
            accessed = {access.indices for access in run.accesses_of(n)}
            if not accessed <= {visit.cell, visit.target}:
                return frozenset()
            if visit.target in accessed:
                offsets.add(visit.offset)
            elif run.on_board(visit.target) and not run.was_bomb(visit.cell):
                left_out.add(visit.offset)
        neighbor_offsets = offsets - {(0, 0)}
        if not run.sees_reads or not neighbor_offsets or neighbor_offsets & left_out:
            return frozenset()
        return frozenset(offsets)

    @cached_property
    def counters_give_targets(self) -> bool:
        """Whether a visit is best described as one to [i + di][j + dj], whatever cell it reads.

        It is, if the code wraps round, clamps, or swaps row and column. It is not for `i - di` or
        `i + 2 * di`, which lead another way from every cell.
        """
        run = self._run
        if run.counters_refuted_by_calibration:
            return False
        reads = [(visit, visit.read_indices) for visit in run.visits if visit.read_indices]
        if all(indices == visit.target for visit, indices in reads):
            return True

        offset_pairs = set()  # the offset by the counters, and the offset of the read
        for visit, (row, column) in reads:
            i, j = visit.cell
            offset_pairs.add((visit.offset, (row - i, column - j)))
        counter_offsets = {counter_offset for counter_offset, _ in offset_pairs}
        # If each (di, dj) always reads at one other offset, that offset describes the visit better.
        if len(offset_pairs) == len(counter_offsets):
            return False

        return all(
            visit.target in ((row, column), (column, row))
            for visit, (row, column) in reads
            if run.on_board(visit.target)
        )

    def _outcome_without_read(self, n: int, failed_access: CellAccess | None) -> VisitOutcome:
        """`failed_access` is a read of the neighbour whose IndexError the code caught."""
        run = self._run
        if not run.sees_reads or (self._accesses_to_other_cells(n) and not failed_access):
            return "unclear"
        indices = self._read_indices(n)
        if not indices:
            if run.is_skipped(n):
                return "skipped"
            # An access to the cell itself may have been the read of the neighbour.
            return "unread" if self._reads_other_cells and not run.accesses_of(n) else "unclear"
        visit = run.visits[n]
        target = self.target(n)
        if visit.read_indices == target == visit.cell:
            return "centre"
        if run.is_skipped(n):
            return "skipped"
        return "unread" if run.on_board(indices) or run.on_board(target) else "off"

    def _known_changes(self, n: int, neighbor_access: CellAccess | None) -> list[Change] | None:
        """The changes that visit `n` made. None if some may be those of an earlier iteration.

        If a loop does not yield at every iteration, a visit also holds earlier ones' accesses.
        """
        run = self._run
        if not run.sees_reads:
            return None
        if neighbor_access:
            accesses = run.accesses_of(n)
            earlier = accesses[: accesses.index(neighbor_access)]
            if any(access.is_change for access in earlier):
                return None
            if neighbor_access.indices == run.visits[n].cell and self._accesses_to_other_cells(n):
                return None
        return run.changes(n)

    def _read_indices(self, n: int) -> Cell | None:
        """The indices with which visit `n` reads, or would have read, if they are known."""
        visit = self._run.visits[n]
        if visit.read_indices and self._source_shows_neighbor_read:
            return visit.read_indices
        accessed = {access.indices for access in self._run.accesses_of(n)}
        if accessed == {visit.cell} and visit.target != visit.cell:
            return None  # a clamped read may have landed on the cell itself
        return visit.target if visit.offset in self.confirmed_offsets else None

    def _accesses_to_other_cells(self, n: int) -> list[CellAccess]:
        cell = self._run.visits[n].cell
        return [access for access in self._run.accesses_of(n) if access.indices != cell]

    def _wrapped(self, cell: Cell) -> Cell:
        """The cell that it stands for if the board's opposite edges are joined."""
        return cell[0] % len(self._run.board), cell[1] % len(self._run.board[0])

    @cached_property
    def _visits_by_cell(self) -> dict[Cell, list[int]]:
        visits_by_cell = defaultdict(list)
        for n, visit in enumerate(self._run.visits):
            visits_by_cell[visit.cell].append(n)
        return visits_by_cell

    @cached_property
    def _reads_other_cells(self) -> bool:
        return any(self._accesses_to_other_cells(n) for n in range(len(self._run.visits)))

    @cached_property
    def _source_shows_neighbor_read(self) -> bool:
        """False if the read that was found in the source is only that of `cell[i][j]`."""
        return any(visit.read_indices not in (None, visit.cell) for visit in self._run.visits)

    @cached_property
    def _always_wraps(self) -> bool:
        """Whether every read fits code with `% h` or `% w`. One clamped read may fit by chance."""
        for n, visit in enumerate(self._run.visits):
            if access := self.neighbor_access(n):
                row, column = access.indices
                target_row, target_column = visit.target
                wrapped_row, wrapped_column = self._wrapped(visit.target)
                if row not in (target_row, wrapped_row):
                    return False
                if column not in (target_column, wrapped_column):
                    return False
        return True
