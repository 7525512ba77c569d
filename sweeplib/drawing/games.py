"""Othello and shogi boards, on any grid: a sketch's own, or a small one on a slide."""

import py5

from sweeplib.boards import Cell
from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.geometry import Box, Grid, fit
from sweeplib.drawing.text import text
from sweeplib.othello import BLACK, EMPTY
from sweeplib.shogi import kind_of
from sweeplib.steps.othello import OthelloStep
from sweeplib.steps.shogi import ShogiStep

OTHELLO_GRID = fit(Box(50, 24, 400, 400), 8, 8, largest=50)
SHOGI_GRID = fit(Box(25, 1, 450, 450), 9, 9, largest=50)
_PIECE_OUTLINE = [(0, -0.43), (0.29, -0.3), (0.38, 0.42), (-0.38, 0.42), (-0.29, -0.3)]


def draw_othello(step: OthelloStep, grid: Grid = OTHELLO_GRID) -> None:
    ray, size = step.ray, grid.size
    looked_at = [cell for cell in [*ray.run, ray.end] if grid.on_board(cell)] if ray else []
    tints = dict.fromkeys(looked_at, colors.VISITED_TINT)
    board.draw_cells(grid, colors.FELT, tints | ({step.move: colors.CURRENT} if step.move else {}))
    for cell in grid.cells():
        disc, middle = step.board[cell[0]][cell[1]], grid.at(cell).middle
        if cell == step.move and ray:
            disc = step.turn
        if disc != EMPTY:
            edge = colors.PAPER if cell == step.move else colors.INK
            marks.disc(middle, size * 0.76, _disc_color(disc), edge, size / 32)
        elif cell in step.legal:
            marks.disc(middle, size * 0.2, _disc_color(step.turn))
        if cell in step.flips:
            marks.disc(middle, size * 0.3, colors.VISITED, colors.PAPER, size / 25)
    if ray and step.move:
        _draw_ray(grid, step.move, ray.end, ray.offset, failed=not ray.flips)
    if grid is OTHELLO_GRID:
        board.draw_indices(grid, 16, step.move)


def _disc_color(player: int) -> int:
    return colors.INK if player == BLACK else colors.PAPER


def draw_shogi(step: ShogiStep, grid: Grid = SHOGI_GRID) -> None:
    tints = dict.fromkeys(step.allowed, colors.CURRENT_TINT) | {step.place: colors.CURRENT}
    board.draw_cells(grid, colors.WOOD, tints)
    for cell in grid.cells():
        if piece := step.board[cell[0]][cell[1]]:
            _draw_piece(grid.at(cell), piece)
        elif cell in step.allowed:
            marks.disc(grid.at(cell).middle, grid.size * 0.3, colors.CURRENT, colors.CURRENT)
    for cell in step.allowed:
        if step.board[cell[0]][cell[1]]:
            board.outline(grid, cell, colors.CURRENT)
    if reach := step.reach:
        end = reach.cells[-1] if reach.cells else reach.end
        _draw_ray(grid, step.place, end, reach.offset, failed=not reach.cells)
    if grid is SHOGI_GRID:  # nine cells of 50 leave no room above, so columns are numbered inside
        for k in range(grid.h):
            x, y = grid.at((k, k)).middle
            text(str(k), grid.x - 7, y, 16, colors.GREY, align="right")
            text(
                str(k),
                x - 23,
                grid.y + 8,
                14,
                colors.PAPER if step.place == (0, k) else colors.GREY,
            )


def _draw_piece(box: Box, piece: str) -> None:
    with py5.push_matrix():
        py5.translate(*box.middle)
        py5.rotate(0 if piece.isupper() else py5.PI)
        py5.fill(colors.PIECE)
        marks.pen(colors.INK, 1)
        with py5.begin_closed_shape():
            for x, y in _PIECE_OUTLINE:
                py5.vertex(x * box.w, y * box.w)
        color = colors.WRONG if piece.startswith("+") else colors.INK
        text(kind_of(piece).kanji, 0, box.w * 0.05, box.w * 0.54, color, align="centre", bold=True)


def _draw_ray(grid: Grid, start: Cell, end: Cell, offset: Cell, failed: bool) -> None:
    """An arrow from cell to cell. A ray that fails ends in a cross, at the edge if it leaves."""
    a, b, box = grid.at(start).middle, grid.at(end).middle, grid.box
    length = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    inset = grid.size * 0.16
    if grid.on_board(end):
        board.outline(grid, end)
        tip = marks.between(a, b, 1 - 0.3 / length)
        spot = grid.at(end).right - inset, grid.at(end).y + inset
        if offset == (1, -1):  # the arrow comes in through that corner
            spot = grid.at(end).x + inset, spot[1]
    else:
        x, y = marks.between(a, b, 1 - 0.5 / length)
        tip = spot = min(max(x, box.x), box.right), min(max(y, box.y + inset), box.bottom - inset)
    if grid.on_board(end) or length > 1:
        marks.arrow(marks.between(a, b, 0.3 / length), tip, grid.size / 9)
    if failed:
        marks.disc(spot, grid.size * 0.36, colors.PAPER, colors.VISITED)
        marks.cross(spot, grid.size * 0.16, colors.INK)
