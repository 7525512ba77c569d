"""The same loop in Othello: each (di, dj) becomes a ray. Click a dot to play there."""

from sweeplib.sketch import OTHELLO_GRID, Board, Player, Rays
from sweeplib.sketch import draw_caption, draw_othello, othello_steps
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


def rays(board: Board, i: int, j: int, own: int, other: int) -> Rays:
    """Which discs a move at [i][j] flips. Change anything in it, and watch."""
    for di in range(-1, 2):
        for dj in range(-1, 2):
            if di != 0 or dj != 0:
                passed = []
                ni, nj = i + di, j + dj
                while 0 <= ni < 8 and 0 <= nj < 8 and board[ni][nj] == other:
                    passed.append((ni, nj))
                    ni, nj = ni + di, nj + dj  # one more cell the same way
                flips = []
                if 0 <= ni < 8 and 0 <= nj < 8 and board[ni][nj] == own:
                    flips = passed  # they lie between two own discs
                yield di, dj, (ni, nj), flips  # show this ray as one step


player = Player(othello_steps(position, turn, move, lang, rays), speed, autoplay, lang)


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
