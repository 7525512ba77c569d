"""Say why a counting function fails. A cause is named only where the evidence shows it.

There are two kinds of named cause. A classic mistake (`tracing.mistakes`) is known by its answers:
the lesson's loop with that mistake gives the same ones. A beginner's error (`beginner_errors`) is
known by fixing it.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import combinations, product

from sweeplib.boards import BOMB, Board
from sweeplib.counting import count_bombs, neighbors
from sweeplib.marking.beginner_errors import find_beginner_error
from sweeplib.marking.cases import Case
from sweeplib.marking.result import Finding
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
from sweeplib.support.language import Message
from sweeplib.support.syntax_tree import find_nodes
from sweeplib.tracing.mistakes import MISTAKES, SKIP_CENTRE, Mistake
from sweeplib.tracing.record import record
from sweeplib.tracing.variants import compile_variant, lesson_source

Model = Callable[[Board], Board]  # a counting function of our own that has one known mistake
_cached_neighbors = cache(neighbors)


def find_cause(
    program: StudentProgram,
    function: CountingFunction,
    failing_board: Board,
    cases: list[Case],
    known: Finding,
) -> Finding:
    """All that can be said of why `function` fails on `failing_board`, the smallest such board.

    `known` describes the exception that it raised there, and is empty if it raised none.
    """
    answers: list[Answer] = []
    for board, _ in cases:
        answer = program.answer(function, board)
        if behaviour(answer) is EndlessError:  # a thousand more boards would take long
            return known
        answers.append(answer)
    boards = [board for board, _ in cases]

    beginner_error = find_beginner_error(program, function, failing_board, cases, answers)
    if beginner_error and beginner_error.mistake:
        return beginner_error

    finding = known
    if not known.sentences:
        if wraparound := _find_wraparound(program, function, failing_board):
            finding = wraparound
        elif answers == boards:
            finding = _explain_unchanged_board(program, function)
    sentences = list(finding.sentences)
    if beginner_error:  # it has no name, but says on which sizes of board the function is right
        sentences += beginner_error.sentences

    mistake = _match_classic_mistake(boards, [behaviour(answer) for answer in answers])
    if not mistake:
        return finding._replace(sentences=sentences)
    en, ja = mistake.title
    sentences.append(Message(f"likely: {en}", f"原因の候補: {ja}"))
    return Finding(sentences, finding.line, mistake.name)


def _find_wraparound(
    program: StudentProgram, function: CountingFunction, board: Board
) -> Finding | None:
    """Find the line on which a negative index reached a bomb on the far edge, if one did."""
    with suppress(Exception):
        trace, _ = record(program, function, board)
        if access := trace.wrap_to_bomb():
            sentence = Message(
                "a negative index reads the far edge", "負の添字で反対側の端を参照しています"
            )
            return Finding([sentence], trace.line_of(access.evaluation))
    return None


def _explain_unchanged_board(program: StudentProgram, function: CountingFunction) -> Finding:
    """The finding for a function that leaves every board as it was."""
    if defined_twice := _find_second_definition(program, function.name):
        return defined_twice
    sentences = [Message("it leaves the board as it was", "盤面が変わらないままです")]
    if function.name == EXERCISE_FUNCTION:
        other = best_other_function(program)
        if other and _is_right_on_samples(program, other):
            sentences.append(
                Message(
                    f"the counts of {other.name} do not reach the answer of {EXERCISE_FUNCTION}",
                    f"{other.name} で数えた個数が、{EXERCISE_FUNCTION} の結果に入っていません",
                )
            )
    return Finding(sentences)


def _is_right_on_samples(program: StudentProgram, function: CountingFunction) -> bool:
    return all(program.answer(function, board) == count_bombs(board) for board in SAMPLE_BOARDS)


def _find_second_definition(program: StudentProgram, name: str) -> Finding | None:
    """Find a solution that never runs, as it was pasted above the exercise's `def` or inside it."""
    definitions = [node for node in find_nodes(program.tree, ast.FunctionDef) if node.name == name]
    top_level = [node for node in definitions if node in program.tree.body]
    if len(definitions) < 2 or not top_level:
        return None
    in_force = top_level[-1]
    statements_run = [statement for statement in in_force.body if statement not in definitions]
    if any(map(has_addition, statements_run)) or not any(map(has_addition, definitions)):
        return None
    sentence = Message(
        f"this is a second def {name}, and the one that counts is never run: keep only that one",
        f"def {name} が 2 つあり、数える処理のあるほうが実行されません。そちらだけ残してください",
    )
    second_line = sorted(node.lineno for node in definitions)[1]
    return Finding([sentence], second_line, "defined_twice")


def _match_classic_mistake(boards: list[Board], behaviours: list[Behaviour]) -> Mistake | None:
    """The classic mistake that behaves the same on every board, if there is exactly one."""
    if any(map(_has_shared_rows, behaviours)):
        return next(mistake for mistake in MISTAKES if mistake.name == "shared_rows")
    matching = []
    for mistake in MISTAKES:
        if any(_behaves_the_same(model, boards, behaviours) for model in _models_of(mistake)):
            matching.append(mistake)
    return matching[0] if len(matching) == 1 else None


def _has_shared_rows(answer: Behaviour) -> bool:
    """Whether all rows are one and the same list, as `[[0] * w] * h` makes them."""
    return isinstance(answer, list) and len(answer) > 1 and all(row is answer[0] for row in answer)


def _behaves_the_same(model: Model, boards: list[Board], behaviours: list[Behaviour]) -> bool:
    pairs = zip(boards, behaviours, strict=True)
    return all(_run_model(model, board) == observed for board, observed in pairs)


def _run_model(model: Model, board: Board) -> Behaviour:
    try:
        return model(board)
    except IndexError:
        return IndexError


def _models_of(mistake: Mistake) -> Iterator[Model]:
    """The mistake made in rows, columns or both, by code that skips the centre or doesn't."""
    for base in {mistake.base, (SKIP_CENTRE,)}:
        for count in range(len(mistake.edits), 0, -1):
            for edits in combinations(mistake.edits, count):
                yield compile_variant(lesson_source(8, base + edits))
    if mistake.name == "bombs_not_skipped":
        for in_place, counts_centre in product([True, False], repeat=2):
            yield partial(_count_overwriting_bombs, in_place=in_place, counts_centre=counts_centre)


def _count_overwriting_bombs(board: Board, in_place: bool, counts_centre: bool) -> Board:
    """A model of "bombs_not_skipped" for code that counts in a variable and then stores it."""
    h, w = len(board), len(board[0])
    counts = [list(row) for row in board]
    read_from = counts if in_place else board
    for i, j in product(range(h), range(w)):
        cells = _cached_neighbors(h, w, i, j)
        if counts_centre:
            cells = [*cells, (i, j)]
        counts[i][j] = [read_from[ni][nj] for ni, nj in cells].count(BOMB)
    return counts
