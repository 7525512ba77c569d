"""The rules of Othello, written with the lesson's loop over (di, dj).

Each (di, dj) is followed outward from the move as a ray, to find the discs that it flips.
"""

import unicodedata
from typing import Literal, NamedTuple

from sweeplib.boards import Board, Cell, board_size, check_cell
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import Message

EMPTY, BLACK, WHITE = 0, 1, 2
SIDE = 8
_DISC_BY_MARK = {
    **dict.fromkeys(".-_・", EMPTY),
    **dict.fromkeys("xb●黒", BLACK),
    **dict.fromkeys("ow○〇白", WHITE),
}


class Ray(NamedTuple):
    """What lies in one direction: a run of the other side's discs, and what ends it."""

    offset: Cell
    run: list[Cell]
    end: Cell  # the cell after the run, which may be off the board
    ends_at: Literal["edge", "empty", "own"]

    @property
    def flips(self) -> list[Cell]:
        """The discs that are flipped: the run, if one of the player's own discs ends it."""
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
    """The ray in each of the eight directions from (i, j), in the order of the lesson's loop."""
    h, w = len(board), len(board[0])
    other = opponent(player)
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
    opponent(player)  # refuses a bad `player`, even on a full board
    legal = []
    for i in range(h):
        for j in range(w):
            if board[i][j] == EMPTY and any(ray.flips for ray in rays(board, player, i, j)):
                legal.append((i, j))
    return legal


def play(board: Board, player: int, i: int, j: int) -> Board:
    """A new board, after `player` puts a disc on (i, j)."""
    h, w = board_size(board)
    check_cell(h, w, (i, j), "move", Message("the move", "着手"))
    flips = []
    for ray in rays(board, player, i, j):
        flips += ray.flips
    if board[i][j] != EMPTY or not flips:
        raise illegal_move_error(board, (i, j), legal_moves(board, player))
    after = [list(row) for row in board]
    for ni, nj in [(i, j), *flips]:
        after[ni][nj] = player
    return after


def illegal_move_error(board: Board, move: Cell, legal: list[Cell]) -> InputError:
    """The error for an illegal move, which says why and lists the `legal` ones."""
    i, j = move
    if board[i][j] != EMPTY:
        reason = Message("is taken", "石があります")
    else:
        reason = Message("flips nothing", "裏返る石がありません")
    if legal:
        choices = ", ".join(map(str, legal))
        advice = Message(f"choose from {choices}.", f"打てるのは {choices} です。")
    else:
        advice = Message("this side has to pass.", "パスするしかありません。")
    return InputError(
        f"the move ({i}, {j}) is not legal, as that cell {reason.en}: {advice.en}",
        f"({i}, {j}) には打てません（{reason.ja}）。{advice.ja}",
        star="move",
    )


def parse_position(text: str) -> Board:
    """Read a board from eight lines of eight cells: X is black, O is white and . is empty."""
    normalized = unicodedata.normalize("NFKC", text) if isinstance(text, str) else ""
    lines = ["".join(line.split()) for line in normalized.splitlines()]
    rows = [line for line in lines if line]
    if len(rows) != SIDE:
        raise _position_error(f"it has {len(rows)} rows", f"今は {len(rows)} 行です")
    for i, row in enumerate(rows):
        for mark in row:
            if mark.lower() not in _DISC_BY_MARK:
                raise _position_error(f"row {i} holds {mark!r}", f"行 {i} に {mark!r} があります")
        if len(row) != SIDE:
            raise _position_error(f"row {i} has {len(row)} cells", f"行 {i} は {len(row)} 個です")
    return [[_DISC_BY_MARK[mark.lower()] for mark in row] for row in rows]


def _position_error(en: str, ja: str) -> InputError:
    return InputError(
        f"position must be 8 rows of 8 cells, each X (black), O (white) or a dot, but {en}.",
        f"position は X（黒）、O（白）、「.」を 8 個ずつ 8 行に並べてください（{ja}）。",
        star="position",
    )
