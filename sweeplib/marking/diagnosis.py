"""Say why a function fails. A cause is named only where the evidence shows it."""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import combinations, product
from typing import NamedTuple

from sweeplib.boards import BOMB, Board
from sweeplib.counting import count_bombs, neighbors
from sweeplib.marking.cases import Case
from sweeplib.marking.result import Words
from sweeplib.marking.beginner_errors import find_slip
from sweeplib.student_code.find_function import (
    EXERCISE_FUNCTION,
    SAMPLE_BOARDS,
    best_other_function,
    has_addition,
)
from sweeplib.student_code.program import (
    Answer,
    Behaviour,
    CountingFunction,
    StudentProgram,
    behaviour,
)
from sweeplib.student_code.step_limit import EndlessError
from sweeplib.support.syntax_tree import find_nodes
from sweeplib.tracing.mistakes import MISTAKES, SKIP_CENTRE, Mistake
from sweeplib.tracing.record import record
from sweeplib.tracing.variants import compile_variant, lesson_source

Model = Callable[[Board], Board]
_neighbors = cache(neighbors)


class Finding(NamedTuple):
    said: list[Words]
    line: int | None = None  # of the first sentence
    mistake: str = ""


def causes(
    program: StudentProgram,
    counter: CountingFunction,
    failing: Board,
    cases: list[Case],
    known: Finding,
) -> Finding:
    """What can be added to the `known` crash, if any, on the smallest `failing` board."""
    seen: list[tuple[Case, Answer]] = []
    for case in cases:
        seen.append((case, got := program.answer(counter, case[0])))
        if behaviour(got) is EndlessError:  # a thousand more would take long
            return known
    slip = find_slip(program, counter, failing, seen)
    if slip and slip.name:
        return Finding([slip.words], slip.line, slip.name)
    if not known.said:
        known = _wrap(program, counter, failing) or _no_effect(program, counter, seen) or known
    said = known.said + ([slip.words] if slip else [])
    if mistake := diagnose([board for board, _ in cases], [behaviour(got) for _, got in seen]):
        en, ja = mistake.title
        return Finding([*said, (f"likely: {en}", f"原因の候補: {ja}")], known.line, mistake.name)
    return known._replace(said=said)


def _wrap(program: StudentProgram, counter: CountingFunction, board: Board) -> Finding | None:
    """Where a negative index reached a bomb on the far edge, if one did."""
    words = "a negative index reads the far edge", "負の添字で反対側の端を参照しています"
    with suppress(Exception):
        trace, _ = record(program, counter, board)
        if touch := trace.wrap_to_bomb():
            return Finding([words], trace.line_of(touch.evaluation))
    return None


def _no_effect(
    program: StudentProgram, counter: CountingFunction, seen: list[tuple[Case, Answer]]
) -> Finding | None:
    if any(got != board for (board, _), got in seen):
        return None
    if twice := _defined_twice(program, counter.name):
        return twice
    said = [("it leaves the board as it was", "盤面が変わらないままです")]
    other = counter.name == EXERCISE_FUNCTION and best_other_function(program)
    if other and all(program.answer(other, board) == count_bombs(board) for board in SAMPLE_BOARDS):
        said.append(
            (
                f"the counts of {other.name} do not reach the answer of {EXERCISE_FUNCTION}",
                f"{other.name} で数えた個数が、{EXERCISE_FUNCTION} の結果に入っていません",
            )
        )
    return Finding(said)


def _defined_twice(program: StudentProgram, name: str) -> Finding | None:
    """A solution pasted above the exercise's own `def`, or inside it, is never run."""
    defined = [node for node in find_nodes(program.tree, ast.FunctionDef) if node.name == name]
    in_force = [node for node in defined if node in program.tree.body][-1:]
    own = [s for node in in_force for s in node.body if s not in defined]
    if (
        not in_force
        or any(map(has_addition, own))
        or not any(map(has_addition, defined))
        or not defined[1:]
    ):
        return None
    words = (
        f"this is a second def {name}, and the one that counts is never run: keep only that one",
        f"def {name} が 2 つあり、数える処理のあるほうが実行されません。そちらだけ残してください",
    )
    return Finding([words], sorted(node.lineno for node in defined)[1], "defined_twice")


def diagnose(boards: list[Board], seen: list[Behaviour]) -> Mistake | None:
    """The one classic mistake that behaves just so, on every board."""
    if any(isinstance(b, list) and len(b) > 1 and all(r is b[0] for r in b) for b in seen):
        return next(mistake for mistake in MISTAKES if mistake.name == "shared_rows")
    matching = [
        mistake
        for mistake in MISTAKES
        if any(
            all(_run(model, b) == did for b, did in zip(boards, seen, strict=True))
            for model in _models(mistake)
        )
    ]
    return matching[0] if len(matching) == 1 else None


def _run(model: Model, board: Board) -> Behaviour:
    try:
        return model(board)
    except IndexError:
        return IndexError


def _models(mistake: Mistake) -> Iterator[Model]:
    """The mistake made in rows, columns or both, by code that skips the centre or doesn't."""
    for base in {mistake.base, (SKIP_CENTRE,)}:
        for count in range(len(mistake.edits), 0, -1):
            for edits in combinations(mistake.edits, count):
                yield compile_variant(lesson_source(8, base + edits))
    if mistake.name == "bombs_not_skipped":
        for in_place, centre in product([True, False], repeat=2):
            yield partial(_overwrite_bombs, in_place=in_place, centre=centre)


def _overwrite_bombs(board: Board, in_place: bool, centre: bool) -> Board:
    """The same mistake in code that counts in a variable and then stores it."""
    h, w = len(board), len(board[0])
    counts = [list(row) for row in board]
    read = counts if in_place else board
    for i, j in product(range(h), range(w)):
        cells = _neighbors(h, w, i, j) + [(i, j)] * centre
        counts[i][j] = sum(read[ni][nj] == BOMB for ni, nj in cells)
    return counts
