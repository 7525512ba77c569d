"""The loop in slow motion: one step for each (di, dj), then the finished board."""

from sweeplib.sketch import Board, Player, Replay, Visits
from sweeplib.sketch import board_view, count_bombs, draw_caption, drawn_board
import py5  # keep this after sweeplib.sketch

h = 3  # ★ rows: try 5
w = 3  # ★ columns: try 8
bombs = [(1, 2), (2, 0)]  # ★ (row, column) of each bomb: add one
directions = 8  # ★ try 4, and the diagonals are skipped
cell_size = 50  # ★ in pixels: try 75
only_cell = None  # ★ try (1, 1), for that cell's visits alone
lang = "en"  # ★ try "ja"
speed = 2  # ★ steps a second: try 10
autoplay = True  # ★ try False, and step with the arrow keys

WHITE = "#FFFFFF"
BLACK = "#000000"
CURRENT = "#005A9C"  # the cell [i][j]
VISITED = "#FFE9A8"  # the cell [i + di][j + dj]


def count(cell: Board) -> Visits:
    """The lesson's loop. Change anything in it, and watch."""
    for i in range(h):
        for j in range(w):
            if cell[i][j] != -1:  # a bomb needs no count
                for di in range(-1, 2):
                    for dj in range(-1, 2):
                        if directions == 8 or (di + dj) % 2 != 0:
                            ni, nj = i + di, j + dj
                            if 0 <= ni < h and 0 <= nj < w:  # on the board?
                                if cell[ni][nj] == -1:  # a bomb?
                                    cell[i][j] += 1
                        yield i, j, di, dj  # show this moment as one step


board = drawn_board(h, w, bombs)  # -1 is a bomb; every other cell starts at 0
steps = Replay(count, board, directions, lang, only_cell)
steps.compare_with(count_bombs(board, directions))  # marks each cell that differs
player = Player(steps, speed, autoplay, lang)


def setup() -> None:
    py5.size(500, 500)
    py5.text_align(py5.CENTER, py5.CENTER)


def draw() -> None:
    step = player.step
    py5.background(204)
    with board_view(step, cell_size) as squares:  # adds the hatching, the indices and the arrow
        for i, j, x, y, size in squares:
            if (i, j) == step.current:
                paper, ink = CURRENT, WHITE
            elif (i, j) == step.visited:
                paper, ink = VISITED, BLACK
            else:
                paper, ink = WHITE, BLACK
            py5.stroke(BLACK)
            py5.fill(paper)
            py5.rect(x, y, size, size)
            py5.fill(ink)
            py5.text_size(size * 0.8)
            py5.text(step.number(i, j), x + size / 2, y + size / 2)
    draw_caption(step.title, step.detail, player.counter)


py5.run_sketch()
