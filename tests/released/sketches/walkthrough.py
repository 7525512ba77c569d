"""Each visit as a slide: the board, the line of code that decides, and the working."""

from sweeplib.sketch import Player, draw_headline, drawn_board, loop_cell_at, visit_steps
from sweeplib.sketch import draw_loop_board, draw_loop_code, draw_loop_legend
import py5  # keep this after sweeplib.sketch

h = 3  # ★ rows: try 5
w = 3  # ★ columns: try 8
bombs = [(1, 2), (2, 0)]  # ★ (row, column) of each bomb: add one
directions = 8  # ★ try 4, and the code gains a line
cell_size = 144  # ★ the largest a cell gets, in pixels: try 100
only_cell = None  # ★ try (1, 1), for that cell's visits alone
loop = None  # ★ try "../my_loop.py", to follow your own count_bombs
lang = "en"  # ★ try "ja"
speed = 1  # ★ steps a second: try 4
autoplay = True  # ★ try False, and step with the arrow keys

board = drawn_board(h, w, bombs)
player = Player(visit_steps(board, directions, lang, only_cell, loop), speed, autoplay, lang)


def setup() -> None:
    py5.size(1920, 1080)


def draw() -> None:
    step = player.step
    py5.background(255)
    draw_headline(step.title, player.counter)
    draw_loop_board(step, cell_size)
    draw_loop_code(step)
    draw_loop_legend(step)


def mouse_pressed() -> None:
    player.go_to_group(loop_cell_at(player.step, py5.mouse_x, py5.mouse_y, cell_size))


py5.run_sketch()
