"""Find the loops and tests of `counting.count_bombs` by how they are nested.

The slides label these parts, and each classic mistake is an edit to one of them. Other statements
may stand before, after or between them, and the variables may have any names.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from sweeplib import counting
from sweeplib.support.errors import InputError
from sweeplib.support.language import Message

Statement = TypeVar("Statement", ast.For, ast.If)


class CountingLoops(NamedTuple):
    """The four nested loops, from the outside in."""

    i: ast.For
    j: ast.For
    di: ast.For
    dj: ast.For


class LoopParts(NamedTuple):
    loops: CountingLoops
    bomb_skip: ast.If  # if cell[i][j] != -1
    direction_test: ast.If | None  # the variant for eight directions has none
    bounds_check: ast.If  # if 0 <= ni < h and 0 <= nj < w
    bomb_test: ast.If  # if cell[ni][nj] == -1


def find_loops(tree: ast.Module) -> CountingLoops:
    """This also works on a mistaken variant, which may lack a test."""
    return CountingLoops(*_of_type(_blocks_around_count(tree), ast.For))


def find_parts(tree: ast.Module) -> LoopParts:
    blocks = _blocks_around_count(tree)
    loops = CountingLoops(*_of_type(blocks, ast.For))
    tests_of_cell = _of_type(blocks[blocks.index(loops.j) : blocks.index(loops.di)], ast.If)
    tests_of_visit = _of_type(blocks[blocks.index(loops.dj) :], ast.If)
    if not tests_of_cell:
        raise missing_part("if cell[i][j] != -1:")
    if len(tests_of_visit) < 2:
        raise missing_part(
            Message(
                "the bounds check with the test for a bomb inside it",
                "範囲チェックと、その中の爆弾の判定",
            )
        )
    *outer_tests, bounds_check, bomb_test = tests_of_visit
    direction_test = outer_tests[-1] if outer_tests else None
    return LoopParts(loops, tests_of_cell[-1], direction_test, bounds_check, bomb_test)


def missing_part(part: str | Message) -> InputError:
    """The error for an edit to `count_bombs` that removed a part: a line of code, or words."""
    en, ja = (f"“{part}”", f"「{part}」") if isinstance(part, str) else part
    return InputError(
        f"the slides and the mistakes are made from count_bombs, and cannot find {en} in it: "
        "put that back, and try other loops in a sketch such as visits.py.",
        f"スライドと間違いの例は count_bombs から作りますが、その中に{ja}が見つかりません。"
        "元に戻し、別の書き方は visits.py などのスケッチで試してください。",
        place=counting.__file__,
    )


def _blocks_around_count(tree: ast.Module) -> list[ast.AST]:
    """The statements around the `+=` that is inside four loops, from the outside in."""
    for blocks in _blocks_around_each_addition(tree, []):
        if len(_of_type(blocks, ast.For)) == 4:
            return blocks
    raise missing_part(Message("four nested for loops around a +=", "「+= を囲む 4 重の for」"))


def _blocks_around_each_addition(node: ast.AST, outer: list[ast.AST]) -> Iterator[list[ast.AST]]:
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Subscript):
        yield outer
    for child in ast.iter_child_nodes(node):
        yield from _blocks_around_each_addition(child, [*outer, node])


def _of_type(blocks: list[ast.AST], kind: type[Statement]) -> list[Statement]:
    return [block for block in blocks if isinstance(block, kind)]
