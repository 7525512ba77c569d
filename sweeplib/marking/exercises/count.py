def count_bombs(cell: list[list[int]]) -> list[list[int]]:
    """Count the bombs around each cell.

    Unless cell[i][j] is a bomb, set it to the number of bombs in the 8 cells
    around it. The board has len(cell) rows and len(cell[0]) columns.
    """
    h, w = len(cell), len(cell[0])
    for i in range(h):
        for j in range(w):
            if cell[i][j] != -1:
                for di in range(-1, 2):
                    for dj in range(-1, 2):
                        ni, nj = i + di, j + dj
                        if 0 <= ni < h and 0 <= nj < w and cell[ni][nj] == -1:
                            cell[i][j] += 1
    return cell
