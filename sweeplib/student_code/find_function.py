"""Find the function that counts bombs in a student's file, whatever its name and parameters.

A candidate is a function of the file together with one guess at its arguments. Candidates are
tried on a few sample boards, and the one with the best score is taken.
"""

import ast
from typing import NamedTuple

from sweeplib.boards import Board, differences
from sweeplib.counting import count_bombs
from sweeplib.student_code.arguments import possible_arguments, required_parameters, unwrap_function
from sweeplib.student_code.program import MODULE_NAME, CountingFunction, StudentProgram
from sweeplib.student_code.step_limit import EndlessError
from sweeplib.support import variables
from sweeplib.support.errors import InputError
from sweeplib.support.syntax_tree import find_nodes

EXERCISE_FUNCTION = CountingFunction().name
SAMPLE_BOARDS: list[Board] = [
    [[0, 0, 0], [0, 0, -1], [-1, 0, 0]],
    [[-1, 0, 0, 0], [0, 0, -1, 0], [0, -1, 0, 0]],
    [[0, 0, -1], [-1, 0, 0], [0, 0, 0], [0, -1, -1]],
]


class NoCountingFunctionError(InputError):
    """The file runs, but holds nothing that can be tried on a board."""


class _Score(NamedTuple):
    """How well a candidate does on the sample boards. Scores are compared as tuples."""

    right_boards: int
    seems_to_count: bool  # it gave a count, or failed in a way that is typical of counting loops
    right_cells: int


def find_counting_function(program: StudentProgram) -> CountingFunction:
    """The function to test. Raises `InputError` if there is none.

    It is `count_bombs` if the student has written one, so that no other can pass in its place.
    """
    names = [name for name in _function_names(program) if _without_class(name) == EXERCISE_FUNCTION]
    if names:
        is_placeholder = _is_placeholder(_definition(program, EXERCISE_FUNCTION))
        if not is_placeholder or not best_other_function(program):
            return _best_exercise_function(program, names)
    else:
        for statement, fault in program.failed_statements:
            if EXERCISE_FUNCTION in names_bound_by(statement):
                raise fault
    function = best_other_function(program) or _first_that_resembles_counting(program)
    if function is None:
        raise _no_function_error(program)
    return function


def best_other_function(program: StudentProgram) -> CountingFunction | None:
    """The candidate that counts best, `count_bombs` aside. None if none seems to count.

    A helper of a function for the whole board is left out, so it cannot pass in its caller's place.
    """
    scores = {}
    for name in _other_function_names(program):
        for candidate in _candidates(program, name):
            scores[candidate] = _score(program, candidate)
    counting = [candidate for candidate, score in scores.items() if score.seems_to_count]
    for_whole_board = [
        candidate
        for candidate in counting
        if not candidate.is_for_one_cell and _has_best_arguments(candidate, scores)
    ]
    helpers: set[str] = set()
    for candidate in for_whole_board:
        helpers |= _names_mentioned(_definition(program, candidate.name))
    eligible = [
        candidate
        for candidate in counting
        if candidate in for_whole_board or _without_class(candidate.name) not in helpers
    ]
    return max(eligible, key=lambda candidate: scores[candidate], default=None)


def signature(program: StudentProgram, function: CountingFunction) -> str:
    """Its name and required parameters as its author wrote them: "around(board, r, c)"."""
    parameters = required_parameters(program.get_function(function.name))
    return f"{function.name}({', '.join(parameters)})"


def is_sketch(program: StudentProgram) -> bool:
    definitions = _definitions(program)
    return "py5" in program.globals or "setup" in definitions or "draw" in definitions


def has_addition(tree: ast.AST) -> bool:
    """Whether the code adds anything up, as even a poor attempt at counting does."""
    for node in ast.walk(tree):
        match node:
            case ast.AugAssign() | ast.UAdd() | ast.Name("sum") | ast.Attribute(_, "count" | "sum"):
                return True
            case ast.For() | ast.While() | ast.FunctionDef():
                if find_nodes(node, ast.Add | ast.Sub):
                    return True
    return False


def names_bound_by(statement: ast.stmt) -> set[str]:
    """The names that a top-level statement sets."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    aliases = find_nodes(statement, ast.alias)
    imported = {(alias.asname or alias.name).partition(".")[0] for alias in aliases}
    return imported | variables.names_set(statement)


def _best_exercise_function(program: StudentProgram, names: list[str]) -> CountingFunction:
    """The best candidate among `names`, the functions and methods called `count_bombs`."""
    candidates = [candidate for name in names for candidate in _candidates(program, name)]
    if not candidates:
        raise NoCountingFunctionError(
            f"{EXERCISE_FUNCTION} must take (cell) or (cell, i, j) to be tested.",
            f"{EXERCISE_FUNCTION} の引数が (cell) でも (cell, i, j) でもないため、調べられません。",
        )
    if len(candidates) == 1:
        return candidates[0]
    return max(candidates, key=lambda candidate: _score(program, candidate))


def _first_that_resembles_counting(program: StudentProgram) -> CountingFunction | None:
    """A function that adds and mentions -1, the value of a bomb, though it gives no counts."""
    for name in _other_function_names(program):
        definition = _definition(program, name)
        if has_addition(definition) and _mentions_bomb(definition):
            if candidates := _candidates(program, name):
                return candidates[0]
    return None


def _no_function_error(program: StudentProgram) -> InputError:
    if is_sketch(program):
        return NoCountingFunctionError(
            "this is a sketch with no counting function.",
            "爆弾を数える関数のないスケッチです。",
        )
    for statement, fault in program.failed_statements:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            return fault
    return NoCountingFunctionError(
        "there is no function that counts bombs: "
        f"put the loop in `def {EXERCISE_FUNCTION}(cell):`.",
        "爆弾を数える関数がありません。"
        f"繰り返しを `def {EXERCISE_FUNCTION}(cell):` の中に書いてください。",
    )


def _function_names(program: StudentProgram) -> list[str]:
    """The file's own functions and methods, and a `count_bombs` from anywhere but sweeplib."""
    names = []
    for name, value in program.functions.items():
        if name == EXERCISE_FUNCTION and value is not count_bombs:
            names.append(name)
        elif isinstance(value, type) and value.__module__ == MODULE_NAME:
            for member_name, member in vars(value).items():
                if unwrap_function(member) and not member_name.startswith("__"):
                    names.append(f"{name}.{member_name}")
        else:
            function = unwrap_function(value)
            if function and function.__module__ == MODULE_NAME:
                names.append(name)
    return names


def _other_function_names(program: StudentProgram) -> list[str]:
    """The functions besides `count_bombs` that may be the answer, the last one first.

    A function that has another job is included only if it is right, so it is never marked wrong.
    """
    names = []
    for name in reversed(_function_names(program)):
        if name == EXERCISE_FUNCTION:
            continue
        if not _has_another_job(program, name) or _is_right_on_samples(program, name):
            names.append(name)
    return names


def _has_another_job(program: StudentProgram, name: str) -> bool:
    """Whether it is a generator, or a sketch's function that is not about a board given to it.

    The latter has no loop and no index, or works on the sketch's global variables.
    """
    definition = _definition(program, name)
    if find_nodes(definition, ast.Yield | ast.YieldFrom):
        return True
    if not is_sketch(program):
        return False
    if not find_nodes(definition, ast.For | ast.While | ast.comprehension | ast.Subscript):
        return True
    tree = program.tree
    global_names = variables.top_level_variables(tree) | variables.declared_global(tree)
    local_names = variables.parameters(definition) | variables.names_set(definition)
    used_names = {node.id for node in find_nodes(definition, ast.Name)}
    return bool(used_names & (global_names - local_names))


def _is_right_on_samples(program: StudentProgram, name: str) -> bool:
    return any(
        _score(program, candidate).right_boards == len(SAMPLE_BOARDS)
        for candidate in _candidates(program, name)
    )


def _candidates(program: StudentProgram, name: str) -> list[CountingFunction]:
    """The ways to call the function of that name, the likeliest first."""
    function = program.get_function(name)
    return [CountingFunction(name, arguments) for arguments in possible_arguments(function)]


def _score(program: StudentProgram, candidate: CountingFunction) -> _Score:
    right_boards = 0
    right_cells = 0
    seems_to_count = False
    for board in SAMPLE_BOARDS:
        answer = program.answer(candidate, board)
        if isinstance(answer, InputError):
            if _fails_like_counting(answer, _definition(program, candidate.name)):
                seems_to_count = True
            continue
        expected = count_bombs(board)
        if answer == expected:
            right_boards += 1
        right_cells += len(board) * len(board[0]) - len(differences(answer, expected))

        # A count is a positive number that the function does not also give without the bombs.
        without_bombs = program.answer(candidate, [[0] * len(row) for row in board])
        baseline = board if isinstance(without_bombs, InputError) else without_bombs
        if any(answer[i][j] > 0 for i, j in differences(answer, baseline)):
            seems_to_count = True
    return _Score(right_boards, seems_to_count, right_cells)


def _fails_like_counting(fault: InputError, definition: ast.AST) -> bool:
    has_loop = bool(find_nodes(definition, ast.For | ast.While))
    return fault.raised in (IndexError, EndlessError) and has_loop and _mentions_bomb(definition)


def _has_best_arguments(
    candidate: CountingFunction, scores: dict[CountingFunction, _Score]
) -> bool:
    """Whether it has the best score of all ways to call the same function."""
    same_function = [other for other in scores if other.name == candidate.name]
    return candidate == max(same_function, key=lambda other: scores[other])


def _definitions(program: StudentProgram) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in find_nodes(program.tree, ast.FunctionDef)}


def _definition(program: StudentProgram, name: str) -> ast.AST:
    """The function's `def`, or an empty tree if the file has none."""
    return _definitions(program).get(_without_class(name), ast.Module([], []))


def _without_class(name: str) -> str:
    return name.rpartition(".")[2]


def _names_mentioned(tree: ast.AST) -> set[str]:
    """The names of the variables and attributes in the code."""
    names = {node.id for node in find_nodes(tree, ast.Name)}
    return names | {node.attr for node in find_nodes(tree, ast.Attribute)}


def _mentions_bomb(definition: ast.AST) -> bool:
    return "-1" in ast.unparse(definition)


def _is_placeholder(definition: ast.AST) -> bool:
    """Whether it is still the exercise as it was handed out, with its `pass`."""
    return bool(find_nodes(definition, ast.Pass)) and not has_addition(definition)
