"""Make the verdict for one file. This is where a student's code is found right or wrong.

`judge` runs the file, finds its counting function and tries that on every board. Nothing here
needs processes or threads, so it runs in a browser too. Only the verdict for a file that could
not be read, or that had to be stopped, is left to the caller.
"""

import ast
import sys
from collections.abc import Callable, Collection
from functools import partial
from types import FrameType

from sweeplib.boards import Board
from sweeplib.counting import count_bombs
from sweeplib.marking.cases import Case, all_cases, shrink_failing_board
from sweeplib.marking.result import Finding, MarkingResult, join_sentences, make_result, message_of
from sweeplib.student_code import find_function
from sweeplib.student_code.find_function import (
    EXERCISE_FUNCTION,
    SAMPLE_BOARDS,
    NoCountingFunctionError,
)
from sweeplib.student_code.program import (
    Answer,
    CountingFunction,
    StudentProgram,
    behaviour,
)
from sweeplib.student_code.step_limit import EndlessError
from sweeplib.student_code.stubs import captured_output
from sweeplib.student_code.submission import skipped_definitions
from sweeplib.support.errors import InputError
from sweeplib.support.language import Message
from sweeplib.support.source import Source

_MAX_SKIPPED_LINES_LISTED = 3
_MAX_CODE_LENGTH = 200

_NO_COUNTING = Message("no counting was written.", "数える処理がまだ書かれていません。")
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
    cases: list[Case] | None = None,
    skipped_lines: Collection[int] = (),
    report_progress: Callable[..., object] = lambda **_: None,
) -> MarkingResult:
    """Try the file's counting function on every case, and return the verdict. It prints nothing.

    `report_progress` is for a caller that may have to stop the code. It is called with `line=`
    before each top-level statement, with `line=None` after the last, and with `result=` as soon
    as a wrong answer is known. `skipped_lines` are top-level lines not to run in this attempt.
    """
    with captured_output():
        result = _run_and_judge(source, cases or all_cases(), skipped_lines, report_progress)
    if result.verdict == "right":
        return result
    return _mention_skipped_definition(result, source)


def _run_and_judge(
    source: Source,
    cases: list[Case],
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
        function = find_function.find_counting_function(program)
    except NoCountingFunctionError as error:
        return _result_without_function(program, error)
    except InputError as error:
        return _cannot_run_result(source, error)
    return _FunctionJudge(program, function, cases, report_progress).run()


class _FunctionJudge:
    """Makes the verdict for a program that has run, and whose counting function was found."""

    def __init__(
        self,
        program: StudentProgram,
        function: CountingFunction,
        cases: list[Case],
        report_progress: Callable[..., object],
    ) -> None:
        self.program = program
        self.function = function
        self.cases = cases
        self.report_progress = report_progress

    def run(self) -> MarkingResult:
        for board, expected in self.cases:
            answer = self.program.answer(self.function, board)
            if answer != expected:
                return self._failure_result(board, answer)
        if self._calls_our_solution():
            return make_result("not_attempted", [_CALLS_OUR_SOLUTION])
        return self._right_result()

    def _right_result(self) -> MarkingResult:
        count = len(self.cases)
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

    def _failure_result(self, board: Board, answer: Answer) -> MarkingResult:
        """The result for a function whose `answer` for `board` is not the right one."""
        if isinstance(answer, InputError):
            result = self._missing_dependency_result(answer)
            if result:
                return result
        does_nothing = behaviour(answer) in (board, NotImplementedError)
        if does_nothing and not find_function.has_addition(self.program.tree):
            return make_result("not_attempted", [_NO_COUNTING])
        solve = partial(self.program.answer, self.function)
        board, answer = shrink_failing_board(board, answer, solve)
        return self._diagnosed_result(board, answer)

    def _diagnosed_result(self, board: Board, answer: Answer) -> MarkingResult:
        from sweeplib.marking.diagnosis import find_cause  # a right file needs none of it

        if isinstance(answer, InputError):
            finding = Finding([message_of(answer)], answer.line)
        else:
            finding = Finding([])
        undiagnosed = self._wrong_result(finding, board, answer)
        if behaviour(answer) is EndlessError:
            return undiagnosed
        # The diagnosis runs the code many more times. If it must be stopped, this result stands.
        self.report_progress(result=undiagnosed)
        finding = find_cause(self.program, self.function, board, self.cases, finding)
        return self._wrong_result(finding, board, answer)

    def _wrong_result(self, finding: Finding, board: Board, answer: Answer) -> MarkingResult:
        size = f"{len(board)}×{len(board[0])}"
        fails = Message(f"fails on a {size} board", f"{size} の盤面で正しい結果になりません")
        result = make_result(
            "wrong",
            [*finding.sentences, fails, *self._name_tested_function()],
            mistake=finding.mistake,
            board=board,
            actual=None if isinstance(answer, InputError) else answer,
        )
        return _with_line(result, self.program.source, finding.line)

    def _name_tested_function(self) -> list[Message]:
        """A sentence that says which function was tested, or none if it is the exercise's own."""
        if self.function == CountingFunction():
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
                return _with_line(result, source, statement.lineno)
        return None

    def _calls_our_solution(self) -> bool:
        """Whether running the function calls sweeplib's own `count_bombs`, under any name."""
        called = set()

        def record_call(frame: FrameType, *_: object) -> None:
            called.add(frame.f_code)

        previous_profiler = sys.getprofile()
        sys.setprofile(record_call)
        try:
            self.program.answer(self.function, SAMPLE_BOARDS[0])
        finally:
            sys.setprofile(previous_profiler)
        return count_bombs.__code__ in called


def _result_without_function(program: StudentProgram, error: InputError) -> MarkingResult:
    """The result for a program in which no counting function was found. `error` says why."""
    if not find_function.is_sketch(program) and not find_function.has_addition(program.tree):
        imports_ours = program.functions.get(EXERCISE_FUNCTION) is count_bombs
        if imports_ours or ".count_bombs(" in program.source.text:
            return make_result("not_attempted", [_CALLS_OUR_SOLUTION])
        if all(map(_is_placeholder, program.tree.body)):
            return make_result("not_attempted", [_NO_COUNTING])
    return make_result("not_checked", [message_of(error)])


def _is_placeholder(statement: ast.stmt) -> bool:
    """True for `pass`, a docstring and the assignment of a constant."""
    if isinstance(statement, ast.Pass):
        return True
    return isinstance(getattr(statement, "value", None), ast.Constant)


def _cannot_run_result(source: Source, error: InputError) -> MarkingResult:
    from sweeplib.marking.beginner_errors import has_invisible_character

    mistake = ""
    if error.raised is SyntaxError and has_invisible_character(source, error.line):
        mistake = "invisible_character"
    result = make_result("cannot_run", [message_of(error)], mistake=mistake)
    return _with_line(result, source, error.line)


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
    message = join_sentences([Message(result.en, result.ja), skipped])
    return result._replace(en=message.en, ja=message.ja)


def _with_line(result: MarkingResult, source: Source, line: int | None) -> MarkingResult:
    """Add the line that the result's first sentence is about, if there is one."""
    if not line:
        return result
    where = source.where(line)
    return result._replace(
        en=f"{where.en}: {result.en}",
        ja=f"{where.ja}: {result.ja}",
        line=line,
        code=source.line(line).strip()[:_MAX_CODE_LENGTH],
    )
