def count_bombs(cell: list[list[int]]) -> list[list[int]]:
    """Count the bombs above, below, left and right of each cell.

    Unless cell[i][j] is a bomb, set it to the number of bombs in those 4
    cells. The board has len(cell) rows and len(cell[0]) columns.
    """
    h, w = len(cell), len(cell[0])
    for i in range(h):
        for j in range(w):
            if cell[i][j] != -1:
                for di, dj in (-1, 0), (0, -1), (0, 1), (1, 0):
                    ni, nj = i + di, j + dj
                    if 0 <= ni < h and 0 <= nj < w and cell[ni][nj] == -1:
                        cell[i][j] += 1
    return cell
