"""`Goal`, what a student's function is to do."""

from typing import Any, NamedTuple

from sweeplib.boards import BOMB, Board
from sweeplib.student_code.board_function import AnswerForm
from sweeplib.support.language import Message

Case = tuple[Board, Board]  # a board and its right answer

COUNTING_FUNCTION = "count_bombs"  # of the lesson's own exercise
BOMB_VALUES = (0, BOMB)
SAMPLE_BOARDS: list[Board] = [
    [[0, 0, 0], [0, 0, -1], [-1, 0, 0]],
    [[-1, 0, 0, 0], [0, 0, -1, 0], [0, -1, 0, 0]],
    [[0, 0, -1], [-1, 0, 0], [0, 0, 0], [0, -1, -1]],
]


class Goal(NamedTuple):
    """All that is needed to find the function in a student's file, and to call it."""

    function: str  # the name in the `def` line that was handed out
    parameter: str
    values: tuple[Any, ...]  # what a cell of a given board may hold; the first is the commonest
    samples: list[Case]  # a few small ones, to show and to try first
    form: AnswerForm
    directions: int | None  # 8 or 4 if the task is the lesson's count of bombs

    @property
    def def_line(self) -> str:
        return f"def {self.function}({self.parameter}):"

    @property
    def has_bombs(self) -> bool:
        return self.values == BOMB_VALUES

    @property
    def values_in_words(self) -> Message:
        if self.has_bombs:
            return Message(
                "a bomb is -1 here, and any other cell is 0",
                "この課題では、爆弾のマスは -1、ほかは 0 です",
            )
        *others, last = map(repr, self.values)
        return Message(
            f"a cell is {', '.join(others)} or {last} here",
            f"この課題では、マスの値は {'、'.join(others)} または {last} です",
        )
