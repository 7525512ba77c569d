from sweeplib.drawing.grid import Box, fit_grid


def test_a_click_finds_its_cell_in_a_view_of_part_of_the_board():
    grid = fit_grid(Box(10, 20, 200, 150), 30, 40, largest=50, smallest=50, focus=(5, 20))
    assert not grid.shows_all
    assert all(grid.cell_at(*grid.at(cell).middle) == cell for cell in grid.cells())
    assert grid.cell_at(0, 0) is None
