"""`Trace`, the record of one run of a program. It is plain data, and survives JSON.

It has all that a picture needs, so that the program is neither run nor parsed again.

Events
------
An event is a sequence that begins with its kind. `scope`, `statement` and `subscript` are indices
into the trace's lists of those, `board` is an index into `boards`, and values.py defines a value.

    "enter"   scope, *values         a pass through a loop, or a call of a function, begins
    "leave"   scope                  it ends; a while loop's pass also ends where the next begins
    "done"    scope                  a while loop's test was false, so its pass has no body
    "aim"     scope, board, *places  the cell that the pass is about: see `Scope`
    "start"   statement, *values     of its `variables`
    "result"  statement, *values     of its `assigned` variables, or else of its expression
    "read"    subscript, board, i, j, value     i and j are as the code gave them, perhaps negative
    "write"   subscript, board, i, j, old, new
    "miss"    subscript, board, i, j            the indices raised IndexError
    "change"  board, i, j, old, new  a cell changed otherwise, as by row.reverse() or a shared row
    "names"   {name: board}          the names that the boards have from now on
    "yield"   i, j, di, dj           a sketch's generator has marked this moment
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.tracing.values import Value

Event = Sequence[Any]
CELL_EVENTS = "read", "write", "miss"  # each has a subscript, a board, i and j, in that order
Rows = list[list[Value]]
ScopeKind = Literal["for", "while", "comprehension", "function"]
StatementKind = Literal[
    "test",  # or another expression whose value counts, as after `return`
    "assignment",  # ni = i + di
    "update",  # n += 1 or n = n + 1, unless n is an index
    "write",  # cell[i][j] += 1
    "call",  # queue.append((ni, nj))
]
LineRole = Literal[
    "row",  # ni = i + di
    "column",  # nj = j + dj
    "row inside",  # 0 <= ni < h
    "column inside",  # 0 <= nj < w
    "straight",  # (di + dj) % 2 != 0
    "offset",  # di != 0
    "is -1",  # cell[ni][nj] == -1
    "about -1",  # cell[i][j] != -1, or cell[i][j] < 0
    "",  # anything else
]


class Scope(NamedTuple):
    """A loop, one `for` of a comprehension, or a function.

    Where the source shows which cell each pass is about, the pass has an "aim" event, whether or
    not it then gets to that cell. The event's places are three pairs of integers. For
    ``cell[(i + di) % h][j + dj]`` they are the indices, then (i + di, j + dj), and then (i, j).
    Without `has_offsets`, all three are the indices.
    """

    kind: ScopeKind
    lines: list[int]  # without a docstring
    outer: int | None  # the scope around it, in the same function
    variables: list[str]  # those whose values its "enter" events have
    is_recursive: bool = False
    board_name: str = ""  # of the aim's board
    cell_names: Sequence[str] = ()  # the variables that give the aim's last pair, such as i and j
    has_offsets: bool = False
    wraps: bool = False  # an index of the aim is taken modulo a size
    test_checks_aim: bool = False  # a while loop whose test reads the aim, or checks its bounds


class Piece(NamedTuple):
    """A piece of a formula: plain code, a variable or a cell."""

    code: str
    variable: int | None = None  # an index into the statement's `variables`
    subscript: int | None = None
    needs_brackets: bool = False  # round a negative value, as in 1 + (-1)


class Formula(NamedTuple):
    """An expression, cut up so that values can be put into it."""

    target: (
        str  # the variables that = gives it to, or "" for a test, a call or any other assignment
    )
    pieces: list[Piece]
    role: LineRole = ""
    left_side: int = 0  # for such another assignment, how many pieces its left side and sign take


class Statement(NamedTuple):
    """A statement, or one of the tests that `and` and `or` join."""

    kind: StatementKind
    line: int
    variables: list[str]
    assigned: list[str]
    formulas: list[Formula]  # two for ``ni, nj = i + di, j + dj``
    chooses_directions: bool = False  # a test of the offsets alone, like (di + dj) % 2 != 0


class Fault(NamedTuple):
    """What ended a run early."""

    en: str
    ja: str
    line: int | None
    kind: str  # the name of the exception, or "" if the run was stopped at its limit
    endless_from: int | None = None  # the event at which a loop began that did not end

    @property
    def is_too_long(self) -> bool:
        """Whether the run was stopped at its limit though no loop seemed endless."""
        return not self.kind and self.endless_from is None


class Trace(NamedTuple):
    source: Source
    scopes: list[Scope]
    statements: list[Statement]
    subscripts: list[str]  # for each ``x[i][j]`` of the source, the name x
    boards: list[Rows]  # each as it was when the program first named or used it
    events: list[Event]
    fault: Fault | None = None

    @property
    def error(self) -> InputError | None:
        """The fault, as a message that points at its line."""
        fault, source = self.fault, self.source
        if not fault:
            return None
        error = InputError(fault.en, fault.ja, place=source.filename, line=fault.line)
        return source.with_notebook_cell(error)
