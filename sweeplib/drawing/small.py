"""Layers of the 500×500 sketches, in the look of the lesson's original program."""

from collections.abc import Sequence

from sweeplib.boards import Cell, board_size
from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.geometry import Box, check_cell_size, fit
from sweeplib.drawing.text import text
from sweeplib.drawing.visit import draw_step, view_of
from sweeplib.errors import whole_number
from sweeplib.steps.loop import LoopStep
from sweeplib.steps.words import order_mark

SIDE = 500


def check_centre(field: Sequence[Sequence[int]], i: int, j: int) -> tuple[int, int]:
    """The size of `field`, if [i][j] is one of its cells."""
    h, w = board_size(field)
    whole_number("i", i, 0, h - 1)
    whole_number("j", j, 0, w - 1)
    return h, w


def zoom_to_fit(h: int, w: int, cell_size: int) -> float:
    """1, or less if the board would be cut off."""
    needed = max(h, w) * check_cell_size(cell_size)
    return 1 if needed <= SIDE else (SIDE - 1) / needed


def draw_visit(step: LoopStep, cell_size: int = 50) -> None:
    """The board in its ring, with the current and the visited cell."""
    view = view_of(step, Box(34, 28, 456, 380), cell_size, 28, 44)
    draw_step(step, view, plain=True)
    board.draw_indices(view.grid, 16, step.group)


def draw_caption(title: str, detail: str = "", counter: str = "", top: float = 416) -> None:
    """One or two lines on a white strip, from `top` down."""
    marks.block(Box(0, top, SIDE, SIDE - top), colors.PAPER)
    line = (478 - top) / (2 if detail else 1)  # the window's key hints start at 478
    size = min(22, line * 0.72)
    text(title, 12, top + line * 0.55, size, bold=True, width=SIDE - 24)
    taken = text(counter, SIDE - 12, top + line * 1.5, 16, colors.GREY, align="right")
    text(detail, 12, top + line * 1.5, size * 0.92, width=SIDE - 36 - taken)


def draw_field(field: Sequence[Sequence[int]], i: int, j: int, cell_size: int = 50) -> None:
    """The whole field, with the cell [i][j] picked out."""
    grid = fit(Box(30, 32, 200, 170), *board_size(field), largest=check_cell_size(cell_size))
    board.draw_board(grid, field, {(i, j): colors.CURRENT}, plain=True)
    board.draw_indices(grid, 18, (i, j))
    text(f"i = {i}, j = {j}", 264, 98, 28, bold=True, width=226)
    text(f"field[{i}][{j}] = {field[i][j]}", 264, 138, 28, width=226)


def draw_order(
    field: Sequence[Sequence[int]], i: int, j: int, offsets: list[Cell], title: str, x: float
) -> None:
    """The 3×3 cells around [i][j], numbered where `offsets` has a visit."""
    h, w = board_size(field)
    grid = fit(Box(x, 260, 228, 228), 3, 3, largest=76)
    text(title, grid.box.middle[0], 236, 24, align="centre", bold=True, width=228)
    tints = dict.fromkeys(((di + 1, dj + 1) for di, dj in offsets), colors.VISITED_TINT)
    board.draw_cells(grid, colors.PAPER, tints | {(1, 1): colors.CURRENT})
    for cell in grid.cells():
        offset = cell[0] - 1, cell[1] - 1
        ni, nj, box = i + offset[0], j + offset[1], grid.at(cell)
        color = colors.PAPER if offset == (0, 0) else colors.INK
        spot = box.x + 46, box.y + 46
        if 0 <= ni < h and 0 <= nj < w:
            text(str(field[ni][nj]), *spot, 36, color, align="centre", width=52)
        else:
            marks.hatch(box)
            if offset in offsets:
                marks.cross(spot, 24)
        if offset in offsets:
            text(order_mark(offset), box.x + 17, box.y + 17, 26, color, align="centre", bold=True)
