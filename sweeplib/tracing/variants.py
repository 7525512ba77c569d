"""Variants of the lesson's loop: the real source of `count_bombs` with some parts replaced.

A variant settles the number of directions, and may contain a classic mistake. It can be shown on
a slide, run, or traced.
"""

import ast
import inspect
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from sweeplib import counting
from sweeplib.boards import Board, check_directions
from sweeplib.student_code.board_function import BoardFunction
from sweeplib.student_code.program import StudentProgram
from sweeplib.support.language import Message
from sweeplib.support.source import Source
from sweeplib.tracing.infer_visits import VisitFinder, visit_finders
from sweeplib.tracing.loop_parts import find_parts, missing_part
from sweeplib.tracing.loop_run import garbage_collection_paused
from sweeplib.tracing.record import CALIBRATION_BOARD, record, with_visits
from sweeplib.tracing.trace import Trace

_INDENT = "    "


class Edit(NamedTuple):
    """Replace one part of `count_bombs`. `_editable_parts` names them all."""

    part: str
    # {ni} and the like stand for those parts' own text. For an `if`, this is its new condition,
    # and None comments the `if` out.
    new_text: str | None


@cache
def lesson_source(directions: int = 8, edits: tuple[Edit, ...] = ()) -> Source:
    """`count_bombs` with those edits, written for one number of directions only."""
    text = inspect.getsource(counting.count_bombs)
    parts = _editable_parts(ast.parse(text))
    texts = {name: ast.unparse(node) for name, node in parts.items()}
    new_texts = {"direction": "{straight}" if directions == 4 else None} | dict(edits)

    def position(name: str) -> tuple[int, int]:
        return parts[name].lineno, parts[name].col_offset

    lines = text.split("\n")
    for name in sorted(new_texts, key=position, reverse=True):  # so that positions stay true
        node, new_text = parts[name], new_texts[name]
        if new_text is None:
            _comment_out(lines, node)
        else:
            replaced = node.test if isinstance(node, ast.If) else node
            _replace(lines, replaced, new_text.format(**texts))
    if new_texts["direction"] is None:  # a slide for eight directions does not even mention it
        del lines[parts["direction"].lineno - 1]
    return Source("\n".join(lines), "<count_bombs>")


def _editable_parts(tree: ast.Module) -> dict[str, ast.expr | ast.stmt]:
    """Each part by the name that an `Edit` has for it."""
    parts = find_parts(tree)
    found: dict[str, ast.expr | ast.stmt] = {
        "no_bomb": parts.bomb_skip,
        "inside": parts.bounds_check,
        "di": parts.loops.di.target,
        "dj": parts.loops.dj.target,
        "di_range": parts.loops.di.iter,
        "dj_range": parts.loops.dj.iter,
    }
    match parts.direction_test:
        case ast.If(test=ast.BoolOp(ast.Or(), [_, straight])) as direction:
            found |= {"direction": direction, "straight": straight}
        case _:
            raise missing_part("if directions == 8 or (di + dj) % 2 != 0:")
    match parts.bounds_check.test:
        case ast.BoolOp(
            ast.And(),
            [ast.Compare(comparators=[ni, h]) as row, ast.Compare(comparators=[nj, w]) as column],
        ):
            found |= {"row_inside": row, "ni": ni, "h": h}
            found |= {"column_inside": column, "nj": nj, "w": w}
        case _:
            raise missing_part("if 0 <= ni < h and 0 <= nj < w:")
    match parts.bomb_test.test:
        case ast.Compare(left=ast.Subscript(ast.Subscript(cell)) as read):
            found |= {"read": read, "cell": cell}
        case _:
            raise missing_part("if cell[ni][nj] == -1:")
    found["rows"] = _new_rows(tree, ast.unparse(found["cell"]))
    return found


def _new_rows(tree: ast.Module, variable: str) -> ast.expr:
    """The list comprehension that makes the board which the loops count in."""
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], ast.ListComp() as rows) if name == variable:
                return rows
    raise missing_part("cell = [[0] * w for _ in range(h)]")


def _replace(lines: list[str], node: ast.expr | ast.stmt, new_text: str) -> None:
    _check_is_one_line(node)
    line = lines[node.lineno - 1]
    lines[node.lineno - 1] = line[: node.col_offset] + new_text + line[node.end_col_offset :]


def _comment_out(lines: list[str], test: ast.expr | ast.stmt) -> None:
    """Make the `if` line a comment, and move its body one level to the left."""
    assert isinstance(test, ast.If)
    _check_is_one_line(test.test)
    body = slice(test.lineno, test.end_lineno)
    lines[body] = [line.removeprefix(_INDENT) for line in lines[body]]
    lines[test.lineno - 1] = " " * test.col_offset + "# " + lines[test.lineno - 1].lstrip()


def _check_is_one_line(node: ast.expr | ast.stmt) -> None:
    if node.lineno != node.end_lineno:
        code = ast.unparse(node)
        raise missing_part(Message(f"“{code}” on one line", f" 1 行に書かれた「{code}」"))


def compile_variant(source: Source) -> Callable[[Board], Board]:
    """The function that the variant defines."""
    names = dict(vars(counting))
    exec(compile(source.text, source.filename, "exec"), names)
    return names["count_bombs"]


def trace_variant(source: Source, board: Board) -> Trace:
    program, find_visits, calibration = _calibrate(source)
    with garbage_collection_paused():
        trace, log = record(program, BoardFunction(), board)
        return with_visits(trace, log, find_visits, calibration)


@cache
def _calibrate(source: Source) -> tuple[StudentProgram, VisitFinder, Trace]:
    """The loaded variant, the way to find its visits, and its trace on `CALIBRATION_BOARD`.

    These are the same for every board, so they need not be worked out each time a sketch is saved.
    """
    program = StudentProgram(source, extra_globals=vars(counting))
    trace, log = record(program, BoardFunction(), CALIBRATION_BOARD)
    find_visits = next(visit_finders([log], trace.traced_nodes))
    return program, find_visits, with_visits(trace, log, find_visits)


def trace_lesson(board: Board, directions: int = 8) -> Trace:
    check_directions(directions)
    return trace_variant(lesson_source(directions), board)
