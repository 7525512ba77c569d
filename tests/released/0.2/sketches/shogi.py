"""The same loop in shogi: the king uses every (di, dj), and other pieces filter them."""

from sweeplib.sketch import Player, draw_caption, draw_shogi, shogi_steps
import py5  # keep this after sweeplib.sketch

piece = "G"  # ★ try K S N L P R B, "+R" for a promoted piece, or "g" for the opponent's
place = (4, 4)  # ★ (row, column): try the corner, (0, 0)
others = {(3, 3): "p", (4, 5): "S", (1, 4): "k", (6, 6): "P"}  # ★ put one in the way
lang = "en"  # ★ try "ja"
speed = 0.7  # ★ steps a second: try 2
autoplay = True  # ★ try False, and step with the arrow keys

player = Player(shogi_steps(piece, place, others, lang), speed, autoplay, lang)


def setup() -> None:
    py5.size(500, 500)


def draw() -> None:
    step = player.step
    py5.background(204)
    draw_shogi(step)
    draw_caption(step.title, top=452)


py5.run_sketch()
