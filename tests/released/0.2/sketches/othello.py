"""The same loop in Othello: each (di, dj) becomes a ray. Click a dot to play there."""

from sweeplib.sketch import OTHELLO_GRID, Player, draw_caption, draw_othello, othello_steps
import py5  # keep this after sweeplib.sketch

# ★ X is black, O is white, a dot is empty: add a disc
position = """
    . . . . . . . .
    . . . . . . . .
    . . X . . . . .
    . . O X O . . .
    X . O O X . . .
    O O . O O X . .
    . X O . . . . .
    . . O . . . . .
"""
turn = "black"  # ★ try "white", with move = None
move = (5, 2)  # ★ (row, column): try another dot, or None to choose by clicking
lang = "en"  # ★ try "ja"
speed = 0.7  # ★ steps a second: try 2
autoplay = True  # ★ try False, and step with the arrow keys

player = Player(othello_steps(position, turn, move, lang), speed, autoplay, lang)


def setup() -> None:
    py5.size(500, 500)


def draw() -> None:
    step = player.step
    py5.background(204)
    draw_othello(step)
    draw_caption(step.title, step.detail, player.counter, top=428)


def mouse_pressed() -> None:
    cell = OTHELLO_GRID.cell_at(py5.mouse_x, py5.mouse_y)
    if cell in player.step.legal:
        player.load(player.step.after(cell))


py5.run_sketch()
