"""Check a trace that a student's code could have forged. Its types have been checked already."""

from collections.abc import Callable
from typing import Any

from sweeplib.tracing.trace import Event, Trace

# What follows the kind of each event: see trace.py. Values may come after these.
_FIELDS = {
    "enter": ["scope"],
    "leave": ["scope"],
    "done": ["scope"],
    "aim": ["scope", "board", *["index"] * 6],
    "start": ["statement"],
    "result": ["statement"],
    "read": ["subscript", "board", "index", "index", "value"],
    "write": ["subscript", "board", "index", "index", "value", "value"],
    "miss": ["subscript", "board", "index", "index"],
    "change": ["board", "index", "index", "value", "value"],
    "names": ["names"],
}


def is_consistent(trace: Trace) -> bool:
    """Whether its boards are rectangles, and its events and scopes refer only to what it holds."""
    for rows in trace.boards:
        if not rows or not rows[0] or any(len(row) != len(rows[0]) for row in rows):
            return False
    for number, scope in enumerate(trace.scopes):
        if not scope.lines or (scope.outer is not None and scope.outer not in range(number)):
            return False

    boards = range(len(trace.boards))
    tests: dict[str, Callable[[Any], bool]] = {
        "scope": _is_index_into(trace.scopes),
        "statement": _is_index_into(trace.statements),
        "subscript": _is_index_into(trace.subscripts),
        "board": _is_index_into(trace.boards),
        "index": lambda field: type(field) is int,
        "value": lambda field: type(field) is not dict,
        "names": lambda field: type(field) is dict and all(n in boards for n in field.values()),
    }
    tests_by_kind = {kind: [tests[name] for name in names] for kind, names in _FIELDS.items()}
    return all(_passes(event, tests_by_kind) for event in trace.events)


def _is_index_into(items: list[Any]) -> Callable[[Any], bool]:
    return lambda field: type(field) is int and 0 <= field < len(items)


def _passes(event: Event, tests_by_kind: dict[str, list[Callable[[Any], bool]]]) -> bool:
    if not event or type(event[0]) is not str:
        return False
    tests = tests_by_kind.get(event[0])
    if not tests or len(event) <= len(tests):
        return False
    for number, test in enumerate(tests, 1):  # noqa: SIM110 (this runs for every event)
        if not test(event[number]):
            return False
    return True
