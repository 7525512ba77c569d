"""Count the bombs around each cell with two loops over ``di, dj = -1, 0, 1``.

Importing this package starts no Java. Sketches import `sweeplib.sketch`, which does.
"""

from sweeplib.support.script_folder import script_folder_last

with script_folder_last():
    from sweeplib.boards import BOMB, make_board, random_bombs
    from sweeplib.boardtext import parse_board, read_board
    from sweeplib.counting import count_bombs, neighbors

__all__ = [
    "BOMB",
    "count_bombs",
    "make_board",
    "neighbors",
    "parse_board",
    "random_bombs",
    "read_board",
]
