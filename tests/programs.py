"""Plain programs for `animate`, as source text."""

from textwrap import dedent

LIFE_RULE = dedent("""\
    def next_generation(cell):
        h, w = len(cell), len(cell[0])
        new = [[0] * w for i in range(h)]
        for i in range(h):
            for j in range(w):
                n = 0
                for di in range(-1, 2):
                    for dj in range(-1, 2):
                        if (di != 0 or dj != 0) and 0 <= i + di < h and 0 <= j + dj < w:
                            n += cell[i + di][j + dj]
                if n == 3 or (n == 2 and cell[i][j] == 1):
                    new[i][j] = 1
        return new
""")
GLIDER = [[0, 1, 0, 0, 0], [0, 0, 1, 0, 0], [1, 1, 1, 0, 0], [0, 0, 0, 0, 0]]
LIFE_CHECK = " and 0 <= i + di < h and 0 <= j + dj < w"


def life(board=GLIDER, generations=2):
    rounds = f"for generation in range({generations}):\n    cell = next_generation(cell)\n"
    return f"{LIFE_RULE}cell = {board}\n{rounds}"


FLOOD = dedent("""\
    def fill(cell, i, j):
        if not (0 <= i < len(cell) and 0 <= j < len(cell[0])):
            return
        if cell[i][j] == 0:
            cell[i][j] = 2
            fill(cell, i - 1, j)
            fill(cell, i + 1, j)
            fill(cell, i, j - 1)
            fill(cell, i, j + 1)
    cell = [[0, 0, 1], [0, 1, 0]]
    fill(cell, 0, 0)
""")
RAY = dedent("""\
    board = [list(row) for row in ("......", "●○○...", "..○...", "......")]
    i, j = 1, 3
    board[i][j] = "●"
    for di in range(-1, 2):
        for dj in range(-1, 2):
            flips = []
            ni, nj = i + di, j + dj
            while 0 <= ni < 4 and 0 <= nj < 6 and board[ni][nj] == "○":
                flips.append((ni, nj))
                ni += di
                nj += dj
            if 0 <= ni < 4 and 0 <= nj < 6 and board[ni][nj] == "●":
                for r, c in flips:
                    board[r][c] = "●"
""")
PATHS = dedent("""\
    h, w = 5, 8
    ways = [[1] * w for i in range(h)]
    for i in range(1, h):
        for j in range(1, w):
            ways[i][j] = ways[i - 1][j] + ways[i][j - 1]
""")
WEIGHTED_BLUR = dedent("""\
    image = ((10, 200, 30, 0), (0, 255, 90, 120), (5, 60, 255, 40))
    kernel = [[1 / 16, 2 / 16, 1 / 16], [2 / 16, 4 / 16, 2 / 16], [1 / 16, 2 / 16, 1 / 16]]
    out = [[0.0] * 4 for i in range(3)]
    for y in range(3):
        for x in range(4):
            for dy in (-1, 0, 1):
                for dx in (-1, 0, 1):
                    if 0 <= y + dy < 3 and 0 <= x + dx < 4:
                        out[y][x] += kernel[dy + 1][dx + 1] * image[y + dy][x + dx]
""")
SUMS_BY_COMPREHENSION = dedent("""\
    grid = [[1, 2], [3, 4]]
    sums = [
        [
            sum(grid[i + a][j + b] for a in (0, 1) for b in (0, 1) if i + a < 2 and j + b < 2)
            for j in range(2)
        ]
        for i in range(2)
    ]
""")
EXAMPLES = {
    "life": life(),
    "one_list": life().replace("[[0] * w for i in range(h)]", "cell"),
    "no_check": life().replace(LIFE_CHECK, ""),
    "endless": life().replace("for generation in range(2)", "while True"),
    "large": life([[(i * j) % 3 % 2 for j in range(30)] for i in range(24)], 1),
    "flood": FLOOD,
    "ray": RAY,
    "paths": PATHS,
    "weighted_blur": WEIGHTED_BLUR,
    "comprehension": SUMS_BY_COMPREHENSION,
}
