"""How shogi pieces move, written with the lesson's loop over (di, dj).

The king moves by every (di, dj) of the loop, and most other pieces by some of them. Pieces are
written in the letters of SFEN notation: "G" is a gold, "+R" a promoted rook, and small letters are
the opponent's pieces. An empty cell is "".
"""

import unicodedata
from typing import Literal, NamedTuple

from sweeplib.boards import Cell, board_size, check_cell
from sweeplib.support.errors import InputError, brief

Position = list[list[str]]
SIDE = 9

# Offsets for a piece that faces row 0, so di = -1 is forward.
KING = [(di, dj) for di in range(-1, 2) for dj in range(-1, 2) if di != 0 or dj != 0]
STRAIGHT = [(di, dj) for di, dj in KING if (di + dj) % 2 != 0]
DIAGONAL = [(di, dj) for di, dj in KING if (di + dj) % 2 == 0]
GOLD = [(di, dj) for di, dj in KING if di == -1 or (di + dj) % 2 != 0]
SILVER = [(di, dj) for di, dj in KING if di == -1 or (di + dj) % 2 == 0]


class Kind(NamedTuple):
    """A kind of piece: its names, and how it moves."""

    kanji: str
    name: str
    name_ja: str
    steps: list[Cell]  # offsets by which it moves once
    rays: list[Cell]  # offsets along which it slides until something stops it


KINDS = {
    "K": Kind("玉", "king", "玉将", KING, []),
    "G": Kind("金", "gold", "金将", GOLD, []),
    "S": Kind("銀", "silver", "銀将", SILVER, []),
    "N": Kind("桂", "knight", "桂馬", [(-2, -1), (-2, 1)], []),
    "L": Kind("香", "lance", "香車", [], [(-1, 0)]),
    "P": Kind("歩", "pawn", "歩兵", [(-1, 0)], []),
    "R": Kind("飛", "rook", "飛車", [], STRAIGHT),
    "B": Kind("角", "bishop", "角行", [], DIAGONAL),
    "+S": Kind("全", "promoted silver", "成銀", GOLD, []),
    "+N": Kind("圭", "promoted knight", "成桂", GOLD, []),
    "+L": Kind("杏", "promoted lance", "成香", GOLD, []),
    "+P": Kind("と", "promoted pawn", "と金", GOLD, []),
    "+R": Kind("龍", "dragon", "龍王", DIAGONAL, STRAIGHT),
    "+B": Kind("馬", "horse", "龍馬", STRAIGHT, DIAGONAL),
}
_LETTERS_BY_NAME = {
    **{kind.kanji: letters for letters, kind in KINDS.items()},
    **{kind.name_ja: letters for letters, kind in KINDS.items()},
    **{"王": "K", "王将": "K", "竜": "+R", "竜王": "+R", "竜馬": "+B"},
}


class Reach(NamedTuple):
    """How far a piece gets along one offset, and what stops it at `end`."""

    offset: Cell
    cells: list[Cell]
    end: Cell
    ends_at: Literal["not its move", "edge", "own", "enemy", "empty", "unknown"]


def letters_of(piece: object, star: str = "piece") -> str:
    """The letters of a piece given by letters or by name: "金" is "G", and "v金" or "△金" is "g".

    `star` is the sketch's ★ parameter that an error points at.
    """
    text = unicodedata.normalize("NFKC", piece) if isinstance(piece, str) else ""
    if text.upper() in KINDS:
        return text
    name = text.removeprefix("▲")
    if name in _LETTERS_BY_NAME:
        return _LETTERS_BY_NAME[name]
    if text.startswith(("v", "△")) and text[1:] in _LETTERS_BY_NAME:
        return _LETTERS_BY_NAME[text[1:]].lower()
    letters = " ".join(KINDS)
    kanji = " ".join(kind.kanji for kind in KINDS.values())
    raise InputError(
        f"{brief(piece)} is not a shogi piece: use one of {letters}, "
        "in small letters for the opponent.",
        f"{brief(piece)} という駒はありません。{kanji}（相手の駒は v金 のように書きます）か、"
        f"{letters}（相手の駒は小文字）から選びます。",
        star=star,
    )


def kind_of(piece: object, star: str = "piece") -> Kind:
    return KINDS[letters_of(piece, star).upper()]


def reaches(board: Position, i: int, j: int) -> list[Reach]:
    """How far the piece on (i, j) gets in each of the eight directions, and by a knight's jumps.

    They come in the order of the lesson's loop.
    """
    if board_size(board) != (SIDE, SIDE):
        raise InputError(
            f"a shogi board has {SIDE} rows of {SIDE} cells.",
            f"将棋の盤面は {SIDE} 行 {SIDE} 列にしてください。",
        )
    check_cell(SIDE, SIDE, (i, j), "place")
    if board[i][j] == "":
        raise InputError(
            f"there is no piece on ({i}, {j}): choose a cell that holds one.",
            f"({i}, {j}) には駒がありません。駒のあるマスを選んでください。",
        )
    board = [["" if cell == "" else letters_of(cell) for cell in row] for row in board]
    piece = board[i][j]
    kind = kind_of(piece)
    facing = 1 if piece.isupper() else -1  # the opponent's pieces face the other way
    steps = [(di * facing, dj * facing) for di, dj in kind.steps]
    rays = [(di * facing, dj * facing) for di, dj in kind.rays]
    found = []
    for di, dj in sorted({*KING, *steps}):
        if (di, dj) in steps + rays:
            found.append(_reach(board, i, j, di, dj, slides=(di, dj) in rays))
        else:
            found.append(Reach((di, dj), [], (i + di, j + dj), "not its move"))
    return found


def moves(board: Position, i: int, j: int) -> list[Cell]:
    """The cells that the piece on (i, j) can reach. Capitals move toward row 0."""
    return [cell for reach in reaches(board, i, j) for cell in reach.cells]


def _reach(board: Position, i: int, j: int, di: int, dj: int, slides: bool) -> Reach:
    """Move the piece on (i, j) by (di, dj): once, or until it is stopped if it `slides`."""
    cells: list[Cell] = []
    ni, nj = i + di, j + dj
    while 0 <= ni < SIDE and 0 <= nj < SIDE:
        other = board[ni][nj]
        if other and other.isupper() == board[i][j].isupper():
            return Reach((di, dj), cells, (ni, nj), "own")
        cells.append((ni, nj))
        if other:
            return Reach((di, dj), cells, (ni, nj), "enemy")
        if not slides:
            return Reach((di, dj), cells, (ni, nj), "empty")
        ni, nj = ni + di, nj + dj
    return Reach((di, dj), cells, (ni, nj), "edge")
