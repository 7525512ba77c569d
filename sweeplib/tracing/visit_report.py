"""Work out what became of a visit's target, for the captions and marks that describe it.

A report states only what was observed, and says less where that leaves a doubt.
"""

from typing import Literal, NamedTuple

from sweeplib.boards import Cell
from sweeplib.tracing.run import Access, Run
from sweeplib.tracing.values import Value
from sweeplib.tracing.visits import Visit

VisitOutcome = Literal[
    "crash",  # the visit raised an error
    "unclear",  # it is not known where it went, or whether it got there
    "off",  # the target was not used, and is off the board
    "skipped",  # not used, because of a test that chooses directions
    "unread",  # not used, for a cause that is not known
    "wrap",  # the target is off the board, and the cell on the far edge was used
    "stray",  # some other cell than the target was used
    "used",  # the target was read or written
]


class VisitReport(NamedTuple):
    """What is known of one visit from `cell`."""

    cell: Cell
    target: Cell  # the place that the visit means to look at
    outcome: VisitOutcome
    number: int = 1  # among the visits from `cell`, in the order in which the loop made them
    is_target_known: bool = True  # if not, `target` is what a sketch yielded, or else `cell`
    read: Cell | None = None  # the cell that was really used, or the indices that raised
    found: Value = None  # what that cell held
    error: str = ""  # the name of the exception that it raised

    @property
    def offset(self) -> Cell:
        return self.target[0] - self.cell[0], self.target[1] - self.cell[1]

    @property
    def visited(self) -> Cell:
        """The place to highlight: the target, unless another cell was read instead."""
        return self.read if self.read and self.outcome == "stray" else self.target


def report_of(run: Run, visit: Visit) -> VisitReport | None:
    """None if the visit is about no cell."""
    if visit.cell is None:
        return None
    i, j = visit.cell
    di, dj = visit.offset
    accesses = run.accesses(visit)
    at_indices = [access for access in accesses if access.indices == visit.indices]
    on_its_board = [access for access in at_indices if access.board == visit.board]
    access = next(iter(on_its_board or at_indices), None)
    error = run.error_in(visit)
    return VisitReport(
        cell=visit.cell,
        target=(i + di, j + dj),
        outcome="crash" if error else _outcome(run, visit, access, accesses),
        number=visit.number,
        is_target_known=visit.target is not None,
        read=access and (access.reached or access.indices),
        found=access.old if access else None,
        error=error,
    )


def _outcome(run: Run, visit: Visit, access: Access | None, accesses: list[Access]) -> VisitOutcome:
    """`access` is the visit's first at its indices."""
    if visit.board is None or visit.target is None or visit.indices is None:
        return "skipped" if not accesses and _is_skipped(run, visit) else "unclear"
    if access and access.reached:
        if access.reached == visit.target:
            return "used"
        is_far_edge = access.reached == run.boards.reached(visit.board, visit.target)
        has_modulo = visit.inside is not None and run.trace.scopes[visit.inside.scope].wraps
        return "wrap" if is_far_edge and (access.indices == visit.target or has_modulo) else "stray"

    uses_other_cells = any(other.indices not in (visit.cell, visit.indices) for other in accesses)
    if visit.is_cut_short or uses_other_cells:
        return "unclear"
    if _is_skipped(run, visit):
        return "skipped"
    places = visit.indices, visit.target
    return "unread" if any(run.boards.is_on(visit.board, place) for place in places) else "off"


def _is_skipped(run: Run, visit: Visit) -> bool:
    """Whether the last statement that it ran is a test that chooses directions."""
    for kind, *fields in reversed(run.events_of(visit)):
        if kind == "start":
            return run.trace.statements[fields[0]].chooses_directions
    return False
