"""The shortest way through a maze. A queue hands out the nearest cells first."""

maze = [  # move a wall, and watch
    "S.#..",
    "#...#",
    "..#..",
    ".##.G",
]
h, w = len(maze), len(maze[0])
steps = [[""] * w for i in range(h)]
steps[0][0] = 0
queue = [(0, 0)]
DIRECTIONS = [(-1, 0), (0, -1), (0, 1), (1, 0)]

while queue:
    i, j = queue.pop(0)
    for di, dj in DIRECTIONS:
        ni, nj = i + di, j + dj
        if 0 <= ni < h and 0 <= nj < w:
            if maze[ni][nj] != "#" and steps[ni][nj] == "":
                steps[ni][nj] = steps[i][j] + 1
                queue.append((ni, nj))

print("S → G:", steps[h - 1][w - 1])
