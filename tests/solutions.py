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
    "spread_enumerate": """
        def count_bombs(m):
            for y, line in enumerate(m):
                for x, here in enumerate(line):
                    if here < 0:
                        for p in (-1, 0, 1):
                            for q in (-1, 0, 1):
                                if 0 <= y + p < len(m) and 0 <= x + q < len(line):
                                    if m[y + p][x + q] >= 0:
                                        m[y + p][x + q] += 1
    """,
    "spread_from_a_list": """
        def count_bombs(m):
            bombs = [(r, c) for c in range(len(m[0])) for r in range(len(m)) if m[r][c]]
            for r, c in bombs:
                for a in range(max(r - 1, 0), min(r + 2, len(m))):
                    for b in range(max(c - 1, 0), min(c + 2, len(m[0]))):
                        if m[a][b] != -1:
                            m[a][b] += 1
    """,
    "spread_by_tables": """
        def count_bombs(m):
            dx, dy = [1, 1, 0, -1, -1, -1, 0, 1], [0, 1, 1, 1, 0, -1, -1, -1]
            for x in range(len(m[0])):
                for y in range(len(m)):
                    if m[y][x] == -1:
                        for k in range(8):
                            v, u = y + dy[k], x + dx[k]
                            if v in range(len(m)) and u in range(len(m[0])) and m[v][u] != -1:
                                m[v][u] += 1
    """,
    "cell_helper": """
        def near(m, i, j):
            total = 0
            for di in range(3):
                for dj in range(3):
                    r, c = i + di - 1, j + dj - 1
                    if r >= 0 and c >= 0 and r < len(m) and c < len(m[0]) and m[r][c] == -1:
                        total += 1
            return total
        def count_bombs(m):
            for i, row in enumerate(m):
                for j in range(len(row)):
                    if row[j] != -1:
                        row[j] = near(m, i, j)
    """,
    "generator": """
        def around(i, j, h, w):
            for di in (-1, 0, 1):
                for dj in (-1, 0, 1):
                    if di ** 2 + dj ** 2 and 0 <= i + di < h and 0 <= j + dj < w:
                        yield i + di, j + dj
        def count_bombs(m):
            for i in range(len(m)):
                for j in range(len(m[0])):
                    if m[i][j] == 0:
                        for r, c in around(i, j, len(m), len(m[0])):
                            if m[r][c] == -1:
                                m[i][j] += 1
    """,
    "try_except": """
        def count_bombs(m):
            for i in range(len(m)):
                for j in range(len(m[0])):
                    if m[i][j] == -1:
                        continue
                    for di in range(-1, 2):
                        for dj in range(-1, 2):
                            try:
                                if di ** 2 + dj ** 2 > 0 and min(i + di, j + dj) >= 0:
                                    if m[i + di][j + dj] == -1:
                                        m[i][j] += 1
                            except IndexError:
                                pass
    """,
    "eight_ifs": "def count_bombs(m):\n  h, w = len(m), len(m[0])\n"
    "  for i in range(h):\n    for j in range(w):\n      if m[i][j] == -1:\n        continue\n"
    + "".join(
        f"      if 0 <= i + {a} < h and 0 <= j + {b} < w and m[i + {a}][j + {b}] == -1:\n"
        "        m[i][j] += 1\n"
        for a in (-1, 0, 1)
        for b in (-1, 0, 1)
        if a or b
    ),
    "counts_bombs_too": """
        def count_bombs(m):
            out = [[0] * len(m[0]) for _ in m]
            for i in range(len(m)):
                for j in range(len(m[0])):
                    n = 0
                    for di in range(-1, 2):
                        for dj in range(-1, 2):
                            if 0 <= i + di < len(m) and 0 <= j + dj < len(m[0]):
                                if m[i + di][j + dj] == -1:
                                    n += 1
                    out[i][j] = -1 if m[i][j] == -1 else n
            return out
    """,
    "in_a_sketch": """
        from sweeplib.sketch import BOMB, drawn_board
        import py5
        def fill_in(m):
            h, w = len(m), len(m[0])
            for i in range(h):
                for j in range(w):
                    py5.rect(j * py5.width / w, i * 50, 50, 50)
                    for di in range(-1, 2):
                        for dj in range(-1, 2):
                            if m[i][j] != BOMB and 0 <= i + di < h and 0 <= j + dj < w:
                                if m[i + di][j + dj] == BOMB:
                                    m[i][j] += 1
        board = drawn_board(3, 3, [(1, 2)])
        def draw():
            fill_in(board)
        py5.run_sketch()
    """,
}

_AROUND = """
def count_bombs(m):
    h, w = len(m), len(m[0])
    {}
    for i in range(h):
        for j in range(w):
            if m[i][j] {} -1:
                for di in range(-1, 2):
                    for dj in range(-1, 2):
                        {}
    {}
"""
_IF_INSIDE = "if 0 <= i + di < h and 0 <= j + dj < w"

# Right answers that have no visits to show, or none that can be told truly.
AT_ONCE = {
    "slices": """
        def count_bombs(m):
            for i in range(len(m)):
                for j in range(len(m[0])):
                    if m[i][j] != -1:
                        rows = m[max(0, i - 1) : i + 2]
                        m[i][j] = sum(row[max(0, j - 1) : j + 2].count(-1) for row in rows)
    """,
    "padded": _AROUND.format(
        "big = [[0] * (w + 2)] + [[0, *row, 0] for row in m] + [[0] * (w + 2)]",
        "!=",
        "if big[i + di + 1][j + dj + 1] == -1: m[i][j] += 1",
        "",
    ),
    "a_set": _AROUND.format(
        "bombs = {(i, j) for i in range(h) for j in range(w) if m[i][j]}",
        "!=",
        "if (i + di, j + dj) in bombs: m[i][j] += 1",
        "",
    ),
    "a_mask": _AROUND.format(
        "mask = [[v == -1 for v in row] for row in m]",
        "!=",
        _IF_INSIDE + " and mask[i + di][j + dj]: m[i][j] += 1",
        "",
    ),
    "adds_minus_ones": _AROUND.format(
        "out = [row[:] for row in m]",
        "!=",
        _IF_INSIDE + ": out[i][j] += m[i + di][j + dj]",
        "return [[-1 if m[i][j] else -out[i][j] for j in range(w)] for i in range(h)]",
    ),
    "spread_to_a_dict": _AROUND.format(
        "seen = {}",
        "==",
        "seen[i + di, j + dj] = seen.get((i + di, j + dj), 0) + 1",
        "return [[m[i][j] or seen.get((i, j), 0) for j in range(w)] for i in range(h)]",
    ),
    "counts_its_looks": _AROUND.format(
        "looks = 0",
        "!=",
        _IF_INSIDE + ": looks += 1; m[i][j] += m[i + di][j + dj] == -1",
        "",
    ),
    "one_flat_loop": """
        def count_bombs(m):
            h, w = len(m), len(m[0])
            for k in range(h * w):
                i, j = divmod(k, w)
                for di in (-1, 0, 1):
                    for dj in (-1, 0, 1):
                        if m[i][j] != -1 and 0 <= i + di < h and 0 <= j + dj < w:
                            m[i][j] += m[i + di][j + dj] == -1
    """,
    "every_pair": """
        def count_bombs(m):
            for i in range(len(m)):
                for j in range(len(m[0])):
                    for a in range(len(m)):
                        for b in range(len(m[0])):
                            if m[i][j] != -1 and m[a][b] == -1 and abs(a - i) < 2 > abs(b - j):
                                m[i][j] += 1
    """,
    "recursion": """
        def near(m, i, j, k=0):
            if k == 9:
                return 0
            r, c = i + k // 3 - 1, j + k % 3 - 1
            return (0 <= r < len(m) and 0 <= c < len(m[0]) and m[r][c] < 0) + near(m, i, j, k + 1)
        def count_bombs(m, i=0):
            if i == len(m):
                return ()
            row = tuple(v or near(m, i, j) for j, v in enumerate(m[i]))
            return (row, *count_bombs(m, i + 1))
    """,
    "a_lambda": """
        count_bombs = lambda m: [
            [v or sum(r[max(j - 1, 0) : j + 2].count(-1) for r in m[max(i - 1, 0) : i + 2])
             for j, v in enumerate(row)] for i, row in enumerate(m)]
    """,
}
STEPPING = {name: dedent(text) for name, text in STEPPING.items()}
AT_ONCE = {name: dedent(text) for name, text in AT_ONCE.items()}
RIGHT = STEPPING | AT_ONCE

# Right answers that cannot be marked.
UNTESTABLE = {
    "one_cell": """
        def around(board, r, c):
            n = 0
            for a in range(r - 1, r + 2):
                for b in range(c - 1, c + 2):
                    if 0 <= a < len(board) and 0 <= b < len(board[0]) and board[a][b] == -1:
                        n += 1
            return n
    """,
    "a_class": """
        class Solver:
            AROUND = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
            @staticmethod
            def inside(m, i, j):
                return 0 <= i < len(m) and 0 <= j < len(m[0])
            def solve(self, m):
                for i in range(len(m)):
                    for j in range(len(m[0])):
                        for k, (a, b) in enumerate(self.AROUND):
                            if m[i][j] != -1 and self.inside(m, i + a, j + b):
                                if m[i + a][j + b] == -1:
                                    m[i][j] += 1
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
    "numpy_indices": _AROUND.format(
        "import numpy; m = numpy.array(m, float)",
        "!=",
        _IF_INSIDE + " and m[i + di, j + dj] == -1: m[i, j] += 1",
        "return m",
    ),
}
UNTESTABLE = {name: dedent(text) for name, text in UNTESTABLE.items()}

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

# Right answers that Python 3.14 runs, and Python 3.11 does not.
NEEDING_A_NEWER_PYTHON = {
    "quotes_in_f_string": PLAIN + '    print(f"{" ".join(map(str, cell[0]))}")\n',
    "hash_in_f_string": PLAIN + '    print(\n        f"{"#" * h}")\n',
    "type_statement": "type Board = list[list[int]]\n" + PLAIN,
    "type_parameter": PLAIN.replace("count_bombs(", "count_bombs[T]("),
    "except_without_brackets": PLAIN + "try:\n    pass\nexcept IndexError, KeyError:\n    pass\n",
    "imports_batched": "from itertools import batched\n" + PLAIN + "    batched(cell, 2)\n",
    "calls_sumprod": "import math as m\n" + PLAIN.replace("+= 1", "+= m.sumprod([1], [1])"),
}
