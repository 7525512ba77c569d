"""`Run`, which reads a trace: its visits, and what happened in each."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from sweeplib.boards import Cell
from sweeplib.tracing.board_history import BoardHistory
from sweeplib.tracing.other_visits import yielded_visits
from sweeplib.tracing.passes import outline_of
from sweeplib.tracing.trace import Event, Trace
from sweeplib.tracing.values import NOT_SHOWN, Value
from sweeplib.tracing.visits import Visit, find_visits

# Of a loop that does not end, the first passes are shown, with so many visits:
_PASSES_OF_AN_ENDLESS_LOOP = 2
_FEWEST_VISITS, _MOST_VISITS = 60, 900


class Access(NamedTuple):
    """A use of one cell. A "miss" raised IndexError, and a "change" had no indices in the code."""

    kind: Literal["read", "write", "miss", "change"]
    name: str  # of the board, as the code wrote it
    board: int
    indices: Cell  # as the code gave them, so perhaps negative or too large
    reached: Cell | None  # the cell that they led to
    old: Value = NOT_SHOWN  # for a read, both are the value that it got
    new: Value = NOT_SHOWN

    @property
    def sets_cell(self) -> bool:
        return self.kind in ("write", "change")


class Update(NamedTuple):
    """What a line like ``n += 1`` did to its variable."""

    name: str
    old: Value
    new: Value


class Run:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self._outline = outline_of(trace)
        self.visits = find_visits(trace, self._outline)
        self.boards = BoardHistory(trace, self._outline)

    def yielded_visits(self) -> list[Visit]:
        return yielded_visits(self.trace, self._outline.yields, self.visits)

    def worth_showing(self, visits: list[Visit]) -> list[Visit]:
        """`visits`, without all but the first few of a loop that does not end."""
        fault = self.trace.fault
        if not fault or (fault.kind and fault.endless_from is None):
            return visits

        def count_before(moment: int) -> int:
            return bisect_left(visits, moment, key=lambda visit: visit.start)

        start = fault.endless_from or 0
        later = (each for each in self._outline.passes if each.start >= start)
        first = next(later, None)
        own_passes = (each for each in later if first and each.scope == first.scope)
        left_out = next(islice(own_passes, _PASSES_OF_AN_ENDLESS_LOOP - 1, None), None)
        before = count_before(start)
        in_first_passes = count_before(left_out.start) - before if left_out else 0
        return visits[: before + max(_FEWEST_VISITS, min(_MOST_VISITS, in_first_passes))]

    @cached_property
    def end(self) -> int:
        """The moment at which the run ended. After an error, functions still return."""
        events = self.trace.events
        end = len(events)
        while self.trace.fault and end and events[end - 1][0] in ("leave", "names"):
            end -= 1
        return end

    def events_of(self, visit: Visit) -> Sequence[Event]:
        return self.trace.events[visit.start : visit.stop]

    def accesses(self, visit: Visit) -> list[Access]:
        found = (self.access_at(index) for index in range(visit.start, visit.stop))
        return [access for access in found if access]

    def access_at(self, index: int) -> Access | None:
        """That event as an `Access`, if it is one."""
        names, reached = self.trace.subscripts, self.boards.reached
        match self.trace.events[index]:
            case "read", subscript, board, i, j, value:
                cell = reached(board, (i, j))
                return Access("read", names[subscript], board, (i, j), cell, value, value)
            case "write", subscript, board, i, j, old, new:
                cell = reached(board, (i, j))
                return Access("write", names[subscript], board, (i, j), cell, old, new)
            case "miss", subscript, board, i, j:
                return Access("miss", names[subscript], board, (i, j), None)
            case "change", board, i, j, old, new:
                name = next(iter(self.names_of(board, index)), "")
                return Access("change", name, board, (i, j), (i, j), old, new)
        return None

    def names_of(self, board: int, moment: int) -> list[str]:
        return [name for name, number in self.boards.names(moment).items() if number == board]

    def updates(self, visit: Visit) -> list[Update]:
        """One for each variable, from its first value in the visit to its last."""
        first_values: dict[str, Value] = {}
        updates = {}
        for kind, *fields in self.events_of(visit):
            if kind not in ("start", "result"):
                continue
            statement, values = self.trace.statements[fields[0]], fields[1:]
            if statement.kind == "update":
                (name,) = statement.assigned
                if kind == "start":
                    first_values.setdefault(name, values[statement.variables.index(name)])
                elif name in first_values:
                    updates[name] = Update(name, first_values[name], values[0])
        return list(updates.values())

    def variables(self, visit: Visit) -> dict[str, Value]:
        """Those of the visit's cell, and of the loops that it is in, from the outside in.

        The loops beyond a recursive call are left out.
        """
        passes = []
        inside = visit.inside
        while inside:
            passes.append(inside)
            inside = None if self.trace.scopes[inside.scope].is_recursive else inside.outer
        variables: dict[str, Value] = {}
        cell = dict(zip(visit.cell_names, visit.cell or (), strict=False))
        for each in reversed(passes):
            scope = self.trace.scopes[each.scope]
            if each is visit.inside and visit.is_from_cell and not scope.is_recursive:
                variables = _with_cell_first(variables, cell)
            if scope.kind != "function" or scope.is_recursive:
                _, _, *values = self.trace.events[each.start]
                variables.update(zip(scope.variables, values, strict=False))
        return variables if visit.is_from_cell else variables | cell

    def error_in(self, visit: Visit) -> str:
        """The name of the exception that ended the run in this visit. Empty if none did."""
        fault = self.trace.fault
        if not fault or visit.stop < self.end:
            return ""
        lines = set()
        for kind, *fields in self.events_of(visit):
            if kind == "enter":
                lines.update(self.trace.scopes[fields[0]].lines)
            elif kind == "start":
                lines.add(self.trace.statements[fields[0]].line)
        return fault.kind if fault.line in lines else ""


def _with_cell_first(variables: dict[str, Value], cell: dict[str, int]) -> dict[str, Value]:
    """The cell's variables go before the others, unless they are among them already."""
    missing = {name: value for name, value in cell.items() if name not in variables}
    return {**missing, **variables, **cell}
