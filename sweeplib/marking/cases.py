"""The boards that an exercise is tried on, made from the values that a cell may hold.

The first value, such as 0, is that of an empty cell. The boards are the same in every run.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, cycle, product
from typing import Any

from sweeplib.boards import Board, Cell, bombs_of, random_bombs, seeded
from sweeplib.student_code.goal import SAMPLE_BOARDS

_SMALL_MAX_SIDE = 5
_SMALL_MAX_CELLS = 9
_MAX_BOARDS_OF_A_SIZE = 512  # a small size is tried in every way, if there are no more than these
_RANDOM_BOARDS_OF_A_SIZE = 100  # otherwise
_LARGER_SIZES = [(3, 4), (4, 3), (4, 4), (1, 12), (12, 1), (5, 8), (8, 5), (10, 10)]
_FILLED_PER_TEN_CELLS = (0, 2, 5, 8)


def all_boards(values: Sequence[Any]) -> list[Board]:
    """The smallest board comes first, and of one size the emptiest."""

    def size_and_filled_cells(board: Board) -> tuple[int, int]:
        size = len(board) * len(board[0])
        return size, size - sum(row.count(values[0]) for row in board)

    return sorted([*_small_boards(values), *_larger_boards(values)], key=size_and_filled_cells)


def sample_boards(values: Sequence[Any]) -> list[Board]:
    """`SAMPLE_BOARDS`, with the other values in turn for their bombs."""
    fillings = cycle(values[1:])
    return [
        _board(
            len(board), len(board[0]), values[0], {cell: next(fillings) for cell in bombs_of(board)}
        )
        for board in SAMPLE_BOARDS
    ]


def _small_boards(values: Sequence[Any]) -> Iterator[Board]:
    for h, w in product(range(1, _SMALL_MAX_SIDE + 1), repeat=2):
        if h * w > _SMALL_MAX_CELLS:
            continue
        if len(values) ** (h * w) <= _MAX_BOARDS_OF_A_SIZE:
            yield from _every_board(h, w, values)
        else:
            for seed in range(_RANDOM_BOARDS_OF_A_SIZE):
                yield _random_board(h, w, values, filled_count=1 + seed % (h * w), seed=seed)


def _every_board(h: int, w: int, values: Sequence[Any]) -> Iterator[Board]:
    cells = list(product(range(h), range(w)))
    for filled_count in range(h * w + 1):
        for filled in combinations(cells, filled_count):
            for fillings in product(values[1:], repeat=filled_count):
                yield _board(h, w, values[0], dict(zip(filled, fillings, strict=True)))


def _larger_boards(values: Sequence[Any]) -> Iterator[Board]:
    for h, w in _LARGER_SIZES:
        for density in _FILLED_PER_TEN_CELLS:
            yield _random_board(h, w, values, filled_count=h * w * density // 10, seed=density)
    yield _random_board(16, 30, values, filled_count=99, seed=1)  # Minesweeper's expert level


def _random_board(h: int, w: int, values: Sequence[Any], filled_count: int, seed: int) -> Board:
    generator = seeded(f"values {seed}")
    filled = {}
    for cell in random_bombs(h, w, filled_count, seed):
        # random() is the one method whose sequence Python promises to keep.
        filled[cell] = values[1 + int(generator.random() * (len(values) - 1))]
    return _board(h, w, values[0], filled)


def _board(h: int, w: int, empty: Any, filled: dict[Cell, Any]) -> Board:
    board = [[empty] * w for _ in range(h)]
    for (i, j), value in filled.items():
        board[i][j] = value
    return board
