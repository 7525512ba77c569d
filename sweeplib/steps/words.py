"""Phrases that several kinds of step share."""

from sweeplib.boards import OFFSETS, Board, Cell, board_size
from sweeplib.boardtext import format_board
from sweeplib.language import Translate, plural, translator

_DIRECTIONS = {
    (-1, -1): ("upper left", "左上"),
    (-1, 0): ("above", "真上"),
    (-1, 1): ("upper right", "右上"),
    (0, -1): ("left", "左"),
    (0, 0): ("centre", "中央"),
    (0, 1): ("right", "右"),
    (1, -1): ("lower left", "左下"),
    (1, 0): ("below", "真下"),
    (1, 1): ("lower right", "右下"),
}


def order_mark(offset: Cell) -> str:
    """① to ⑨: the place of an offset in the loop's order."""
    return chr(ord("①") + OFFSETS.index(offset))


def direction_name(offset: Cell, t: Translate) -> str:
    """ "upper left" for (-1, -1). An offset beyond the eight neighbours stays as numbers."""
    return t(*_DIRECTIONS[offset]) if offset in _DIRECTIONS else str(offset)


def cells_differ(count: int, lang: str) -> str:
    return translator(lang)(
        f"{plural(count, 'cell')} differ{'s' * (count == 1)}", f"{count} マスが違う"
    )


def board_in_words(board: Board, lang: str) -> str:
    """A board for alt text: its rows, or only its size if it is large."""
    t, (h, w) = translator(lang), board_size(board)
    rows = format_board(board).replace("\n", " / ")
    if h * w > 100:
        return t(f"A {h}×{w} board.", f"{h}×{w} の盤面。")
    return t(f"A {h}×{w} board, * for a bomb: {rows}.", f"{h}×{w} の盤面（* は爆弾）: {rows}。")
