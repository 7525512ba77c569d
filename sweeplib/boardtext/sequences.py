"""Recognise cells that count as headings do: 1 2 3, j=0 j=1 j=2, A B C or ア イ ウ."""

import re
from itertools import product
from string import ascii_lowercase

_TWO_LETTERS = [first + second for first, second in product("abc", ascii_lowercase)]
_ALPHABETS = (
    [*ascii_lowercase, *_TWO_LETTERS],  # a spreadsheet's columns
    [*"アイウエオカキクケコサシスセソタチツテト"],
    [*"あいうえおかきくけこさしすせそたちつてと"],
    [*"一二三四五六七八九十"],
)
# A heading such as 1, j=0, row 2, [3] or 1行目. The group is its number or letter.
_HEADING = re.compile(
    r"(?:[ij] ?=|row|col(?:umn)?|[行列第])? ?[\[(]?(\w+?) ?(?:[\]):|]|[行列]目?)?"
)


def is_sequence(cells: list[str], may_count_down: bool = False) -> bool:
    """Whether the cells count up from 0, 1 or an alphabet's start, or if allowed, down to it."""
    labels = [match[1] if match else "" for match in map(_HEADING.fullmatch, cells)]
    numbers = [str(number) for number in range(len(labels) + 1)]
    starts = [sequence[: len(labels)] for sequence in [numbers[1:], numbers, *_ALPHABETS]]
    return bool(labels) and (labels in starts or (may_count_down and labels[::-1] in starts))
