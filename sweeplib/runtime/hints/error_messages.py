"""What an exception means to a beginner, in English and in Japanese."""

import re
import unicodedata
from types import FrameType

from sweeplib.recorder.unsupported import Unsupported
from sweeplib.runtime.hints.java_syntax import (
    COMMENT,
    Words,
    cure_for_color,
    cure_for_java,
    has_java_comment,
)
from sweeplib.runtime.hints.processing_habits import cure_in_sketch, snake_case
from sweeplib.support.source import read_line

_STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*)""")
_LOOKALIKES = {"、": ",", "。": ".", "「": "[", "」": "]", "−": "-", "ー": "-"}
_CURLY_QUOTES = {"“": '"', "”": '"', "‘": "'", "’": "'"}
_LONG_VOWEL = re.compile("(?<=[ぁ-ヺ])ー+")  # anywhere else, it is what the minus key typed
_SLIPS = {  # by a pattern in the exception's kind and text
    "expected ':'": ("end the line with a colon.", "行の終わりに : を付けます"),
    "meant '=='": ("== compares, and = stores.", "比較は ==、代入は = です"),
    "unterminated .*string": ("close the quotes.", "引用符を閉じてください"),
    "never closed|unmatched|does not match opening": (
        "count the brackets.",
        "かっこの対応を確かめてください",
    ),
    "expected an indented": ("indent this line.", "この行を字下げしてください"),
    "unexpected indent|unindent|tabs and spaces": (
        "line it up with the other lines of its block.",
        "字下げを、同じブロックのほかの行とそろえてください",
    ),
    "forgot a comma|'tuple' object is not callable": (
        "is a comma missing?",
        "カンマが抜けていませんか",
    ),
    "'list' object is not callable": ("an index goes in [ ].", "添字は [ ] で囲みます"),
    "^UnboundLocalError": (
        "check its spelling, and give it a value before this line.",
        "この変数にはまだ値がありません。つづりと、先に代入しているかを確かめてください",
    ),
    "^(ModuleNotFound|Import)Error": ("", "読み込めません。名前を確かめてください"),
    "^FileNotFoundError": ("", "ファイルが見つかりません"),
    "has no attribute 'length'": ("write len(x) for x.length.", "x.length は len(x) と書きます"),
    "^KeyError": ("", "そのキーは辞書にありません"),
    "^AssertionError": ("", "assert の条件が成り立ちません"),
    "values to unpack": ("", "変数と値の個数が合いません"),
    "^(Value|Overflow)Error": ("", "この値は使えません"),
    "^IndexError": ("", "添字が範囲外"),
    "^ZeroDivisionError": ("", "0 で割っています"),
    "^AttributeError": ("", "その名前はありません。つづりを確かめてください"),
    "indices must be integers.*float": (
        "an index is a whole number, so divide with //.",
        "添字は整数にします。割り算なら // を使います",
    ),
    "can only concatenate str|for \\+: .(int|float). and .str.": (
        "write str(x) to join a number to text.",
        "文字列につなぐ数は str(x) と書きます",
    ),
    "indices must be integers": ("an index is a whole number.", "添字は整数にします"),
    "^TypeError": ("", "値の種類か個数が合いません"),
    "^MemoryError": ("look for a list that grows without end.", "リストが増え続けていませんか"),
    "^RecursionError": (
        "does a function call itself for ever?",
        "関数が自分を呼び続けていませんか",
    ),
}


def in_words(error: BaseException, frame: FrameType | None = None, line: int = 0) -> Words:
    """`frame` and `line` are where it was raised in the user's own code, if that is known."""
    if isinstance(error, SyntaxError):
        return _syntax_error(error)
    if isinstance(error, NameError) and (stray := _stray_character(error.name or "")):
        return stray  # Python takes ー1 for a name
    if frame and (cure := _comment_read_as_division(error, frame, line)):
        return cure
    if frame and (cure := cure_in_sketch(error, frame, line)):
        return f"{type(error).__name__}: {cure[0]}", f"{type(error).__name__}: {cure[1]}。"
    if isinstance(error, Unsupported):
        return (
            f"{error.call} is not among the py5 calls that can be recorded as shapes and text.",
            f"{error.call} は、図形や文字として記録できる py5 の命令ではありません。",
        )
    if isinstance(error, SystemExit):
        return (
            "exit() ends the program before its work is done: remove it.",
            "exit() でプログラムが途中で終わってしまいます。削除してください。",
        )
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return (
            "input() waits for typing, which never comes: put the value in the code.",
            "input() は入力を待ち続けます。値はプログラムの中に書いてください。",
        )
    detail = str(error).strip().split("\n")[0][:300]
    if call := re.search(
        r"No matching overloads found for (?:\*static\* )?[\w.]+\.(\w+)(\(.*?\))", detail
    ):
        name = snake_case(call[1])
        has_text = "str" in call[2]
        return (
            f"TypeError: {name}() cannot take {call[2]}: check the number and kind of its values"
            + (' (a colour is numbers, or text like "#FF0000").' if has_text else "."),
            f"TypeError: {name}() は {call[2]} を受け取れません。値の個数と種類を確かめてください"
            + ('（色は数か "#FF0000" の形で書きます）。' if has_text else "。"),
        )
    message = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
    en, ja = _likely_slip(error)
    return message + (en and f": {en}"), message + (ja and f"（{ja}）")


def _syntax_error(error: SyntaxError) -> Words:
    code = _without_strings(error.text or "")
    if has_java_comment(code):
        return COMMENT
    if cure := cure_for_color(error.text or ""):
        return cure
    if cure := _stray_character(code) or cure_for_java(code):
        return cure
    en, ja = _likely_slip(error)
    return (
        f"Python cannot read this line (SyntaxError: {error.msg}){en and ': '}{en or '.'}",
        f"文法の誤りです（SyntaxError: {error.msg}）。{ja}{ja and '。'}",
    )


def _comment_read_as_division(error: BaseException, frame: FrameType, line: int) -> Words | None:
    """A short // comment can be good Python: it divides by a variable of that name."""
    if not isinstance(error, NameError | TypeError):
        return None
    code = _without_strings(read_line(frame.f_code.co_filename, line))
    divisor = code.partition("//")[2].strip()
    if type(error) is NameError and error.name == re.split(r"\W", divisor)[0]:
        return (
            f"NameError: name '{error.name}' is not defined: if it is a comment, write # for //, "
            "which divides in Python. Else check its spelling.",
            f"NameError: 「{error.name}」がコメントなら、// を # に直します（// は割り算です）。"
            "変数なら、つづりを確かめてください。",
        )
    if divisor.isidentifier() and "for //: 'NoneType'" in str(error):
        return COMMENT
    return None


def _without_strings(code: str) -> str:
    """A line without its # comment, and with its strings made empty."""
    return _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else '""', code)


def _likely_slip(error: BaseException) -> Words:
    if type(error) is NameError and error.name:
        word = "None" if error.name == "null" else error.name.capitalize()
        if word in ("True", "False", "None"):
            return f"write {word}.", f"{word} と書きます"
        return (
            f'check its spelling, or write "{error.name}" in quotes if it is text.',
            f'つづりを確かめてください。文字列なら "{error.name}" と引用符で囲みます',
        )
    said = f"{type(error).__name__}: {error}"
    return next((words for slip, words in _SLIPS.items() if re.search(slip, said)), ("", ""))


def _stray_character(code: str) -> Words | None:
    """Name the character that an input method or a web page left in the code, if there is one."""
    for char in _LONG_VOWEL.sub("", code):
        plain = _LOOKALIKES.get(char) or unicodedata.normalize("NFKC", char)
        if straight := _CURLY_QUOTES.get(char):
            return (
                f"「{char}」 is a curly quote: type the straight {straight}. "
                "On an iPad, switch off Smart Punctuation in the keyboard's settings.",
                f"「{char}」は曲がった引用符です。半角のまっすぐな {straight} に直してください。"
                "iPad では、キーボードの設定で「スマート句読点」をオフにします。",
            )
        if char == "\u3000":
            return (
                "there is a full-width space here: replace it with an ordinary space.",
                "全角スペースがあります。半角スペースに直してください。",
            )
        if unicodedata.category(char) in ("Cf", "Zs", "Zl", "Zp") and char != " ":
            return (
                f"an invisible character from a web page (U+{ord(char):04X}) is on this line: "
                "retype the line.",
                f"ウェブページからのコピーで入る、見えない文字（U+{ord(char):04X}）があります。"
                "この行を入力し直してください。",
            )
        if not char.isascii() and plain.isascii() and not plain.isalpha():
            kind, ja = ("digit", "数字") if plain.isdigit() else ("character", "記号")
            if plain == ",":
                kind, ja = "comma", "カンマ"
            return (
                f"「{char}」 is a full-width {kind}: switch the input method off and type {plain}",
                f"「{char}」は全角の{ja}です。半角の {plain} に直してください。",
            )
    return None
