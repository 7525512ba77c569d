"""`Goal`, what a student's function is to do, and the goal of the lesson's own exercise."""

from typing import Any, NamedTuple

from sweeplib.boards import BOMB, Board
from sweeplib.counting import count_bombs
from sweeplib.student_code.board_function import AnswerForm
from sweeplib.support.language import Message

# A board and its right answer. It is a plain tuple, as all cases are pickled for each worker.
Case = tuple[Board, Board]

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
    samples: list[Case]  # a few, on which the functions of a file are compared
    form: AnswerForm
    directions: int | None  # 8 or 4 if the task is the lesson's count of bombs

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


COUNTING_BOMBS = Goal(
    function="count_bombs",
    parameter="cell",
    values=BOMB_VALUES,
    samples=[(board, count_bombs(board)) for board in SAMPLE_BOARDS],
    form=AnswerForm(),
    directions=8,
)
