"""Open a 0, as in Minesweeper: it opens its neighbours, and each 0 among them does the same."""

count = [
    [0, 0, 1, "*"],
    [0, 0, 1, 1],
    [1, 1, 0, 0],
    ["*", 1, 0, 0],
]
h, w = len(count), len(count[0])
seen = [["?"] * w for i in range(h)]


def open_cell(i, j):
    seen[i][j] = count[i][j]
    if count[i][j] == 0:
        for di in range(-1, 2):
            for dj in range(-1, 2):
                ni, nj = i + di, j + dj
                if 0 <= ni < h and 0 <= nj < w:
                    if seen[ni][nj] == "?":
                        open_cell(ni, nj)


open_cell(0, 0)  # try another cell
