"""Recognise a file that answers another exercise than the one that is being marked.

`judge` goes by the comment with which a file was handed out. Here a file that has none is known by
its answers, its `def` line or its `values`.
"""

import ast
from contextlib import suppress
from functools import cache
from pathlib import Path

from sweeplib.marking.exercise import Exercise
from sweeplib.marking.judge import other_exercise_result
from sweeplib.marking.result import MarkingResult, with_sentence
from sweeplib.marking.solved_file import (
    SolvedFile,
    packaged_exercise,
    packaged_file,
    packaged_names,
)
from sweeplib.marking.starter import exercise_named_in
from sweeplib.student_code.find_function import FunctionFinder
from sweeplib.student_code.goal import Goal
from sweeplib.student_code.program import StudentProgram
from sweeplib.student_code.stubs import captured_output
from sweeplib.support.errors import InputError
from sweeplib.support.language import Message
from sweeplib.support.source import Source


def allow_for_other_exercise(
    result: MarkingResult, source: Source, exercise: Exercise
) -> MarkingResult:
    """`result`, unless the file is for another exercise: then one that says how to mark it."""
    if result.verdict in ("wrong", "not_checked") and not result.other_exercise:
        with captured_output(), suppress(InputError):
            result = _compare_with_others(result, StudentProgram(source), exercise)
    name = result.other_exercise
    if not name:
        return result
    if name in packaged_names():
        option = Message(f"--exercise {name}", f"--exercise {name}")
    else:
        option = Message("--exercise and its solved file", "--exercise とその解答ファイル")
    return with_sentence(
        result, Message(f"mark it with {option.en}", f"{option.ja} を指定して採点してください")
    )


def _compare_with_others(
    result: MarkingResult, program: StudentProgram, exercise: Exercise
) -> MarkingResult:
    is_handed_out_for_this = bool(exercise_named_in(program.source.text))
    others = [name for name in packaged_names() if not _is_same(name, exercise)]
    for name in others:
        if not _is_right_for(program, name):
            continue
        if not is_handed_out_for_this:
            return other_exercise_result(name, exercise)
        sentence = Message(
            f"it would be right for the exercise {name}",
            f"課題 {name} の答えとしては正しい結果です",
        )
        return with_sentence(result, sentence)

    defined = {node.name for node in program.tree.body if isinstance(node, ast.FunctionDef)}
    if is_handed_out_for_this or exercise.goal.function in defined:
        return result
    for name in others:
        if _packaged_goal(name).function in defined:
            return other_exercise_result(name, exercise)
    if _is_solved_file_with_other_values(program, exercise):
        return other_exercise_result(Path(program.source.filename).stem, exercise)
    return result


def _is_solved_file_with_other_values(program: StudentProgram, exercise: Exercise) -> bool:
    if "values" not in program.globals:
        return False
    values = SolvedFile(program.source).goal_from_samples().values  # raises if it is none
    return set(values) != set(exercise.goal.values)


@cache
def _packaged_goal(name: str) -> Goal:
    return packaged_file(name).goal_from_samples()


def _is_same(name: str, exercise: Exercise) -> bool:
    """A teacher's own file may hold the same task as a packaged one."""
    return _packaged_goal(name).samples == exercise.goal.samples


def _is_right_for(program: StudentProgram, name: str) -> bool:
    finder = FunctionFinder(program, _packaged_goal(name))
    try:
        function = finder.find()
    except InputError:
        return False
    if not finder.is_right_on_samples(function):
        return False
    cases = packaged_exercise(name).cases
    return all(program.answer(function, board) == expected for board, expected in cases)
