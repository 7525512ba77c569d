"""The marks that a cell of a board file may hold, after case folding."""

import re
import unicodedata

BOMBS = {*"*x#bm@●■★×✕✖✱∗💣💥☑", "-1", "true", "bomb", "mine", "爆", "爆弾", "地雷"}
BLANKS = {*".-_o・·。○〇◯□☐", "0", "false"}  # a cell without a bomb
COUNTS = set("12345678")  # a cell without a bomb too, written as its count of bombs
MARKS = BOMBS | BLANKS | COUNTS

# Characters that look like another mark, and so do not count as a different one.
LOOKALIKES = {"×": "x", "✕": "x", "✖": "x", "✱": "*", "∗": "*", "〇": "○", "◯": "○"}
# Nor do the marks that can mean nothing but a bomb.
LOOKALIKES |= dict.fromkeys(["-1", "💣", "true", "bomb", "mine", "爆", "爆弾", "地雷"], "*")

# What a spreadsheet shows for a formula that fails, such as #REF!, #N/A or Err:502.
ERROR_VALUE = re.compile(r"#[^\sa-z,;#]+[!?]|#N/A|#GETTING_DATA|(Err|エラー):\d+")


def is_circle(mark: str) -> bool:
    if len(mark) != 1:
        return False
    return mark in "o〇◎◉◦•" or unicodedata.name(mark, "").endswith("CIRCLE")
