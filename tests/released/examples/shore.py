values = (0, 1)


def find_shore(cell):
    """0 is sea and 1 is land. Change to 2 each land cell with sea on one of its 4 sides."""
    h, w = len(cell), len(cell[0])
    for i in range(h):
        for j in range(w):
            for di, dj in (-1, 0), (0, -1), (0, 1), (1, 0):
                if 0 <= i + di < h and 0 <= j + dj < w:
                    if cell[i][j] == 1 and cell[i + di][j + dj] == 0:
                        cell[i][j] = 2
