"""The palette, as 0xAARRGGBB.

Pictures must be readable in greyscale, so never let a colour alone carry a meaning: add a shape or
a change of lightness. Each _TINT is the pale fill that goes with the colour of the same name.
"""

from sweeplib.scene.items import channels

BLACK = 0xFF000000
WHITE = 0xFFFFFFFF
GREY = 0xFF555555
MID_GREY = 0xFF909090  # a line that shows on black and on white
LIGHT_GREY = 0xFFBBBBBB
OFF_BOARD = 0xFFF0F0F0
CURRENT = 0xFF005A9C  # the cell [i][j]
CURRENT_TINT = 0xFFDCEBF7
VISITED = 0xFFC24E00  # the cell [i + di][j + dj]
VISITED_TINT = 0xFFFFE9A8
WRITTEN = 0xFF00703C  # a cell that a visit has set
WRITTEN_TINT = 0xFFCDEFD9
WRONG = 0xFFB00020
WRONG_TINT = 0xFFFFD9DC
FELT = 0xFF3E9B68  # the Othello board
WOOD = 0xFFF1D9A7  # the shogi board
PIECE = 0xFFFFF8E6  # a shogi piece


def ink_on(fill: int) -> int:
    """Black or white, whichever has the higher contrast with that colour by WCAG's formula."""
    red, green, blue = ((level / 255) ** 2.2 for level in channels(fill)[:3])
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return BLACK if luminance > 0.179 else WHITE
