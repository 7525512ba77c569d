"""Helpers that only the `minesweeper` sketch of releases 0.1 and 0.2 uses.

They stay because users keep copies of that sketch.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from sweeplib.boards import Board, board_size, check_cell_size, differences
from sweeplib.drawing.board import board_in_words, flag_wrong
from sweeplib.drawing.current_py5 import board_group, py5
from sweeplib.drawing.grid import Grid
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import draw_caption
from sweeplib.support.language import translator
from sweeplib.views.captions import difference_title

_CANVAS_SIDE = 500  # the least canvas size to assume, since size() may not have been called yet
_CAPTION_HEIGHT = 48


def zoom_to_fit(h: int, w: int, cell_size: int) -> float:
    """The scale at which the board fits the canvas: 1, or less if it would be cut off."""
    size = check_cell_size(cell_size)
    return min(_zoom(h * size, py5.height), _zoom(w * size, py5.width))


def _zoom(board_length: int, canvas_length: int) -> float:
    room = max(_CANVAS_SIDE, canvas_length)
    return 1 if board_length <= room else (room - 1) / board_length


@contextmanager
def compared(cells: Board, counts: Board, cell_size: int, lang: str = "en") -> Iterator[None]:
    """After the `with` block has painted `cells`, mark each one that differs from `counts`."""
    t = translator(lang)
    h, w = board_size(counts)
    differing = differences(cells, counts)
    top = py5.height - _CAPTION_HEIGHT
    with board_group(board_in_words(cells, t)), py5.push_matrix():
        if differing:  # make room for the caption
            py5.scale(min(1, (top - 4) / (h * cell_size * zoom_to_fit(h, w, cell_size))))
        yield
        with layer():
            flag_wrong(Grid(0, 0, cell_size, range(h), range(w), h, w), differing)
    if differing:
        with py5.push_matrix():
            py5.reset_matrix()
            draw_caption(difference_title(len(differing), t), top=top)
