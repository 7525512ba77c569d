"""The keys that move a player. Their codes are the same in Java and in a browser."""

from typing import Any

from sweeplib.player import Player

SPACE, PAGE_UP, PAGE_DOWN, END, HOME, LEFT, UP, RIGHT, DOWN = range(32, 41)


def press(player: Player[Any], key_code: int) -> None:
    if key_code in (RIGHT, PAGE_DOWN) or (key_code == SPACE and player.is_deck):
        player.go(player.index + 1)
    elif key_code in (LEFT, PAGE_UP):
        player.go(player.index - 1)
    elif key_code in (HOME, END):
        player.go(0 if key_code == HOME else len(player.steps))
    elif key_code == SPACE:
        player.toggle()
    elif key_code == UP:
        player.previous_group()
    elif key_code == DOWN:
        player.next_group()
