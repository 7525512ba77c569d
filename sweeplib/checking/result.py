"""What trying one file came to. It travels from the child process as JSON."""

from typing import NamedTuple

from sweeplib.boards import Board


class Result(NamedTuple):
    passed: int = 0  # how many boards were tried, if all were right
    board: Board | None = None  # the smallest that fails
    actual: list[list[str]] | None = None
    line: int | None = None
    error: tuple[str, str] | None = None  # English and Japanese
    mistake: str = ""
