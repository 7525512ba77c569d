"""Sketches that never stop drawing, for the playground's tests and its benchmark."""

# Like the lesson's own program, it never calls background().
NO_BACKGROUND = """\
import py5
def setup():
    py5.size(500, 500)
def draw():
    for i in range(10):
        for j in range(10):
            py5.fill(255)
            py5.rect(j * 50, i * 50, 50, 50)
            py5.fill(0)
            py5.text(py5.frame_count + i, j * 50 + 8, i * 50 + 30)
"""
BALL = """\
import py5
x, y, dx, dy = 100, 40, 3, 4
def setup():
    py5.size(500, 500)
def draw():
    global x, y, dx, dy
    py5.background(255)
    x, y = x + dx, y + dy
    if not 20 < x < 480:
        dx = -dx
    if not 20 < y < 480:
        dy = -dy
    py5.circle(x, y, 40)
"""
# A random cell comes to life in each frame, so that the board never settles.
LIFE = """\
import random
import py5
n = 30
cell = [[random.randint(0, 1) for j in range(n)] for i in range(n)]
def setup():
    py5.size(480, 480)
def draw():
    global cell
    py5.background(255)
    after = [[0] * n for i in range(n)]
    for i in range(n):
        for j in range(n):
            py5.fill(0 if cell[i][j] else 255)
            py5.rect(j * 16, i * 16, 16, 16)
            count = 0
            for di in range(-1, 2):
                for dj in range(-1, 2):
                    if (di != 0 or dj != 0) and 0 <= i + di < n and 0 <= j + dj < n:
                        count += cell[i + di][j + dj]
            if count == 3 or (count == 2 and cell[i][j] == 1):
                after[i][j] = 1
    after[random.randrange(n)][random.randrange(n)] = 1
    cell = after
"""
