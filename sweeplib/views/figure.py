"""The `figure` sketch: one board in black and white, for a slide or an exam."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from string import ascii_uppercase
from typing import Any

from sweeplib.boards import (
    BOMB,
    OFFSETS,
    Board,
    Cell,
    board_size,
    check_cell,
    check_cell_size,
    order_mark,
)
from sweeplib.drawing import colors
from sweeplib.drawing.board import board_in_words, draw_badge, draw_bomb, draw_indices, draw_ring
from sweeplib.drawing.current_py5 import board_group
from sweeplib.drawing.grid import Box, Square, fit_grid
from sweeplib.drawing.layer import layer
from sweeplib.drawing.text import text, text_width
from sweeplib.runtime.py5_hooks import MAX_SIDE
from sweeplib.support.errors import InputError, brief, one_of
from sweeplib.support.language import indices as cell_name
from sweeplib.support.language import translator
from sweeplib.views.captions import join_sentences, labelled

_KANA = "アイウエオカキクケコサシスセソタチツテトナニヌネノハ"
_MARGIN = 2  # pixels, for the outer half of the lines
_UNLIMITED = Box(0, 0, 1e6, 1e6)


class Figure:
    """The contents and the size of a figure.

    `shown[i][j]` is what a cell shows. Each cell in `ask` shows a letter, and `answers` holds the
    count behind each letter. The places around `focus` are numbered in the loop's order.
    """

    def __init__(
        self,
        cells: Board,
        cell_size: int,
        counts: bool = True,
        indices: bool = True,
        focus: Cell | None = None,
        ask: Sequence[Cell] | None = (),
        directions: int = 8,
        lang: str = "en",
    ) -> None:
        one_of("counts", counts, True, False)
        one_of("indices", indices, True, False)
        h, w = board_size(cells)
        size = check_cell_size(cell_size)
        self._t = translator(lang)
        letters = _assign_letters(cells, ask, self._t(ascii_uppercase, _KANA))
        self.answers = {letter: cells[i][j] for (i, j), letter in letters.items()}
        self.shown = _shown_values(cells, letters, counts)
        self.focus = None if focus is None else check_cell(h, w, focus, "focus")
        self._marks = _order_marks_around(self.focus, directions) if self.focus else {}

        grid = fit_grid(_UNLIMITED, h, w, largest=size, reach=self._marks)
        self._index_size = max(9, size * 0.3) if indices else 0
        widest = max(text_width(str(i), self._index_size, bold=True) for i in grid.rows)
        left = round(widest + self._index_size * 0.4)
        top = round(self._index_size * 1.15)
        self._grid = grid._replace(x=left + _MARGIN, y=top + _MARGIN)
        self.width = int(self._grid.box.right) + _MARGIN
        self.height = int(self._grid.box.bottom) + _MARGIN
        if max(self.width, self.height) > MAX_SIDE:
            largest = size * MAX_SIDE // max(self.width, self.height)
            raise InputError(
                f"this picture would be {self.width}×{self.height} px: "
                f"make cell_size {largest} or less.",
                f"画像が {self.width}×{self.height} px と大きすぎます。"
                f"cell_size を {largest} 以下にしてください。",
                star="cell_size",
            )

    @contextmanager
    def board(self) -> Iterator[list[Square]]:
        """Yield `i, j, x, y, size` for each cell to paint, then draw the indices and ① to ⑨."""
        grid = self._grid
        with board_group(self._in_words()):
            with layer():
                draw_ring(grid)
            yield grid.squares(filter(grid.on_board, grid.cells()))
            with layer():
                for cell, mark in self._marks.items():
                    draw_badge(grid, cell, mark)
                if self._index_size:
                    draw_indices(grid, self._index_size, color=colors.BLACK)

    def _in_words(self) -> str:
        t = self._t
        parts = [board_in_words(self.shown, t)]
        if self.focus:
            focus = cell_name(self.focus)
            label = t(f"Numbered around {focus}", f"{focus} のまわりの番号")
            marks = [f"{mark} {cell_name(cell)}" for cell, mark in self._marks.items()]
            parts.append(labelled(label, t(", ", "、").join(marks), t))
        return join_sentences(t, *parts)


@layer()
def draw_in_cell(value: object, x: float, y: float, size: float) -> None:
    """Draw a count or a letter, a bomb for -1, or nothing for None."""
    middle = x + size / 2, y + size / 2
    if value == BOMB:
        draw_bomb(middle, size * 0.22)
    elif value is not None:
        text(str(value), *middle, size * 0.45, align="centre", bold=True, width=size * 0.9)


def _shown_values(cells: Board, letters: dict[Cell, str], with_counts: bool) -> list[list[Any]]:
    """What stands in each cell: its letter, a bomb, its count, or None for a blank."""
    shown: list[list[Any]] = []
    for row in cells:
        shown.append([value if with_counts or value == BOMB else None for value in row])
    for (i, j), letter in letters.items():
        shown[i][j] = letter
    return shown


def _order_marks_around(focus: Cell, directions: int) -> dict[Cell, str]:
    """① to ⑨ for the places around `focus`, or ②④⑥⑧ for four directions."""
    i, j = focus
    marks = {}
    for di, dj in OFFSETS:
        if directions == 8 or (di + dj) % 2 != 0:
            marks[i + di, j + dj] = order_mark((di, dj))
    return marks


def _assign_letters(cells: Board, ask: object, letters: str) -> dict[Cell, str]:
    """Check `ask`, and give each of its cells one of the `letters`."""
    if not isinstance(ask, list | tuple | None) or len(ask or ()) > len(letters):
        raise InputError(
            f"ask must be a list of up to {len(letters)} cells like [(0, 1)], not {brief(ask)}.",
            f"ask は [(0, 1)] のように、{len(letters)} 個までのマスのリストにしてください"
            f"（今は {brief(ask)}）。",
            star="ask",
        )
    h, w = board_size(cells)
    asked = dict.fromkeys(check_cell(h, w, cell, "ask") for cell in ask or ())
    for i, j in asked:
        if cells[i][j] == BOMB:
            raise InputError(
                f"({i}, {j}) is a bomb, which has no count to ask for: choose another cell.",
                f"({i}, {j}) は爆弾なので、個数を問えません。別のマスにしてください。",
                star="ask",
            )
    return dict(zip(asked, letters, strict=False))
