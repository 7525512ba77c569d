"""Name a beginner's slip, with its line, where an experiment shows that it is the cause."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from sweeplib.boards import BOMB, Board
from sweeplib.counting import count_bombs
from sweeplib.marking.cases import Case
from sweeplib.marking.fixes import Repair, repairs, size_repairs
from sweeplib.marking.result import Words
from sweeplib.student_code.find_function import SAMPLE_BOARDS
from sweeplib.student_code.program import Answer, CountingFunction, StudentProgram, parse
from sweeplib.student_code.stubs import captured_output
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source

_MOST_REPAIRS = 200
_SQUARE = "it is right on square boards only", "正方形の盤面でだけ正しく動きます"
SLIPS: dict[str, Words] = {
    "prints": (
        "it prints the counts, but neither stores nor returns them: use return, not print.",
        "個数を print で表示するだけで、代入も return もしていません。return で返してください。",
    ),
    "early_return": (
        "return is inside the loop, which it ends too early: return only after the loop.",
        "return が繰り返しの中にあるため、途中で終わります。繰り返しの後にだけ書いてください。",
    ),
    "no_return": (
        "the counts go into this variable, which is never returned: return it at the end.",
        "個数をこの変数に入れていますが、返していません。最後に return してください。",
    ),
    "equals_plus": (
        "=+ stores a value and adds nothing: write +=.",
        "=+ は代入するだけで、加算になりません。+= と書いてください。",
    ),
    "double_equals": (
        "== compares and stores nothing: write =.",
        "== は比較するだけで、代入になりません。= と書いてください。",
    ),
    "not_reset": (
        "this count goes on from cell to cell: set it to 0 again for each cell.",
        "前のマスの個数が残ったままです。マスごとに 0 に戻してください。",
    ),
    "one_size": (
        f"{_SQUARE[0]}, as one size is used for both axes: "
        "there are len(cell) rows and len(cell[0]) columns.",
        f"行と列に同じ大きさを使っているため、{_SQUARE[1]}。"
        "行数は len(cell)、列数は len(cell[0]) です。",
    ),
    "swapped_size": (
        f"{_SQUARE[0]}, as the two sizes are swapped: "
        "there are len(cell) rows and len(cell[0]) columns.",
        f"行数と列数が逆のため、{_SQUARE[1]}。行数は len(cell)、列数は len(cell[0]) です。",
    ),
}


class Slip(NamedTuple):
    name: str  # "" for something seen whose cause is not known
    words: Words
    line: int | None = None


def find_slip(
    program: StudentProgram,
    counter: CountingFunction,
    failing: Board,
    seen: list[tuple[Case, Answer]],
) -> Slip | None:
    """`seen` holds every case with the function's answer."""
    every = [(b, count_bombs(b)) for b in (failing, *SAMPLE_BOARDS)] + [case for case, _ in seen]

    def tried(candidates: Iterable[Repair]) -> Slip | None:
        for repair in islice(candidates, _MOST_REPAIRS):
            with suppress(InputError):
                mended = program.changed_to(repair.tree)
                cases = every[:1] if repair.is_plain else every
                if all(mended.answer(counter, board) == right for board, right in cases):
                    return Slip(repair.slip, SLIPS[repair.slip], repair.line)
        return None

    if slip := _prints(program, counter) or tried(repairs(program.source)):
        return slip
    sizes = {(len(board), len(board[0])) for (board, _), _ in seen}
    failed = {(len(board), len(board[0])) for (board, right), got in seen if got != right}
    if all(h != w for h, w in failed):
        return tried(size_repairs(program.source)) or Slip("", _SQUARE)
    if len(only := sizes - failed - {(1, 1)}) == 1 and min(size := only.pop()) > 2:
        return Slip(
            "",
            (
                "it is right on {}×{} boards, but a board may be of any size.".format(*size),
                "{}×{} の盤面では正しく動きますが、盤面の大きさは毎回変わります。".format(*size),
            ),
        )
    return None


def has_invisible_character(source: Source, line: int | None) -> bool:
    """Whether that line would be read, but for characters that cannot be seen."""
    seen = {"Cf": "", "Zs": " ", "Zl": "", "Zp": ""}
    written = source.line(line or 0)
    retyped = "".join(seen.get(unicodedata.category(char), char) for char in written)
    try:
        parse(Source(source.text.replace(written, retyped), source.filename))
    except InputError as other:
        return retyped != written and (other.line != line or other.raised is not SyntaxError)
    return retyped != written


def _prints(program: StudentProgram, counter: CountingFunction) -> Slip | None:
    """The numbers that it prints are the right counts, which its answer is not."""
    for board in SAMPLE_BOARDS:
        with captured_output() as output:
            got, right = program.answer(counter, board), count_bombs(board)
        printed = [int(n) for n in re.findall(r"-?[0-9]{1,9}", output.text) if int(n) != BOMB]
        if printed != [n for row in right for n in row if n != BOMB] or got != board:
            return None
    return Slip("prints", SLIPS["prints"], output.line)
