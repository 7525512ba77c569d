"""Stop an endless loop by counting its turns, which takes no clock, thread or signal."""

import ast
import sys
from collections.abc import Callable
from itertools import chain, repeat
from traceback import walk_stack

STEP_FUNCTION = "__turn__"
_LISTENING = 1000  # turns


class EndlessError(BaseException):
    """Not an Exception, so that the code's own `except Exception` lets it through."""


def with_step_counting(tree: ast.Module) -> ast.Module:
    """`tree`, changed to call `STEP_FUNCTION` at each turn of a loop and each call of a function."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.For | ast.While | ast.FunctionDef):
            node.body.insert(0, ast.copy_location(ast.Expr(_turn()), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _turn())
    return ast.fix_missing_locations(tree)


def _turn() -> ast.Call:
    return ast.Call(ast.Name(STEP_FUNCTION, ast.Load()), [], [])


def step_counter(turns: int) -> Callable[[], object]:
    """A `STEP_FUNCTION` that lets so many turns pass. It is all C, so it costs next to nothing.

    It then listens for a while, and refuses the outermost loop that still turns: those inside
    that one do end.
    """
    heard: list[tuple[int, int]] = []  # the depth of calls, and the line

    def listen() -> bool:
        frame = sys._getframe(1)
        heard.append(spot := (len(list(walk_stack(frame))), frame.f_lineno))
        if len(heard) > 2 * _LISTENING or (len(heard) > _LISTENING and spot == min(heard)):
            raise EndlessError(
                f"it did not finish in {turns:,} turns: look for a loop that never ends.",
                f"{turns:,} 回繰り返しても終わりません。無限ループがないか確かめてください。",
            )
        return True

    return chain(repeat(True, turns), iter(listen, False)).__next__


def step_limit_for(cells: int) -> int:
    """Far more than even a wasteful way of counting takes on a board of so many cells."""
    return min(1_000_000 + 50_000 * cells, 30_000_000)
