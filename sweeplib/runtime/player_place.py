"""Keep a player's place in its steps while the sketch is edited and loaded again."""

from typing import Any, NamedTuple

from sweeplib.player import Player


class Place(NamedTuple):
    step_index: int
    is_last: bool
    playing: bool
    autoplay: bool  # the sketch's setting at that time
    was_cut_short: bool


def place_of(player: Player[Any]) -> Place:
    is_last = player.index > 0 and player.index == len(player.steps) - 1
    return Place(player.index, is_last, player.playing, player.autoplay, is_cut_short(player))


def index_at(place: Place, player: Player[Any]) -> int:
    """The step of `player` that is nearest to a place in other steps. The last stays the last."""
    last_index = len(player.steps) - 1
    return last_index if place.is_last else min(place.step_index, last_index)


def go_to_place(player: Player[Any], place: Place) -> None:
    """Move there, and go on playing if the earlier player was.

    An edit that cuts the steps short pauses them, or they would play on to their end.
    """
    player.go(index_at(place, player))
    if player.autoplay != place.autoplay:  # the edit changed it, so let that show
        player.playing = player.autoplay
    elif place.was_cut_short or not is_cut_short(player):
        player.playing = place.playing


def has_not_moved_from(place: Place, player: Player[Any]) -> bool:
    """Whether the player still stands where these steps stopped it on its way to that place."""
    was_stopped = is_cut_short(player) or player.index == len(player.steps) - 1
    return was_stopped and player.index == index_at(place, player)


def is_cut_short(player: Player[Any]) -> bool:
    """Whether the steps are like those of half-typed code: only one, or ending in a fault."""
    return len(player.steps) == 1 or player.fault is not None
