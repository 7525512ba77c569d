"""What may stand above a board: titles, and a line that gives its size."""

import re

from sweeplib.boardtext.lines import BOMBS, COUNTS, MARKS, BoardText, Line, is_counted, marks_in
from sweeplib.support.errors import InputError, brief

_DRAWN = MARKS - {*"xbmo0-"} - COUNTS  # marks that no title is likely to hold
_SIZE = re.compile(r"(\d{1,9})(?:\s*[x×,;]\s*|\s+)(\d{1,9})[\s,;]*", re.IGNORECASE)


def below_titles(sheet: BoardText) -> BoardText:
    lines = sheet.rows
    for place, line in enumerate(lines):
        _refuse_second_board(lines[place:])
        if sheet.size is None and _is_size(line, lines[place + 1 :]):
            sheet = sheet._replace(size=line)
        elif _is_comment(line) or _is_title(line, len(lines[-1].cells), sheet.separator):
            sheet = sheet._replace(has_title=True)
        else:
            return sheet._replace(rows=lines[place:])
    raise InputError(
        "there is no board here: write one row per line, like ..* (* is a bomb).",
        "盤面がありません。..* のように、盤面の 1 行を 1 行に書いてください（* が爆弾です）。",
    )


def stated_size(line: Line) -> tuple[int, int] | None:
    match = _SIZE.fullmatch(line.text.strip().replace('"', ""))
    return (int(match[1]), int(match[2])) if match else None


def _has_word(line: Line) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", line.text.casefold())
    return any(word not in MARKS and set(word) - MARKS for word in words)


def _is_comment(line: Line) -> bool:
    """# is a bomb too, so what follows it must be words alone."""
    is_marked = re.match(r"\s*#+ +[^\W\d_]", line.text) and _has_word(line)
    return bool(is_marked) and not _DRAWN.intersection(line.cells[1:])


def _is_title(line: Line, width: int, separator: str) -> bool:
    """Words, and nothing like a row with a slip in it."""
    if not _has_word(line):
        return False
    filled = [cell for cell in line.cells if cell]
    marks = sum(cell in MARKS for cell in filled)
    drawn = sum(cell in _DRAWN for cell in filled)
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


def _is_size(line: Line, below: list[Line]) -> bool:
    stated = stated_size(line)
    if not stated or not below or 0 in stated:
        return False
    if line.cells[:2] == ["1", "2"] and len(below) > 1:  # the headings of two columns
        return False
    width, cells_below = len(below[-1].cells), marks_in(below)
    could_be_row = (
        len(line.cells) == width
        and set(line.cells) <= MARKS
        and bool(cells_below & COUNTS or cells_below <= BOMBS)
    )
    if could_be_row and stated == (len(below), width):
        raise line.error(
            f"{brief(line.text.strip())} could be the board's size or its first row: "
            "remove a size line, or write . for the empty cells of a row.",
            f"{brief(line.text.strip())} が盤面の大きさなのか、最初の行なのか分かりません。"
            "大きさならこの行を消し、盤面の行なら爆弾のないマスを . にしてください。",
        )
    return not could_be_row


def _refuse_second_board(lines: list[Line]) -> None:
    """Programming contests put many boards in one file, each below its size."""

    def end_of_board(start: int) -> int:
        h, w = (stated_size(lines[start]) if start < len(lines) else None) or (0, 0)
        rows = lines[start + 1 : start + 1 + h]
        return start + 1 + h if len(rows) == h > 0 and all(len(r.cells) == w for r in rows) else 0

    second = end_of_board(0)
    if second and end_of_board(second) and not is_counted(lines):
        raise lines[second].error(
            "a second board starts here: keep one board in each file.",
            "ここから 2 つ目の盤面が始まっています。盤面ごとにファイルを分けてください。",
        )
