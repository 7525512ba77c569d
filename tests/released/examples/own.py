"""The neighbours of one cell, one at a time."""

from sweeplib.sketch import Player, draw_caption
from sweeplib import neighbors
import py5  # keep this after sweeplib.sketch, which provides Java

directions = 8  # ★ try 4

player = Player(neighbors(3, 3, 1, 1, directions), speed=2, autoplay=True)


def setup():
    py5.size(500, 500)


def draw():
    i, j = player.step
    py5.background(204)
    py5.fill(255)
    py5.rect(100 + j * 100, 50 + i * 100, 100, 100)
    draw_caption(f"cell[{i}][{j}]", "a neighbour of [1][1]", player.counter)


py5.run_sketch()
