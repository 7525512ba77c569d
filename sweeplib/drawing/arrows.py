"""Draw arrows from one cell of a board to another."""

import math

from sweeplib.boards import Cell
from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import outline_cell
from sweeplib.drawing.grid import Grid
from sweeplib.scene.items import Box, Point

_DOWN_LEFT = (1, -1)


def draw_step_arrow(grid: Grid, cell: Cell, target: Cell) -> None:
    """Draw an arrow from `cell` to `target`, clear of their digits."""
    start, end = grid.at(cell).middle, grid.at(target).middle
    distance = _distance_in_cells(cell, target)
    tail = marks.point_between(start, end, 0.32 / distance)
    tip = marks.point_between(start, end, 1 - 0.3 / distance)
    marks.draw_arrow(tail, tip, grid.size / 11)


def draw_detour_arrow(grid: Grid, asked: Cell, reached: Cell) -> None:
    """Draw a long arrow from the place that the code asked for to the cell that it really read.

    It runs along the lines between the cells, so it strikes through no digit. If the cell is out of
    view, the arrow ends where it leaves the view.
    """
    if asked == reached or not grid.shows(asked):
        return
    x1, y1 = grid.at(asked).middle
    x2, y2 = grid.at(reached).middle
    half = grid.size / 2
    gap = grid.size * 0.26  # from the middle of a cell to an end of the arrow
    if x1 == x2:  # out to the right, and in from the right
        corners = [(x1 + gap, y1), (x1 + half, y1), (x2 + half, y2), (x2 + gap, y2)]
    elif y1 == y2:  # out at the bottom, and in from the bottom
        corners = [(x1, y1 + gap), (x1, y1 + half), (x2, y2 + half), (x2, y2 + gap)]
    else:  # out at the side that faces the cell, and in from above or below
        across, down = math.copysign(1, x2 - x1), math.copysign(1, y2 - y1)
        x, y = x1 + across * half, y2 - down * half
        corners = [(x1 + across * gap, y1), (x, y1), (x, y), (x2, y), (x2, y2 - down * gap)]
    if not grid.on_board(asked):  # it has no digit to keep clear of
        corners[0] = x1, y1
    outline_cell(grid, reached)
    marks.draw_bent_arrow(_part_within(grid.box, corners), grid.size / 13)


def _part_within(box: Box, corners: list[Point]) -> list[Point]:
    """A path of level and upright lines, from its start in `box` up to where it first leaves."""
    part: list[Point] = []
    for x, y in corners:
        nearest = min(max(x, box.x), box.right), min(max(y, box.y), box.bottom)
        if nearest not in part:
            part.append(nearest)
        if nearest != (x, y):
            break
    return part


def draw_ray(grid: Grid, start: Cell, end: Cell, offset: Cell, failed: bool) -> None:
    """Draw one direction of an Othello or shogi move, as an arrow from `start` to `end`.

    A ray that `failed` ends in a cross. One that leaves the board stops at the edge.
    """
    distance = _distance_in_cells(start, end)
    if distance == 0:  # an edited loop may visit the centre
        return
    start_point, end_point = grid.at(start).middle, grid.at(end).middle
    inset = grid.size * 0.16
    if grid.on_board(end):
        outline_cell(grid, end)
        tip = marks.point_between(start_point, end_point, 1 - 0.3 / distance)
        end_box = grid.at(end)
        if offset == _DOWN_LEFT:  # the arrow comes in through the top right corner
            cross_centre = end_box.x + inset, end_box.y + inset
        else:
            cross_centre = end_box.right - inset, end_box.y + inset
    else:
        x, y = marks.point_between(start_point, end_point, 1 - 0.5 / distance)
        box = grid.box
        tip = min(max(x, box.x), box.right), min(max(y, box.y + inset), box.bottom - inset)
        cross_centre = tip
    if grid.on_board(end) or distance > 1:
        tail = marks.point_between(start_point, end_point, 0.3 / distance)
        marks.draw_arrow(tail, tip, grid.size / 9)
    if failed:
        _draw_circled_cross(cross_centre, grid.size)


def _draw_circled_cross(centre: Point, cell_size: float) -> None:
    marks.draw_disc(centre, cell_size * 0.36, colors.WHITE, colors.VISITED)
    marks.draw_cross(centre, cell_size * 0.16, colors.BLACK)


def _distance_in_cells(start: Cell, end: Cell) -> int:
    """The number of moves between two cells, where a diagonal move counts as one."""
    return max(abs(end[0] - start[0]), abs(end[1] - start[1]))
