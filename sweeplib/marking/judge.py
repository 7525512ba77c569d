"""Make the verdict for one file. This is where a student's code is found right or wrong.

`judge` runs the file, finds its function for the exercise and tries that on every board. Nothing
here needs processes or threads, so it runs in a browser too. Only the verdict for a file that
could not be read, or that had to be stopped, is left to the caller.
"""

import ast
import random
import sys
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from types import FrameType

from sweeplib.counting import count_bombs
from sweeplib.marking.exercise import Exercise
from sweeplib.marking.result import (
    Finding,
    MarkingResult,
    make_result,
    message_of,
    with_line,
    with_sentence,
)
from sweeplib.marking.starter import exercise_named_in
from sweeplib.student_code import find_function
from sweeplib.student_code.board_function import BoardFunction
from sweeplib.student_code.find_function import FunctionFinder, NoFunctionError
from sweeplib.student_code.goal import Case, Goal
from sweeplib.student_code.program import Answer, StudentProgram, behaviour, parse
from sweeplib.student_code.step_limit import EndlessError
from sweeplib.student_code.stubs import captured_output
from sweeplib.student_code.submission import skipped_definitions
from sweeplib.support.errors import InputError
from sweeplib.support.language import Message
from sweeplib.support.source import Source

_MAX_SKIPPED_LINES_LISTED = 3
# By Unicode category, what a person who retypes a line puts for a character that cannot be seen.
_RETYPED_AS = {"Cf": "", "Zs": " ", "Zl": "", "Zp": ""}

_NO_ANSWER = Message("no answer was written.", "解答がまだ書かれていません。")
_CALLS_OUR_SOLUTION = Message(
    "it calls sweeplib's own count_bombs: write the loop yourself.",
    "sweeplib の count_bombs を呼び出しています。繰り返しは自分で書いてください。",
)


class _StoppedError(InputError):
    """Raised in place of running a top-level line that an earlier attempt had to stop."""


# Why a top-level line was passed over. For any other exception, its name is given.
_SKIP_REASONS: dict[type[BaseException], Message] = {
    EOFError: Message("input()", "input()"),
    SystemExit: Message("exit()", "exit()"),
    EndlessError: Message("it runs too long", "時間がかかりすぎます"),
    _StoppedError: Message("it had to be stopped", "正常に終わりません"),
}


def judge(
    source: Source,
    exercise: Exercise,
    skipped_lines: Collection[int] = (),
    report_progress: Callable[..., object] = lambda **_: None,
) -> MarkingResult:
    """Try the file's function on every case, and return the verdict. It prints nothing.

    `report_progress` is for a caller that may have to stop the code. It is called with `line=`
    before each top-level statement, with `line=None` after the last, and with `result=` as soon
    as a wrong answer is known. `skipped_lines` are top-level lines not to run in this attempt.
    """
    with captured_output(), _same_random_numbers():
        result = _run_and_judge(source, exercise, skipped_lines, report_progress)
    if result.verdict == "right":
        return result
    handed_out_for = exercise_named_in(source.text)
    if handed_out_for and handed_out_for.casefold() != exercise.name.casefold():
        return other_exercise_result(handed_out_for, exercise)
    return _mention_skipped_definition(result, source)


def other_exercise_result(name: str, exercise: Exercise) -> MarkingResult:
    sentence = Message(
        f"this is for the exercise {name}, not {exercise.name}",
        f"これは課題 {exercise.name} ではなく、課題 {name} の答案です",
    )
    return make_result("not_checked", [sentence], other_exercise=name)


@contextmanager
def _same_random_numbers() -> Iterator[None]:
    """Code that uses `random` must get the same verdict, in the same words, in every run."""
    state = random.getstate()
    random.seed(0)
    try:
        yield
    finally:
        random.setstate(state)


def _run_and_judge(
    source: Source,
    exercise: Exercise,
    skipped_lines: Collection[int],
    report_progress: Callable[..., object],
) -> MarkingResult:
    def before_statement(line: int) -> None:
        report_progress(line=line)
        if line in skipped_lines:
            raise _StoppedError("this line had to be stopped.", "この行は正常に終わりません。")

    try:
        program = StudentProgram(source, before_statement=before_statement)
        report_progress(line=None)
        function = FunctionFinder(program, exercise.goal).find()
    except NoFunctionError as error:
        return _result_without_function(program, exercise.goal, error)
    except InputError as error:
        return _cannot_run_result(source, error)
    return _FunctionJudge(program, function, exercise, report_progress).run()


class _FunctionJudge:
    """Makes the verdict for a program that has run, and whose function was found."""

    def __init__(
        self,
        program: StudentProgram,
        function: BoardFunction,
        exercise: Exercise,
        report_progress: Callable[..., object],
    ) -> None:
        self.program = program
        self.function = function
        self.exercise = exercise
        self.report_progress = report_progress

    def run(self) -> MarkingResult:
        for board, expected in self.exercise.cases:
            answer = self.program.answer(self.function, board)
            if answer != expected:
                return self._failure_result((board, expected), answer)
        if self.exercise.goal.directions and self._calls_our_solution():
            return make_result("not_attempted", [_CALLS_OUR_SOLUTION])
        return self._right_result()

    def _right_result(self) -> MarkingResult:
        count = len(self.exercise.cases)
        sentences = [Message(f"right on all {count} boards", f"全 {count} 盤面で正しい結果です")]
        sentences += self._name_tested_function()
        for statement, error in self.program.failed_statements[:_MAX_SKIPPED_LINES_LISTED]:
            where = self.program.source.where(statement.lineno)
            reason = _SKIP_REASONS.get(error.raised, Message(error.kind, error.kind))
            sentences.append(
                Message(
                    f"{where.en} was passed over ({reason.en})",
                    f"{where.ja}は除外しました（{reason.ja}）",
                )
            )
        return make_result("right", sentences)

    def _failure_result(self, case: Case, answer: Answer) -> MarkingResult:
        """The result for a function whose `answer` is not the right one for that case."""
        from sweeplib.marking.causes.diagnosis import Diagnosis  # a right file needs none of it

        if isinstance(answer, InputError):
            result = self._missing_dependency_result(answer)
            if result:
                return result
        board, _ = case
        does_nothing = behaviour(answer) in (board, NotImplementedError)
        if does_nothing and not find_function.does_any_work(self.program.tree):
            return make_result("not_attempted", [_NO_ANSWER])
        # The diagnosis runs the code many more times. If it must be stopped, this result stands.
        self.report_progress(result=self._wrong_result(Finding([]), case, answer))
        finding = Diagnosis(self.program, self.function, self.exercise).find_cause(case, answer)
        return self._wrong_result(finding, case, answer)

    def _wrong_result(self, finding: Finding, case: Case, answer: Answer) -> MarkingResult:
        if isinstance(answer, InputError):
            finding = self._with_crash(finding, answer)
        board, expected = case
        size = f"{len(board)}×{len(board[0])}"
        fails = Message(f"fails on a {size} board", f"{size} の盤面で正しい結果になりません")
        result = make_result(
            "wrong",
            [*finding.sentences, fails, *self._name_tested_function()],
            mistake=finding.mistake,
            board=board,
            actual=None if isinstance(answer, InputError) else answer,
            expected=expected,
            edit=finding.edit,
            can_replay=bool(self.exercise.goal.directions) and self.function == BoardFunction(),
        )
        return with_line(result, self.program.source, finding.line)

    def _with_crash(self, finding: Finding, crash: InputError) -> Finding:
        """Add the error that the function raised. It comes first, unless the cause is known."""
        sentence = message_of(crash)
        if not finding.mistake:
            return Finding([sentence, *finding.sentences], crash.line)
        if crash.line and crash.line != finding.line:
            where = self.program.source.where(crash.line)
            sentence = Message(f"{where.en}: {sentence.en}", f"{where.ja}: {sentence.ja}")
        return finding._replace(sentences=[*finding.sentences, sentence])

    def _name_tested_function(self) -> list[Message]:
        """A sentence that says which function was tested, or none if it is the exercise's own."""
        if self.function.name == self.exercise.goal.function and len(self.function.arguments) == 1:
            return []
        signature = find_function.signature(self.program, self.function)
        return [Message(f"tested {signature}", f"調べた関数は {signature} です")]

    def _missing_dependency_result(self, crash: InputError) -> MarkingResult | None:
        """The result if the function lacks a module, or a value that its file failed to set.

        Such a function cannot be judged. None if `crash` has another cause.
        """
        source = self.program.source
        if crash.raised is ModuleNotFoundError:
            return _cannot_run_result(source, crash)
        name = crash.undefined_name
        if not name:
            return None
        for statement, error in self.program.failed_statements:
            bound_names = find_function.names_bound_by(statement)
            if name in bound_names or "*" in bound_names:
                needs = Message(
                    f"{self.function.name} needs {name} from this line",
                    f"{self.function.name} はこの行の {name} を使っています",
                )
                result = make_result("cannot_run", [needs, message_of(error)])
                return with_line(result, source, statement.lineno)
        return None

    def _calls_our_solution(self) -> bool:
        """Whether running the function calls sweeplib's own `count_bombs`, under any name."""
        called = set()

        def record_call(frame: FrameType, *_: object) -> None:
            called.add(frame.f_code)

        previous_profiler = sys.getprofile()
        sys.setprofile(record_call)
        try:
            board, _ = self.exercise.goal.samples[0]
            self.program.answer(self.function, board)
        finally:
            sys.setprofile(previous_profiler)
        return count_bombs.__code__ in called


def _result_without_function(
    program: StudentProgram, goal: Goal, error: InputError
) -> MarkingResult:
    """The result for a program in which no function to test was found. `error` says why."""
    if not find_function.is_sketch(program) and not find_function.has_addition(program.tree):
        imports_ours = program.functions.get("count_bombs") is count_bombs
        if goal.directions and (imports_ours or ".count_bombs(" in program.source.text):
            return make_result("not_attempted", [_CALLS_OUR_SOLUTION])
        if all(map(_is_placeholder, program.tree.body)):
            return make_result("not_attempted", [_NO_ANSWER])
    return make_result("not_checked", [message_of(error)])


def _is_placeholder(statement: ast.stmt) -> bool:
    """True for `pass`, a docstring and the assignment of a constant."""
    if isinstance(statement, ast.Pass):
        return True
    return isinstance(getattr(statement, "value", None), ast.Constant)


def _cannot_run_result(source: Source, error: InputError) -> MarkingResult:
    mistake = ""
    if error.raised is SyntaxError and _has_invisible_character(source, error.line):
        mistake = "invisible_character"
    result = make_result("cannot_run", [message_of(error)], mistake=mistake)
    return with_line(result, source, error.line)


def _has_invisible_character(source: Source, line: int | None) -> bool:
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


def _mention_skipped_definition(result: MarkingResult, source: Source) -> MarkingResult:
    """Add a sentence if a notebook has a `def` in a cell that Python cannot read."""
    lines = skipped_definitions(source)
    if not lines:
        return result
    where = source.where(lines[-1])
    skipped = Message(
        f"the def in {where.en} was passed over, as Python cannot read that cell",
        f"{where.ja}の def は、そのセルに文法の誤りがあるため除外しました",
    )
    return with_sentence(result, skipped)
