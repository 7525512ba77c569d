"""`Exercise`: a task and its right answers, without the solution that they came from."""

import json
from typing import NamedTuple

from sweeplib.student_code.board_function import AnswerForm
from sweeplib.student_code.goal import Case, Goal

DEFAULT_EXERCISE = "count"
DEFAULT_FILENAME = "my_loop.py"  # of its starter, the file that students complete


class Exercise(NamedTuple):
    name: str  # that of its solved file, without .py
    task: str
    goal: Goal
    cases: list[Case]  # the smallest board first
    is_packaged: bool = False

    @property
    def filename(self) -> str:
        """The starter's name. Each exercise has its own, so that one never replaces another."""
        if self.name == DEFAULT_EXERCISE:
            return DEFAULT_FILENAME
        return f"my_{self.name.removeprefix('my_')}.py"


def exercise_to_json(exercise: Exercise) -> str:
    return json.dumps(exercise._asdict() | {"goal": exercise.goal._asdict()})


def exercise_from_json(text: str) -> Exercise:
    fields = json.loads(text)
    goal = fields.pop("goal")
    goal["values"] = tuple(goal["values"])
    goal["form"] = AnswerForm(*goal["form"])
    return Exercise(goal=Goal(**goal), **fields)
