"""Describe an exception to a beginner, with a hint on what to do, in English and in Japanese."""

import re
from types import FrameType

from sweeplib.recorder.unsupported import Unsupported
from sweeplib.runtime.hints.brackets import hint_for_brackets
from sweeplib.runtime.hints.java_syntax import (
    COMMENT_HINT,
    has_java_comment,
    hint_for_color,
    hint_for_java,
)
from sweeplib.runtime.hints.processing_habits import hint_for_sketch, snake_case
from sweeplib.runtime.hints.python_wording import (
    Problem,
    RejectedJavaCall,
    first_line,
    identify_problem,
    rejected_java_call,
)
from sweeplib.runtime.hints.stray_characters import hint_for_stray_character
from sweeplib.support.language import Message

_STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*)""")

# These hints follow Python's own text. Where that says enough, the English hint is empty.
_NO_HINT = Message("", "")
_ALIGN_INDENT = Message(
    "line it up with the other lines of its block.",
    "字下げを、同じブロックのほかの行とそろえてください",
)
_CANNOT_IMPORT = Message("", "読み込めません。名前を確かめてください")
_BAD_VALUE = Message("", "この値は使えません")

_HINTS_BY_PROBLEM = {
    Problem.MISSING_COLON: Message("end the line with a colon.", "行の終わりに : を付けます"),
    Problem.ASSIGNMENT_AS_COMPARISON: Message(
        "== compares, and = stores.", "比較は ==、代入は = です"
    ),
    Problem.UNCLOSED_STRING: Message("close the quotes.", "引用符を閉じてください"),
    Problem.UNBALANCED_BRACKETS: Message("count the brackets.", "かっこの対応を確かめてください"),
    Problem.MISSING_INDENT: Message("indent this line.", "この行を字下げしてください"),
    Problem.MISALIGNED_INDENT: _ALIGN_INDENT,
    Problem.MISSING_COMMA: Message("is a comma missing?", "カンマが抜けていませんか"),
    Problem.TUPLE_CALLED: Message(
        "is a comma missing before a (, or is it an index, which goes in [ ]?",
        "( の前のカンマが抜けていませんか。添字なら [ ] で囲みます",
    ),
    Problem.LIST_CALLED: Message("an index goes in [ ].", "添字は [ ] で囲みます"),
    Problem.FLOAT_INDEX: Message(
        "an index is a whole number, so divide with //.",
        "添字は整数にします。割り算なら // を使います",
    ),
    Problem.TUPLE_INDEX: Message(
        "one [ ] takes one index, as in cell[i][j].",
        "1 つの [ ] に書ける添字は 1 つです。cell[i][j] のように書きます",
    ),
    Problem.OTHER_NON_INTEGER_INDEX: Message("an index is a whole number.", "添字は整数にします"),
    Problem.TEXT_PLUS_NUMBER: Message(
        "write str(x) to join a number to text.",
        "文字列につなぐ数は str(x) と書きます",
    ),
    Problem.NO_LENGTH_ATTRIBUTE: Message(
        "write len(x) for x.length.", "x.length は len(x) と書きます"
    ),
    Problem.WRONG_COUNT_TO_UNPACK: Message("", "変数と値の個数が合いません"),
}
# For an error with no hint above. The type must match exactly: a subclass may mean another thing.
_HINTS_BY_TYPE: dict[type[BaseException], Message] = {
    TabError: _ALIGN_INDENT,
    UnboundLocalError: Message(
        "check its spelling, and give it a value before this line.",
        "この変数にはまだ値がありません。つづりと、先に代入しているかを確かめてください",
    ),
    ImportError: _CANNOT_IMPORT,
    ModuleNotFoundError: _CANNOT_IMPORT,
    FileNotFoundError: Message("", "ファイルが見つかりません"),
    KeyError: Message("", "そのキーは辞書にありません"),
    AssertionError: Message("", "assert の条件が成り立ちません"),
    ValueError: _BAD_VALUE,
    OverflowError: _BAD_VALUE,
    IndexError: Message("", "添字が範囲外"),
    ZeroDivisionError: Message("", "0 で割っています"),
    AttributeError: Message("", "その名前はありません。つづりを確かめてください"),
    TypeError: Message("", "値の種類か個数が合いません"),
    MemoryError: Message("look for a list that grows without end.", "リストが増え続けていませんか"),
    RecursionError: Message(
        "does a function call itself for ever?",
        "関数が自分を呼び続けていませんか",
    ),
}


def describe_error(error: BaseException, frame: FrameType | None, line: int, code: str) -> Message:
    """What `error` means, and what to do about it.

    `frame` and `line` are where it was raised in the user's own code, if that is known.
    `code` is the text of that line.
    """
    if isinstance(error, SyntaxError):
        return _describe_syntax_error(error)
    if isinstance(error, NameError):  # Python takes ー1 for a name
        if hint := hint_for_stray_character(error.name or ""):
            return hint
    if frame:
        if hint := _hint_for_comment_read_as_division(error, code):
            return hint
        if hint := hint_for_sketch(error, frame, line) or hint_for_brackets(error, frame, code):
            type_name = type(error).__name__
            return Message(f"{type_name}: {hint.en}", f"{type_name}: {hint.ja}。")
    if isinstance(error, Unsupported):
        return Message(
            f"{error.call} is not among the py5 calls that can be recorded as shapes and text.",
            f"{error.call} は、図形や文字として記録できる py5 の命令ではありません。",
        )
    if isinstance(error, SystemExit):
        return Message(
            "exit() ends the program before its work is done: remove it.",
            "exit() でプログラムが途中で終わってしまいます。削除してください。",
        )
    if identify_problem(error) is Problem.NO_INPUT_TO_READ:
        return Message(
            "input() waits for typing, which never comes: put the value in the code.",
            "input() は入力を待ち続けます。値はプログラムの中に書いてください。",
        )
    if call := rejected_java_call(error):
        return _describe_rejected_call(call)
    return _python_text_with_hint(error)


def _describe_syntax_error(error: SyntaxError) -> Message:
    line = error.text or ""
    code = _without_strings_and_comment(line)
    if has_java_comment(code):
        return COMMENT_HINT
    if hint := hint_for_color(line) or hint_for_stray_character(code) or hint_for_java(code):
        return hint
    en = f"Python cannot read this line (SyntaxError: {error.msg})"
    ja = f"文法の誤りです（SyntaxError: {error.msg}）。"
    hint = _general_hint(error)
    if hint == _NO_HINT:
        return Message(f"{en}.", ja)
    return Message(f"{en}: {hint.en}", f"{ja}{hint.ja}。")


def _describe_rejected_call(call: RejectedJavaCall) -> Message:
    name = snake_case(call.method)
    types = call.argument_types
    en = f"TypeError: {name}() cannot take {types}: check the number and kind of its values"
    ja = f"TypeError: {name}() は {types} を受け取れません。値の個数と種類を確かめてください"
    if call.has_text_argument:
        en += ' (a colour is numbers, or text like "#FF0000")'
        ja += '（色は数か "#FF0000" の形で書きます）'
    return Message(f"{en}.", f"{ja}。")


def _python_text_with_hint(error: BaseException) -> Message:
    text = type(error).__name__
    if detail := first_line(error):
        text += f": {detail}"
    hint = _general_hint(error)
    en = f"{text}: {hint.en}" if hint.en else text
    ja = f"{text}（{hint.ja}）" if hint.ja else text
    return Message(en, ja)


def _hint_for_comment_read_as_division(error: BaseException, line: str) -> Message | None:
    """The hint for a one-word // comment, which Python reads as division by a variable."""
    if not isinstance(error, NameError | TypeError):
        return None
    code = _without_strings_and_comment(line)
    _, _, divisor = code.partition("//")
    divisor = divisor.strip()
    first_word = re.split(r"\W", divisor)[0]
    if type(error) is NameError and error.name == first_word:
        return Message(
            f"NameError: name '{error.name}' is not defined: if it is a comment, write # for //, "
            "which divides in Python. Else check its spelling.",
            f"NameError: 「{error.name}」がコメントなら、// を # に直します（// は割り算です）。"
            "変数なら、つづりを確かめてください。",
        )
    if divisor.isidentifier() and identify_problem(error) is Problem.NONE_FLOOR_DIVIDED:
        return COMMENT_HINT
    return None


def _without_strings_and_comment(line: str) -> str:
    """A line without its # comment, and with its strings made empty."""
    return _STRING_OR_COMMENT.sub(lambda found: "" if found[0].startswith("#") else '""', line)


def _general_hint(error: BaseException) -> Message:
    """The hint that follows from the exception alone, without a look at the code."""
    if type(error) is NameError and error.name:
        return _hint_for_undefined_name(error.name)
    problem = identify_problem(error)
    if problem in _HINTS_BY_PROBLEM:
        return _HINTS_BY_PROBLEM[problem]
    return _HINTS_BY_TYPE.get(type(error), _NO_HINT)


def _hint_for_undefined_name(name: str) -> Message:
    constant = "None" if name == "null" else name.capitalize()
    if constant in ("True", "False", "None"):
        return Message(f"write {constant}.", f"{constant} と書きます")
    return Message(
        f'check its spelling, or write "{name}" in quotes if it is text.',
        f'つづりを確かめてください。文字列なら "{name}" と引用符で囲みます',
    )
