"""Run instrumented code within a limit, and make a `Trace` of the events that it logs."""

import inspect
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import CodeType, FunctionType
from typing import Any

from sweeplib.support.errors import InputError
from sweeplib.support.source import Source
from sweeplib.tracing.event_log import EventLog
from sweeplib.tracing.instrument import LOG_VARIABLE, instrument
from sweeplib.tracing.trace import Fault, Trace

# The turns, which are passes through loops and calls, that a loop given one board may take:
_BASE_TURNS = 20_000
_TURNS_PER_CELL = 60
_EVENTS_KEPT_OF_AN_ENDLESS_LOOP = 200_000
_FRAMES_OF_THE_LOG = 8  # how much deeper than the program the log's own calls go


class Recording:
    """One run of `source`, whose global variables are `variables`.

    Run the code inside `running` or `running_functions`, and then call `trace`.
    """

    def __init__(self, source: Source, variables: dict[str, Any], most_turns: int) -> None:
        self._source = source
        self._variables = variables
        self._most_turns = most_turns
        self._instrumented = instrument(source)
        self.log = variables[LOG_VARIABLE] = EventLog(self._instrumented, most_turns)

    @contextmanager
    def running(self) -> Iterator[CodeType]:
        """Yield the program's instrumented code. It may recurse as deep as it could by itself."""
        recursion_limit = sys.getrecursionlimit()
        sys.setrecursionlimit(recursion_limit + len(inspect.stack(0)) + _FRAMES_OF_THE_LOG)
        try:
            yield self._instrumented.code
        finally:
            sys.setrecursionlimit(recursion_limit)

    @contextmanager
    def running_functions(self, *more_functions: object) -> Iterator[None]:
        """Inside the block, the functions that the source has already defined are instrumented.

        These are the global ones, the methods of global classes, and `more_functions`.
        """
        with self.running() as program:
            new_codes = {_identity(code): code for code in _nested_codes(program)}
            old_codes: dict[FunctionType, CodeType] = {}
            for function in _functions_among([*self._variables.values(), *more_functions]):
                new_code = new_codes.get(_identity(function.__code__))
                if new_code and function.__globals__ is self._variables:
                    old_codes.setdefault(function, function.__code__)
                    function.__code__ = new_code
            try:
                yield
            finally:
                for function, old_code in old_codes.items():
                    function.__code__ = old_code

    def trace(self, error: InputError | None) -> Trace:
        """`error` is what the code raised, if anything."""
        log = self.log
        fault = None
        if log.stop:
            del log.events[log.stop.event_count :]
            fault = self._fault_at_limit()
            if fault.endless_from is not None:  # only its first visits will be shown
                del log.events[fault.endless_from + _EVENTS_KEPT_OF_AN_ENDLESS_LOOP :]
        elif error:
            endless_from = 0 if error.raised is RecursionError else None
            fault = Fault(error.en, error.ja, error.line, error.kind, endless_from)
        else:
            log.boards.finish(self._variables)
        _, scopes, statements, subscripts = self._instrumented
        boards = log.boards.first_values
        return Trace(self._source, scopes, statements, subscripts, boards, log.events, fault)

    def _fault_at_limit(self) -> Fault:
        stop = self.log.stop
        assert stop
        turns = f"{self._most_turns:,}"
        scope = self._instrumented.scopes[stop.scope]
        en, ja = ("function", "関数") if scope.kind == "function" else ("loop", "ループ")
        return Fault(
            f"this {en} does not end within {turns} turns, so it was stopped. "
            "Check its ranges and conditions.",
            f"この{ja}は {turns} 回繰り返しても終わらないため、止めました。"
            "繰り返しの範囲と条件を確かめてください。",
            line=scope.lines[0],
            kind="",
            endless_from=stop.endless_from,
        )


def turns_for(h: int, w: int) -> int:
    """The limit for a loop that is given one board of that size."""
    return _BASE_TURNS + _TURNS_PER_CELL * h * w


def _identity(code: CodeType) -> tuple[object, ...]:
    """What a function's code has in common with its instrumented code, and with no other."""
    is_coroutine = code.co_flags & inspect.CO_COROUTINE  # a sketch's setup() is made one
    return code.co_filename, code.co_qualname, code.co_firstlineno, code.co_freevars, is_coroutine


def _nested_codes(code: CodeType) -> Iterator[CodeType]:
    """The code of each `def` inside it."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            if constant.co_name.isidentifier():
                yield constant
            yield from _nested_codes(constant)


def _functions_among(values: Iterable[object]) -> Iterator[FunctionType]:
    """The plain functions, and those that are methods or have decorators."""
    for value in values:
        members = vars(value).values() if isinstance(value, type) else [value]
        for member in members:
            if isinstance(member, FunctionType):
                yield member
            if wrapped := inspect.getattr_static(member, "__wrapped__", None):
                yield from _functions_among([getattr(member, "__wrapped__", wrapped)])
