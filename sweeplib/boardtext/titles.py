"""Find and remove what may stand above a board: titles, underlines, comments and its size."""

import re

from sweeplib.boardtext.interpret import is_grid, marks_in
from sweeplib.boardtext.lines import BoardText, TextLine
from sweeplib.boardtext.marks import BLANKS, BOMBS, COUNTS, ERROR_VALUE, MARKS
from sweeplib.support.errors import InputError, brief

_BOARD_ONLY_MARKS = MARKS - {*"xbmo0-", "true", "false"} - COUNTS  # unlikely in a title
_SIZE = re.compile(r"(\d{1,9})(?:\s*[x×,;]\s*|\s+)(\d{1,9})[\s,;]*", re.IGNORECASE)  # 3 4, 3x4
_WORD = re.compile(r"[^\W\d_]{2,}")  # two or more letters
# A title with no such word: 問1, 表 2-1, 【図3】, 第1問, 例, Q1. or (1), and perhaps a remark.
_LABEL = re.compile(
    r"[【(]?([問表図例第Q]|\d+[問組限]|\(\d)[\w-]{0,4}( \d[\d-]*)?[】).:]?( ?\(.*\))?"
)
_COMMENT_START = re.compile(r"\s*#+ +[^\W\d_]")  # hashes, a space and a letter
_UNDERLINE = re.compile(r'\s*"?([-_=~*#─━ー])\1{2,}"?[\s,;]*')  # one mark, three times or more


def without_titles(board_text: BoardText) -> BoardText:
    """Remove the lines above the board from `rows`, and record a title or a size line."""
    lines = board_text.rows
    for i, line in enumerate(lines):
        if board_text.size_line is None and _is_size_line(line, lines[i + 1 :]):
            board_text = board_text._replace(size_line=line)
        elif is_caption(line) or _is_title(line, len(lines[-1].cells), board_text.separator):
            board_text = board_text._replace(has_title=True)
        elif not _is_underline(line, lines[i + 1 :], board_text):
            return board_text._replace(rows=lines[i:])
    raise InputError(
        "there is no board here: write one row per line, like ..* (* is a bomb).",
        "盤面がありません。..* のように、盤面の 1 行を 1 行に書いてください（* が爆弾です）。",
    )


def stated_size(line: TextLine | None) -> tuple[int, int] | None:
    """(h, w) if the line holds two numbers and nothing else, such as "3 4" or "3x4"."""
    match = _SIZE.fullmatch(line.text.strip().replace('"', "")) if line else None
    return (int(match[1]), int(match[2])) if match else None


def has_its_stated_size(board_text: BoardText) -> bool:
    """Whether there is a size line, and the rows agree with it."""
    rows = board_text.rows
    return stated_size(board_text.size_line) == (len(rows), len(rows[0].cells))


def underline_mark(line: TextLine) -> str:
    """The character that the line repeats, if it looks like an underline. Otherwise ""."""
    match = _UNDERLINE.fullmatch(line.text)
    return match[1] if match else ""


def _is_underline(line: TextLine, below: list[TextLine], found_above: BoardText) -> bool:
    """Whether the line underlines a title, and cannot be a row of the board below it."""
    mark = underline_mark(line)
    if not mark or not found_above.has_title or found_above.size_line:
        return False
    if mark not in MARKS or found_above.separator:
        return True
    return mark in BLANKS and mark not in marks_in(below) and not is_grid([line, *below])


def has_word(line: TextLine) -> bool:
    """Whether the line holds a word that is neither a mark ("bomb") nor a run of marks ("xoo")."""
    words = _WORD.findall(ERROR_VALUE.sub("", line.text).casefold())
    return any(word not in MARKS and not set(word) <= MARKS for word in words)


def is_caption(line: TextLine) -> bool:
    """Whether the line is a label, or a # and then words alone, as # is a bomb too."""
    if _LABEL.fullmatch(line.text.strip(' \t,;"')):
        return True
    if not _COMMENT_START.match(line.text) or not has_word(line):
        return False
    return _BOARD_ONLY_MARKS.isdisjoint(line.cells[1:])


def _is_title(line: TextLine, width: int, separator: str) -> bool:
    """Whether the line holds a word, and does not look like a row of a board of that width."""
    if not has_word(line):
        return False
    filled = [cell for cell in line.cells if cell]
    marks = [cell for cell in filled if cell in MARKS]
    has_board_only_mark = not _BOARD_ONLY_MARKS.isdisjoint(filled)

    # A line as wide as the board may be a row with a typing mistake.
    if len(line.cells) == width:
        if has_board_only_mark or not line.cells[0] or 2 * len(marks) >= len(filled):
            return False

    # A row with a remark or a label is no title either, whatever its length.
    enough_for_row = max(2, width)
    is_split_by_character = not separator and len(line.cells) > len(line.text.split())
    if len(marks) >= enough_for_row and not is_split_by_character:
        return False
    if separator and has_board_only_mark:
        return False
    if len(re.findall(r"[.*●・]", line.text)) >= enough_for_row:
        return False
    starts_like_row = re.match(r"\s*[.*●・]{2}", line.text)
    return not starts_like_row


def _is_size_line(line: TextLine, below: list[TextLine]) -> bool:
    """Whether the line gives the board's size. Raises if it could as well be the first row."""
    stated = stated_size(line)
    if not stated or not below or 0 in stated:
        return False
    if line.cells[:2] == ["1", "2"] and len(below) > 1:  # the headings of two columns
        return False
    width = len(below[0].cells)
    marks_below = marks_in(below)
    could_be_row = (
        len(line.cells) == width
        and set(line.cells) <= MARKS
        and bool(marks_below & COUNTS or marks_below <= BOMBS)
    )
    if could_be_row and stated == (len(below), width):
        raise line.error(
            f"{brief(line.text.strip())} could be the board's size or its first row: "
            "remove a size line, or write . for the empty cells of a row.",
            f"{brief(line.text.strip())} が盤面の大きさなのか、最初の行なのか分かりません。"
            "大きさならこの行を消し、盤面の行なら爆弾のないマスを . にしてください。",
        )
    return not could_be_row
