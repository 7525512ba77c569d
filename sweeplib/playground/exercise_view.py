"""Marks the exercise for the playground, and gets the student's result on one board."""

import re
import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from sweeplib.boards import Board, board_size, bombs_of
from sweeplib.marking.exercise import Exercise
from sweeplib.marking.judge import judge
from sweeplib.marking.result import MarkingResult
from sweeplib.marking.retry import Attempt, judge_with_retries
from sweeplib.playground.comparison_picture import draw_comparison
from sweeplib.playground.running_sketch import Reply
from sweeplib.student_code.find_function import FunctionFinder
from sweeplib.student_code.goal import Case, Goal
from sweeplib.student_code.program import StudentProgram
from sweeplib.student_code.stubs import captured_output
from sweeplib.support.errors import InputError
from sweeplib.support.language import translator
from sweeplib.support.source import Source

# Returns a context that raises InputError if the code in it takes too long.
AttemptTimeLimit = Callable[[], AbstractContextManager[Any]]


class ExerciseView:
    """Where a method takes a `board`, that is one that a verdict gave, or None for a sample."""

    def __init__(self, exercise: Exercise, lang: str) -> None:
        self.exercise = exercise
        self._t = translator(lang)
        self._lang = lang
        self._last_checked_code = ""
        self._last_result: MarkingResult | None = None

    def check(self, source: Source, time_limit: AttemptTimeLimit) -> Reply:
        """Mark the code, and return the page's verdict: {kind, title, paragraphs, line, board}.

        `board` is the smallest one that the code gets wrong, or None.
        """
        t = self._t
        result = self._judge_alone(source, time_limit)
        self._last_checked_code, self._last_result = source.text, result
        titles = {
            "right": t("✓ Right", "✓ 正解"),
            "wrong": t("× Not right yet", "× まだ正しくありません"),
            "not_attempted": t("Not attempted yet", "まだ書かれていません"),
            "cannot_run": t("It cannot run", "実行できません"),
            "not_checked": t("Not checked", "判定できません"),
        }
        paragraphs = [_capitalize_first_word(result.message(self._lang))]
        if result.board:
            advice = t(
                "The picture shows the smallest board that fails.",
                "図は、正しい結果にならない最小の盤面です。",
            )
            if result.can_replay:
                advice += t(" Replay your loop to see why.", "トレースして原因を探しましょう。")
            paragraphs.append(advice)
        return {
            "kind": result.verdict,
            "title": titles[result.verdict],
            "paragraphs": paragraphs,
            "line": result.line,
            "board": result.board,
        }

    def replay_settings(self, source: Source, board: Board | None) -> dict[str, Any]:
        """Return the ★ values with which the sketch `walkthrough` follows this code."""
        board, _ = self._case(board)
        h, w = board_size(board)
        return {
            "h": h,
            "w": w,
            "bombs": bombs_of(board),
            "directions": self.exercise.goal.directions,
            "loop": source.filename,
            "autoplay": False,
        }

    def draw_result(self, source: Source, board: Board | None) -> tuple[Reply, InputError | None]:
        """Return the picture of the student's result, and the error that left it with none."""
        case = self._case(board)
        board, _ = case
        fault = None
        try:
            actual: Board | None = result_on(source, board, self.exercise.goal)
        except InputError as error:
            actual, fault = None, error
        # Code that keeps a value between calls, or uses chance, may do otherwise than it did in
        # the check. The picture must show what the verdict speaks of.
        checked = self._last_result
        if checked and checked.board == board and source.text == self._last_checked_code:
            actual = checked.actual
        return draw_comparison(case, actual, self.exercise.goal, self._t), fault

    def _case(self, board: Board | None) -> Case:
        for case in self.exercise.cases:
            given, _ = case
            if given == board:
                return case
        samples = self.exercise.goal.samples
        for given, expected in samples:
            if len({value for row in expected for value in row}) > 1:  # a blank one shows little
                return given, expected
        return samples[0]

    def _judge_alone(self, source: Source, time_limit: AttemptTimeLimit) -> MarkingResult:
        """Judge it in an empty folder: once it is handed in, it cannot import the page's files."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, Path(source.filename).name)
            path.write_text(source.text, encoding="utf-8", errors="replace")  # for errors' hints
            return self._judge_in_time(Source(source.text, str(path)), time_limit)

    def _judge_in_time(self, source: Source, time_limit: AttemptTimeLimit) -> MarkingResult:
        def attempt(skipped_lines: list[int]) -> Attempt:
            progress: dict[str, Any] = {}
            try:
                with time_limit():
                    return Attempt(judge(source, self.exercise, skipped_lines, progress.update))
            except InputError as timeout:
                stopped = MarkingResult("cannot_run", timeout.en, timeout.ja)
                return Attempt(progress.get("result", stopped), progress.get("line"))

        return judge_with_retries(attempt)


def result_on(source: Source, board: Board, goal: Goal) -> Board:
    """The answer that the file's function gives for `board`. What it prints meanwhile is shown."""
    try:
        with captured_output():
            program = StudentProgram(source)
            function = FunctionFinder(program, goal).find()
    except InputError as fault:
        raise fault.at(source.filename) from None
    answer = program.answer(function, board)
    if isinstance(answer, InputError):
        raise answer.at(source.filename)
    return answer


def _capitalize_first_word(message: str) -> str:
    """Capitalize a plain English word, but not a name from the code, such as count_bombs."""
    if re.match(r"[a-z]+ ", message):
        return message[0].upper() + message[1:]
    return message
