import pytest
from reading import frames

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


@pytest.mark.parametrize(
    ("lang", "opening"), [("en", "Visit {} of 9: "), ("ja", "9 回中 {} 回目。")]
)
def test_alt_text_numbers_the_visits_from_one(lang, opening):
    *visits, _ = frames("walkthrough", h=1, w=1, bombs=(), lang=lang)
    assert len(visits) == 9
    for number, frame in enumerate(visits, start=1):
        assert frame.caption.alt.startswith(opening.format(number))
