"""Editions of the lesson's loop: the real source of `count_bombs`, with parts of it exchanged.

The parts are found in its syntax tree, so its variables may have any names.
"""

import ast
import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from sweeplib import counting
from sweeplib.boards import Board, check_directions
from sweeplib.student_code.program import CountingFunction, StudentProgram
from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import find_nodes
from sweeplib.tracing.infer_visits import VisitFinder, visit_finders
from sweeplib.tracing.loop_run import garbage_collection_paused
from sweeplib.tracing.record import PROBE_BOARD, record, with_visits
from sweeplib.tracing.trace import Trace

# A part, and its new text with {ni} and the like for the names. None comments out an `if`.
Edit = tuple[str, str | None]


@cache
def lesson_source(directions: int = 8, edits: tuple[Edit, ...] = ()) -> Source:
    """`count_bombs` with its choice of directions settled, so a slide has one idea less."""
    text = inspect.getsource(counting.count_bombs)
    parts, lines = _parts(ast.parse(text)), text.split("\n")
    names = {part: ast.unparse(node) for part, node in parts.items()}
    changes = {"direction": "{straight}" if directions == 4 else None, **dict(edits)}
    for part in sorted(changes, key=lambda p: (parts[p].lineno, parts[p].col_offset), reverse=True):
        node, new, k = parts[part], changes[part], parts[part].lineno - 1
        if isinstance(node, ast.If) and new is None:
            body = slice(k + 1, node.end_lineno)
            lines[body] = [line.removeprefix("    ") for line in lines[body]]
            lines[k] = " " * node.col_offset + "# " + lines[k].lstrip()
        else:
            node = getattr(node, "test", node)
            before, after = lines[k][: node.col_offset], lines[k][node.end_col_offset :]
            lines[k] = before + str(new).format(**names) + after
    if changes["direction"] is None:
        del lines[parts["direction"].lineno - 1]
    return Source("\n".join(lines), "<count_bombs>")


def _parts(tree: ast.Module) -> dict[str, Any]:
    *_, di, dj = find_nodes(tree, ast.For)
    no_bomb, direction, inside, bomb = find_nodes(tree, ast.If)
    row, column = inside.test.values
    return {
        **dict(zip(["ni", "h", "nj", "w"], row.comparators + column.comparators, strict=True)),
        **{"di": di.target, "dj": dj.target, "di_range": di.iter, "dj_range": dj.iter},
        **{"rows": find_nodes(tree, ast.ListComp)[0], "no_bomb": no_bomb, "inside": inside},
        **{"direction": direction, "straight": direction.test.values[1]},
        **{"row_inside": row, "column_inside": column},
        **{"read": bomb.test.left, "cell": bomb.test.left.value.value},
    }


def compile_variant(source: Source) -> Callable[[Board], Board]:
    names = dict(vars(counting))
    exec(compile(source.text, source.filename, "exec"), names)
    return names["count_bombs"]


def trace_variant(source: Source, board: Board) -> Trace:
    program, reading, probe = _probed(source)
    with garbage_collection_paused():
        return with_visits(*record(program, CountingFunction(), board), reading, probe)


@cache
def _probed(source: Source) -> tuple[StudentProgram, VisitFinder, Trace]:
    """What is the same on every board, so that a save does not work it out again."""
    program = StudentProgram(source, names=vars(counting))
    probe, run = record(program, CountingFunction(), PROBE_BOARD)
    reading = next(visit_finders([run], probe.sites))
    return program, reading, with_visits(probe, run, reading)


def trace_lesson(board: Board, directions: int = 8) -> Trace:
    check_directions(directions)
    return trace_variant(lesson_source(directions), board)
