"""Marks the exercise for the playground, and gets the student's result on one board."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, chdir, contextmanager
from typing import Any

from sweeplib.boards import Board, board_size, bombs_of
from sweeplib.marking.exercise import Exercise
from sweeplib.marking.judge import judge
from sweeplib.marking.result import MarkingResult
from sweeplib.marking.retry import Attempt, judge_with_retries, lines_to_skip_next, stopped_attempt
from sweeplib.playground.comparison_picture import draw_comparison
from sweeplib.playground.running_sketch import Reply
from sweeplib.student_code.find_function import find_function
from sweeplib.student_code.goal import Case, Goal
from sweeplib.student_code.program import StudentProgram
from sweeplib.student_code.stopping import StopReason, stopped_error
from sweeplib.student_code.stubs import captured_output
from sweeplib.student_code.submission import python_source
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

    def check(
        self,
        source: Source,
        time_limit: AttemptTimeLimit,
        skipped_lines: Sequence[int] = (),
        if_restarted: Callable[[Reply], object] = lambda _: None,
    ) -> Reply:
        """Mark the code, and return the page's verdict: {kind, title, paragraphs, line, board}.

        `board` is the smallest one that the code gets wrong, or None. session.py explains the
        last two arguments.
        """

        def attempt(skipped: list[int]) -> Attempt:
            progress: dict[str, Any] = {}

            def attempt_if_stopped(reason: StopReason) -> Attempt:
                error = stopped_error(reason)
                return stopped_attempt(error, progress.get("line"), progress.get("result"))

            def report(**news: object) -> None:
                progress.update(news)
                stopped = attempt_if_stopped("unfinished")
                if more_lines := lines_to_skip_next(stopped, skipped):
                    if_restarted({"skippedLines": more_lines})
                else:
                    if_restarted({"verdict": self._verdict(stopped.result)})

            try:
                with time_limit():
                    return Attempt(judge(own_source, self.exercise, skipped, report))
            except InputError:
                return attempt_if_stopped("unfinished")
            except MemoryError:
                return attempt_if_stopped("memory")

        goal = self.exercise.goal
        own_source = python_source(source.text, self.exercise.filename, goal.function)
        with _out_of_reach_of_files():
            result = judge_with_retries(attempt, skipped_lines)
        self._last_checked_code, self._last_result = source.text, result
        return self._verdict(result)

    def _verdict(self, result: MarkingResult) -> Reply:
        t = self._t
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


def result_on(source: Source, board: Board, goal: Goal) -> Board:
    """The answer that the file's function gives for `board`. What it prints meanwhile is shown."""
    try:
        with captured_output():
            program = StudentProgram(source)
            function = find_function(program, goal)
    except InputError as fault:
        raise fault.at(source.filename) from None
    answer = program.answer(function, board)
    if isinstance(answer, InputError):
        raise answer.at(source.filename)
    return answer


@contextmanager
def _out_of_reach_of_files() -> Iterator[None]:
    """As in the sandbox of `check`, the code finds no files beside it, and can write none."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.chmod(folder, 0o555)
        yield


def _capitalize_first_word(message: str) -> str:
    """Capitalize a plain English word, but not a name from the code, such as count_bombs."""
    if re.match(r"[a-z]+ ", message):
        return message[0].upper() + message[1:]
    return message
