import pytest

from sweeplib.support.errors import InputError
from sweeplib.views.yielded_directions import collect_directions


def collect(cell):
    def loop():
        yield 1, 1, 1, [cell]

    return collect_directions(loop(), 8, "yield di, dj, limit, cells", int)


def test_the_first_and_the_last_cell_are_on_the_board():
    assert [collect(cell)[0].cells for cell in [(0, 0), (7, 7)]] == [[(0, 0)], [(7, 7)]]


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (8, 7), (7, 8)])
def test_a_cell_just_off_the_board_is_refused_with_the_right_limits(cell):
    with pytest.raises(InputError) as caught:
        collect(cell)
    assert "from 0 to 7." in str(caught.value) and "0 から 7 まで" in caught.value.ja
