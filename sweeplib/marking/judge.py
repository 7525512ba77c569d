"""Judge one file: from its source to a verdict and a message."""

import ast
import sys
from collections.abc import Callable, Collection
from functools import partial
from types import FrameType

from sweeplib.boards import Board
from sweeplib.counting import count_bombs
from sweeplib.marking.cases import Case, all_cases, shrunk
from sweeplib.marking.result import MarkingResult, Verdict, Words, result_of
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
from sweeplib.support.source import Source

_NO_COUNTING = "no counting was written.", "数える処理がまだ書かれていません。"
_BORROWED = (
    "it calls sweeplib's own count_bombs: write the loop yourself.",
    "sweeplib の count_bombs を呼び出しています。繰り返しは自分で書いてください。",
)


class _StoppedError(InputError):
    pass


_REASONS: dict[type[BaseException], Words] = {  # for passing over a line; else its error's name
    EOFError: ("input()", "input()"),
    SystemExit: ("exit()", "exit()"),
    EndlessError: ("it runs too long", "時間がかかりすぎます"),
    _StoppedError: ("it had to be stopped", "正常に終わりません"),
}


def judge(
    source: Source,
    cases: list[Case] | None = None,
    skip: Collection[int] = (),
    tell: Callable[..., object] = lambda **_: None,
) -> MarkingResult:
    """Try the file's counting function on every case. It prints nothing.

    A host that may have to stop the code hears through `tell` of the top-level `line` that is
    running, which it can `skip` next time, and of each `result` as soon as there is one.
    """
    result = _tried(source, cases or all_cases(), skip, tell)
    if result.verdict != "right" and (lines := skipped_definitions(source)):
        en, ja = source.where(lines[-1])
        skipped = (
            f"the def in {en} was passed over, as Python cannot read that cell",
            f"{ja}の def は、そのセルに文法の誤りがあるため除外しました",
        )
        said = result_of(result.verdict, [(result.en, result.ja), skipped])
        return result._replace(en=said.en, ja=said.ja)
    return result


def _tried(
    source: Source, cases: list[Case], skip: Collection[int], tell: Callable[..., object]
) -> MarkingResult:
    def before(line: int) -> None:
        tell(line=line)
        if line in skip:
            raise _StoppedError("this line had to be stopped.", "この行は正常に終わりません。")

    with captured_output():
        try:
            program = StudentProgram(source, before=before)
            tell(line=None)
            counter = find_function.find_counting_function(program)
        except NoCountingFunctionError as absent:
            return _without_counter(program, absent)
        except InputError as fault:
            return _cannot_run(source, fault)
        return Trial(program, counter, cases, tell).run()


class Trial:
    def __init__(
        self,
        program: StudentProgram,
        counter: CountingFunction,
        cases: list[Case],
        tell: Callable[..., object],
    ) -> None:
        self.program, self.counter, self.cases, self.tell = program, counter, cases, tell

    def run(self) -> MarkingResult:
        for board, right in self.cases:
            if (got := self.program.answer(self.counter, board)) != right:
                break
        else:
            return result_of("not_attempted", [_BORROWED]) if self._borrows() else self._right()
        if isinstance(got, InputError) and (needed := self._missing(got)):
            return needed
        does_nothing = behaviour(got) in (board, NotImplementedError)
        if does_nothing and not find_function.has_addition(self.program.tree):
            return result_of("not_attempted", [_NO_COUNTING])
        return self._wrong(*shrunk(board, got, partial(self.program.answer, self.counter)))

    def _right(self) -> MarkingResult:
        count = len(self.cases)
        said = [(f"right on all {count} boards", f"全 {count} 盤面で正しい結果です")]
        said += self._tested()
        for statement, fault in self.program.passed_over[:3]:
            en, ja = self.program.source.where(statement.lineno)
            why, why_ja = _REASONS.get(fault.raised, (fault.kind, fault.kind))
            said.append((f"{en} was passed over ({why})", f"{ja}は除外しました（{why_ja}）"))
        return result_of("right", said)

    def _wrong(self, board: Board, got: Answer) -> MarkingResult:
        from sweeplib.marking.diagnosis import (
            Finding,  # a right file needs none of it
            causes,
        )

        program, counter = self.program, self.counter
        size = f"{len(board)}×{len(board[0])}"
        fails = f"fails on a {size} board", f"{size} の盤面で正しい結果になりません"
        if isinstance(got, InputError):
            known, actual = Finding([(got.en, got.ja)], got.line), None
        else:
            known, actual = Finding([]), got

        def reported(finding: Finding) -> MarkingResult:
            said = [*finding.said, fails, *self._tested()]
            result = result_of("wrong", said, mistake=finding.mistake, board=board, actual=actual)
            return _placed(result, program.source, finding.line)

        if behaviour(got) is EndlessError:
            return reported(known)
        self.tell(result=reported(known))
        return reported(causes(program, counter, board, self.cases, known))

    def _tested(self) -> list[Words]:
        if self.counter == CountingFunction():
            return []
        call = find_function.signature(self.program, self.counter)
        return [(f"tested {call}", f"調べた関数は {call} です")]

    def _missing(self, crash: InputError) -> MarkingResult | None:
        """A function cannot be judged without a module, or a value that its file failed to set."""
        source = self.program.source
        if crash.raised is ModuleNotFoundError:
            return _cannot_run(source, crash)
        name = crash.undefined_name
        for statement, fault in self.program.passed_over:
            if name and find_function.names_bound_by(statement) & {name, "*"}:
                needs = (
                    f"{self.counter.name} needs {name} from this line",
                    f"{self.counter.name} はこの行の {name} を使っています",
                )
                result = result_of("cannot_run", [needs, (fault.en, fault.ja)])
                return _placed(result, source, statement.lineno)
        return None

    def _borrows(self) -> bool:
        called = set()

        def listen(frame: FrameType, *_: object) -> None:
            called.add(frame.f_code)

        before = sys.getprofile()
        sys.setprofile(listen)
        try:
            self.program.answer(self.counter, SAMPLE_BOARDS[0])
        finally:
            sys.setprofile(before)
        return count_bombs.__code__ in called


def _without_counter(program: StudentProgram, absent: InputError) -> MarkingResult:
    verdict: Verdict = "not_attempted"
    if not find_function.is_sketch(program) and not find_function.has_addition(program.tree):
        if (
            program.functions.get(EXERCISE_FUNCTION) is count_bombs
            or ".count_bombs(" in program.source.text
        ):
            return result_of(verdict, [_BORROWED])
        if all(
            isinstance(getattr(s, "value", s), ast.Constant | ast.Pass) for s in program.tree.body
        ):
            return result_of(verdict, [_NO_COUNTING])
    return result_of("not_checked", [(absent.en, absent.ja)])


def _cannot_run(source: Source, fault: InputError) -> MarkingResult:
    from sweeplib.marking.beginner_errors import has_invisible_character

    unseen = fault.raised is SyntaxError and has_invisible_character(source, fault.line)
    result = result_of("cannot_run", [(fault.en, fault.ja)], mistake="invisible_character" * unseen)
    return _placed(result, source, fault.line)


def _placed(result: MarkingResult, source: Source, line: int | None) -> MarkingResult:
    """With the line that its first sentence is about, if there is one."""
    if not line:
        return result
    (en, ja), code = source.where(line), source.line(line).strip()[:200]
    return result._replace(en=f"{en}: {result.en}", ja=f"{ja}: {result.ja}", line=line, code=code)
