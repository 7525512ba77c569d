import pytest
from helpers import load_render_loop

from sweeplib.runtime import player_keys


@pytest.mark.parametrize(("name", "is_deck"), [("lesson", 1), ("worksheet", 1), ("mistakes", 0)])
def test_space_plays_steps_but_takes_a_deck_one_slide_on(name, is_deck):
    player = load_render_loop(name).sketch.player
    player_keys.press(player, player_keys.SPACE)
    assert player.index == is_deck
    player.tick(60)
    assert player.number == (2 if is_deck else len(player.steps))


@pytest.mark.parametrize(
    ("key_code", "number"),
    [  # the codes are Java's, and a browser's
        pytest.param(33, 12, id="Page Up"),
        pytest.param(34, 14, id="Page Down"),
        pytest.param(35, 64, id="End"),
        pytest.param(36, 1, id="Home"),
        pytest.param(37, 12, id="left"),
        pytest.param(38, 1, id="up"),
        pytest.param(39, 14, id="right"),
        pytest.param(40, 19, id="down"),
    ],
)
def test_where_each_key_leads_from_a_visit_of_the_second_cell(key_code, number):
    player = load_render_loop("visits").sketch.player
    player.go(12)
    player_keys.press(player, key_code)
    assert player.number == number
