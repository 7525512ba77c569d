"""The boards that a solution is tried on, and the search for the smallest on which it fails."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, product
from typing import TypeVar

from sweeplib.boards import BOMB, Board, Cell, bombs_of, make_board, random_bombs
from sweeplib.counting import count_bombs

T = TypeVar("T")
# A board and its right counts. It is a plain tuple, as all cases are pickled for each worker.
Case = tuple[Board, Board]

_SMALL_MAX_SIDE = 5
_SMALL_MAX_CELLS = 9
_LARGER_SIZES = [(3, 4), (4, 3), (4, 4), (1, 12), (12, 1), (5, 8), (8, 5), (10, 10)]
_BOMBS_PER_TEN_CELLS = (0, 2, 5, 8)


@cache
def all_cases() -> list[Case]:
    """Every case, the smallest board first."""
    boards = sorted([*_small_boards(), *_larger_boards()], key=_cells_and_bombs)
    return [(board, count_bombs(board)) for board in boards]


def shrink_failing_board(board: Board, answer: T, solve: Callable[[Board], T]) -> tuple[Board, T]:
    """Drop rows, columns and bombs for as long as `solve` still gives a wrong answer.

    `answer` is its answer for `board`. Returns the last board, with the answer for that one.
    """
    for simpler in _simpler_boards(board):
        simpler_answer = solve(simpler)
        if simpler_answer != count_bombs(simpler):
            return shrink_failing_board(simpler, simpler_answer, solve)
    return board, answer


def _small_boards() -> Iterator[Board]:
    """Every placing of bombs on every small board."""
    for h, w in product(range(1, _SMALL_MAX_SIDE + 1), repeat=2):
        if h * w > _SMALL_MAX_CELLS:
            continue
        cells = list(product(range(h), range(w)))
        for bomb_count in range(h * w + 1):
            for bombs in combinations(cells, bomb_count):
                yield make_board(h, w, bombs)


def _larger_boards() -> Iterator[Board]:
    """Random boards, seeded so that they are the same in every run."""
    for h, w in _LARGER_SIZES:
        for density in _BOMBS_PER_TEN_CELLS:
            yield make_board(h, w, random_bombs(h, w, h * w * density // 10, seed=density))
    yield make_board(16, 30, random_bombs(16, 30, 99, seed=1))  # Minesweeper's expert level


def _cells_and_bombs(board: Board) -> tuple[int, int]:
    return len(board) * len(board[0]), len(bombs_of(board))


def _simpler_boards(board: Board) -> Iterator[Board]:
    """`board` without one outer row, one outer column or one bomb."""
    if len(board) > 1:
        yield board[1:]
        yield board[:-1]
    if len(board[0]) > 1:
        yield [row[1:] for row in board]
        yield [row[:-1] for row in board]
    for bomb in bombs_of(board):
        yield _without_bomb(board, bomb)


def _without_bomb(board: Board, bomb: Cell) -> Board:
    simpler = [[BOMB if value == BOMB else 0 for value in row] for row in board]
    i, j = bomb
    simpler[i][j] = 0
    return simpler
