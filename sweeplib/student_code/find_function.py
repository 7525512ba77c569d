"""Find the function that answers the exercise in a student's file, whatever its name.

A candidate is a function of the file together with one guess at its arguments. Candidates are
tried on a few sample boards, and the one with the best score is taken.
"""

import ast
from itertools import chain
from typing import NamedTuple

from sweeplib.boards import BOMB, Board, bombs_of
from sweeplib.counting import count_bombs
from sweeplib.student_code.arguments import possible_arguments, required_parameters, unwrap_function
from sweeplib.student_code.board_function import BoardFunction
from sweeplib.student_code.goal import Goal
from sweeplib.student_code.program import MODULE_NAME, StudentProgram, get_function
from sweeplib.student_code.step_limit import EndlessError
from sweeplib.support import variables
from sweeplib.support.errors import InputError
from sweeplib.support.syntax_tree import find_nodes


class NoFunctionError(InputError):
    """The file runs, but holds nothing that can be tried on a board."""


class _Score(NamedTuple):
    """How well a candidate does on the sample boards. Scores are compared as tuples."""

    right_boards: int
    is_attempt: bool  # it worked a value out, or failed in a way that is typical of such loops
    right_cells: int


class FunctionFinder:
    def __init__(self, program: StudentProgram, goal: Goal) -> None:
        self._program = program
        self._goal = goal

    def find(self) -> BoardFunction:
        """The function to test. Raises `InputError` if there is none.

        It is the goal's own if the student has written one, so that no other can pass in its place.
        """
        asked_for = self._goal.function
        names = [name for name in self._function_names() if _without_class(name) == asked_for]
        if names:
            if not _is_placeholder(self._definition(asked_for)) or not self.best_other_function():
                return self._best_function_asked_for(names)
        else:
            for statement, fault in self._program.failed_statements:
                if asked_for in names_bound_by(statement):
                    raise fault
        function = self.best_other_function() or self._first_that_resembles_an_attempt()
        if function is None:
            raise self._no_function_error()
        return function

    def best_other_function(self) -> BoardFunction | None:
        """The best candidate, the goal's own function aside. None if none seems to be an attempt.

        A helper of a function for the whole board is left out, so it cannot pass in its place.
        """
        scores = {}
        for name in self._other_function_names():
            for candidate in self._candidates(name):
                scores[candidate] = self._score(candidate)
        attempts = [candidate for candidate, score in scores.items() if score.is_attempt]
        for_whole_board = [
            candidate
            for candidate in attempts
            if not candidate.is_for_one_cell and _has_best_arguments(candidate, scores)
        ]
        helpers: set[str] = set()
        for candidate in for_whole_board:
            helpers |= _names_mentioned(self._definition(candidate.name))
        eligible = [
            candidate
            for candidate in attempts
            if candidate in for_whole_board or _without_class(candidate.name) not in helpers
        ]
        return max(eligible, key=lambda candidate: scores[candidate], default=None)

    def is_right_on_samples(self, function: BoardFunction) -> bool:
        samples = self._goal.samples
        return all(self._program.answer(function, board) == right for board, right in samples)

    def _best_function_asked_for(self, names: list[str]) -> BoardFunction:
        """The best candidate among `names`, the functions and methods with the goal's name."""
        candidates = [candidate for name in names for candidate in self._candidates(name)]
        if not candidates:
            name, board = self._goal.function, self._goal.parameter
            raise NoFunctionError(
                f"{name} must take ({board}) to be tested.",
                f"{name} の引数が ({board}) でないため、調べられません。",
            )
        if len(candidates) == 1:
            return candidates[0]
        return max(candidates, key=self._score)

    def _first_that_resembles_an_attempt(self) -> BoardFunction | None:
        """A function that adds and mentions a cell's value, though it works nothing out."""
        for name in self._other_function_names():
            definition = self._definition(name)
            if has_addition(definition) and self._mentions_a_value(definition):
                if candidates := self._candidates(name):
                    return candidates[0]
        return None

    def _no_function_error(self) -> InputError:
        if is_sketch(self._program):
            return NoFunctionError(
                "this is a sketch with no function for the exercise.",
                "課題の関数のないスケッチです。",
            )
        for statement, fault in self._program.failed_statements:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                return fault
        def_line = f"def {self._goal.function}({self._goal.parameter}):"
        values = self._goal.values_in_words
        return NoFunctionError(
            f"there is no function for the exercise: put the loop in “{def_line}”; {values.en}.",
            f"課題の関数がありません。繰り返しを「{def_line}」の中に書いてください。{values.ja}。",
        )

    def _function_names(self) -> list[str]:
        """The file's own functions and methods, and the goal's from anywhere but sweeplib."""
        names = []
        for name, value in self._program.functions.items():
            if name == self._goal.function and value is not count_bombs:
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

    def _other_function_names(self) -> list[str]:
        """The functions besides the goal's own that may be the answer, the last one first.

        One that has another job is included only if it is right, so it is never marked wrong.
        """
        names = []
        for name in reversed(self._function_names()):
            if name == self._goal.function:
                continue
            if self._has_another_job(name):
                if not any(map(self.is_right_on_samples, self._candidates(name))):
                    continue
            names.append(name)
        return names

    def _has_another_job(self, name: str) -> bool:
        """Whether it is a generator, or a sketch's function that is not about a board given to it.

        The latter has no loop and no index, or works on the sketch's global variables.
        """
        definition = self._definition(name)
        if find_nodes(definition, ast.Yield | ast.YieldFrom):
            return True
        if not is_sketch(self._program):
            return False
        if not find_nodes(definition, ast.For | ast.While | ast.comprehension | ast.Subscript):
            return True
        tree = self._program.tree
        global_names = variables.top_level_variables(tree) | variables.declared_global(tree)
        local_names = variables.parameters(definition) | variables.names_set(definition)
        used_names = {node.id for node in find_nodes(definition, ast.Name)}
        return bool(used_names & (global_names - local_names))

    def _candidates(self, name: str) -> list[BoardFunction]:
        """The ways to call the function of that name, the likeliest first."""
        function = get_function(self._program.functions, name)
        candidates = [
            BoardFunction(name, arguments, self._goal.form)
            for arguments in possible_arguments(function)
        ]
        if _can_go_cell_by_cell(self._goal):
            return candidates
        return [candidate for candidate in candidates if not candidate.is_for_one_cell]

    def _score(self, candidate: BoardFunction) -> _Score:
        right_boards = 0
        right_cells = 0
        is_attempt = False
        for board, expected in self._goal.samples:
            answer = self._program.answer(candidate, board)
            if isinstance(answer, InputError):
                if self._fails_like_an_attempt(answer, self._definition(candidate.name)):
                    is_attempt = True
                continue
            if answer == expected:
                right_boards += 1
            pairs = zip(chain(*answer), chain(*expected), strict=False)
            right_cells += sum(value == right for value, right in pairs)
            is_right_change = answer == expected and answer != board
            if is_right_change or self._works_a_value_out(candidate, board, answer):
                is_attempt = True
        return _Score(right_boards, is_attempt, right_cells)

    def _works_a_value_out(self, candidate: BoardFunction, board: Board, answer: Board) -> bool:
        """Whether `answer` has a new value, such as a count, that a blank board does not get."""
        blank = [[self._goal.values[0]] * len(row) for row in board]
        for_blank = self._program.answer(candidate, blank)
        if isinstance(for_blank, InputError):
            for_blank = board
        cells = zip(chain(*answer), chain(*board), chain(*for_blank), strict=False)
        return any(
            value not in (given, value_for_blank) and (isinstance(value, str) or value > 0)
            for value, given, value_for_blank in cells
        )

    def _fails_like_an_attempt(self, fault: InputError, definition: ast.AST) -> bool:
        has_loop = bool(find_nodes(definition, ast.For | ast.While))
        is_typical = fault.raised in (IndexError, EndlessError)
        return is_typical and has_loop and self._mentions_a_value(definition)

    def _mentions_a_value(self, definition: ast.AST) -> bool:
        code = ast.unparse(definition)
        return any(repr(value) in code for value in self._goal.values[1:])

    def _definition(self, name: str) -> ast.AST:
        """The function's `def`, or an empty tree if the file has none."""
        return _definitions(self._program).get(_without_class(name), ast.Module([], []))


def signature(program: StudentProgram, function: BoardFunction) -> str:
    """Its name and required parameters as its author wrote them: "around(board, r, c)"."""
    parameters = required_parameters(get_function(program.functions, function.name))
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


def does_any_work(tree: ast.AST) -> bool:
    """Whether the code adds anything up, or builds or changes a list in a function or a loop."""
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef() | ast.For() | ast.While() if _builds_or_changes_list(node):
                return True
    return has_addition(tree)


def _builds_or_changes_list(tree: ast.AST) -> bool:
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(ctx=ast.Store()) | ast.ListComp() | ast.Slice():
                return True
            case ast.Call(ast.Attribute()):  # such as row.append(x) or row.reverse()
                return True
    return False


def names_bound_by(statement: ast.stmt) -> set[str]:
    """The names that a top-level statement sets."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    aliases = find_nodes(statement, ast.alias)
    imported = {(alias.asname or alias.name).partition(".")[0] for alias in aliases}
    return imported | variables.names_set(statement)


def _can_go_cell_by_cell(goal: Goal) -> bool:
    """Whether a function for one cell can be right, given that it is not asked about bombs."""
    if goal.form.may_change_size:
        return False
    return all(right[i][j] == BOMB for board, right in goal.samples for i, j in bombs_of(board))


def _has_best_arguments(candidate: BoardFunction, scores: dict[BoardFunction, _Score]) -> bool:
    """Whether it has the best score of all ways to call the same function."""
    same_function = [other for other in scores if other.name == candidate.name]
    return candidate == max(same_function, key=lambda other: scores[other])


def _definitions(program: StudentProgram) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in find_nodes(program.tree, ast.FunctionDef)}


def _without_class(name: str) -> str:
    return name.rpartition(".")[2]


def _names_mentioned(tree: ast.AST) -> set[str]:
    """The names of the variables and attributes in the code."""
    names = {node.id for node in find_nodes(tree, ast.Name)}
    return names | {node.attr for node in find_nodes(tree, ast.Attribute)}


def _is_placeholder(definition: ast.AST) -> bool:
    """Whether it is still the exercise as it was handed out, with its `pass`."""
    return bool(find_nodes(definition, ast.Pass)) and not does_any_work(definition)
