"""What makes the reading of a board doubtful, though not impossible."""

from collections.abc import Iterator
from itertools import pairwise

from sweeplib.boardtext.lines import (
    BLANKS,
    BOMBS,
    COUNTS,
    BoardText,
    Line,
    marks_in,
    miscounts,
    second_mark,
)
from sweeplib.support.errors import InputError


def notices(sheet: BoardText) -> Iterator[InputError]:
    """At most one of each kind, for a sheet that was not refused."""
    rows, marks = sheet.rows, marks_in(sheet.rows)
    if not (sheet.size or sheet.has_row_headings):
        yield from _gaps(sheet)
    if not (sheet.size or sheet.has_column_headings or any(row.cells[-1] for row in rows)):
        yield rows[0].error(
            "every row ends in a blank cell, and these were read as the board's last column: "
            "if they are only padding, delete the separator at the end of each row.",
            "どの行も最後のマスが空ですが、盤面の最後の列として読みました。"
            "ただの余白なら、各行の終わりの区切りを消してください。",
        )
    if sheet.doubtful_headings:
        yield sheet.doubtful_headings.error(
            "the numbers from here were read as headings: if they are cells, write . for them.",
            "ここから始まる数字を見出しとして読みました。マスなら . にしてください。",
        )
    if mixed := second_mark(rows, BOMBS):
        row, one, other = mixed
        yield row.error(
            f"{one} and {other} were both read as bombs: if one is not, write . for it.",
            f"{one} と {other} をどちらも爆弾として読みました。爆弾でないほうは . にしてください。",
        )
    blanks = BLANKS | {""} if marks - {"", "0"} else set()  # a 0 only keeps a sheet's edge
    if not marks & BOMBS and (mixed := second_mark(rows, blanks)):
        yield mixed[0].error(
            "none of the marks was read as a bomb: if one of them is, write * for it.",
            "どの印も爆弾としては読みませんでした。爆弾のつもりの印は * にしてください。",
        )
    if marks & COUNTS and (wrong := _wrong_numbers(rows, 8)) and _wrong_numbers(rows, 4):
        row, j = wrong[0]
        column = j + 1 + sheet.has_row_headings
        yield row.error(
            f"the {row.cells[j]} in column {column} is not the count of its cell, and was read as "
            "an empty cell: if it is a heading, delete it; if it is a bomb, write *.",
            f"{column} 列目の {row.cells[j]} は周りの爆弾の数と合いませんが、爆弾のないマスとして"
            "読みました。見出しなら消し、爆弾なら * にしてください。",
        )


def _gaps(sheet: BoardText) -> Iterator[InputError]:
    rows = sheet.rows
    if sheet.has_title and not sheet.has_column_headings and not any(rows[0].cells):
        yield rows[0].error(
            "this blank row below the title was read as the board's first row: "
            "if it is only a gap, delete it.",
            "タイトルの下の空の行を、盤面の最初の行として読みました。ただの余白なら消してください。",
        )
    if not any(rows[-1].cells):
        yield rows[-1].error(
            "this blank row was read as the board's last row: if it is only padding, delete it.",
            "この空の行を、盤面の最後の行として読みました。ただの余白なら消してください。",
        )
    steps = [(below.number - above.number, above, below) for above, below in pairwise(rows)]
    usual = min((step for step, _, _ in steps), default=1)  # some files are double-spaced
    for _, above, below in [step for step in steps if step[0] > usual][:1]:
        yield InputError(
            f"this blank line was passed over, and line {below.number} was read as the same "
            "board's next row: if a second board starts there, give it a file of its own.",
            f"この空行は飛ばし、{below.number} 行目を同じ盤面の続きとして読みました。"
            "別の盤面なら、ファイルを分けてください。",
            line=above.number + 1,
        )


def _wrong_numbers(rows: list[Line], directions: int) -> list[tuple[Line, int]]:
    return [(row, j) for row, j in miscounts(rows, directions) if row.cells[j] in COUNTS]
