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
    labels = _labels(cells)
    if not labels:
        return False
    sequences = _sequences(len(labels))
    return labels in sequences or (may_count_down and labels[::-1] in sequences)


def first_out_of_order(cells: list[str]) -> int | None:
    """The index of the first cell that breaks their sequence, or None if none does."""
    if is_sequence(cells, may_count_down=True):
        return None
    labels = _labels(cells)
    first_differences = []
    for upward in _sequences(len(labels)):
        first_differences.append(_differences(labels, upward)[0])
        from_downward = _differences(labels, upward[::-1])
        if 2 * len(from_downward) < len(labels):  # most of them count down
            first_differences.append(from_downward[0])
    return max(first_differences)


def _differences(labels: list[str], sequence: list[str]) -> list[int]:
    return [i for i, label in enumerate(labels) if label != sequence[i]]


def _labels(cells: list[str]) -> list[str]:
    """The number or letter of each heading, or "" for a cell that is no heading."""
    matches = map(_HEADING.fullmatch, cells)
    return [match[1] if match else "" for match in matches]


def _sequences(length: int) -> list[list[str]]:
    numbers = [str(number) for number in range(length + 1)]
    return [each[:length] for each in [numbers[1:], numbers, *_ALPHABETS] if len(each) >= length]
