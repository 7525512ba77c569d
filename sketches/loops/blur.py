"""Blur a picture: each cell becomes the mean of itself and its neighbours."""

image = [  # 0 is black, and 255 is white
    [0, 0, 0, 0],
    [0, 255, 255, 0],
    [0, 255, 255, 0],
    [0, 0, 0, 0],
]
h, w = len(image), len(image[0])
blurred = [[0] * w for i in range(h)]

for i in range(h):
    for j in range(w):
        total = 0
        n = 0
        for di in range(-1, 2):
            for dj in range(-1, 2):
                ni, nj = i + di, j + dj
                if 0 <= ni < h and 0 <= nj < w:
                    total += image[ni][nj]
                    n += 1
        blurred[i][j] = total // n
