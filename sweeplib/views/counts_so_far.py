"""The one board that shows a count of bombs: the bombs, and each count as far as it has got.

The code counts either in cells (``cell[i][j] += 1``), perhaps those of a second board, or in a
count variable (``n += 1``). A cell is blank until the loop comes to it.
"""

from functools import cached_property
from typing import Any

from sweeplib.boards import BOMB, Board, Cell, board_size, is_on_board
from sweeplib.tracing.run import Run
from sweeplib.tracing.values import Value, as_code
from sweeplib.tracing.visits import Visit


class CountsSoFar:
    """The arguments are as for `BombStory`."""

    def __init__(
        self, run: Run, visits: list[Visit], given: Board, result: Board | None, is_generator: bool
    ) -> None:
        self._run = run
        self._visits = visits
        self._given = given
        self._result = result
        self._is_generator = is_generator

    def after(self, n: int, moment: int) -> list[list[Any]]:
        """The board after visit `n`, which ends at that moment. None stands for a blank."""
        is_finished = n == len(self._visits) and not self._run.trace.fault
        if is_finished and self._result:
            return self._result
        shown: list[list[Any]] = [
            [value if value != 0 or is_finished else None for value in row] for row in self._given
        ]
        if self._visits:
            self._show_visited_cells(shown, min(n, len(self._visits) - 1))
        if self._count_board is not None:
            for (i, j), value in self._run.boards.written(self._count_board, moment).items():
                shown[i][j] = as_code(value) if isinstance(value, list | tuple) else value
        return shown

    def _show_visited_cells(self, shown: list[list[Any]], n: int) -> None:
        """Code that counts in cells starts each from its first value. With a count variable, the
        cells that are done show their results, and the current one the count so far."""
        visit = self._visits[n]
        for (i, j), first_visit in self._first_visits.items():
            if first_visit > n:
                break
            if self._counts_in_cells:
                shown[i][j] = self._given[i][j]
            elif (i, j) != visit.cell:
                shown[i][j] = self._result[i][j] if self._result else shown[i][j]
            elif shown[i][j] is None and self._stores_count_variable:
                shown[i][j] = self._count_variable_after(visit)

    def _count_variable_after(self, visit: Visit) -> Value:
        """None if the code has no count variable."""
        for earlier in reversed(visit.round[: visit.number]):
            if updates := self._run.updates(earlier):
                return updates[-1].new
        return 0 if self._has_count_variable else None

    @cached_property
    def _count_board(self) -> int | None:
        """The board that the counts are written to: the last one set that has the given size."""
        if self._is_generator:
            return 0
        boards, size = self._run.boards, board_size(self._given)
        same_size = [number for number in boards.boards_written() if boards.size(number) == size]
        return same_size[-1] if same_size else None

    @cached_property
    def _has_count_variable(self) -> bool:
        return any(statement.kind == "update" for statement in self._run.trace.statements)

    @cached_property
    def _counts_in_cells(self) -> bool:
        """Whether the loop over the neighbours has a line that writes to a cell."""
        if self._is_generator:
            return True
        trace, inside = self._run.trace, self._visits[0].inside
        lines = trace.scopes[inside.scope].lines if inside else []
        writes = any(each.kind == "write" and each.line in lines for each in trace.statements)
        return writes and not self._has_count_variable

    @cached_property
    def _stores_count_variable(self) -> bool:
        """Whether each cell ends up holding what was counted for it, so that may be drawn there."""
        last_visits = {visit.cell: visit for visit in self._visits if visit.cell}
        stored: dict[Cell, Any] = {}
        if self._result:
            stored = {(i, j): self._result[i][j] for i, j in last_visits}
        else:
            last_visits.popitem()  # the crash came before this cell's count could be stored
            if self._count_board is not None:
                stored = self._run.boards.written(self._count_board, self._run.end)
        return all(
            stored.get((i, j)) == self._count_variable_after(visit)
            for (i, j), visit in last_visits.items()
            if self._given[i][j] != BOMB
        )

    @cached_property
    def _first_visits(self) -> dict[Cell, int]:
        """The index of the first visit from each cell of the board, in increasing order."""
        first_visits: dict[Cell, int] = {}
        for n, visit in enumerate(self._visits):
            if visit.cell and is_on_board(self._given, visit.cell):
                first_visits.setdefault(visit.cell, n)
        return first_visits
