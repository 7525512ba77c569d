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
