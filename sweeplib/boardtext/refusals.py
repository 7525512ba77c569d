"""What makes a board unreadable."""

from sweeplib.boards import MAX_SIDE
from sweeplib.boardtext.lines import (
    BOMBS,
    COUNTS,
    MARKS,
    TOO_LARGE,
    BoardText,
    Line,
    marks_in,
    second_mark,
)
from sweeplib.boardtext.titles import stated_size
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import plural


def refuse(sheet: BoardText) -> None:
    rows = sheet.rows
    for row in rows:
        _check_row(row, rows[0], sheet.has_row_headings)
    if sheet.separator:
        _check_blanks_are_cells(sheet)
    elif not (sheet.has_row_headings or sheet.has_column_headings):
        _check_spaces_are_not_cells(sheet)
    _check_numbers_are_counts(rows)
    if marks_in(rows) <= BOMBS and (mixed := second_mark(rows, BOMBS)):
        row, one, other = mixed
        raise row.error(
            f"{one} and {other} both mark a bomb, and no cell is empty: "
            "write * for a bomb and . for an empty cell.",
            f"{one} も {other} も爆弾の印なので、爆弾のないマスが 1 つもありません。"
            "爆弾は *、爆弾のないマスは . にしてください。",
        )
    h, w = len(rows), len(rows[0].cells)
    if max(h, w) > MAX_SIDE:
        raise rows[-1].error(*TOO_LARGE)
    if sheet.size and stated_size(sheet.size) != (h, w):
        stated = sheet.size.text.strip()
        raise sheet.size.error(
            f"the size line says {stated} but the board has {plural(h, 'row')} of {w}: "
            "give the rows first, then the columns, or remove the line.",
            f"大きさが {stated} と書かれていますが、盤面は {h} 行 {w} 列です。"
            "行数、列数の順に書くか、この行を消してください。",
        )


def _check_row(row: Line, first: Line, has_heading: bool) -> None:
    for column, cell in enumerate(row.cells, 1 + has_heading):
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


def _check_blanks_are_cells(sheet: BoardText) -> None:
    """Where empty cells are written out, a wholly blank row or column may be only padding."""
    rows = sheet.rows
    blank_rows = [row for row in rows if not any(row.cells)]
    columns = list(zip(*(row.cells for row in rows if any(row.cells)), strict=True))
    written = {cell for column in columns if any(column) for cell in column}
    if "" in written or written <= BOMBS:
        return
    en = "could be padding or part of the board: delete it, or fill in its cells like the others."
    ja = "余白なのか盤面の一部なのか分かりません。消すか、ほかのマスと同じように埋めてください。"
    if blank_rows and not sheet.has_row_headings:
        raise blank_rows[0].error(f"this blank row {en}", f"この空の行が、{ja}")
    for number, column in enumerate(columns, 1 + sheet.has_row_headings):
        if not any(column) and not sheet.has_column_headings:
            raise rows[0].error(
                f"column {number} is blank in every row, and {en}",
                f"{number} 列目はどの行も空で、{ja}",
            )


def _check_spaces_are_not_cells(sheet: BoardText) -> None:
    """A board of nothing but bombs and gaps was probably drawn with spaces for empty cells."""
    if not marks_in(sheet.rows) <= BOMBS:
        return
    first, last = sheet.rows[0].number, sheet.rows[-1].number
    for number, text in enumerate(sheet.texts, 1):
        gap = not text and first < number < last
        if gap or text != " ".join(text.split()):
            raise InputError(
                "a space or a blank line could be an empty cell here: write . for each empty cell.",
                "空白や空行がマスなのかどうか分かりません。爆弾のないマスは . にしてください。",
                line=number,
            )


def _check_numbers_are_counts(rows: list[Line]) -> None:
    """Numbers are taken for counts and dropped, so refuse those that mean something else."""
    numbered = [row for row in rows if COUNTS.intersection(row.cells)]
    if not numbered:
        return
    if not BOMBS & marks_in(rows):
        raise numbered[0].error(
            "there are numbers but no bombs: if a number marks a bomb, write * or -1 for it.",
            "数字はありますが爆弾がありません。数字が爆弾の印なら、* か -1 にしてください。",
        )
    heading = numbered == rows[:1] and all(cell.isdigit() for cell in rows[0].cells)
    if heading and not marks_in(rows[1:]) <= BOMBS:
        raise rows[0].error(
            "these numbers could be a heading or a row: remove a heading, or write . in a row.",
            "この数字が見出しなのか盤面の行なのか分かりません。"
            "見出しなら消し、盤面の行なら . にしてください。",
        )
