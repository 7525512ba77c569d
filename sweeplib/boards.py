"""Make boards, check them, and number the offsets around a cell.

A board is a plain list of rows. A cell is (i, j): the row, then the column. An offset is (di, dj),
the step from a cell to a neighbour. In an error, `star` names the ★ parameter at fault: one of the
values at the top of a sketch that are there to be changed.
"""

import operator
import random
from collections.abc import Iterable, Iterator, Sequence, Sized
from typing import Any

from sweeplib.support.errors import InputError, brief, is_whole, one_of, whole_number
from sweeplib.support.language import Message

Board = list[list[int]]
Cell = tuple[int, int]

BOMB = -1
OFFSETS = tuple((di, dj) for di in range(-1, 2) for dj in range(-1, 2))  # in the loop's order
MAX_SIDE = 1000
MAX_DRAWN_SIDE = 100
MIN_CELL_SIZE, MAX_CELL_SIZE = 4, 500  # in pixels

_THE_CELL = Message("the cell", "マス")
_THE_BOMB = Message("the bomb", "爆弾")


def make_board(h: int, w: int, bombs: Iterable[Sequence[int]]) -> Board:
    """`h` rows of `w` zeros, with `BOMB` at each (row, column) of `bombs`.

    >>> make_board(2, 3, [(1, 2)])
    [[0, 0, 0], [0, 0, -1]]
    """
    h, w = check_size(h, w)
    if isinstance(bombs, str) or not isinstance(bombs, Iterable):
        raise InputError(
            f"bombs must be a list of (row, column) pairs like [(1, 2)], not {brief(bombs)}.",
            f"bombs は [(1, 2)] のような (行, 列) のリストにしてください（今は {brief(bombs)}）。",
            star="bombs",
        )
    board = [[0] * w for _ in range(h)]
    for bomb in bombs:
        i, j = check_cell(h, w, bomb, "bombs", _THE_BOMB)
        board[i][j] = BOMB
    return board


def drawn_board(h: int, w: int, bombs: Iterable[Sequence[int]], cell_size: int = 50) -> Board:
    """Like `make_board`, but refuses a board or a `cell_size` that a picture cannot hold."""
    check_cell_size(cell_size)
    for name, side in ("h", h), ("w", w):
        if is_whole(side) and side > MAX_DRAWN_SIDE:
            raise InputError(
                *too_large_to_draw(h, w),
                star=name,
                desktop_tip=(
                    "“sweeplib count” prints the counts of a larger one.",
                    "個数だけなら「sweeplib count」で表示できます。",
                ),
            )
        whole_number(name, side, 1, MAX_DRAWN_SIDE)
    return make_board(h, w, bombs)


def too_large_to_draw(h: int, w: int) -> Message:
    limit = f"{MAX_DRAWN_SIDE}×{MAX_DRAWN_SIDE}"
    return Message(
        f"a {h}×{w} board is too large to draw: keep it within {limit}.",
        f"{h}×{w} の盤面は大きすぎて描けません。{limit} 以内にしてください。",
    )


def random_bombs(h: int, w: int, count: int, seed: int | str | None = None) -> list[Cell]:
    """`count` different cells, in reading order: the same for the same seed, else new each time."""
    h, w = check_size(h, w)
    count = whole_number("count", count, 0, h * w)
    # random() is the one method whose sequence Python promises to keep.
    next_random = random.random if seed is None else seeded(seed).random
    shuffled = sorted(range(h * w), key=lambda _: next_random())
    return [divmod(index, w) for index in sorted(shuffled[:count])]


def seeded(seed: Any) -> random.Random:
    """A random generator that repeats itself for the same `seed`."""
    if not is_whole(seed) and not isinstance(seed, str):
        raise InputError(
            f"seed must be a whole number or a word, not {brief(seed)}.",
            f"seed は整数か文字列にしてください（今は {brief(seed)}）。",
            star="seed",
        )
    return random.Random(seed if isinstance(seed, str) else operator.index(seed))


def bombs_of(board: Board) -> list[Cell]:
    """Where the bombs are, in reading order."""
    return [(i, j) for i, row in enumerate(board) for j, value in enumerate(row) if value == BOMB]


def is_on_board(board: Sequence[Sequence[object]], cell: Cell) -> bool:
    i, j = cell
    return 0 <= i < len(board) and 0 <= j < len(board[0])


def bombs_only(board: Board) -> list[list[Any]]:
    """A copy of `board` with None in each cell that is no bomb."""
    return [[BOMB if value == BOMB else None for value in row] for row in board]


def differences(one: Sequence[Sequence[object]], other: Board) -> list[Cell]:
    """The cells in which two boards of one size differ."""
    cells = []
    for i, row in enumerate(other):
        for j, value in enumerate(row):
            if one[i][j] != value:
                cells.append((i, j))
    return cells


def order_mark(offset: Cell) -> str:
    """① to ⑨: the place of an offset in the order of the lesson's loop."""
    return circled(OFFSETS.index(offset) + 1)


def circled(number: int) -> str:
    """①, ② and so on. Unicode has them up to 50, in three separate ranges."""
    for first, last, first_mark in (1, 20, "①"), (21, 35, "㉑"), (36, 50, "㊱"):
        if first <= number <= last:
            return chr(ord(first_mark) + number - first)
    return f"({number})"


def order_marks(offsets: Sequence[Cell]) -> dict[Cell, str]:
    """Number each offset ①, ② and so on, given in the order in which two nested loops made them.

    An offset that the loops skipped still uses up a number, so four directions are ②④⑥⑧. An
    offset that occurs twice has its first number.
    """
    offsets = list(offsets)
    order = _order_with_skipped(offsets)
    return {offset: circled(order.index(offset) + 1) for offset in offsets}


def _order_with_skipped(offsets: list[Cell]) -> list[Cell]:
    """`offsets` with the skipped ones put back, or unchanged if no nested loops give that order."""
    for order in _nested_loop_orders(offsets):
        if [offset for offset in order if offset in offsets] == offsets:
            return order
    return offsets


def _nested_loop_orders(offsets: list[Cell]) -> Iterator[list[Cell]]:
    """Each order in which two loops can cover the offsets: either one outside, each up or down."""
    if not offsets:
        return
    all_di, all_dj = zip(*offsets, strict=True)
    di_range = range(min(all_di), max(all_di) + 1)
    dj_range = range(min(all_dj), max(all_dj) + 1)
    for rows in di_range, di_range[::-1]:
        for columns in dj_range, dj_range[::-1]:
            yield [(di, dj) for di in rows for dj in columns]
            yield [(di, dj) for dj in columns for di in rows]


def board_size(board: Any) -> tuple[int, int]:
    """(h, w) of a board whose rows are all of one length."""
    if not _is_list(board) or not all(_is_list(row) for row in board):
        raise InputError(
            f"a board must be a list of rows like [[0, -1]], not {brief(board)}.",
            f"盤面は [[0, -1]] のような二次元配列にしてください（今は {brief(board)}）。",
        )
    h, w = check_size(len(board), len(board[0]) if len(board) else 0)
    for i, row in enumerate(board):
        if len(row) != w:
            raise InputError(
                f"row {i} has {len(row)} cells but row 0 has {w}: make every row the same length.",
                f"行 {i} は {len(row)} マス、行 0 は {w} マスです。行の長さをそろえてください。",
            )
    return h, w


def check_size(h: int, w: int) -> tuple[int, int]:
    """(h, w) as ints, if both are whole numbers from 1 to `MAX_SIDE`."""
    return whole_number("h", h, 1, MAX_SIDE), whole_number("w", w, 1, MAX_SIDE)


def check_cell_size(cell_size: int) -> int:
    """`cell_size` as an int, if it is a number of pixels that a cell can be drawn at."""
    return whole_number("cell_size", cell_size, MIN_CELL_SIZE, MAX_CELL_SIZE)


def check_directions(directions: int) -> None:
    one_of("directions", directions, 4, 8)


def check_cell(h: int, w: int, cell: Any, star: str, noun: tuple[str, str] = _THE_CELL) -> Cell:
    """`cell` as a pair of ints, if it lies on an `h`×`w` board.

    `noun` is what an error calls the cell, in English and in Japanese.
    """
    en, ja = noun
    is_pair = _is_list(cell) and not isinstance(cell, set | dict) and len(cell) == 2
    if not is_pair or not all(is_whole(index) for index in cell):
        example = "[(1, 2), (2, 0)]" if star in ("bombs", "ask") else "(1, 2)"
        raise InputError(
            f"{en} {brief(cell)} is not a (row, column) pair of whole numbers: "
            f"write it like {example}.",
            f"{ja} {brief(cell)} が整数の組 (行, 列) ではありません。{example} の形で書きます。",
            star=star,
        )
    i, j = map(operator.index, cell)
    if not (0 <= i < h and 0 <= j < w):
        raise InputError(
            f"{en} ({i}, {j}) is off the {h}×{w} board, "
            f"whose rows run from 0 to {h - 1} and columns from 0 to {w - 1}.",
            f"{ja} ({i}, {j}) は {h}×{w} の盤面の外にあります"
            f"（行は 0 から {h - 1}、列は 0 から {w - 1} まで）。",
            star=star,
        )
    return i, j


def _is_list(value: object) -> bool:
    """True for anything that has a length and is not text, so also for a NumPy array."""
    return isinstance(value, Sized) and not isinstance(value, str | bytes)
