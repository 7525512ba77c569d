"""How far the + and - buttons of a ★ parameter go.

A range is that of the library function which checks the value, and holds only in a sketch that uses
that function: a teacher's own `count` or `speed` may mean anything.
"""

import ast
import math
from contextlib import suppress
from typing import Any, NamedTuple

from sweeplib.boards import MAX_CELL_SIZE, MAX_DRAWN_SIDE, MIN_CELL_SIZE, board_size
from sweeplib.player import MAX_SPEED
from sweeplib.support import variables
from sweeplib.support.errors import is_whole
from sweeplib.support.source import Source

_LOWEST_SPEED = 0.1


class Range(NamedTuple):
    low: float = -math.inf
    high: float = math.inf


def star_ranges(source: Source, values: dict[str, Any]) -> dict[str, Range]:
    """Return the range of each number that has one. `values` are those of the ★ parameters."""
    tree = source.parse()
    used_names = variables.names_read(tree)
    ranges = {name: Range(low=1) for name in ("h", "w", "cell_size") if is_whole(values.get(name))}
    if "drawn_board" in used_names:
        ranges["h"] = ranges["w"] = Range(1, MAX_DRAWN_SIDE)
    if "drawn_board" in used_names or "draw_field" in used_names:
        ranges["cell_size"] = Range(MIN_CELL_SIZE, MAX_CELL_SIZE)
    if "Player" in used_names:
        ranges["speed"] = Range(_LOWEST_SPEED, MAX_SPEED)
    if "random_bombs" in used_names and is_whole(values.get("h")) and is_whole(values.get("w")):
        ranges["count"] = Range(0, values["h"] * values["w"])
    if "check_centre" in used_names:
        ranges |= _centre_ranges(tree)
    if "worksheets" in used_names:
        from sweeplib.views import worksheet  # slow to import, and not in the usual page

        ranges["h"] = Range(1, worksheet.MOST_ROWS)
        ranges["w"] = Range(1, worksheet.MOST_COLUMNS)
        ranges["copies"] = Range(1, worksheet.MOST_COPIES)
    return ranges


def _centre_ranges(tree: ast.Module) -> dict[str, Range]:
    """Return the ranges of `i` and `j` in the sketch's `field`, if that is a literal."""
    for statement in tree.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id="field")], value=field):
                with suppress(ValueError, TypeError):
                    h, w = board_size(ast.literal_eval(field))
                    return {"i": Range(0, h - 1), "j": Range(0, w - 1)}
    return {}
