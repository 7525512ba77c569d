"""Collect what the loop in `othello` or `shogi` yields, and refuse what cannot be drawn."""

from collections.abc import Generator
from typing import Any, NamedTuple

from sweeplib.boards import Cell
from sweeplib.support.errors import InputError, brief

_MOST_DIRECTIONS = 1000


class Direction(NamedTuple):
    offset: Cell
    detail: Any  # in Othello the cell at which the ray stopped, in shogi how far the piece may go
    cells: list[Cell]


def directions_of(loop: object, side: int, form: str, detail: type) -> list[Direction]:
    """`side` is the board's, `form` is a right `yield`, and `detail` its third value's type."""
    if not isinstance(loop, Generator):
        raise InputError(
            f"the loop shows nothing: end each direction with `{form}`.",
            f"ループに yield がありません。方向ごとに `{form}` と書いてください。",
        )
    found: list[Direction] = []
    try:
        for yielded in loop:
            if len(found) == _MOST_DIRECTIONS:
                raise InputError(
                    f"the loop was stopped after {len(found)} directions: check its ranges.",
                    f"{len(found)} 方向を超えたので止めました。繰り返しの範囲を確かめてください。",
                )
            found.append(_checked(yielded, side, form, detail))
    except InputError as fault:
        loop.throw(fault)  # raised at the sketch's yield, so that the message has that line
        raise
    return found


def _checked(yielded: object, side: int, form: str, detail: type) -> Direction:
    match yielded:
        case [int(di), int(dj), int() | (int(), int()) as third, list(cells)]:
            if isinstance(third, detail):
                return Direction((di, dj), third, [_on_board(cell, side) for cell in cells])
    raise InputError(
        f"write `{form}`: this yields {brief(yielded)}.",
        f"`{form}` の形で書いてください（今は {brief(yielded)}）。",
    )


def _on_board(cell: object, side: int) -> Cell:
    match cell:
        case [int(i), int(j)] if 0 <= i < side and 0 <= j < side:
            return i, j
    raise InputError(
        f"the loop above gave {brief(cell)}, which is not a cell of the board: "
        f"check first that both indices are from 0 to {side - 1}.",
        f"上のループが渡した {brief(cell)} は盤面内のマスではありません。"
        f"添字が 0 から {side - 1} までかを先に確かめます。",
    )
