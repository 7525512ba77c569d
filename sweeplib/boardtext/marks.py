"""The marks that a cell of a board file may hold, after case folding."""

import unicodedata

BOMBS = {*"*x#bm@●■★×✕✖✱∗💣💥", "-1", "bomb", "mine", "爆", "爆弾", "地雷"}
BLANKS = {*".-_o・·。○〇◯□", "0"}  # a cell without a bomb
COUNTS = set("12345678")  # a cell without a bomb too, written as its count of bombs
MARKS = BOMBS | BLANKS | COUNTS

# Characters that look like another mark, and so do not count as a different one.
LOOKALIKES = {"×": "x", "✕": "x", "✖": "x", "✱": "*", "∗": "*", "〇": "○", "◯": "○"}


def is_circle(mark: str) -> bool:
    if len(mark) != 1:
        return False
    return mark in "o〇◎◉◦•" or unicodedata.name(mark, "").endswith("CIRCLE")
