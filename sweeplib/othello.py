"""Othello with the lesson's loop: each (di, dj) becomes a ray."""

import unicodedata
from typing import Literal, NamedTuple

from sweeplib.boards import Board, Cell, board_size, check_cell
from sweeplib.support.errors import InputError, brief

EMPTY, BLACK, WHITE = 0, 1, 2
SIDE = 8
_DISCS = dict.fromkeys(".-_・", EMPTY) | dict.fromkeys("xb●黒", BLACK)
_DISCS |= dict.fromkeys("ow○〇白", WHITE)


class Ray(NamedTuple):
    """What lies in one direction: a run of the other side's discs, and what ends it."""

    offset: Cell
    run: list[Cell]
    end: Cell
    ends_at: Literal["edge", "empty", "own"]

    @property
    def flips(self) -> list[Cell]:
        return self.run if self.ends_at == "own" else []


def start() -> Board:
    """The opening position. Black moves first."""
    board = [[EMPTY] * SIDE for _ in range(SIDE)]
    board[3][3] = board[4][4] = WHITE
    board[3][4] = board[4][3] = BLACK
    return board


def opponent(player: int) -> int:
    if player not in (BLACK, WHITE):
        raise InputError(
            f"player must be BLACK or WHITE, not {brief(player)}.",
            f"player は BLACK か WHITE にしてください（今は {brief(player)}）。",
        )
    return WHITE if player == BLACK else BLACK


def rays(board: Board, player: int, i: int, j: int) -> list[Ray]:
    """The eight directions from (i, j), in the lesson's order."""
    h, w, other = len(board), len(board[0]), opponent(player)
    found = []
    for di in range(-1, 2):
        for dj in range(-1, 2):
            if di != 0 or dj != 0:
                run = []
                ni, nj = i + di, j + dj
                while 0 <= ni < h and 0 <= nj < w and board[ni][nj] == other:
                    run.append((ni, nj))
                    ni, nj = ni + di, nj + dj
                if not (0 <= ni < h and 0 <= nj < w):
                    found.append(Ray((di, dj), run, (ni, nj), "edge"))
                elif board[ni][nj] == player:
                    found.append(Ray((di, dj), run, (ni, nj), "own"))
                else:
                    found.append(Ray((di, dj), run, (ni, nj), "empty"))
    return found


def legal_moves(board: Board, player: int) -> list[Cell]:
    """The empty cells from which at least one ray flips, in reading order."""
    h, w = board_size(board)
    opponent(player)
    return [
        (i, j)
        for i in range(h)
        for j in range(w)
        if board[i][j] == EMPTY and any(ray.flips for ray in rays(board, player, i, j))
    ]


def play(board: Board, player: int, i: int, j: int) -> Board:
    """A new board, after `player` puts a disc on (i, j)."""
    check_cell(*board_size(board), (i, j), "move", ("the move", "着手"))
    flips = [cell for ray in rays(board, player, i, j) for cell in ray.flips]
    if board[i][j] != EMPTY or not flips:
        raise illegal_move(board, (i, j), legal_moves(board, player))
    after = [list(row) for row in board]
    for ni, nj in [(i, j), *flips]:
        after[ni][nj] = player
    return after


def illegal_move(board: Board, move: Cell, legal: list[Cell]) -> InputError:
    """The refusal of a move, which names the `legal` ones."""
    (i, j), choices = move, ", ".join(map(str, legal))
    en, ja = "flips nothing", "裏返る石がありません"
    if board[i][j] != EMPTY:
        en, ja = "is taken", "石があります"
    return InputError(
        f"the move ({i}, {j}) is not legal, as that cell {en}: "
        + (f"choose from {choices}." if legal else "this side has to pass."),
        f"({i}, {j}) には打てません（{ja}）。"
        + (f"打てるのは {choices} です。" if legal else "パスするしかありません。"),
        star="move",
    )


def parse_position(text: str) -> Board:
    """Eight lines of eight cells: X is black, O is white and . is empty."""
    plain = unicodedata.normalize("NFKC", text) if isinstance(text, str) else ""
    rows = [row for line in plain.splitlines() if (row := "".join(line.split()))]
    problems = [(f"it has {len(rows)} rows", f"今は {len(rows)} 行です")] * (len(rows) != SIDE)
    for i, row in enumerate(rows):
        if unknown := [mark for mark in row if mark.lower() not in _DISCS]:
            problems.append(
                (f"row {i} holds {unknown[0]!r}", f"行 {i} に {unknown[0]!r} があります")
            )
        elif len(row) != SIDE:
            problems.append((f"row {i} has {len(row)} cells", f"行 {i} は {len(row)} 個です"))
    if problems:
        en, ja = problems[0]
        raise InputError(
            f"position must be 8 rows of 8 cells, each X (black), O (white) or a dot, but {en}.",
            f"position は X（黒）、O（白）、「.」を 8 個ずつ 8 行に並べてください（{ja}）。",
            star="position",
        )
    return [[_DISCS[mark.lower()] for mark in row] for row in rows]
