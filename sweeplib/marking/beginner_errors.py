"""Name a beginner's error, such as `=+` for `+=`, and its line.

An error is named only where an experiment shows that it is the cause: mostly, the code is run
again with a fix from `fixes`, and then gives the right answers.
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, islice

from sweeplib.boards import BOMB, Board
from sweeplib.counting import count_bombs
from sweeplib.marking.cases import Case
from sweeplib.marking.fixes import Fix, size_fixes, statement_fixes
from sweeplib.marking.result import Finding
from sweeplib.student_code.find_function import SAMPLE_BOARDS
from sweeplib.student_code.program import Answer, CountingFunction, StudentProgram, parse
from sweeplib.student_code.stubs import captured_output
from sweeplib.support.errors import InputError
from sweeplib.support.language import Message
from sweeplib.support.source import Source

_MAX_FIXES_TRIED = 200
# By Unicode category, what a person who retypes a line puts for a character that cannot be seen.
_RETYPED_AS = {"Cf": "", "Zs": " ", "Zl": "", "Zp": ""}

_SQUARE_ONLY = Message("it is right on square boards only", "正方形の盤面でだけ正しく動きます")
# The keys are stored in results and in the CSV, as `mistake`.
_EXPLANATIONS = {
    "prints": Message(
        "it prints the counts, but neither stores nor returns them: use return, not print.",
        "個数を print で表示するだけで、代入も return もしていません。return で返してください。",
    ),
    "early_return": Message(
        "return is inside the loop, which it ends too early: return only after the loop.",
        "return が繰り返しの中にあるため、途中で終わります。繰り返しの後にだけ書いてください。",
    ),
    "no_return": Message(
        "the counts go into this variable, which is never returned: return it at the end.",
        "個数をこの変数に入れていますが、返していません。最後に return してください。",
    ),
    "equals_plus": Message(
        "=+ stores a value and adds nothing: write +=.",
        "=+ は代入するだけで、加算になりません。+= と書いてください。",
    ),
    "double_equals": Message(
        "== compares and stores nothing: write =.",
        "== は比較するだけで、代入になりません。= と書いてください。",
    ),
    "not_reset": Message(
        "this count goes on from cell to cell: set it to 0 again for each cell.",
        "前のマスの個数が残ったままです。マスごとに 0 に戻してください。",
    ),
    "one_size": Message(
        f"{_SQUARE_ONLY.en}, as one size is used for both axes: "
        "there are len(cell) rows and len(cell[0]) columns.",
        f"行と列に同じ大きさを使っているため、{_SQUARE_ONLY.ja}。"
        "行数は len(cell)、列数は len(cell[0]) です。",
    ),
    "swapped_size": Message(
        f"{_SQUARE_ONLY.en}, as the two sizes are swapped: "
        "there are len(cell) rows and len(cell[0]) columns.",
        f"行数と列数が逆のため、{_SQUARE_ONLY.ja}。行数は len(cell)、列数は len(cell[0]) です。",
    ),
}


def find_beginner_error(
    program: StudentProgram,
    function: CountingFunction,
    failing_board: Board,
    cases: list[Case],
    answers: list[Answer],
) -> Finding | None:
    """Find the error that makes `function` fail. `answers` holds its answer for each case.

    If no error can be named, but the function is right on boards of certain sizes, the finding
    says so and has no `mistake`.
    """
    if finding := _find_printed_counts(program, function):
        return finding

    # A fix that does not work mostly fails on one of the first few of these.
    fix_cases = [(board, count_bombs(board)) for board in (failing_board, *SAMPLE_BOARDS)] + cases
    if finding := _first_working_fix(program, function, statement_fixes(program.source), fix_cases):
        return finding

    sizes = set()
    failed_sizes = set()
    for (board, expected), answer in zip(cases, answers, strict=True):
        size = len(board), len(board[0])
        sizes.add(size)
        if answer != expected:
            failed_sizes.add(size)
    if all(h != w for h, w in failed_sizes):
        finding = _first_working_fix(program, function, size_fixes(program.source), fix_cases)
        return finding or Finding([_SQUARE_ONLY])
    return _find_fixed_size(right_sizes=sizes - failed_sizes)


def has_invisible_character(source: Source, line: int | None) -> bool:
    """Whether Python could read that line, but for characters that cannot be seen."""
    written = source.line(line or 0)
    retyped = "".join(_RETYPED_AS.get(unicodedata.category(char), char) for char in written)
    if retyped == written:
        return False
    try:
        parse(Source(source.text.replace(written, retyped), source.filename))
    except InputError as remaining:
        return remaining.line != line or remaining.raised is not SyntaxError
    return True


def _find_printed_counts(program: StudentProgram, function: CountingFunction) -> Finding | None:
    """Find out whether the function prints the right counts, and leaves the board as it was."""
    for board in SAMPLE_BOARDS:
        with captured_output() as output:
            answer = program.answer(function, board)
        printed = map(int, re.findall(r"-?[0-9]{1,9}", output.text))
        expected = chain.from_iterable(count_bombs(board))
        if _without_bombs(printed) != _without_bombs(expected) or answer != board:
            return None
    return Finding([_EXPLANATIONS["prints"]], output.line, "prints")


def _without_bombs(numbers: Iterable[int]) -> list[int]:
    return [number for number in numbers if number != BOMB]


def _first_working_fix(
    program: StudentProgram, function: CountingFunction, fixes: Iterable[Fix], cases: list[Case]
) -> Finding | None:
    """The finding for the first fix with which the function is right on `cases`.

    An obvious fix need only be right on the first case, which is the one that failed.
    """
    for fix in islice(fixes, _MAX_FIXES_TRIED):
        with suppress(InputError):
            fixed = program.rerun_with(fix.tree)
            required = cases[:1] if fix.is_obvious else cases
            if all(fixed.answer(function, board) == expected for board, expected in required):
                return Finding([_EXPLANATIONS[fix.mistake]], fix.line, fix.mistake)
    return None


def _find_fixed_size(right_sizes: set[tuple[int, int]]) -> Finding | None:
    """The finding for a function that was written for one size of board, if this is one."""
    right_sizes = right_sizes - {(1, 1)}
    if len(right_sizes) != 1:
        return None
    h, w = right_sizes.pop()
    if min(h, w) <= 2:  # on so small a board, it may be right by chance
        return None
    sentence = Message(
        f"it is right on {h}×{w} boards, but a board may be of any size.",
        f"{h}×{w} の盤面では正しく動きますが、盤面の大きさは毎回変わります。",
    )
    return Finding([sentence])
