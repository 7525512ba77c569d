"""Read a board from text, CSV or a workbook, and write one as text.

Text that could be read in two ways is either refused with an `InputError`, or read in one way with
a notice, which is a warning for the user. Both name the line.
"""

from os import PathLike
from typing import BinaryIO, NamedTuple

from sweeplib.boards import BOMB, Board
from sweeplib.boardtext.files import text_of
from sweeplib.boardtext.headings import without_headings
from sweeplib.boardtext.interpret import to_board, with_lone_mark_as_bomb
from sweeplib.boardtext.lines import split_text
from sweeplib.boardtext.notices import find_notices
from sweeplib.boardtext.padding import without_padding
from sweeplib.boardtext.refusals import check_readable
from sweeplib.boardtext.titles import without_titles
from sweeplib.support.errors import InputError, unreadable
from sweeplib.support.language import plural, translator


class Reading(NamedTuple):
    """A board that was read from text, and the warnings about it."""

    board: Board
    notices: list[InputError]  # what was doubtful, and how it was read

    def summary(self, lang: str) -> str:
        """The size and the number of bombs, such as "5×6, 4 bombs"."""
        size = f"{len(self.board)}×{len(self.board[0])}"
        bombs = sum(row.count(BOMB) for row in self.board)
        return translator(lang)(f"{size}, {plural(bombs, 'bomb')}", f"{size}、爆弾 {bombs} 個")


def read_board(path: str | PathLike[str]) -> Board:
    """The board in a text file, a CSV file or a workbook."""
    return read(path).board


def parse_board(text: str) -> Board:
    """The board that `text` draws: `BOMB` for a bomb and 0 for any other cell.

    >>> parse_board("..*\\n*..")
    [[0, 0, -1], [-1, 0, 0]]
    """
    return parse(text).board


def format_board(board: Board) -> str:
    """One row per line, single spaces between cells, * for a bomb."""
    lines = [" ".join("*" if value == BOMB else str(value) for value in row) for row in board]
    return "\n".join(lines)


def read(path: str | PathLike[str]) -> Reading:
    """Like `read_board`, but returns the notices too."""
    try:
        with open(path, "rb") as file:
            return read_stream(file, str(path))
    except OSError as error:
        raise in_file(unreadable(error), str(path)) from None


def read_stream(stream: BinaryIO, place: str) -> Reading:
    """Like `read`, for a file that is open."""
    try:
        text, is_sheet, sheet_notice = text_of(stream)
    except InputError as error:
        raise in_file(error, place) from None
    if not sheet_notice:
        return parse(text, place, is_sheet)
    try:
        board, notices = parse(text, place, is_sheet)
    except InputError as error:
        en, ja = f"{error.en} ({sheet_notice.en})", f"{error.ja}（{sheet_notice.ja}）"
        raise InputError(en, ja, place=place, line=error.line) from None
    return Reading(board, [in_file(sheet_notice, place), *notices])


def parse(text: str, place: str = "", is_sheet: bool = False) -> Reading:
    """Like `parse_board`, but returns the notices too. They and any error name the file `place`."""
    try:
        board_text = split_text(text)
        board_text = without_titles(board_text)
        board_text = without_headings(board_text)
        board_text = without_padding(board_text)
        board_text = with_lone_mark_as_bomb(board_text)
        check_readable(board_text)
    except InputError as error:
        raise in_file(error, place) from None
    notices = sorted(find_notices(board_text, is_sheet), key=lambda notice: notice.line or 0)
    return Reading(to_board(board_text.rows), [in_file(notice, place) for notice in notices])


def in_file(error: InputError, name: str) -> InputError:
    """The same error, naming the file that it was found in."""
    return error.at(name)
