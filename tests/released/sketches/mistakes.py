"""Ten classic mistakes, each one really run, beside the right answer."""

from sweeplib.sketch import Comparison, Player, draw_comparison, drawn_board, mistake_steps
from sweeplib.sketch import draw_headline, draw_loop_board, draw_loop_code, draw_loop_legend
import py5  # keep this after sweeplib.sketch

h = 3  # ★ rows: try 5
w = 3  # ★ columns: try 8
bombs = [(1, 2), (2, 0)]  # ★ (row, column) of each bomb: which mistakes can a board hide?
mistake = None  # ★ try "upper_bound_only", to step through that one
lang = "en"  # ★ try "ja"
speed = 1  # ★ steps a second: try 4
autoplay = False  # ★ try True

board = drawn_board(h, w, bombs)
player = Player(mistake_steps(board, mistake, lang), speed, autoplay, lang)


def setup() -> None:
    py5.size(1920, 1080)


def draw() -> None:
    step = player.step
    py5.background(255)
    draw_headline(step.title, player.counter)
    if isinstance(step, Comparison):
        draw_comparison(step)
    else:
        draw_loop_board(step)
        draw_loop_code(step)
        draw_loop_legend(step)


py5.run_sketch()
