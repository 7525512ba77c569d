"""Collect what the loop of the `othello` or `shogi` sketch yields, and check that it is valid."""

from collections.abc import Generator
from typing import Any, NamedTuple

from sweeplib.boards import Cell
from sweeplib.support.errors import InputError, brief

_MOST_DIRECTIONS = 1000


class Direction(NamedTuple):
    """The values of one `yield`."""

    offset: Cell
    detail: Any  # in Othello the cell at which the ray stopped, in shogi how far the piece may go
    cells: list[Cell]  # in Othello the discs to flip, in shogi the cells that the piece reaches


def collect_directions(
    loop: object, side: int, expected_yield: str, detail_type: type
) -> list[Direction]:
    """Run the generator `loop` to its end, and raise `InputError` for a yield that cannot be drawn.

    `side` is the board's, in cells. `expected_yield` is the statement to suggest in an error, and
    `detail_type` is the type of its third value.
    """
    if not isinstance(loop, Generator):
        raise InputError(
            f"the loop shows nothing: end each direction with “{expected_yield}”.",
            f"ループに yield がありません。方向ごとに「{expected_yield}」と書いてください。",
        )
    found: list[Direction] = []
    try:
        for yielded in loop:
            if len(found) == _MOST_DIRECTIONS:
                raise InputError(
                    f"the loop was stopped after {len(found)} directions: check its ranges.",
                    f"{len(found)} 方向を超えたので止めました。繰り返しの範囲を確かめてください。",
                )
            found.append(_parse_yield(yielded, side, expected_yield, detail_type))
    except InputError as fault:
        loop.throw(fault)  # raised at the sketch's yield, so that the message has that line
        raise
    return found


def _parse_yield(yielded: object, side: int, expected_yield: str, detail_type: type) -> Direction:
    match yielded:
        case [int(di), int(dj), int() | (int(), int()) as detail, list(cells)]:
            if isinstance(detail, detail_type):
                return Direction((di, dj), detail, [_parse_cell(cell, side) for cell in cells])
    raise InputError(
        f"write “{expected_yield}”: this yields {brief(yielded)}.",
        f"「{expected_yield}」の形で書いてください（今は {brief(yielded)}）。",
    )


def _parse_cell(cell: object, side: int) -> Cell:
    match cell:
        case [int(i), int(j)] if 0 <= i < side and 0 <= j < side:
            return i, j
    raise InputError(
        f"the loop above gave {brief(cell)}, which is not a cell of the board: "
        f"check first that both indices are from 0 to {side - 1}.",
        f"上のループが渡した {brief(cell)} は盤面内のマスではありません。"
        f"添字が 0 から {side - 1} までかを先に確かめます。",
    )
