"""The lesson's loop: count the bombs around each cell."""

from sweeplib.boards import (
    Board,
    Cell,
    board_size,
    bombs_of,
    check_cell,
    check_directions,
    check_size,
)


def count_bombs(board: Board, directions: int = 8) -> Board:
    """A new board in which each cell counts the bombs around it. Bombs stay -1.

    >>> count_bombs([[0, 0, 0], [0, 0, -1], [-1, 0, 0]])
    [[0, 1, 1], [1, 2, -1], [-1, 2, 1]]
    """
    check_directions(directions)
    h, w = board_size(board)
    cell = [[0] * w for _ in range(h)]
    for i, j in bombs_of(board):
        cell[i][j] = -1

    for i in range(h):
        for j in range(w):
            if cell[i][j] != -1:
                for di in range(-1, 2):
                    for dj in range(-1, 2):
                        if directions == 8 or (di + dj) % 2 != 0:
                            ni, nj = i + di, j + dj
                            if 0 <= ni < h and 0 <= nj < w:
                                if cell[ni][nj] == -1:
                                    cell[i][j] += 1
    return cell


def neighbors(h: int, w: int, i: int, j: int, directions: int = 8) -> list[Cell]:
    """The cells around (i, j) that are on the board, in the order the loop meets them.

    >>> neighbors(3, 3, 0, 0)
    [(0, 1), (1, 0), (1, 1)]
    """
    check_directions(directions)
    check_cell(*check_size(h, w), (i, j), "i")
    return [
        (i + di, j + dj)
        for di in range(-1, 2)
        for dj in range(-1, 2)
        if (di, dj) != (0, 0) and (directions == 8 or (di + dj) % 2 != 0)
        if 0 <= i + di < h and 0 <= j + dj < w
    ]
