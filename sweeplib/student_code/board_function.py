"""Call someone's function on a board, and turn what it gives into a board."""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from sweeplib.boards import Board
from sweeplib.support.errors import InputError, brief

_TOO_LARGE = 10**100  # to be written out


class AnswerForm(NamedTuple):
    """What an exercise takes as an answer. By default, whole numbers in the size of the board."""

    may_change_size: bool = False
    may_hold_text: bool = False


class BoardFunction(NamedTuple):
    """Names a function of a `StudentProgram` that takes a board."""

    name: str
    form: AnswerForm = AnswerForm()


def call_on_board(call: Callable[[Board], Any], form: AnswerForm, board: Board) -> Board:
    """Give `board` itself to `call`. The answer is what that returns, or else `board`."""
    h, w = len(board), len(board[0])
    result = call(board)
    is_board = hasattr(result, "__iter__") and not isinstance(result, str)
    return _as_board(result if is_board else board, h, w, form)


def _as_board(result: Any, h: int, w: int, form: AnswerForm) -> Board:
    """Convert a function's result, such as a NumPy array, to plain lists, or raise."""
    rows = result.tolist() if hasattr(result, "tolist") else list(result)
    widths = {len(row) if hasattr(row, "__len__") else 0 for row in rows}
    if form.may_change_size:
        if len(widths) != 1 or 0 in widths:
            raise InputError(
                f"the answer must be a list of rows of one length, but it is {brief(rows)}.",
                f"答えは同じ長さの行を並べた二次元配列のはずですが、{brief(rows)} です。",
            )
    elif len(rows) != h or widths != {w}:
        raise InputError(
            f"the answer must be a {h}×{w} board, a list of rows, but it is {brief(rows)}.",
            f"答えは {h}×{w} の二次元配列（行のリスト）のはずですが、{brief(rows)} です。",
        )
    cells = list(chain(*rows))
    if set(map(type, cells)) == {int} and max(map(abs, cells)) < _TOO_LARGE:
        return list(map(list, rows))
    return [
        [_as_cell(value, i, j, form) for j, value in enumerate(row)] for i, row in enumerate(rows)
    ]


def _as_cell(value: Any, i: int, j: int, form: AnswerForm) -> Any:
    if form.may_hold_text and isinstance(value, str):
        return str(value)
    if isinstance(value, int) and abs(value) >= _TOO_LARGE:
        raise InputError(
            f"cell [{i}][{j}] holds a number of over 100 digits.",
            f"マス [{i}][{j}] に 100 桁を超える数が入っています。",
        )
    with suppress(Exception):
        if not hasattr(value, "__len__") and int(value) == value:
            return int(value)
    raise InputError(
        f"cell [{i}][{j}] is not a whole number: it holds {brief(value, 30)}.",
        f"マス [{i}][{j}] が整数ではありません（{brief(value, 30)} が入っています）。",
    )
