"""Trace a sketch's own loop: a generator that marks each visit with `yield i, j, di, dj`."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from sweeplib.boards import Board, board_size
from sweeplib.runtime.faults import explain_error
from sweeplib.support.errors import InputError, brief
from sweeplib.support.source import read_source
from sweeplib.tracing.record import Recording, turns_for
from sweeplib.tracing.trace import Trace

Visits = Iterator[tuple[int, int, int, int]]


def trace_generator(loop: Callable[[Board], Visits], board: Board) -> Trace:
    """Run `loop` to its end on a copy of `board`, which is the trace's first board."""
    h, w = board_size(board)
    function: Any = inspect.unwrap(loop.func if isinstance(loop, partial) else loop)
    filename = function.__code__.co_filename
    recording = Recording(read_source(Path(filename)), function.__globals__, turns_for(h, w))
    cell = [list(row) for row in board]
    recording.log.boards.watch(cell)
    error = None
    try:
        with recording.running_functions(function):
            generator = loop(cell)
            if isinstance(generator, Iterator):  # a function without a yield has run already
                for yielded in generator:
                    recording.log.events.append(("yield", *_four_numbers(yielded, generator)))
    except BaseException as raised:
        error = explain_error(raised, lambda name: name == filename)
    recording.log.boards.compare(cell)
    return recording.trace(error)


def _four_numbers(yielded: object, generator: object) -> Sequence[int]:
    if isinstance(yielded, tuple | list) and list(map(type, yielded)) == [int] * 4:
        return yielded
    error = InputError(
        f"yield four whole numbers, as in “yield i, j, di, dj”, not {brief(yielded)}.",
        f"「yield i, j, di, dj」のように整数を 4 つ渡してください（今は {brief(yielded)}）。",
    )
    if inspect.isgenerator(generator) and (frame := generator.gi_frame):
        error.at(frame.f_code.co_filename, frame.f_lineno)
    raise error
