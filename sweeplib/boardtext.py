"""Boards from and to text. Whatever could be read in two ways is refused, with its line."""

import csv
import re
import unicodedata
from os import PathLike
from typing import NamedTuple

from sweeplib.boards import BOMB, MAX_SIDE, Board
from sweeplib.errors import InputError, brief
from sweeplib.language import plural
from sweeplib.textfile import read_text

_BOMBS = {*"*x#bm@●■★×✕✖✱∗💣💥", "-1", "bomb", "mine", "爆", "爆弾", "地雷"}
_BLANKS = {*".-_o・·。○〇◯□", "0"}
_COUNTS = set("12345678")
_MARKS = _BOMBS | _BLANKS | _COUNTS
_LETTERS_AND_COUNTS = {*"xbmo0-"} | _COUNTS  # marks that a title may hold too
_SPELLINGS = str.maketrans(
    dict.fromkeys("−–—‐", "-") | {"、": ","} | dict.fromkeys("\ufeff\ufe0f\u200b\x1a", "")
)
_TOO_LARGE = f"a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns: make it smaller."
_SIZE = re.compile(r"(\d{1,9})(?:\s*[x×,;]\s*|\s+)(\d{1,9})[\s,;]*", re.IGNORECASE)


class _Line(NamedTuple):
    number: int
    text: str
    cells: list[str]

    def error(self, message: str) -> InputError:
        return InputError(message, place=f"line {self.number}")


def read_board(path: str | PathLike[str]) -> Board:
    """The board in a text or CSV file."""
    try:
        return parse_board(read_text(path))
    except InputError as error:
        raise in_file(error, str(path)) from None


def in_file(error: InputError, name: str) -> InputError:
    """The same error, naming the file that it was found in."""
    return InputError(error.en, place=f"{name}, {error.place}" if error.place else name)


def parse_board(text: str) -> Board:
    """The board that `text` draws: `BOMB` for a bomb and 0 for any other cell.

    >>> parse_board("..*\\n*..")
    [[0, 0, -1], [-1, 0, 0]]
    """
    texts = re.split(r"\r\n|\r|\n", unicodedata.normalize("NFKC", text).translate(_SPELLINGS))
    separator = _separator(texts)
    lines = _lines(texts, separator)
    rows, size = _split_heading(lines, separator)
    if not rows:
        raise InputError("there is no board here: write one row per line, like ..* (* is a bomb).")
    for row in rows:
        _check_row(row, rows[0])
    if separator:
        _check_blanks_are_cells(rows)
    else:
        _check_spaces_are_not_cells(rows, texts)
    _check_numbers_are_counts(rows)
    h, w = len(rows), len(rows[0].cells)
    if max(h, w) > MAX_SIDE:
        raise rows[-1].error(_TOO_LARGE)
    if size and _stated_size(size) != (h, w):
        raise size.error(
            f"the size line says {size.text.strip()} but the board has {plural(h, 'row')} of {w}: "
            "give the rows first, then the columns, or remove the line."
        )
    return [[BOMB if cell in _BOMBS else 0 for cell in row.cells] for row in rows]


def format_board(board: Board) -> str:
    """One row per line, single spaces between cells, * for a bomb."""
    return "\n".join(" ".join("*" if v == BOMB else str(v) for v in row) for row in board)


def _separator(texts: list[str]) -> str:
    """What parts the cells of the last row, or "" for spaces or nothing."""
    last = next((text for text in reversed(texts) if text.strip()), "")
    for separator in ";,":
        if separator in last:
            return separator
    if last.strip() and len(_cells(last, "")) > 1 and "\t" not in last.strip():
        return ""  # a tab that only indents or trails
    return "\t" if "\t" in (last or "".join(texts)) else ""


def _lines(texts: list[str], separator: str) -> list[_Line]:
    lines: list[_Line] = []
    for number, text in enumerate(texts, 1):
        if text.strip() or (separator and separator in text):
            line = _Line(number, text, [])
            if len(text) > 20 * MAX_SIDE or len(lines) > MAX_SIDE + 20:
                raise line.error(_TOO_LARGE)
            lines.append(line._replace(cells=_cells(text, separator)))
    return lines


def _cells(text: str, separator: str) -> list[str]:
    text = text.casefold()
    if separator:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    else:
        cells = text.split()
        if len(cells) == 1 and cells[0].strip('"') not in _MARKS:
            return re.findall(r"-1|.", cells[0].strip('"'))
    return [re.sub(r"(?<=\d)[.,]0+$", "", cell.strip().strip('"')) for cell in cells]


def _split_heading(lines: list[_Line], separator: str) -> tuple[list[_Line], _Line | None]:
    """The rows, and the size line if there is one. Titles above them are passed over."""
    size = None
    for place, line in enumerate(lines):
        if size is None and _is_size(line, lines[place + 1 :]):
            size = line
        elif not _is_title(line, len(lines[-1].cells), separator):
            return lines[place:], size
    return [], size


def _is_title(line: _Line, width: int, separator: str) -> bool:
    """Words, and nothing like a row with a slip in it."""
    words = re.findall(r"[^\W\d_]{2,}", line.text.casefold())
    if not any(word not in _MARKS and set(word) - _MARKS for word in words):
        return False
    filled = [cell for cell in line.cells if cell]
    marks = sum(cell in _MARKS for cell in filled)
    drawn = sum(cell in _MARKS - _LETTERS_AND_COUNTS for cell in filled)
    if len(line.cells) == width and (drawn or not line.cells[0] or 2 * marks >= len(filled)):
        return False
    # A row with a remark or a label is no title either, whatever its length.
    packed = len(line.cells) > len(line.text.split()) and not separator
    enough = max(2, width)
    return not (
        (marks >= enough and not packed)
        or (separator and drawn)
        or len(re.findall(r"[.*●・]", line.text)) >= enough
        or re.match(r"\s*[.*●・]{2}", line.text)
    )


def _stated_size(line: _Line) -> tuple[int, int] | None:
    match = _SIZE.fullmatch(line.text.strip().replace('"', ""))
    return (int(match[1]), int(match[2])) if match else None


def _is_size(line: _Line, below: list[_Line]) -> bool:
    stated = _stated_size(line)
    if not stated or not below or 0 in stated:
        return False
    width = len(below[-1].cells)
    cells_below = {cell for row in below for cell in row.cells}
    could_be_row = (
        len(line.cells) == width
        and set(line.cells) <= _MARKS
        and bool(cells_below & _COUNTS or cells_below <= _BOMBS)
    )
    if could_be_row and stated == (len(below), width):
        raise line.error(
            f"{brief(line.text.strip())} could be the board's size or its first row: "
            "remove a size line, or write . for the empty cells of a row."
        )
    return not could_be_row


def _check_row(row: _Line, first: _Line) -> None:
    for column, cell in enumerate(row.cells, 1):
        if cell and cell not in _MARKS:
            raise row.error(
                f"{brief(cell, 20)} in column {column} is not a cell: "
                "write * for a bomb and . for an empty cell."
            )
    if len(row.cells) != len(first.cells):
        raise row.error(
            f"this row has {plural(len(row.cells), 'cell')} but the row on line {first.number} "
            f"has {len(first.cells)}: make every row the same length, with . for an empty cell."
        )


def _check_blanks_are_cells(rows: list[_Line]) -> None:
    """Where empty cells are written out, a wholly blank row or column may be only padding."""
    blank_rows = [row for row in rows if not any(row.cells)]
    columns = list(zip(*(row.cells for row in rows if any(row.cells)), strict=True))
    written = {cell for column in columns if any(column) for cell in column}
    if "" in written or written <= _BOMBS:
        return
    cure = "could be padding or part of the board: delete it, or fill in its cells like the others."
    if blank_rows:
        raise blank_rows[0].error(f"this blank row {cure}")
    for number, column in enumerate(columns, 1):
        if not any(column):
            raise rows[0].error(f"column {number} is blank in every row, and {cure}")


def _check_spaces_are_not_cells(rows: list[_Line], texts: list[str]) -> None:
    """A board of nothing but bombs and gaps was probably drawn with spaces for empty cells."""
    if any(cell not in _BOMBS for row in rows for cell in row.cells):
        return
    first, last = rows[0].number, rows[-1].number
    for number, text in enumerate(texts, 1):
        gap = not text and first < number < last
        if gap or text != " ".join(text.split()):
            raise _Line(number, text, []).error(
                "a space or a blank line could be an empty cell here: write . for each empty cell."
            )


def _check_numbers_are_counts(rows: list[_Line]) -> None:
    """Numbers are taken for counts and dropped, so refuse those that mean something else."""
    numbered = [row for row in rows if _COUNTS.intersection(row.cells)]
    if not numbered:
        return
    if not any(_BOMBS.intersection(row.cells) for row in rows):
        raise numbered[0].error(
            "there are numbers but no bombs: if a number marks a bomb, write * or -1 for it."
        )
    heading = numbered == rows[:1] and all(cell.isdigit() for cell in rows[0].cells)
    if heading and any(cell not in _BOMBS for row in rows[1:] for cell in row.cells):
        raise rows[0].error(
            "these numbers could be a heading or a row: remove a heading, or write . in a row."
        )
