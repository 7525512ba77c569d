"""Refuse a board file whose rows are not a board, or are too ambiguous to read."""

from itertools import pairwise

from sweeplib.boards import MAX_SIDE
from sweeplib.boardtext.interpret import marks_in, wrong_numbers
from sweeplib.boardtext.lines import TOO_LARGE, BoardText, TextLine
from sweeplib.boardtext.marks import BLANKS, BOMBS, COUNTS, ERROR_VALUE, LOOKALIKES, MARKS
from sweeplib.boardtext.titles import has_its_stated_size, stated_size, underline_mark
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import Message, plural

_SECOND_BOARD = Message(
    "a second board could start here: keep one board in each file, with no gap between its rows.",
    "ここから別の盤面なのか分かりません。盤面は 1 つだけにし、途中の空行は消してください。",
)


def check_readable(board_text: BoardText) -> None:
    """Raise an `InputError` for the first fault in the rows. Titles and headings must be gone."""
    rows = board_text.rows
    size = stated_size(board_text.size_line)
    for i, row in enumerate(rows):
        if size and i == size[0] and stated_size(row):  # as programming contests write them
            raise row.error(*_SECOND_BOARD)
        _check_row(row, rows[0], board_text.first_column_number)
    if not (board_text.separator or board_text.has_row_headings or board_text.has_column_headings):
        _check_spaces_are_not_cells(board_text)
    if not (board_text.size_line or board_text.has_row_headings):
        _check_no_row_is_a_rule(board_text)
        _check_no_gap(rows)
    _check_size(board_text)
    _check_numbers_are_counts(rows, board_text.first_column_number)
    _check_marks_agree(rows)


def _check_marks_agree(rows: list[TextLine]) -> None:
    """Refuse two marks for bombs, or two for empty cells and no bomb: one may mean the other."""
    marks = marks_in(rows)
    if marks <= {"", "0"}:  # a 0 among blank cells only shows the board's edge
        return
    alike = BOMBS if marks & BOMBS else BLANKS | {""}
    first = next((cell for row in rows for cell in row.cells if cell in alike), "")
    for row in rows:
        for cell in row.cells:
            if cell in alike and LOOKALIKES.get(cell, cell) != LOOKALIKES.get(first, first):
                raise row.error(
                    f"it is not clear whether {first!r} or {cell!r} marks a bomb: "
                    "write * for every bomb and . for every empty cell.",
                    f"{first!r} と {cell!r} のどちらが爆弾の印なのか分かりません。"
                    "爆弾はすべて *、爆弾のないマスはすべて . にしてください。",
                )


def _check_no_row_is_a_rule(board_text: BoardText) -> None:
    """Refuse a row like --- that may underline the title, or is unlike the other empty cells."""
    rows = board_text.rows
    blanks = marks_in([row for row in rows if underline_mark(row) not in BLANKS]) & BLANKS
    for row in rows:
        mark = underline_mark(row)
        is_below_title = row is rows[0] and board_text.has_title and len(rows) > 1
        if mark and mark not in blanks and (is_below_title or (blanks and mark in BLANKS)):
            raise row.error(
                "this could be a line or a row: delete it, or put spaces between its cells.",
                "区切りの線なのか盤面の行なのか分かりません。消すか、マスの間に空白を入れてください。",
            )


def _check_no_gap(rows: list[TextLine]) -> None:
    """Refuse blank lines between only some of the rows. A file may be double-spaced throughout."""
    spacing = min((below.number - above.number for above, below in pairwise(rows)), default=1)
    for above, below in pairwise(rows):
        if below.number - above.number > spacing:
            raise below.error(*_SECOND_BOARD)


def _check_size(board_text: BoardText) -> None:
    """Refuse a board that is too large, or that disagrees with its size line."""
    rows = board_text.rows
    h, w = len(rows), len(rows[0].cells)
    if max(h, w) > MAX_SIDE:
        raise rows[-1].error(*TOO_LARGE)
    if board_text.size_line and not has_its_stated_size(board_text):
        stated = board_text.size_line.text.strip(" \t,;")
        raise board_text.size_line.error(
            f"the size line says {stated} but the board has {plural(h, 'row')} of {w}: "
            "give the rows first, then the columns, or remove the line.",
            f"大きさが {stated} と書かれていますが、盤面は {h} 行 {w} 列です。"
            "行数、列数の順に書くか、この行を消してください。",
        )


def _check_row(row: TextLine, first: TextLine, first_column_number: int) -> None:
    """Refuse an unknown mark, or a row of another length than the first."""
    if error := ERROR_VALUE.search(row.text):
        raise row.error(
            f"{brief(error[0])} is a formula's error: correct it, or type the cell's mark.",
            f"{brief(error[0])} は数式のエラーです。数式を直すか、マスの印を入力してください。",
        )
    for column, cell in enumerate(row.cells, first_column_number):
        if cell and cell not in MARKS:
            raise row.error(
                f"{brief(cell, 20)} in column {column} is not a cell: "
                "write * for a bomb and . for an empty cell.",
                f"{column} 列目の {brief(cell, 20)} はマスとして読めません。"
                "爆弾は *、爆弾のないマスは . にしてください。",
            )
    if len(row.cells) != len(first.cells):
        raise row.error(
            f"this row has {plural(len(row.cells), 'cell')} but the row on line {first.number} "
            f"has {len(first.cells)}: make every row the same length, with . for an empty cell.",
            f"この行は {len(row.cells)} マスですが、{first.number} 行目は {len(first.cells)} マス"
            "です。爆弾のないマスは . にして、どの行も同じ長さにしてください。",
        )


def _check_spaces_are_not_cells(board_text: BoardText) -> None:
    """Refuse a board of nothing but bombs and gaps: the gaps were probably meant as empty cells."""
    if not marks_in(board_text.rows) <= BOMBS:
        return
    first, last = board_text.rows[0].number, board_text.rows[-1].number
    for number, text in enumerate(board_text.all_lines, 1):
        is_gap = not text and first < number < last
        has_extra_spaces = text != " ".join(text.split())
        if is_gap or has_extra_spaces:
            raise InputError(
                "a space or a blank line could be an empty cell here: write . for each empty cell.",
                "空白や空行がマスなのかどうか分かりません。爆弾のないマスは . にしてください。",
                line=number,
            )


def _check_numbers_are_counts(rows: list[TextLine], first_column_number: int) -> None:
    """Numbers are taken for counts and dropped, so refuse those that mean something else."""
    numbered = [row for row in rows if COUNTS.intersection(row.cells)]
    could_be_heading = numbered == rows[:1] and all(cell.isdigit() for cell in rows[0].cells)
    if could_be_heading and not marks_in(rows[1:]) <= BOMBS:
        raise rows[0].error(
            "these numbers could be a heading or a row: remove a heading, or write . in a row.",
            "この数字が見出しなのか盤面の行なのか分かりません。"
            "見出しなら消し、盤面の行なら . にしてください。",
        )
    if wrong := wrong_numbers(rows):
        row, j = wrong[0]
        column = first_column_number + j
        raise row.error(
            f"the {row.cells[j]} in column {column} is not its cell's count: "
            "write * if it is a bomb, 0 if it is an empty cell, or delete it if it is a heading.",
            f"{column} 列目の {row.cells[j]} は周りの爆弾の数と合いません。"
            "爆弾なら *、爆弾のないマスなら 0 にし、見出しなら消してください。",
        )
