"""The palette, as 0xAARRGGBB.

Pictures must be readable in greyscale, so never let a colour alone carry a meaning: add a shape or
a change of lightness. Each _TINT is the pale fill that goes with the colour of the same name.
"""

BLACK = 0xFF000000
WHITE = 0xFFFFFFFF
GREY = 0xFF555555
LIGHT_GREY = 0xFFBBBBBB
OFF_BOARD = 0xFFF0F0F0
CURRENT = 0xFF005A9C  # the cell [i][j]
CURRENT_TINT = 0xFFDCEBF7
VISITED = 0xFFC24E00  # the cell [i + di][j + dj]
VISITED_TINT = 0xFFFFE9A8
WRONG = 0xFFB00020
WRONG_TINT = 0xFFFFD9DC
FELT = 0xFF3E9B68  # the Othello board
WOOD = 0xFFF1D9A7  # the shogi board
PIECE = 0xFFFFF8E6  # a shogi piece
