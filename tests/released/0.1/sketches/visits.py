"""The loop in slow motion: one step for each (di, dj), then the finished board."""

from sweeplib.sketch import Player, draw_caption, draw_visit, drawn_board, visit_steps
import py5  # keep this after sweeplib.sketch

h = 3  # ★ rows: try 5
w = 3  # ★ columns: try 8
bombs = [(1, 2), (2, 0)]  # ★ (row, column) of each bomb: add one
directions = 8  # ★ try 4, and the diagonals are skipped
cell_size = 50  # ★ in pixels: try 75
lang = "en"  # ★ try "ja"
speed = 2  # ★ steps a second: try 10
autoplay = True  # ★ try False, and step with the arrow keys

board = drawn_board(h, w, bombs)
player = Player(visit_steps(board, directions, lang), speed, autoplay, lang)


def setup() -> None:
    py5.size(500, 500)


def draw() -> None:
    step = player.step
    py5.background(204)
    draw_visit(step, cell_size)
    draw_caption(step.title, step.detail, player.counter)


py5.run_sketch()
