"""The `figure` sketch: one board in black and white, for a slide or an exam."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from string import ascii_uppercase
from typing import Any

from sweeplib.boards import (
    BOMB,
    MAX_DRAWN_SIDE,
    OFFSETS,
    Board,
    Cell,
    board_size,
    check_cell,
    check_cell_size,
    order_mark,
)
from sweeplib.drawing import colors
from sweeplib.drawing.badges import draw_badge
from sweeplib.drawing.board import board_in_words, draw_bomb, draw_indices, draw_ring, frame_cell
from sweeplib.drawing.current_py5 import board_group
from sweeplib.drawing.grid import Box, Square, fit_grid
from sweeplib.drawing.layer import layer
from sweeplib.drawing.looks import CellLabel, Looks
from sweeplib.drawing.text import text, text_width
from sweeplib.runtime.py5_hooks import MAX_SIDE
from sweeplib.support.errors import InputError, brief, one_of
from sweeplib.support.language import indices as cell_name
from sweeplib.support.language import translator
from sweeplib.tracing.values import plain
from sweeplib.tracing.watched_boards import is_table
from sweeplib.views.captions import join_sentences, labelled

_KANA = "アイウエオカキクケコサシスセソタチツテトナニヌネノハ"
_MARGIN = 2  # pixels, for the outer half of the lines
_FOCUS_FILL = 0xFFCDCDCD
_UNLIMITED = Box(0, 0, 1e6, 1e6)


class Figure:
    """The contents and the size of a figure.

    `shown[i][j]` is what a cell shows. Each cell in `ask` shows a letter, and `answers` holds the
    count behind each letter. The places around `focus` are numbered in the loop's order.
    Unless it `has_bombs`, `cells` is any table, and -1 is a number like any other.
    """

    def __init__(
        self,
        cells: Any,
        cell_size: int,
        counts: bool = True,
        indices: bool = True,
        focus: Cell | None = None,
        ask: Sequence[Cell] | None = (),
        directions: int = 8,
        lang: str = "en",
        marks: Any = None,
        has_bombs: bool = True,
    ) -> None:
        one_of("counts", counts, True, False)
        one_of("indices", indices, True, False)
        if not has_bombs:
            cells = _table_as_lists(cells)
        h, w = board_size(cells)
        size = check_cell_size(cell_size)
        self._t = translator(lang)
        letters = _assign_letters(cells, ask, self._t(ascii_uppercase, _KANA), has_bombs)
        self.answers = {letter: cells[i][j] for (i, j), letter in letters.items()}
        self.shown = _shown_values(cells, letters, counts, Looks(marks), has_bombs)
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

    def fill(self, i: int, j: int) -> str:
        """That cell's colour: the one that `marks` gives it, or grey for the focus, or white."""
        plain_fill = _FOCUS_FILL if (i, j) == self.focus else colors.WHITE
        return f"#{(self._own_fill((i, j)) or plain_fill) - colors.BLACK:06X}"

    def _own_fill(self, cell: Cell) -> int | None:
        i, j = cell
        value = self.shown[i][j] if self._grid.on_board(cell) else None
        return value.fill if isinstance(value, CellLabel) else None

    @contextmanager
    def board(self) -> Iterator[list[Square]]:
        """Yield `i, j, x, y, size` for each cell to paint, then draw the indices and ① to ⑨."""
        grid = self._grid
        with board_group(self._in_words()):
            with layer():
                draw_ring(grid)
            yield grid.squares(filter(grid.on_board, grid.cells()))
            with layer():
                if self.focus and self._own_fill(self.focus):
                    frame_cell(grid, self.focus, colors.BLACK)
                for cell, mark in self._marks.items():
                    ink = colors.ink_on(self._own_fill(cell) or colors.WHITE)
                    draw_badge(grid, cell, mark, ink)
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
    """Draw a count, a letter or a label, a bomb for -1, or nothing for None."""
    middle = x + size / 2, y + size / 2
    if isinstance(value, CellLabel):
        ink = colors.ink_on(value.fill or colors.WHITE)
        height = size * (0.45 if len(value.text) == 1 else 0.36)  # a long one stays below ① to ⑨
        if value.text:
            text(value.text, *middle, height, ink, align="centre", bold=True, width=size * 0.8)
    elif value == BOMB:
        draw_bomb(middle, size * 0.22)
    elif value is not None:
        text(str(value), *middle, size * 0.45, align="centre", bold=True, width=size * 0.9)


def _table_as_lists(cells: Any) -> list[list[Any]]:
    """Check the ★ value `cells`. Its rows may be strings, and it may be a NumPy array."""
    table = cells.tolist() if hasattr(cells, "tolist") else cells
    if not is_table(table) or max(len(table), len(table[0])) > MAX_DRAWN_SIDE:
        limit = f"{MAX_DRAWN_SIDE}×{MAX_DRAWN_SIDE}"
        raise InputError(
            f"cells must be None, or a list of equally long rows like [[1, 2], [3, 4]] within "
            f"{limit}, not {brief(cells)}.",
            f"cells は None か、[[1, 2], [3, 4]] のような同じ長さの行のリスト（{limit} 以内）に"
            f"してください（今は {brief(cells)}）。",
            star="cells",
        )
    return [list(row) for row in table]


def _shown_values(
    cells: Board, letters: dict[Cell, str], with_counts: bool, looks: Looks, has_bombs: bool
) -> list[list[Any]]:
    """What stands in each cell: its letter, a bomb, its count, its label, or None for a blank."""

    def shown_value(value: Any) -> Any:
        if not with_counts and not (has_bombs and value == BOMB):
            return None
        if has_bombs and not looks.has_mark(value):
            return value
        return looks.label(plain(value))

    shown = [[shown_value(value) for value in row] for row in cells]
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


def _assign_letters(cells: Board, ask: object, letters: str, has_bombs: bool) -> dict[Cell, str]:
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
        if has_bombs and cells[i][j] == BOMB:
            raise InputError(
                f"({i}, {j}) is a bomb, which has no count to ask for: choose another cell.",
                f"({i}, {j}) は爆弾なので、個数を問えません。別のマスにしてください。",
                star="ask",
            )
    return dict(zip(asked, letters, strict=False))
