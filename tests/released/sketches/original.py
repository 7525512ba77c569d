"""The Processing lesson's program, line for line: count the bombs around each cell."""

import sweeplib.sketch  # provides Java for py5
import py5  # keep this after sweeplib.sketch

h = 3  # ★ rows: try 5
w = 3  # ★ columns: try 8
cell_value = []  # the board: -1 is a bomb, any other number counts the bombs around it


def setup() -> None:
    global cell_value  # the one above, which draw() uses too
    py5.size(500, 500)
    py5.text_align(py5.CENTER, py5.CENTER)
    py5.text_size(40)
    cell_value = [[0] * w for i in range(h)]  # h rows of w zeros

    # ★ the bombs, at [row][column]: move one, or add a line
    cell_value[1][2] = -1
    cell_value[2][0] = -1

    # count for every cell
    for i in range(h):
        for j in range(w):
            if cell_value[i][j] != -1:  # a bomb needs no count
                # di and dj are each -1, 0, 1: the nine cells around [i][j]
                for di in range(-1, 2):
                    for dj in range(-1, 2):
                        if i + di >= 0 and i + di < h and j + dj >= 0 and j + dj < w:  # inside?
                            if cell_value[i + di][j + dj] == -1:  # a bomb?
                                cell_value[i][j] += 1  # one more for [i][j]


def draw() -> None:
    for i in range(h):
        for j in range(w):
            py5.fill(255)
            py5.rect(j * 50, i * 50, 50, 50)
            py5.fill(0)
            py5.text(cell_value[i][j], j * 50 + 25, i * 50 + 25)


py5.run_sketch()
