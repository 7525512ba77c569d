"""The boards that a solution is tried on, smallest first."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from typing import TypeVar

from sweeplib.boards import BOMB, Board, bombs_of, make_board, random_bombs
from sweeplib.counting import count_bombs

T = TypeVar("T")
Case = tuple[Board, Board]  # a board and its counts
_LARGER = [(3, 4), (4, 3), (4, 4), (1, 12), (12, 1), (5, 8), (8, 5), (10, 10)]


@cache
def all_cases() -> list[Case]:
    return [(board, count_bombs(board)) for board in _boards()]


def _boards() -> list[Board]:
    """Every board of up to 9 cells and 5 a side, then seeded larger ones."""
    small = [
        make_board(h, w, bombs)
        for h in range(1, 6)
        for w in range(1, 6)
        if h * w <= 9
        for count in range(h * w + 1)
        for bombs in combinations([(i, j) for i in range(h) for j in range(w)], count)
    ]
    larger = [
        make_board(h, w, random_bombs(h, w, h * w * tenths // 10, seed=tenths))
        for h, w in _LARGER
        for tenths in (0, 2, 5, 8)
    ]
    return sorted([*small, *larger, make_board(16, 30, random_bombs(16, 30, 99, 1))], key=_size)


def shrunk(board: Board, got: T, answer: Callable[[Board], T]) -> tuple[Board, T]:
    """Drop rows, columns and bombs for as long as the answer to the board is still wrong."""
    for smaller in _simpler(board):
        if (other := answer(smaller)) != count_bombs(smaller):
            return shrunk(smaller, other, answer)
    return board, got


def _size(board: Board) -> tuple[int, int]:
    return len(board) * len(board[0]), len(bombs_of(board))


def _simpler(board: Board) -> Iterator[Board]:
    if len(board) > 1:
        yield from (board[1:], board[:-1])
    if len(board[0]) > 1:
        yield from ([row[1:] for row in board], [row[:-1] for row in board])
    for bomb in bombs_of(board):
        yield [
            [0 if (i, j) == bomb or value != BOMB else BOMB for j, value in enumerate(row)]
            for i, row in enumerate(board)
        ]
