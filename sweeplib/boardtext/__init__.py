"""Boards from and to text. What could be read in two ways is refused or noted, with its line."""

from os import PathLike
from typing import NamedTuple

from sweeplib.boards import BOMB, Board
from sweeplib.boardtext.files import read_text
from sweeplib.boardtext.headings import without_headings
from sweeplib.boardtext.lines import BoardText, board_of, with_lone_mark_as_bomb
from sweeplib.boardtext.notices import notices
from sweeplib.boardtext.refusals import refuse
from sweeplib.boardtext.titles import below_titles
from sweeplib.support.errors import InputError
from sweeplib.support.language import plural, translator


class Reading(NamedTuple):
    board: Board
    notices: list[InputError]  # what was doubtful, and how it was read

    def summary(self, lang: str) -> str:
        """Such as "5×6, 4 bombs"."""
        size = f"{len(self.board)}×{len(self.board[0])}"
        bombs = sum(row.count(BOMB) for row in self.board)
        return translator(lang)(f"{size}, {plural(bombs, 'bomb')}", f"{size}、爆弾 {bombs} 個")


def read_board(path: str | PathLike[str]) -> Board:
    """The board in a text or CSV file."""
    return read(path).board


def parse_board(text: str) -> Board:
    """The board that `text` draws: `BOMB` for a bomb and 0 for any other cell.

    >>> parse_board("..*\\n*..")
    [[0, 0, -1], [-1, 0, 0]]
    """
    return parse(text).board


def format_board(board: Board) -> str:
    """One row per line, single spaces between cells, * for a bomb."""
    return "\n".join(" ".join("*" if v == BOMB else str(v) for v in row) for row in board)


def read(path: str | PathLike[str]) -> Reading:
    """`read_board`, with its notices."""
    try:
        return parse(read_text(path), str(path))
    except InputError as error:
        raise in_file(error, str(path)) from None


def parse(text: str, place: str = "") -> Reading:
    """`parse_board`, with its notices. They, and any error, name `place` as their file."""
    try:
        sheet = with_lone_mark_as_bomb(without_headings(below_titles(BoardText.of(text))))
        refuse(sheet)
    except InputError as error:
        raise in_file(error, place) from None
    doubts = sorted(notices(sheet), key=lambda notice: notice.line or 0)
    return Reading(board_of(sheet.rows), [in_file(notice, place) for notice in doubts])


def in_file(error: InputError, name: str) -> InputError:
    """The same error, naming the file that it was found in."""
    return error.at(name)
