# name:
# sweeplib exercise: count
#
# In the playground, press Check.
# Check it:  sweeplib check my_loop.py
# Watch it:  sweeplib run walkthrough --loop my_loop.py


def count_bombs(cell):
    """Count the bombs around each cell.

    Unless cell[i][j] is a bomb, set it to the number of bombs in the 8 cells
    around it. The board has len(cell) rows and len(cell[0]) columns.
    """
    # cell is a list of rows: a bomb is -1 here, and any other cell is 0.
    # Fill it in, or return a new board.
    pass
