"""Judge a file again without a top-level line that had to be stopped.

A right function should be marked right, even if a line below it runs for ever. The command and the
playground stop code in different ways, so each passes in its own way to make one attempt.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sweeplib.marking.result import MarkingResult, make_result, message_of
from sweeplib.support.errors import InputError

MOST_SKIPPED_LINES = 3


class Attempt(NamedTuple):
    """How one run of `judge` ended."""

    result: MarkingResult  # the one to give if there is no further attempt
    stopped_line: int | None = None  # the top-level line that was running when it was stopped


def stopped_attempt(
    error: InputError, line: int | None, result_so_far: MarkingResult | None
) -> Attempt:
    """`line` and `result_so_far` are the last that the judge had reported."""
    return Attempt(result_so_far or make_result("cannot_run", [message_of(error)]), line)


def judge_with_retries(
    make_attempt: Callable[[list[int]], Attempt], already_skipped: Sequence[int] = ()
) -> MarkingResult:
    """`make_attempt` is given the lines to skip."""
    skipped_lines = list(already_skipped)
    while True:
        attempt = make_attempt(skipped_lines)
        next_lines = lines_to_skip_next(attempt, skipped_lines)
        if not next_lines:
            return attempt.result
        skipped_lines = next_lines


def lines_to_skip_next(attempt: Attempt, skipped_lines: list[int]) -> list[int]:
    """Empty if there is to be no further attempt."""
    if attempt.stopped_line is None or len(skipped_lines) >= MOST_SKIPPED_LINES:
        return []
    return [*skipped_lines, attempt.stopped_line]
