"""The keys that move a player through its steps.

Their codes are the same in Java and in a browser.
"""

from typing import Any

from sweeplib.player import Player

SPACE = 32
PAGE_UP = 33
PAGE_DOWN = 34
END = 35
HOME = 36
LEFT = 37
UP = 38
RIGHT = 39
DOWN = 40


def press(player: Player[Any], key_code: int) -> None:
    """Do to `player` what that key stands for. Any other key is ignored."""
    if key_code in (RIGHT, PAGE_DOWN) or (key_code == SPACE and player.is_deck):
        player.go(player.index + 1)
    elif key_code in (LEFT, PAGE_UP):
        player.go(player.index - 1)
    elif key_code == HOME:
        player.go(0)
    elif key_code == END:
        player.go(len(player.steps))
    elif key_code == SPACE:
        player.toggle()
    elif key_code == UP:
        player.previous_group()
    elif key_code == DOWN:
        player.next_group()
