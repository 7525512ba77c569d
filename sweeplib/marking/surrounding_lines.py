"""The verdict for a function that cannot be judged, because of the lines around it."""

import ast
import unicodedata

from sweeplib.marking.exercise import Exercise
from sweeplib.marking.result import MarkingResult, Verdict, make_result, message_of, with_line
from sweeplib.student_code.board_function import BoardFunction
from sweeplib.student_code.goal import Case
from sweeplib.student_code.out_of_reach import with_true_cause
from sweeplib.student_code.program import Answer, StudentProgram, parse
from sweeplib.student_code.stubs import MISSING_MODULE_ERRORS
from sweeplib.support import variables
from sweeplib.support.errors import InputError
from sweeplib.support.language import Message
from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import find_nodes

_MOST_LATER_LINES_TRIED = 100
# By Unicode category, what a person who retypes a line puts for a character that cannot be seen.
_RETYPED_AS = {"Cf": "", "Zs": " ", "Zl": "", "Zp": ""}


def cannot_run_result(source: Source, error: InputError) -> MarkingResult:
    """The verdict is `not_checked` if all that the file lacks is a module."""
    verdict: Verdict = "cannot_run"
    if error.raised in MISSING_MODULE_ERRORS:
        verdict = "not_checked"
    mistake = ""
    if error.raised is SyntaxError and _has_invisible_character(source, error.line):
        mistake = "invisible_character"
    result = make_result(verdict, [message_of(with_true_cause(error))], mistake=mistake)
    return with_line(result, source, error.line)


def result_if_a_line_is_to_blame(
    program: StudentProgram, function: BoardFunction, exercise: Exercise, case: Case, answer: Answer
) -> MarkingResult | None:
    """The function gave the wrong `answer` for `case`. None if no other line explains that."""
    if isinstance(answer, InputError) and answer.raised is NameError:
        if missing_module := program.missing_module_behind(answer):
            return cannot_run_result(program.source, missing_module)
        if result := _result_for_missing_value(program, function, answer.missing_name):
            return result
    line = _line_that_spoils(program, function, [case, *exercise.cases])
    if not line:
        return None
    sentence = Message(
        f"{function.name} is right until this line changes something that it uses: "
        "remove the line, or use another name in it",
        f"{function.name} は正しいのですが、使っている値がこの行で変わってしまいます。"
        "この行を消すか、別の名前を使ってください",
    )
    return with_line(make_result("cannot_run", [sentence]), program.source, line)


def _result_for_missing_value(
    program: StudentProgram, function: BoardFunction, name: str
) -> MarkingResult | None:
    """The result if a line that was to set `name` has failed, or has not run."""
    needs = Message(
        f"{function.name} needs {name} from this line",
        f"{function.name} はこの行の {name} を使っています",
    )
    if failed := program.failed_statement_for(name):
        statement, error = failed
        result = make_result("cannot_run", [needs, message_of(with_true_cause(error))])
        return with_line(result, program.source, statement.lineno)
    if line := _line_that_sets_global(program, function, name):
        has_not_run = Message("that line has not run", "この行は実行されていません")
        return with_line(make_result("cannot_run", [needs, has_not_run]), program.source, line)
    return None


def _line_that_sets_global(
    program: StudentProgram, function: BoardFunction, name: str
) -> int | None:
    """In another function, such as a sketch's setup()."""
    for other in find_nodes(program.tree, ast.FunctionDef):
        if other.name != function.name and name in variables.declared_global(other):
            for assignment in find_nodes(other, ast.Assign):
                if name in variables.names_set(assignment) - variables.names_read(assignment):
                    return assignment.lineno
    return None


def _line_that_spoils(
    program: StudentProgram, function: BoardFunction, cases: list[Case]
) -> int | None:
    """The line below the function such that it is right on all cases if the file ends before it.

    The definitions below that line are kept, as a helper may come last.
    """
    definitions = program.definitions_of(function.name)
    below = definitions[-1].lineno if definitions else 0
    later_lines = [
        statement.lineno
        for statement in program.tree.body
        if statement.lineno > below and not isinstance(statement, ast.FunctionDef | ast.ClassDef)
    ]
    for line in reversed(later_lines[-_MOST_LATER_LINES_TRIED:]):
        tree = program.parse()
        tree.body = [
            statement
            for statement in tree.body
            if statement.lineno < line or isinstance(statement, ast.FunctionDef | ast.ClassDef)
        ]
        shorter = program.rerun_with(tree)
        if all(shorter.answer(function, board) == right for board, right in cases):
            return line
    return None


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
