"""Judge a file again without a top-level line that had to be stopped.

A right function should be marked right, even if a line below it runs for ever. The command and the
playground stop code in different ways, so each passes in its own way to make one attempt.
"""

from collections.abc import Callable
from typing import NamedTuple

from sweeplib.marking.result import MarkingResult

MOST_SKIPPED_LINES = 3


class Attempt(NamedTuple):
    """How one run of `judge` ended."""

    result: MarkingResult  # the one to give if there is no further attempt
    stopped_line: int | None = None  # the top-level line that was running when it was stopped


def judge_with_retries(make_attempt: Callable[[list[int]], Attempt]) -> MarkingResult:
    """`make_attempt` is given the lines to skip."""
    skipped_lines: list[int] = []
    while True:
        attempt = make_attempt(skipped_lines)
        if attempt.stopped_line is None or len(skipped_lines) == MOST_SKIPPED_LINES:
            return attempt.result
        skipped_lines.append(attempt.stopped_line)
