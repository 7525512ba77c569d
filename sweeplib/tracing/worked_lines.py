"""List the tests, assignments and calls that ran in one visit, with their values put in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sweeplib.support.language import indices
from sweeplib.tracing.run import Access, Run
from sweeplib.tracing.trace import Formula, LineRole, Piece, Statement
from sweeplib.tracing.values import Value, as_code, is_shown
from sweeplib.tracing.visits import Visit

_MOST_STATEMENTS = 40  # the last ones of a visit, which may have a long loop of its own
_MAX_REPEATED_CODE_LENGTH = 10  # longer code is not repeated: the listing already shows it

WorkedLineKind = Literal[
    "test",  # 0 <= 1 < 3 … True
    "assignment",  # ni = i + di = 0 + 1 = 1
    "sum",  # ways[1][1] = 1 + 2, which leads to a change
    "change",  # ways[1][1]: 0 → 3, or n: 0 → 1
    "call",  # queue.append((1, 2))
]


class WorkedLine(NamedTuple):
    line: int
    kind: WorkedLineKind
    worked: str  # with values: "0 <= 1 < 3"
    result: str = ""  # "True", "False" or the name of an error
    role: LineRole = ""
    raises: bool = False  # if so, `result` is the name of the error
    in_short: str = ""  # of an assignment: "ni = 1"

    @property
    def text(self) -> str:
        return f"{self.worked} … {self.result}" if self.result else self.worked


@dataclass
class _Execution:
    """One execution of a statement. It may have begun before the visit, or end after it."""

    statement: Statement
    values: Sequence[Value] | None = None  # of its variables
    results: Sequence[Value] | None = None
    cells: dict[int, Access] = field(default_factory=dict)  # by the number of the subscript
    settings: list[Access] = field(default_factory=list)  # the cells that it set

    @property
    def has_missed(self) -> bool:
        """Whether one of its own cells raised IndexError."""
        own = {piece.subscript for formula in self.statement.formulas for piece in formula.pieces}
        return any(use.kind == "miss" for number, use in self.cells.items() if number in own)


def worked_lines(run: Run, visit: Visit) -> list[WorkedLine]:
    """The lines of the visit, in the order in which they began."""
    executions = _executions(run, visit)
    fault, error = run.trace.fault, run.error_in(visit)
    lines: list[WorkedLine] = []
    for execution in executions[-_MOST_STATEMENTS:]:
        lines += _lines_of(execution)
        if execution.has_missed:  # the program may have caught that
            lines[-1] = lines[-1]._replace(result="IndexError", raises=True)
    if fault and error and lines and lines[-1].line == fault.line:
        if executions[-1].results is None:
            lines[-1] = lines[-1]._replace(result=error, raises=True)
    return lines


def _executions(run: Run, visit: Visit) -> list[_Execution]:
    executions: list[_Execution] = []
    unfinished: dict[int, list[_Execution]] = defaultdict(list)  # by statement, the latest last
    writes: list[Access] = []  # whose statement has not given its result yet
    for index, (kind, *fields) in enumerate(run.events_of(visit), visit.start):
        if kind == "start":
            executions.append(_Execution(run.trace.statements[fields[0]], values=fields[1:]))
            unfinished[fields[0]].append(executions[-1])
        elif kind == "result":
            if not unfinished[fields[0]]:
                executions.append(_Execution(run.trace.statements[fields[0]]))
                unfinished[fields[0]].append(executions[-1])
            execution = unfinished[fields[0]].pop()
            execution.results = fields[1:]
            execution.settings += writes
            writes = []
        elif (access := run.access_at(index)) and kind == "change":
            if executions and not writes:  # after a write, it is only that cell in a shared row
                executions[-1].settings.append(access)
        elif access:
            for begun in filter(None, unfinished.values()):
                begun[-1].cells[fields[0]] = access
            if kind == "write":
                writes.append(access)
    return executions


def _lines_of(execution: _Execution) -> list[WorkedLine]:
    statement = execution.statement
    line = statement.line
    changes = [
        f"{each.name}{indices(each.indices)}: {_old_and_new(each.old, each.new)}"
        for each in execution.settings
    ]
    if statement.kind == "update" and execution.values and execution.results:
        (name,) = statement.assigned
        old = execution.values[statement.variables.index(name)]
        if is_shown(old) and is_shown(execution.results[0]):
            changes.append(f"{name}: {_old_and_new(old, execution.results[0])}")

    lines = []
    if statement.kind == "test":
        (formula,) = statement.formulas
        has_result = execution.results and is_shown(execution.results[0])
        result = as_code(execution.results[0]) if execution.results and has_result else ""
        lines.append(WorkedLine(line, "test", _filled(formula, execution), result, formula.role))
    elif statement.kind == "call":
        lines.append(WorkedLine(line, "call", _filled(statement.formulas[0], execution)))
    elif not changes:
        lines += _assignment_lines(execution)
    elif execution.values is not None:
        for formula in statement.formulas:
            if any(_has_value(piece) for piece in _right_side(formula)):
                target = f"{formula.target} = " if formula.target else ""
                worked = _filled(formula, execution, with_cell_values=True)
                lines.append(WorkedLine(line, "sum", target + worked))
    return lines + [WorkedLine(line, "change", change) for change in changes]


def _assignment_lines(execution: _Execution) -> list[WorkedLine]:
    """One line for ``a = ...``, and two for ``a, b = ..., ...``."""
    statement = execution.statement
    results = dict(zip(statement.assigned, execution.results or (), strict=False))
    lines = []
    for formula in statement.formulas:
        worked = in_short = _filled(formula, execution)
        if formula.target:
            terms = [formula.target]  # of a chain like "ni = i + di = 0 + 1 = 1"
            code = "".join(piece.code for piece in formula.pieces)
            if len(code) <= _MAX_REPEATED_CODE_LENGTH:
                terms.append(code)
            values = [results[name] for name in formula.target.split(", ") if name in results]
            if execution.values is not None or not values:
                terms.append(worked)
            if values and all(map(is_shown, values)):
                terms.append(", ".join(map(as_code, values)))
            worked = " = ".join(dict.fromkeys(terms))  # without repeats
            in_short = f"{terms[0]} = {terms[-1]}"
        lines.append(
            WorkedLine(statement.line, "assignment", worked, role=formula.role, in_short=in_short)
        )
    return lines


def _filled(formula: Formula, execution: _Execution, with_cell_values: bool = False) -> str:
    """The formula with its variables' values, and with each cell's indices or its value.

    A cell that is the whole right side keeps its indices, which say more than its value would.
    """
    shows_values = with_cell_values and len(_right_side(formula)) > 1
    texts = []
    for piece in formula.pieces:
        text = piece.code
        access = None if piece.subscript is None else execution.cells.get(piece.subscript)
        if access and access.kind == "read" and shows_values:
            text = _value_text(access.old, piece)
        elif access:
            text = access.name + indices(access.indices)
        elif piece.variable is not None and execution.values:
            text = _value_text(execution.values[piece.variable], piece)
        texts.append(text)
    return "".join(texts)


def _value_text(value: Value, piece: Piece) -> str:
    if not is_shown(value):
        return piece.code
    text = as_code(value)
    return f"({text})" if piece.needs_brackets and text.startswith("-") else text


def _right_side(formula: Formula) -> list[Piece]:
    """The pieces after the = or += of an assignment."""
    return formula.pieces[formula.left_side :]


def _has_value(piece: Piece) -> bool:
    return piece.variable is not None or piece.subscript is not None


def _old_and_new(old: Value, new: Value) -> str:
    return f"{as_code(old)} → {as_code(new)}"
