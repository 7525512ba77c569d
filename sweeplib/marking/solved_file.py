"""Make an `Exercise` from a solved file, by running its function on every board.

A file that cannot serve is refused with an `InputError` that points at its line. The packaged
exercises are such files too, in the folder `exercises`.
"""

import ast
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from sweeplib.boards import Board, board_size
from sweeplib.counting import count_bombs
from sweeplib.marking.cases import all_boards, sample_boards
from sweeplib.marking.exercise import Exercise
from sweeplib.student_code.board_function import AnswerForm, BoardFunction
from sweeplib.student_code.goal import BOMB_VALUES, Case, Goal
from sweeplib.student_code.program import StudentProgram
from sweeplib.student_code.stubs import captured_output
from sweeplib.support import variables
from sweeplib.support.errors import InputError, brief
from sweeplib.support.source import Source

PACKAGED_FOLDER = Path(__file__).with_name("exercises")

_MAX_VALUES = 16
_ANY_FORM = AnswerForm(may_change_size=True, may_hold_text=True)
_CASES_COMPARED_WITH_LESSON = 50  # the largest ones


class SolvedFile:
    """A solved file whose top level has run.

    `report_line` is told of each top-level line before that runs, and last of the function's.
    """

    def __init__(
        self, source: Source, report_line: Callable[[int], object] = lambda _: None
    ) -> None:
        self.name = unicodedata.normalize("NFC", Path(source.filename).stem).strip()
        self._source = source
        self._program = self._run_top_level(report_line)
        self._definition = self._find_definition()
        self._task = self._read_task()
        self._values = self._read_values()
        self._function = BoardFunction(self._definition.name, form=_ANY_FORM)
        report_line(self._definition.lineno)

    def exercise(self) -> Exercise:
        cases = self._cases_for(all_boards(self._values))
        if all(answer == board for board, answer in cases):
            name = self._definition.name
            raise self._error_at_def(
                f"{name} leaves every board as it was, and returns no other: "
                "make it fill in the board, or return a new list of rows.",
                f"{name} はどの盤面も変えず、別の盤面も返しません。"
                "盤面を書き換えるか、新しい二次元配列を返すようにしてください。",
            )
        return Exercise(self.name, self._task, self._goal(cases), cases)

    def require_same_answers(self, exercise: Exercise) -> None:
        """Run the file anew, on the boards in the opposite order, and refuse any other answer."""
        again = SolvedFile(self._source)
        for board, answer in reversed(exercise.cases):
            if again._answer(board) != answer:
                name = self._definition.name
                raise self._error_at_def(
                    f"{name} gave two different answers for one board: its answer must depend on "
                    "the board alone, not on random numbers or on an earlier call.",
                    f"{name} が同じ盤面に対して違う答えを返しました。乱数や前の呼び出しの値を"
                    "使わず、盤面だけで答えが決まるようにしてください。",
                )

    def _goal(self, cases: list[Case]) -> Goal:
        form = AnswerForm(
            may_change_size=any(
                len(answer) != len(board) or len(answer[0]) != len(board[0])
                for board, answer in cases
            ),
            may_hold_text=any(str in map(type, row) for _, answer in cases for row in answer),
        )
        return Goal(
            function=self._definition.name,
            parameter=self._definition.args.args[0].arg,
            values=self._values,
            samples=self._cases_for(sample_boards(self._values)),
            form=form,
            directions=self._directions_counted(cases[-_CASES_COMPARED_WITH_LESSON:]),
        )

    def _directions_counted(self, cases: list[Case]) -> int | None:
        if self._values == BOMB_VALUES:
            for directions in 8, 4:
                if all(count_bombs(board, directions) == answer for board, answer in cases):
                    return directions
        return None

    def _cases_for(self, boards: list[Board]) -> list[Case]:
        return [(board, self._answer(board)) for board in boards]

    def _answer(self, board: Board) -> Board:
        with captured_output():
            answer = self._program.answer(self._function, board)
        if not isinstance(answer, InputError):
            return answer
        h, w = board_size(board)
        raise InputError(
            f"the solution fails on the {h}×{w} board {brief(board)}: {answer.en}",
            f"模範解答が {h}×{w} の盤面 {brief(board)} でエラーになります。{answer.ja}",
            place=self._source.filename,
            line=answer.line or self._definition.lineno,
        )

    def _run_top_level(self, report_line: Callable[[int], object]) -> StudentProgram:
        with captured_output():
            program = StudentProgram(self._source, before_statement=report_line, is_main=False)
        if program.failed_statements:
            statement, fault = program.failed_statements[0]
            raise fault.at(self._source.filename, fault.line or statement.lineno)
        return program

    def _find_definition(self) -> ast.FunctionDef:
        """The one function for a board that is no helper of another, or else has a docstring."""
        functions = [node for node in self._program.tree.body if isinstance(node, ast.FunctionDef)]
        candidates = list(filter(_takes_one_argument, functions))
        helpers: set[str] = set()
        for function in candidates:
            helpers |= variables.names_read(function) - {function.name}
        found = [function for function in candidates if function.name not in helpers]
        found = list(filter(ast.get_docstring, found)) or found
        if not found:
            raise InputError(
                "an exercise needs a function of the board alone, as in “def solve(cell):”.",
                "課題には、「def solve(cell):」のように盤面だけを受け取る関数が必要です。",
                place=self._source.filename,
                line=functions[-1].lineno if functions else None,
            )
        if len(found) > 1:
            first, second = found[0].name, found[1].name
            raise InputError(
                f"{first} and {second} could each be the exercise: keep one, with its helpers.",
                f"{first} と {second} のどちらが課題か分かりません。"
                "課題の関数と、それが呼び出す関数だけを残してください。",
                place=self._source.filename,
                line=found[1].lineno,
            )
        return found[0]

    def _read_task(self) -> str:
        task = (ast.get_docstring(self._definition) or "").strip()
        if not task:
            name = self._definition.name
            raise self._error_at_def(
                f'{name} has no docstring: write the task in """ """ on the line below its def.',
                f'{name} に docstring がありません。def の次の行に、問題文を """ """ で囲んで'
                "書いてください。",
            )
        return task

    def _read_values(self) -> tuple[Any, ...]:
        values = self._program.globals.get("values", BOMB_VALUES)
        if isinstance(values, tuple | list | range) and len(values) <= _MAX_VALUES:
            if all(type(value) in (int, bool, str) for value in values):
                different = tuple(dict.fromkeys(values))
                if set(different) == set(BOMB_VALUES):
                    return BOMB_VALUES
                if len(different) >= 2:
                    return different
        lines = [
            statement.lineno
            for statement in self._program.tree.body
            if "values" in variables.names_set(statement)
        ]
        raise InputError(
            f"values must list 2 to {_MAX_VALUES} different whole numbers or strings, "
            f"as in “values = (0, 1)”, not {brief(values)}.",
            f"values には、「values = (0, 1)」のように、異なる整数か文字列を 2 個から "
            f"{_MAX_VALUES} 個まで並べてください（今は {brief(values)}）。",
            place=self._source.filename,
            line=min(lines, default=None),
        )

    def _error_at_def(self, en: str, ja: str) -> InputError:
        return InputError(en, ja, place=self._source.filename, line=self._definition.lineno)


def _takes_one_argument(function: ast.FunctionDef) -> bool:
    parameters = function.args
    return bool(parameters.args) and len(parameters.args) - len(parameters.defaults) <= 1


def packaged_names() -> list[str]:
    return sorted(path.stem for path in PACKAGED_FOLDER.glob("*.py"))


@cache
def packaged_exercise(name: str, lang: str = "en") -> Exercise:
    path = PACKAGED_FOLDER / f"{name}.py"
    solved = SolvedFile(Source(path.read_text(encoding="utf-8"), str(path)))
    exercise = solved.exercise()._replace(is_packaged=True)
    if lang == "en":
        return exercise
    import tomllib

    tasks = tomllib.loads((PACKAGED_FOLDER / f"tasks.{lang}.toml").read_text(encoding="utf-8"))
    return exercise._replace(task=tasks[name])
