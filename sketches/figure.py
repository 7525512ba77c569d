"""One board to paste into a slide or an exam: sweeplib export figure --format svg"""

from sweeplib.sketch import Figure, count_bombs, draw_in_cell, drawn_board
import py5  # keep this after sweeplib.sketch

h = 3  # ★ rows: try 5
w = 3  # ★ columns: try 8
bombs = [(1, 2), (2, 0)]  # ★ (row, column) of each bomb: add one
directions = 8  # ★ try 4, for up, down, left and right only
cell_size = 80  # ★ in pixels: try 200, for print
lang = "en"  # ★ try "ja"
counts = True  # ★ try False, and the cells are left blank
indices = True  # ★ try False, for no row and column numbers
focus = None  # ★ try (1, 1), and its neighbours are marked ① to ⑨
ask = []  # ★ try [(0, 1), (1, 1)], and letters stand for those counts
cells = None  # ★ try [[1, 2], [3, 4]], or any other table, in place of the bombs
marks = None  # ★ looks: try {-1: "●"} for plain bombs, or {0: "#CCCCCC"}

has_bombs = cells is None
table = count_bombs(drawn_board(h, w, bombs), directions) if has_bombs else cells
figure = Figure(table, cell_size, counts, indices, focus, ask, directions, lang, marks, has_bombs)
for letter, answer in figure.answers.items():
    print(letter, "=", answer)


def setup() -> None:
    py5.size(figure.width, figure.height)
    py5.no_loop()  # nothing moves, so one picture is enough


def draw() -> None:
    py5.background(255)
    py5.stroke(0)
    py5.stroke_weight(2)
    with figure.board() as squares:  # adds the indices and ① to ⑨
        for i, j, x, y, size in squares:
            py5.fill(figure.fill(i, j))
            py5.rect(x, y, size, size)
            draw_in_cell(figure.shown[i][j], x, y, size)


py5.run_sketch()
