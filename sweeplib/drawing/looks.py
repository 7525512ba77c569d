"""How the values of any table look in their cells, by a sketch's ★ `marks`."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from sweeplib.drawing.colors import BLACK
from sweeplib.support.errors import InputError, brief
from sweeplib.tracing.values import Value, in_cell, is_number, plain

_COLOUR = re.compile(r"#([0-9a-f]{6}|[0-9a-f]{3})", re.IGNORECASE)
_LIKE_A_COLOUR = re.compile(r"#[0-9a-z]{2,}", re.IGNORECASE)
_MOST_CHARACTERS = 8
_SHADES_OF_A_MAP = 220, 0  # from the lowest value to the highest


class CellLabel(NamedTuple):
    """A cell's value on a board that has no bombs. It is drawn as this text, even if that is -1."""

    text: str
    fill: int | None = None


class Looks:
    """`marks` is None, "grey", or a dict that gives values a text or a colour such as "#000000"."""

    def __init__(self, marks: Any = None) -> None:
        self._is_grey = isinstance(marks, str) and marks.lower() in ("grey", "gray")
        self._texts: dict[object, str] = {}
        self._fills: dict[object, int] = {}
        if isinstance(marks, dict):
            for value, mark in marks.items():
                self._add(_key(plain(value)), mark)
        elif marks is not None and not self._is_grey:
            raise InputError(
                f'marks must be None, "grey" or a dict like {{0: "", 1: "●"}}, not {brief(marks)}.',
                f'marks は None か "grey" か、{{0: "", 1: "●"}} のような辞書にしてください'
                f"（今は {brief(marks)}）。",
                star="marks",
            )

    def has_mark(self, value: Value) -> bool:
        return self.label(value) != CellLabel(_shortened(in_cell(value)))

    def label(self, value: Value) -> CellLabel:
        key = _key(value)
        fill = self._fills.get(key)
        if self._is_grey and isinstance(value, int | float):
            fill = _grey(value)
        return CellLabel(_shortened(self._texts.get(key, in_cell(value))), fill)

    def labels(self, rows: Sequence[Sequence[Value]]) -> list[list[CellLabel]]:
        return [[self.label(value) for value in row] for row in rows]

    def shades(self, rows: Sequence[Sequence[Value]]) -> list[list[CellLabel]]:
        """Labels for cells that are too small for text. A higher value is darker.

        The lowest is left white. A value that `marks` gives a colour keeps it.
        """
        keys = {_key(value) for row in rows for value in row}
        ordered: list[object] = [*sorted(key for key in keys if isinstance(key, int | float))]
        ordered += sorted(keys.difference(ordered), key=str)
        others = ordered[1:]
        lightest, darkest = _SHADES_OF_A_MAP
        fills = {
            key: _grey(lightest + (darkest - lightest) * rank / len(others))
            for rank, key in enumerate(others, 1)
        }
        return [
            [CellLabel("", self.label(value).fill or fills.get(_key(value))) for value in row]
            for row in rows
        ]

    def _add(self, key: object, mark: object) -> None:
        if isinstance(mark, str) and (colour := _COLOUR.fullmatch(mark)):
            digits = colour[1] if len(colour[1]) == 6 else "".join(2 * each for each in colour[1])
            self._fills[key] = BLACK + int(digits, 16)
        elif isinstance(mark, str) and not _LIKE_A_COLOUR.fullmatch(mark):
            self._texts[key] = mark
        elif is_number(plain(mark)):
            self._texts[key] = in_cell(plain(mark))
        else:
            raise InputError(
                f'each mark must be a text like "●" or a colour like "#FF0000", not {brief(mark)}.',
                f'marks の値は "●" のような文字列か "#FF0000" のような色にしてください'
                f"（今は {brief(mark)}）。",
                star="marks",
            )


def _key(value: Value) -> object:
    """A value that has been through JSON may be a list, which no dict takes as a key."""
    return tuple(value) if isinstance(value, list) else value


def _grey(level: float) -> int:
    """0 is black and 255 is white."""
    return BLACK + 0x010101 * round(max(0, min(255, level)))


def _shortened(text: str) -> str:
    one_line = " ".join(text.splitlines())
    if len(one_line) <= _MOST_CHARACTERS:
        return one_line
    return one_line[: _MOST_CHARACTERS - 1] + "…"
