"""Read a board from text, CSV or a workbook, and write one as text.

A file that could mean two boards is refused with an `InputError` that names the line and the cure.
"""

from os import PathLike
from typing import BinaryIO

from sweeplib.boards import BOMB, Board
from sweeplib.boardtext.headings import without_headings
from sweeplib.boardtext.interpret import to_board, with_lone_mark_as_bomb
from sweeplib.boardtext.lines import split_text
from sweeplib.boardtext.padding import check_blanks_are_cells, without_padding
from sweeplib.boardtext.refusals import check_readable
from sweeplib.boardtext.titles import without_titles
from sweeplib.support.decoding import decode_text
from sweeplib.support.errors import InputError, unreadable
from sweeplib.support.language import plural, translator

_MAX_BYTES = 10_000_000
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls


def read_board(path: str | PathLike[str]) -> Board:
    """The board in a text file, a CSV file or a workbook."""
    try:
        with open(path, "rb") as file:
            return read_stream(file, str(path))
    except OSError as error:
        raise unreadable(error).at(str(path)) from None


def read_stream(stream: BinaryIO, place: str) -> Board:
    """Like `read_board`, for a file that is open. An error names the file `place`."""
    try:
        return _board_in(stream.read(_MAX_BYTES + 1))
    except InputError as error:
        raise error.at(place) from None


def _board_in(data: bytes) -> Board:
    if len(data) > _MAX_BYTES:
        raise InputError(
            "this file is over the limit of 10 MB: keep only the board in it.",
            "ファイルが上限の 10 MB を超えています。盤面だけを残してください。",
        )
    if data.startswith(_WORKBOOK_SIGNATURES):
        from sweeplib.boardtext import workbook  # not at the top, as it cannot load in a browser

        return workbook.read_workbook(data, _MAX_BYTES)
    text = decode_text(data)
    if text is None:
        raise InputError(
            "this is not a text file in an encoding that can be read: "
            "save the board as plain text or CSV, in UTF-8.",
            "読める文字コードのテキストファイルではありません。"
            "盤面を UTF-8 のテキストか CSV で保存してください。",
        )
    return parse_board(text)


def parse_board(text: str) -> Board:
    """The board that `text` draws: `BOMB` for a bomb and 0 for any other cell.

    >>> parse_board("..*\\n*..")
    [[0, 0, -1], [-1, 0, 0]]
    """
    board_text = without_headings(without_titles(split_text(text)))
    board_text = with_lone_mark_as_bomb(without_padding(board_text))
    check_readable(board_text)
    check_blanks_are_cells(board_text)
    return to_board(board_text.rows)


def format_board(board: Board) -> str:
    """One row per line, single spaces between cells, * for a bomb."""
    lines = [" ".join("*" if value == BOMB else str(value) for value in row) for row in board]
    return "\n".join(lines)


def board_summary(board: Board, lang: str) -> str:
    """The size and the number of bombs, such as "5×6, 4 bombs"."""
    size = f"{len(board)}×{len(board[0])}"
    bombs = sum(row.count(BOMB) for row in board)
    return translator(lang)(f"{size}, {plural(bombs, 'bomb')}", f"{size}、爆弾 {bombs} 個")
