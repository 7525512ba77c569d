"""The same loop in shogi: the king uses every (di, dj), and other pieces filter them."""

from sweeplib.sketch import Player, Position, Reaches, draw_caption, draw_shogi, shogi_steps
import py5  # keep this after sweeplib.sketch

piece = "G"  # ★ try K S N L P R B or 銀, "+R" for a promoted piece, or "g" for the opponent's
place = (4, 4)  # ★ (row, column): try the corner, (0, 0)
others = {(3, 3): "p", (4, 5): "S", (1, 4): "k", (6, 6): "P"}  # ★ put one in the way
lang = "en"  # ★ try "ja"
speed = 0.7  # ★ steps a second: try 2
autoplay = True  # ★ try False, and step with the arrow keys


def how_far(kind: str, di: int, dj: int) -> int:
    """How many cells that kind of piece may go in one direction. di = -1 is forward."""
    straight = (di + dj) % 2 != 0
    if kind in ["R", "+R"] and straight:  # rook and dragon
        return 9
    if kind in ["B", "+B"] and not straight:  # bishop and horse
        return 9
    if kind == "L" and di == -1 and dj == 0:  # lance
        return 9
    if kind in ["K", "+R", "+B"]:  # king, dragon and horse
        return 1
    if kind in ["G", "+S", "+N", "+L", "+P"] and (di == -1 or straight):  # gold
        return 1
    if kind == "S" and (di == -1 or not straight):  # silver
        return 1
    if kind == "P" and di == -1 and dj == 0:  # pawn
        return 1
    if kind == "N" and di == -2:  # knight
        return 1
    return 0


def reaches(board: Position, i: int, j: int) -> Reaches:
    """Where the piece on [i][j] can go. Change anything in it, and watch."""
    kind = board[i][j].upper()
    facing = 1 if board[i][j].isupper() else -1  # the opponent's pieces face the other way
    ways = []
    if kind == "N":  # only the knight jumps beyond its neighbours
        ways = [(-2 * facing, -1), (-2 * facing, 1)]
    for di in range(-1, 2):
        for dj in range(-1, 2):
            if di != 0 or dj != 0:
                ways.append((di, dj))

    for di, dj in ways:
        limit = how_far(kind, di * facing, dj)
        cells = []
        ni, nj = i + di, j + dj
        while len(cells) < limit and 0 <= ni < 9 and 0 <= nj < 9:
            there = board[ni][nj]  # "" if it is empty
            if there != "" and there.isupper() == board[i][j].isupper():
                break  # an own piece blocks the way
            cells.append((ni, nj))
            if there != "":
                break  # it takes the enemy, and stops
            ni, nj = ni + di, nj + dj
        yield di, dj, limit, cells  # show this direction as one step


player = Player(shogi_steps(piece, place, others, lang, reaches), speed, autoplay, lang)


def setup() -> None:
    py5.size(500, 500)


def draw() -> None:
    step = player.step
    py5.background(204)
    draw_shogi(step)
    draw_caption(step.title, top=452)


py5.run_sketch()
