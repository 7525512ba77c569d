"""Refuse a board file whose rows are not a board, or are too ambiguous to read."""

from sweeplib.boards import MAX_SIDE
from sweeplib.boardtext.interpret import find_mixed_marks, marks_in
from sweeplib.boardtext.lines import TOO_LARGE, BoardText, TextLine
from sweeplib.boardtext.marks import BOMBS, COUNTS, MARKS
from sweeplib.boardtext.padding import columns_of, has_written_empty_cells
from sweeplib.boardtext.titles import has_its_stated_size
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import plural


def check_readable(board_text: BoardText) -> None:
    """Raise an `InputError` for the first fault in the rows. Titles and headings must be gone."""
    rows = board_text.rows
    for row in rows:
        _check_row(row, rows[0], board_text.first_column_number)
    if board_text.separator:
        _check_blanks_are_cells(board_text)
    elif not (board_text.has_row_headings or board_text.has_column_headings):
        _check_spaces_are_not_cells(board_text)
    _check_numbers_are_counts(rows)
    _check_bomb_marks(rows)
    _check_size(board_text)


def _check_bomb_marks(rows: list[TextLine]) -> None:
    """Refuse a board of nothing but two different bomb marks: one may be meant as empty."""
    if not marks_in(rows) <= BOMBS:
        return
    mixed = find_mixed_marks(rows, BOMBS)
    if mixed:
        row, one, other = mixed
        raise row.error(
            f"{one} and {other} both mark a bomb, and no cell is empty: "
            "write * for a bomb and . for an empty cell.",
            f"{one} も {other} も爆弾の印なので、爆弾のないマスが 1 つもありません。"
            "爆弾は *、爆弾のないマスは . にしてください。",
        )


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


def _check_blanks_are_cells(board_text: BoardText) -> None:
    """Refuse a blank row or column inside a board whose empty cells are written out."""
    rows = board_text.rows
    if has_its_stated_size(board_text) or not has_written_empty_cells(rows):
        return
    en = "could be a gap or part of the board: delete it, or fill in its cells like the others."
    ja = "余白なのか盤面の一部なのか分かりません。消すか、ほかのマスと同じように埋めてください。"
    blank_rows = [row for row in rows if row.is_blank()]
    if blank_rows and not board_text.has_row_headings:
        raise blank_rows[0].error(f"this blank row {en}", f"この空の行が、{ja}")
    for number, column in enumerate(columns_of(rows), board_text.first_column_number):
        if not any(column) and not board_text.has_column_headings:
            raise rows[0].error(
                f"column {number} is blank in every row, and {en}",
                f"{number} 列目はどの行も空で、{ja}",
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


def _check_numbers_are_counts(rows: list[TextLine]) -> None:
    """Numbers are taken for counts and dropped, so refuse those that mean something else."""
    numbered = [row for row in rows if COUNTS.intersection(row.cells)]
    if not numbered:
        return
    if not BOMBS & marks_in(rows):
        raise numbered[0].error(
            "there are numbers but no bombs: if a number marks a bomb, write * or -1 for it.",
            "数字はありますが爆弾がありません。数字が爆弾の印なら、* か -1 にしてください。",
        )
    could_be_heading = numbered == rows[:1] and all(cell.isdigit() for cell in rows[0].cells)
    if could_be_heading and not marks_in(rows[1:]) <= BOMBS:
        raise rows[0].error(
            "these numbers could be a heading or a row: remove a heading, or write . in a row.",
            "この数字が見出しなのか盤面の行なのか分かりません。"
            "見出しなら消し、盤面の行なら . にしてください。",
        )
