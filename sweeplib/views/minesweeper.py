"""Helpers that only the `minesweeper` of releases 0.1 and 0.2 uses. Users keep copies of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from sweeplib.boards import Board, board_size, check_cell_size, differences
from sweeplib.drawing.board import board_in_words, flag_wrong
from sweeplib.drawing.current_py5 import board_group, py5
from sweeplib.drawing.grid import Grid
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import draw_caption
from sweeplib.support.language import translator
from sweeplib.views.captions import differs

_SIDE = 500  # also before size() has been called
_NOTE_HEIGHT = 48


def zoom_to_fit(h: int, w: int, cell_size: int) -> float:
    """1, or less if the board would be cut off."""
    size = check_cell_size(cell_size)
    sides = [(max(_SIDE, py5.height), h * size), (max(_SIDE, py5.width), w * size)]
    return min(1 if needed <= room else (room - 1) / needed for room, needed in sides)


@contextmanager
def compared(cells: Board, counts: Board, cell_size: int, lang: str = "en") -> Iterator[None]:
    """The block paints `cells`. Each one that differs from the lesson's `counts` is then marked."""
    t, (h, w), differing = translator(lang), board_size(counts), differences(cells, counts)
    top = py5.height - _NOTE_HEIGHT
    with board_group(board_in_words(cells, t)), py5.push_matrix():
        if differing:  # make room for the note
            py5.scale(min(1, (top - 4) / (h * cell_size * zoom_to_fit(h, w, cell_size))))
        yield
        with layer():
            flag_wrong(Grid(0, 0, cell_size, range(h), range(w), h, w), differing)
    if differing:
        with py5.push_matrix():
            py5.reset_matrix()
            draw_caption(differs(len(differing), t), top=top)
