"""Find the notices for a board file: warnings that it was read in one of two possible ways."""

from collections.abc import Iterator
from itertools import pairwise
from string import ascii_uppercase

from sweeplib.boardtext.interpret import find_mixed_marks, marks_in, miscounted_cells
from sweeplib.boardtext.lines import BoardText, TextLine
from sweeplib.boardtext.marks import BLANKS, BOMBS, COUNTS
from sweeplib.boardtext.titles import underline_mark
from sweeplib.support.errors import InputError


def find_notices(board_text: BoardText, is_sheet: bool) -> Iterator[InputError]:
    """Yield at most one notice of each kind, for a file that has passed `check_readable`."""
    rows = board_text.rows
    # A size line or headings settle which rows and columns belong to the board.
    has_known_rows = board_text.size_line or board_text.has_row_headings
    has_known_columns = board_text.size_line or board_text.has_column_headings
    if is_sheet:
        if not (has_known_rows and has_known_columns):
            yield from _sheet_range_notices(board_text)
    else:
        if not has_known_rows:
            yield from _blank_row_notices(board_text)
        if not has_known_columns:
            yield from _blank_column_notices(rows)
    if not has_known_rows:
        yield from _skipped_line_notices(rows)
        yield from _underline_notices(board_text)
    yield from _padding_notices(board_text)
    yield from _heading_notices(board_text)
    marks = marks_in(rows)
    yield from _mixed_mark_notices(rows, marks)
    if marks & COUNTS:
        yield from _wrong_count_notices(board_text)


def _sheet_range_notices(board_text: BoardText) -> Iterator[InputError]:
    """Where empty cells are blank, only borders or colours may show how far the board goes."""
    rows = board_text.rows
    if "" not in marks_in(rows):
        return
    left = board_text.first_column_number
    right = left + len(rows[0].cells) - 1
    cells = f"{_column_name(left)}{rows[0].number}:{_column_name(right)}{rows[-1].number}"
    yield InputError(
        f"{cells} was read as the board, as borders and colours are not seen: "
        "for another range, number the board's rows and columns.",
        f"{cells} を盤面として読みました。罫線や色は読み取れません。"
        "範囲が違うなら、盤面の行と列に番号の見出しを付けてください。",
    )


def _column_name(number: int) -> str:
    """A spreadsheet's name for a column: 1 is A, and 27 is AA."""
    name = ""
    while number > 0:
        number, letter = divmod(number - 1, len(ascii_uppercase))
        name = ascii_uppercase[letter] + name
    return name


def _blank_column_notices(rows: list[TextLine]) -> Iterator[InputError]:
    if not any(row.cells[-1] for row in rows):
        yield rows[0].error(
            "every row ends in a blank cell, and these were read as the board's last column: "
            "if they are only padding, delete the separator at the end of each row.",
            "どの行も最後のマスが空ですが、盤面の最後の列として読みました。"
            "ただの余白なら、各行の終わりの区切りを消してください。",
        )


def _padding_notices(board_text: BoardText) -> Iterator[InputError]:
    if board_text.has_padding and not board_text.size_line:
        yield board_text.rows[0].error(
            "the board starts here, and the blank cells around it were left out as padding: "
            "if they are part of the board, fill them in like the others.",
            "盤面はここからで、周りの空のマスは余白として除きました。"
            "盤面の一部なら、ほかのマスと同じように埋めてください。",
        )


def _underline_notices(board_text: BoardText) -> Iterator[InputError]:
    first = board_text.rows[0]
    if board_text.has_title and not board_text.has_column_headings and underline_mark(first):
        yield first.error(
            "this line was read as the board's first row: if it underlines the title, delete it.",
            "この行を、盤面の最初の行として読みました。タイトルの下線なら消してください。",
        )


def _heading_notices(board_text: BoardText) -> Iterator[InputError]:
    if board_text.doubtful_headings:
        yield board_text.doubtful_headings.error(
            "the numbers from here were read as headings: if they are cells, write . for them.",
            "ここから始まる数字を見出しとして読みました。マスなら . にしてください。",
        )


def _mixed_mark_notices(rows: list[TextLine], marks: set[str]) -> Iterator[InputError]:
    mixed = find_mixed_marks(rows, BOMBS)
    if mixed:
        row, one, other = mixed
        yield row.error(
            f"{one} and {other} were both read as bombs: if one is not, write . for it.",
            f"{one} と {other} をどちらも爆弾として読みました。爆弾でないほうは . にしてください。",
        )
    # Zeros among blank cells are no second mark: they only make a spreadsheet keep its edge.
    if marks & BOMBS or marks <= {"", "0"}:
        return
    mixed = find_mixed_marks(rows, BLANKS | {""})
    if mixed:
        yield mixed.row.error(
            "none of the marks was read as a bomb: if one of them is, write * for it.",
            "どの印も爆弾としては読みませんでした。爆弾のつもりの印は * にしてください。",
        )


def _wrong_count_notices(board_text: BoardText) -> Iterator[InputError]:
    """Point at the first wrong number, unless the numbers are right for 8 or for 4 directions."""
    wrong = _wrong_numbers(board_text.rows, 8)
    if wrong and _wrong_numbers(board_text.rows, 4):
        row, j = wrong[0]
        column = board_text.first_column_number + j
        yield row.error(
            f"the {row.cells[j]} in column {column} is not the count of its cell, and was read as "
            "an empty cell: if it is a heading, delete it; if it is a bomb, write *.",
            f"{column} 列目の {row.cells[j]} は周りの爆弾の数と合いませんが、爆弾のないマスとして"
            "読みました。見出しなら消し、爆弾なら * にしてください。",
        )


def _blank_row_notices(board_text: BoardText) -> Iterator[InputError]:
    rows = board_text.rows
    if board_text.has_title and not board_text.has_column_headings and rows[0].is_blank():
        yield rows[0].error(
            "this blank row below the title was read as the board's first row: "
            "if it is only a gap, delete it.",
            "タイトルの下の空の行を、盤面の最初の行として読みました。ただの余白なら消してください。",
        )
    if rows[-1].is_blank():
        yield rows[-1].error(
            "this blank row was read as the board's last row: if it is only padding, delete it.",
            "この空の行を、盤面の最後の行として読みました。ただの余白なら消してください。",
        )


def _skipped_line_notices(rows: list[TextLine]) -> Iterator[InputError]:
    """Point at the first gap between two rows that is wider than the narrowest one."""
    # Some files are double-spaced.
    spacing = min((below.number - above.number for above, below in pairwise(rows)), default=1)
    for above, below in pairwise(rows):
        if below.number - above.number > spacing:
            yield InputError(
                f"this blank line was passed over, and line {below.number} was read as the same "
                "board's next row: if a second board starts there, give it a file of its own.",
                f"この空行は飛ばし、{below.number} 行目を同じ盤面の続きとして読みました。"
                "別の盤面なら、ファイルを分けてください。",
                line=above.number + 1,
            )
            return


def _wrong_numbers(rows: list[TextLine], directions: int) -> list[tuple[TextLine, int]]:
    """The miscounted cells in which a number from 1 to 8 is written."""
    return [(row, j) for row, j in miscounted_cells(rows, directions) if row.cells[j] in COUNTS]
