"""Keep a player's place in its steps while the sketch is edited and loaded again."""

from typing import Any, NamedTuple

from sweeplib.player import Player


class Place(NamedTuple):
    step_index: int
    is_last: bool
    playing: bool
    autoplay: bool  # the sketch's setting at that time


def place_of(player: Player[Any]) -> Place:
    is_last = player.index > 0 and player.index == len(player.steps) - 1
    return Place(player.index, is_last, player.playing, player.autoplay)


def index_at(place: Place, player: Player[Any]) -> int:
    """The step of `player` that is nearest to a place in other steps. The last stays the last."""
    last_index = len(player.steps) - 1
    return last_index if place.is_last else min(place.step_index, last_index)


def go_to_place(player: Player[Any], place: Place) -> None:
    """Move there, and go on playing if the earlier player was, unless the steps are cut short."""
    player.go(index_at(place, player))
    if is_cut_short(player):
        return
    if player.autoplay == place.autoplay:
        player.playing = place.playing
    else:  # the edit changed `autoplay`, so let that show
        player.playing = player.autoplay


def is_cut_short(player: Player[Any]) -> bool:
    """Whether the steps are like those of half-typed code: only one, or ending in a fault."""
    return len(player.steps) == 1 or player.fault is not None
