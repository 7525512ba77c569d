"""Students' files, as source text."""

from textwrap import dedent

PLAIN = dedent("""\
    def count_bombs(cell):
        h, w = len(cell), len(cell[0])
        for i in range(h):
            for j in range(w):
                if cell[i][j] != -1:
                    for di in range(-1, 2):
                        for dj in range(-1, 2):
                            if 0 <= i + di < h and 0 <= j + dj < w:
                                if cell[i + di][j + dj] == -1:
                                    cell[i][j] += 1
""")

# Right answers whose visits can be followed.
STEPPING = {
    "plain": PLAIN,
    "offsets": """
        AROUND = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
        def count_bombs(grid):
            out = [row[:] for row in grid]
            for y, row in enumerate(grid):
                for x, value in enumerate(row):
                    if value == -1:
                        continue
                    n = 0
                    for dy, dx in AROUND:
                        print(y, x, dy, dx)  # まわりのマスをひとつずつ表示して、動きを確かめる
                        if y + dy < 0 or y + dy >= len(grid) or x + dx < 0 or x + dx >= len(row):
                            continue
                        if grid[y + dy][x + dx] == -1:
                            n = n + 1
                    out[y][x] = n
            return out
        print(count_bombs([[0, -1]]))
    """,
    "helper": """
        def is_bomb(b, r, c):
            return 0 <= r < len(b) and 0 <= c < len(b[0]) and b[r][c] == -1
        def count_bombs(b):
            return [
                [
                    -1 if b[r][c] == -1
                    else sum(is_bomb(b, r + p, c + q) for p in (-1, 0, 1) for q in (-1, 0, 1))
                    for c in range(len(b[0]))
                ]
                for r in range(len(b))
            ]
    """,
    "clamped": """
        def count_bombs(m):
            for a in range(len(m)):
                for b in range(len(m[0])):
                    if m[a][b] == 0:
                        for r in range(max(0, a - 1), min(len(m), a + 2)):
                            row = m[r]
                            for c in range(max(0, b - 1), min(len(row), b + 2)):
                                if row[c] == -1:
                                    m[a][b] = m[a][b] + 1
    """,
    "columns_first": """
        def count_bombs(m):
            for x in range(len(m[0])):
                for y in range(len(m)):
                    if m[y][x] != -1:
                        for dx in (-1, 0, 1):
                            for dy in (-1, 0, 1):
                                if 0 <= x + dx < len(m[0]) and 0 <= y + dy < len(m):
                                    m[y][x] += m[y + dy][x + dx] == -1
    """,
    "around_each_bomb": """
        from itertools import product
        def count_bombs(m):
            for i, j in product(range(len(m)), range(len(m[0]))):
                if m[i][j] == -1:
                    for di, dj in product((-1, 0, 1), repeat=2):
                        if 0 <= i + di < len(m) and 0 <= j + dj < len(m[0]):
                            if m[i + di][j + dj] != -1:
                                m[i + di][j + dj] += 1
            return m
    """,
    "while_loops": """
        def count_bombs(m):
            i = 0
            while i < len(m):
                j = 0
                while j < len(m[0]):
                    a = -1
                    while a < 2 and m[i][j] != -1:
                        b = -1
                        while b < 2:
                            if 0 <= i + a < len(m) and 0 <= j + b < len(m[0]):
                                if m[i + a][j + b] == -1:
                                    m[i][j] += 1
                            b += 1
                        a += 1
                    j += 1
                i += 1
    """,
    "two_tables": """
        DI = [-1, -1, -1, 0, 0, 1, 1, 1]
        DJ = [-1, 0, 1, -1, 1, -1, 0, 1]
        def count_bombs(m):
            for i in range(len(m)):
                for j in range(len(m[0])):
                    for k in range(8):
                        r, c = i + DI[k], j + DJ[k]
                        if m[i][j] != -1 and 0 <= r < len(m) and 0 <= c < len(m[0]):
                            if m[r][c] == -1:
                                m[i][j] += 1
    """,
}

# Right answers that have no visits to show.
AT_ONCE = {
    "slices": """
        def count_bombs(m):
            for i in range(len(m)):
                for j in range(len(m[0])):
                    if m[i][j] != -1:
                        rows = m[max(0, i - 1) : i + 2]
                        m[i][j] = sum(row[max(0, j - 1) : j + 2].count(-1) for row in rows)
    """,
    "numpy": """
        import numpy as np
        def count_bombs(cell):
            bombs = np.array(cell) == -1
            h, w = bombs.shape
            pad = np.pad(bombs, 1).astype(int)
            counts = sum(pad[a : a + h, b : b + w] for a in range(3) for b in range(3))
            return np.where(bombs, -1, counts)
    """,
}
STEPPING = {name: dedent(text) for name, text in STEPPING.items()}
AT_ONCE = {name: dedent(text) for name, text in AT_ONCE.items()}

_CHECK = "0 <= i + di < h and 0 <= j + dj < w"
MISTAKEN = {
    "no_bounds_check": PLAIN.replace(_CHECK, "True"),
    "upper_bound_only": PLAIN.replace("0 <= ", ""),
    "short_range": PLAIN.replace("dj in range(-1, 2)", "dj in range(-1, 1)"),
    "strict_lower_bound": PLAIN.replace("0 <=", "0 <"),
    "inclusive_upper_bound": PLAIN.replace("< h", "<= h"),
    "swapped_read": PLAIN.replace("cell[i + di][j + dj]", "cell[j + dj][i + di]"),
    "swapped_size": PLAIN.replace(_CHECK, "0 <= i + di < w and 0 <= j + dj < h"),
    "diagonals_only": PLAIN.replace(_CHECK, f"di != 0 and dj != 0 and {_CHECK}"),
    "bombs_not_skipped": STEPPING["offsets"].replace("value == -1", "False"),
    "shared_rows": STEPPING["offsets"].replace(
        "[row[:] for row in grid]", "[[0] * len(grid[0])] * len(grid)"
    ),
}
