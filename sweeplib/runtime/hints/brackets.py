"""Hints for brackets of the wrong kind, as in `cell[1, 0]` and `player.step()`.

They quote the expression that raised the error, which Python records by its line and columns.
"""

import ast
from contextlib import suppress
from itertools import islice
from types import FrameType

from sweeplib.runtime.hints.python_wording import NOT_CALLABLE, Problem, identify_problem
from sweeplib.support.language import Message

_BYTES_PER_INSTRUCTION = 2


def hint_for_brackets(error: BaseException, frame: FrameType, code: str) -> Message | None:
    """The hint for an error that an expression of `frame` itself raised. `code` is its line."""
    problem = identify_problem(error)
    if problem is not Problem.TUPLE_INDEX and problem not in NOT_CALLABLE:
        return None
    match _failed_expression(error, frame, code):
        case ast.Subscript(board, ast.Tuple([row, column])) as written:
            has_slice = isinstance(row, ast.Slice) or isinstance(column, ast.Slice)
            if _has_rows(_value_of(board, frame)) and not has_slice:
                right = f"{ast.unparse(board)}[{ast.unparse(row)}][{ast.unparse(column)}]"
                return Message(
                    f"each index needs its own [ ]: write {right} for {ast.unparse(written)}.",
                    f"添字は 1 つずつ [ ] で囲みます。{ast.unparse(written)} は {right} と書きます",
                )
        case ast.Call(ast.Name() | ast.Attribute() | ast.Subscript() as called, [], []):
            if problem in NOT_CALLABLE and not callable(_value_of(called, frame)):
                value = ast.unparse(called)
                return Message(
                    f"{value} is not a function: to use its value, drop the ().",
                    f"{value} は関数ではありません。値を使うなら () を消します",
                )
    return None


def _value_of(node: ast.expr, frame: FrameType) -> object:
    """The value of a name such as `cell` or `player.step`. None if it is unknown."""
    if isinstance(node, ast.Name):
        return frame.f_locals.get(node.id, frame.f_globals.get(node.id))
    if isinstance(node, ast.Attribute):
        with suppress(Exception):  # it may be a property of the user's own
            return getattr(_value_of(node.value, frame), node.attr)
    return None


def _has_rows(value: object) -> bool:
    if not isinstance(value, list | tuple) or not value:
        return False
    return all(isinstance(row, list | tuple | str) for row in value)


def _failed_expression(error: BaseException, frame: FrameType, code: str) -> ast.expr | None:
    """None if it is not on one line, or if the error came from a function it called."""
    traceback = error.__traceback__
    while traceback and traceback.tb_next:
        traceback = traceback.tb_next
    if not traceback or traceback.tb_frame is not frame:
        return None
    instruction = traceback.tb_lasti // _BYTES_PER_INSTRUCTION
    line, last_line, start, end = next(islice(frame.f_code.co_positions(), instruction, None))
    if line != last_line:
        return None
    text = code.encode()  # the columns count bytes
    try:
        return ast.parse(text[start:end].decode(), mode="eval").body
    except (SyntaxError, ValueError):
        return None
