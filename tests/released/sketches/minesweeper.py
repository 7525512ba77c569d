"""The same picture as original.py, with the loops moved into count_bombs."""

from sweeplib.sketch import count_bombs, drawn_board
import py5  # keep this after sweeplib.sketch

h = 3  # ★ rows: try 5, or 100
w = 3  # ★ columns: try 8
bombs = [(1, 2), (2, 0)]  # ★ (row, column) of each bomb: add one
directions = 8  # ★ try 4, for up, down, left and right only
cell_size = 50  # ★ in pixels: try 100
lang = "en"  # ★ of errors: try "ja"


def setup() -> None:
    global cell_value, size  # draw() uses these too
    py5.size(500, 500)
    py5.text_align(py5.CENTER, py5.CENTER)
    py5.no_loop()  # nothing moves, so one picture is enough
    cell_value = drawn_board(h, w, bombs, cell_size)  # checks the values; -1 is a bomb
    cell_value = count_bombs(cell_value, directions)
    size = min(cell_size, py5.width // w, py5.height // h)  # a large board shrinks to fit
    py5.text_size(size * 0.8)
    py5.stroke_weight(size / cell_size)


def draw() -> None:
    py5.background(204)
    for i in range(h):
        for j in range(w):
            py5.fill(255)
            py5.rect(j * size, i * size, size, size)
            py5.fill(0)
            py5.text(cell_value[i][j], j * size + size / 2, i * size + size / 2)


py5.run_sketch()
