import pytest

from sweeplib.boards import OFFSETS
from sweeplib.support.language import translator
from sweeplib.views.captions import direction_name


@pytest.mark.parametrize(
    ("lang", "up", "down", "left", "right"),
    [
        ("en", ("upper", "above"), ("lower", "below"), "left", "right"),
        ("ja", "上", "下", "左", "右"),
    ],
)
def test_each_direction_is_named_by_the_signs_of_di_and_dj(lang, up, down, left, right):
    for di, dj in OFFSETS:
        name = direction_name((di, dj), translator(lang))
        says_up, says_down = (any(word in name for word in words) for words in (up, down))
        assert (says_up, says_down, left in name, right in name) == (di < 0, di > 0, dj < 0, dj > 0)
