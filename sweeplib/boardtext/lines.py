"""Text as lines of cells, and what the marks in those cells mean."""

import csv
import re
import unicodedata
from typing import NamedTuple

from sweeplib.boards import BOMB, MAX_SIDE, Board
from sweeplib.counting import count_bombs
from sweeplib.support.errors import InputError

BOMBS = {*"*x#bm@●■★×✕✖✱∗💣💥", "-1", "bomb", "mine", "爆", "爆弾", "地雷"}
BLANKS = {*".-_o・·。○〇◯□", "0"}
COUNTS = set("12345678")
MARKS = BOMBS | BLANKS | COUNTS
TOO_LARGE = (
    f"a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns: make it smaller.",
    f"盤面は {MAX_SIDE} 行、{MAX_SIDE} 列までです。もっと小さくしてください。",
)
_LOOKALIKES = dict.fromkeys("×✕✖", "x") | dict.fromkeys("✱∗", "*") | dict.fromkeys("〇◯", "○")
_SPELLINGS = str.maketrans(
    dict.fromkeys("−–—‐", "-") | {"、": ","} | dict.fromkeys("\ufeff\ufe0e\ufe0f\u200b\x1a", "")
)


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str]

    def error(self, en: str, ja: str) -> InputError:
        return InputError(en, ja, line=self.number)


class BoardText(NamedTuple):
    """A file, of which `rows` is the part that is still taken for the board."""

    texts: list[str]  # every line
    separator: str  # "" for spaces or nothing
    rows: list[Line]
    size: Line | None = None
    has_title: bool = False
    has_column_headings: bool = False
    has_row_headings: bool = False
    doubtful_headings: Line | None = None

    @staticmethod
    def of(text: str) -> "BoardText":
        texts = re.split(r"\r\n|\r|\n", unicodedata.normalize("NFKC", text).translate(_SPELLINGS))
        separator = _separator(texts)
        rows: list[Line] = []
        for number, text in enumerate(texts, 1):
            if text.strip() or (separator and separator in text):
                if len(text) > 20 * MAX_SIDE or len(rows) > MAX_SIDE + 20:
                    raise InputError(*TOO_LARGE, line=number)
                rows.append(Line(number, text, cells_of(text, separator)))
        return BoardText(texts, separator, rows)


def cells_of(text: str, separator: str) -> list[str]:
    text = text.casefold()
    if separator:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    else:
        cells = text.split()
        if len(cells) == 1 and cells[0].strip('"') not in MARKS:
            return re.findall(r"-1|.", cells[0].strip('"'))
    return [re.sub(r"(?<=\d)[.,]0+$", "", cell.strip().strip('"')) for cell in cells]


def marks_in(rows: list[Line]) -> set[str]:
    return {cell for row in rows for cell in row.cells}


def second_mark(rows: list[Line], among: set[str]) -> tuple[Line, str, str] | None:
    """The first row by which two different ones of these marks have appeared, and those two."""
    seen: dict[str, str] = {}
    for row in rows:
        seen |= {_LOOKALIKES.get(c, c): c for c in dict.fromkeys(row.cells) if c in among}
        if len(seen) > 1:
            one, other, *_ = seen.values()
            return row, one, other
    return None


def board_of(rows: list[Line]) -> Board:
    return [[BOMB if cell in BOMBS else 0 for cell in row.cells] for row in rows]


def is_grid(rows: list[Line]) -> bool:
    sizes = {len(row.cells) for row in rows}
    fits = len(sizes) == 1 and 0 < min(sizes) <= MAX_SIDE and len(rows) <= MAX_SIDE
    return fits and marks_in(rows) <= {*MARKS, ""}


def miscounts(rows: list[Line], directions: int) -> list[tuple[Line, int]]:
    """The cells of a grid, by line and column, that do not hold their count. Empty means 0."""
    counts = count_bombs(board_of(rows), directions)
    return [
        (row, j)
        for row, right in zip(rows, counts, strict=True)
        for j, cell in enumerate(row.cells)
        if right[j] not in (BOMB, int(cell) if cell in COUNTS else 0)
    ]


def is_counted(rows: list[Line]) -> bool:
    """Whether this is a board with all its counts filled in, and right."""
    return is_grid(rows) and not (miscounts(rows, 8) and miscounts(rows, 4))


def with_lone_mark_as_bomb(sheet: BoardText) -> BoardText:
    """Among blank cells a circle or a 1 is a bomb, if there is no other mark. 0 keeps an edge."""
    found = marks_in(sheet.rows)
    marks = found - {"", "0"}
    is_lone = marks == {"1"} or (
        all(map(_is_circle, marks)) and not 0 < len(marks & BOMBS) < len(marks)
    )
    if "" not in found or not is_lone:
        return sheet
    rows = [row._replace(cells=["*" if c in marks else c for c in row.cells]) for row in sheet.rows]
    return sheet._replace(rows=rows)


def _is_circle(mark: str) -> bool:
    name = unicodedata.name(mark, "") if len(mark) == 1 else ""
    return mark in set("o〇◎◉◦•") or name.endswith("CIRCLE")


def _separator(texts: list[str]) -> str:
    """What parts the cells of the last row, or "" for spaces or nothing."""
    last = next((text for text in reversed(texts) if text.strip()), "")
    for separator in ";,":
        if separator in last:
            return separator
    if re.fullmatch(r"(\w+ ?=? ?)?\d\w*\t+", last) and any("\t" in text.strip() for text in texts):
        return "\t"  # a row's heading, and blank cells
    if last.strip() and len(cells_of(last, "")) > 1 and "\t" not in last.strip():
        return ""  # a tab that only indents or trails
    return "\t" if "\t" in (last or "".join(texts)) else ""
