"""Split the text of a board file into lines, and each line into cells."""

import csv
import re
import unicodedata
from typing import NamedTuple

from sweeplib.boards import MAX_SIDE
from sweeplib.boardtext.marks import MARKS
from sweeplib.support.errors import InputError
from sweeplib.support.language import Message

TOO_LARGE = Message(
    f"a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns: make it smaller.",
    f"盤面は {MAX_SIDE} 行、{MAX_SIDE} 列までです。もっと小さくしてください。",
)
# Loose limits, with room for titles and headings. The exact size is checked in refusals.py.
_MAX_LINE_LENGTH = 20 * MAX_SIDE
MAX_LINES = MAX_SIDE + 20

# What NFKC normalisation leaves: dashes, the Japanese comma and invisible characters.
_REPLACEMENTS = str.maketrans(
    dict.fromkeys("−–—‐", "-") | {"、": ","} | dict.fromkeys("\ufeff\ufe0e\ufe0f\u200b\x1a", "")
)
# Western Excel's × and · are also valid Shift_JIS, in which they are two half-width katakana.
_WESTERN_MARKS = re.compile(r"(?<![ｦ-ﾟ])[ﾗｷ]+(?![ｦ-ﾟ])")
_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]0+$")  # a spreadsheet may write 1 as 1.0 or 1,00
_HEADING_THEN_TABS = re.compile(r"(\w+ ?=? ?)?\d\w*\t+")  # a row's heading, and blank cells


class TextLine(NamedTuple):
    number: int  # in the file, from 1
    text: str
    cells: list[str]  # case-folded; "" is a blank cell of a spreadsheet

    def is_blank(self) -> bool:
        return not any(self.cells)

    def error(self, en: str, ja: str) -> InputError:
        """An error that points at this line."""
        return InputError(en, ja, line=self.number)


class BoardText(NamedTuple):
    """A board file while it is being read.

    `rows` starts as all the lines that are not blank. Titles, a size line, headings and padding
    are then taken out of it, and the later fields record what was found.
    """

    all_lines: list[str]  # blank ones too
    separator: str  # between cells; "" for spaces or nothing
    rows: list[TextLine]
    size_line: TextLine | None = None  # such as "3 4"
    has_title: bool = False
    has_column_headings: bool = False
    has_row_headings: bool = False
    left_padding: int = 0  # the number of blank columns before the board

    @property
    def first_column_number(self) -> int:
        """The column of the file, counted from 1, that holds the board's first column."""
        return self.left_padding + (2 if self.has_row_headings else 1)


def split_text(text: str) -> BoardText:
    """Normalise a file's text, and split it into lines of cells."""
    text = _WESTERN_MARKS.sub(lambda marks: marks[0].encode("cp932").decode("cp1252"), text)
    text = unicodedata.normalize("NFKC", text).translate(_REPLACEMENTS)
    text = re.sub(r"```[a-z]*", "", text)  # the fence round a board that was copied from Markdown
    lines = re.split(r"\r\n|\r|\n", text)
    separator = _find_separator(lines)
    rows: list[TextLine] = []
    for number, line in enumerate(lines, 1):
        if line.strip() or (separator and separator in line):  # tabs alone are a row of blanks
            if len(line) > _MAX_LINE_LENGTH or len(rows) > MAX_LINES:
                raise InputError(*TOO_LARGE, line=number)
            rows.append(TextLine(number, line, split_cells(line, separator)))
    return BoardText(lines, separator, rows)


def split_cells(line: str, separator: str) -> list[str]:
    """The cells of one line, case-folded and without quotes."""
    line = line.casefold()
    if separator:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split()
        if len(cells) == 1 and cells[0].strip('"') not in MARKS:  # nothing between cells: ..*
            return re.findall(r"-1|.", cells[0].strip('"')) or [""]
    return [_ZERO_DECIMALS.sub("", cell.strip().strip('"')) for cell in cells]


def _find_separator(lines: list[str]) -> str:
    """The character between the cells of the last row, or "" for spaces or nothing."""
    last = next((line for line in reversed(lines) if line.strip()), "")
    if not last:  # the file holds only white space
        return "\t" if any("\t" in line for line in lines) else ""
    for separator in ";,":
        if separator in last:
            return separator
    if _HEADING_THEN_TABS.fullmatch(last) and any("\t" in line.strip() for line in lines):
        return "\t"
    if len(split_cells(last, "")) > 1 and "\t" not in last.strip():
        return ""  # any tab only indents or trails
    return "\t" if "\t" in last else ""
