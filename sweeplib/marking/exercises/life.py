values = (0, 1)


def next_generation(cell: list[list[int]]) -> list[list[int]]:
    """Work out the next generation of the Game of Life.

    1 is a live cell and 0 a dead one. Count the live cells in the 8 cells
    around each cell. Places off the board are dead.
    A live cell stays alive with 2 or 3 of them, and a dead cell comes alive
    with exactly 3. Every other cell is dead in the next generation.
    All cells change at the same moment.
    """
    h, w = len(cell), len(cell[0])
    new = [[0] * w for _ in range(h)]
    for i in range(h):
        for j in range(w):
            alive = 0
            for di in range(-1, 2):
                for dj in range(-1, 2):
                    ni, nj = i + di, j + dj
                    if (di, dj) != (0, 0) and 0 <= ni < h and 0 <= nj < w:
                        alive += cell[ni][nj]
            if alive == 3 or (alive == 2 and cell[i][j] == 1):
                new[i][j] = 1
    return new
