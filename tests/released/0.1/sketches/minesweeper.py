"""The lesson's program: each cell shows how many bombs are around it."""

from sweeplib.sketch import check_directions, drawn_board, zoom_to_fit
import py5  # keep this after sweeplib.sketch

h = 3  # ★ rows: try 5, or 100
w = 3  # ★ columns: try 8
bombs = [(1, 2), (2, 0)]  # ★ (row, column) of each bomb: add one
directions = 8  # ★ try 4, for up, down, left and right only
cell_size = 50  # ★ in pixels: try 100

check_directions(directions)
cell_value = drawn_board(h, w, bombs)  # -1 is a bomb; every other cell starts at 0

for i in range(h):
    for j in range(w):
        if cell_value[i][j] != -1:  # a bomb needs no count
            for di in range(-1, 2):
                for dj in range(-1, 2):
                    if directions == 8 or (di + dj) % 2 != 0:
                        if 0 <= i + di < h and 0 <= j + dj < w:  # on the board?
                            if cell_value[i + di][j + dj] == -1:  # a bomb?
                                cell_value[i][j] += 1


def setup() -> None:
    py5.size(500, 500)
    py5.text_align(py5.CENTER, py5.CENTER)
    py5.no_loop()  # nothing moves, so one picture is enough


def draw() -> None:
    py5.background(204)
    py5.scale(zoom_to_fit(h, w, cell_size))  # a large board shrinks
    py5.text_size(cell_size * 0.8)
    for i in range(h):
        for j in range(w):
            py5.fill(255)
            py5.rect(j * cell_size, i * cell_size, cell_size, cell_size)
            py5.fill(0)
            py5.text(cell_value[i][j], (j + 0.5) * cell_size, (i + 0.5) * cell_size)


py5.run_sketch()
