"""The `neighbors` sketch: its board `field`, and the order of the visits around one cell."""

from collections.abc import Sequence

from sweeplib.boards import Cell, board_size, check_cell_size, order_marks
from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.current_py5 import board_group
from sweeplib.drawing.grid import Box, Grid, fit_grid
from sweeplib.drawing.layer import layer
from sweeplib.drawing.text import text
from sweeplib.drawing.visit import ring_width
from sweeplib.support.errors import brief, whole_number


def check_centre(field: Sequence[Sequence[int]], i: int, j: int) -> tuple[int, int]:
    """Check that [i][j] is a cell of `field`, and return the field's h and w."""
    h, w = board_size(field)
    whole_number("i", i, 0, h - 1)
    whole_number("j", j, 0, w - 1)
    return h, w


@layer()
def draw_field(field: Sequence[Sequence[int]], i: int, j: int, cell_size: int = 50) -> None:
    """Draw the whole field, with the cell [i][j] highlighted."""
    h, w = board_size(field)
    grid = fit_grid(Box(30, 32, 200, 170), h, w, largest=check_cell_size(cell_size))
    with board_group(f"field = {brief(field, 2000)}"):
        board.draw_cells(grid, colors.WHITE, {(i, j): colors.CURRENT}, field)
        board.draw_indices(grid, 18, (i, j))
    text(f"i = {i}, j = {j}", 264, 98, 28, bold=True, width=226)
    text(f"field[{i}][{j}] = {field[i][j]}", 264, 138, 28, width=226)


@layer()
def draw_visiting_order(
    field: Sequence[Sequence[int]], i: int, j: int, visited: list[Cell], title: str, x: float
) -> None:
    """Draw the cells around [i][j], numbered in the order of `visited`."""
    offsets = [(ni - i, nj - j) for ni, nj in visited]
    reach = ring_width(offsets)
    rows, columns = range(i - reach, i + reach + 1), range(j - reach, j + reach + 1)
    h, w = board_size(field)
    grid = Grid(x, 260, 228 // len(rows), rows, columns, h, w)
    text(title, grid.box.middle[0], 236, 24, align="centre", bold=True, width=228)
    numbers = {(i + di, j + dj): mark for (di, dj), mark in order_marks(offsets).items()}
    tints = dict.fromkeys(filter(grid.on_board, numbers), colors.VISITED_TINT)
    readings = [
        f"{mark} [{ni}][{nj}] {f'= {field[ni][nj]}' if grid.on_board((ni, nj)) else '×'}"
        for (ni, nj), mark in numbers.items()
    ]
    with board_group(", ".join(readings)):
        board.draw_ring(grid)
        board.draw_cells(grid, colors.WHITE, tints | {(i, j): colors.CURRENT})
        scale = grid.size / 76  # 1 for the lesson's 3×3 block
        for cell in grid.cells():
            ni, nj = cell
            box = grid.at(cell)
            color = colors.WHITE if cell == (i, j) else colors.BLACK
            value_centre = box.x + 46 * scale, box.y + 46 * scale
            if grid.on_board(cell):
                value = str(field[ni][nj])
                text(value, *value_centre, 36 * scale, color, align="centre", width=52 * scale)
            elif cell in numbers:
                marks.draw_cross(value_centre, 24 * scale)
            corner = box.x + 17 * scale, box.y + 17 * scale
            text(numbers.get(cell, ""), *corner, 26 * scale, color, align="centre", bold=True)
