"""Recognise Processing's Java in a line or a file given as Python, and say what to write."""

import ast
import re

from sweeplib.support.errors import InputError
from sweeplib.support.language import Message

COMMENT_HINT = Message(
    "a comment begins with #, as // divides in Python.",
    "コメントは # で始めます（Python の // は割り算です）。",
)
_SEE_GUIDE = Message(
    'See "From Processing to py5" (docs/from-processing.md).',
    "「From Processing to py5」（docs/from-processing.md）に対応表があります。",
)
_TYPE = r"(?:int|float|boolean|String|color|char|double|long)\b(?:\s*\[\s*\])*"
_FOR = r"^\s*for\s*\(\s*(?:int\s+)?(\w+)\s*=\s*([^;]*?)\s*;\s*\1\s*"  # for (int i = 0; i
_LIMIT = r"\s*([^;&|]*?)\s*;\s*\1\s*"  # h; i
# Two words in a row, or a word like "don't": neither can be a divisor.
_START_OF_ENGLISH_PROSE = r"[A-Za-z]\S* +\(?[A-Za-z0-9]|[A-Za-z]+'[a-z]"


def _loop_hint(python: str) -> Message:
    return Message(
        f"write “{python}”, and indent its body in place of {{ }}.",
        f"「{python}」と書き、{{ }} の代わりに字下げします。",
    )


# Hints by a pattern in the code. A hint may refer to its pattern's groups, as \1.
# Each of these covers the whole line, so only the first that matches is given.
_STATEMENT_HINTS: dict[str, Message] = {
    r"^\s*(?:/\*|\*/)|/\*.*\*/": Message(
        "begin each line of a comment with #, without /* and */.",
        "コメントは /* */ で囲まずに、各行を # で始めます。",
    ),
    rf"{_FOR}<(?!=){_LIMIT}\+\+": _loop_hint(r"for \1 in range(\2, \3):"),
    rf"{_FOR}<={_LIMIT}\+\+": _loop_hint(r"for \1 in range(\2, \3 + 1):"),
    rf"{_FOR}>(?!=){_LIMIT}--": _loop_hint(r"for \1 in range(\2, \3, -1):"),
    rf"{_FOR}>={_LIMIT}--": _loop_hint(r"for \1 in range(\2, \3 - 1, -1):"),
    r"^\s*for\s*\(.*;.*;": _loop_hint("for ... in range(start, stop, step):"),
    rf"^\s*(?:void|{_TYPE})\s+(\w+)\s*\(": Message(
        r"begin a function with “def \1(...):”, with no types, and indent in place of { }.",
        r"関数は型を付けずに「def \1(...):」で始め、{ } の代わりに字下げします。",
    ),
}
# Each of these covers a part of a line, so all that match are given.
_PART_HINTS: dict[str, Message] = {
    rf"^\s*{_TYPE}\s+(\w+)": Message(
        r"drop the type, and write “\1 = ...”.",
        r"型を消して「\1 = ...」と書きます。",
    ),
    r"\bnew\s+\w+\s*\[": Message(
        "make a board with “[[0] * w for i in range(h)]”, and a row with “[0] * w”.",
        "二次元配列は「[[0] * w for i in range(h)]」、一次元なら「[0] * w」で作ります。",
    ),
    r"(\w+(?:\.\w+|\[[^\]]*\])*)\s*([+-])\2\s*(?:$|[;)\]])": Message(
        r"write “\1 \2= 1” on a line of its own, as Python has no \2\2.",
        r"Python に \2\2 はありません。「\1 \2= 1」を 1 行に書きます。",
    ),
    r"&&": Message("write “and” for &&.", "&& は「and」と書きます。"),
    r"\|\|": Message("write “or” for ||.", "|| は「or」と書きます。"),
    r"\S\s*!(?!=)\s*[\w(]": Message("write “not” for !.", "! は「not」と書きます。"),
    r"\?.+:": Message(
        "write “a if test else b” for test ? a : b.",
        "条件 ? a : b は「a if 条件 else b」と書きます。",
    ),
    r"\belse\s+if\b": Message("write “elif” for else if.", "else if は「elif」と書きます。"),
    r"^\s*\}?\s*(?:if|elif|else|while|for|def)\b[^{]*\{\s*$": Message(
        "end the line with a colon, and indent the block in place of { }.",
        "行の終わりを : にして、{ } の代わりに字下げします。",
    ),
}


def refuse_pde(filename: str) -> None:
    """Raise an InputError if the file is a .pde, Processing's own kind of sketch."""
    if filename.lower().endswith(".pde"):
        raise InputError(
            "this is Processing's Java, and py5 runs Python: rewrite it as a .py file. "
            f"{_SEE_GUIDE.en}",
            "これは Processing（Java）のプログラムです。py5 で動かすには、Python の .py ファイルに"
            f"書き直してください。{_SEE_GUIDE.ja}",
            place=filename,
        )


def has_java_comment(code: str) -> bool:
    """Whether // begins a comment in this line, which has had its strings taken out."""
    before, slashes, after = (part.strip() for part in code.partition("//"))
    if not slashes:
        return False
    if not before or before.endswith((";", ":", "{", "}", ",")):  # nothing there can be divided
        return True
    is_japanese = bool(re.search("[ぁ-ヺ一-鿿★]", after))
    is_english = bool(re.match(_START_OF_ENGLISH_PROSE, after))
    return (is_japanese or is_english) and _is_statement(before)


def hint_for_java(code: str) -> Message | None:
    """The hint for Java in a line that Python cannot read, which has had its strings taken out."""
    if hints := _matching_hints(_STATEMENT_HINTS, code):
        first = hints[0]
        return _java_hint(f"{first.en} {_SEE_GUIDE.en}", first.ja + _SEE_GUIDE.ja)
    if hints := _matching_hints(_PART_HINTS, code):
        en = " Also, ".join(hint.en for hint in hints)
        ja = "".join(hint.ja for hint in hints)
        return _java_hint(en, ja)
    return None


def hint_for_color(line: str) -> Message | None:
    """The hint for a colour written as Processing's #FF0000, which Python takes for a comment."""
    found = re.search(r"^[^#]*[(,=]\s*(#[0-9A-Fa-f]{6})\b", line)
    if not found:
        return None
    return _java_hint(f'write the colour as text, "{found[1]}".', f'色は "{found[1]}" と書きます。')


def _matching_hints(hints: dict[str, Message], code: str) -> list[Message]:
    """The hints whose patterns are found in `code`, with their groups filled in."""
    matching = []
    for pattern, hint in hints.items():
        if found := re.search(pattern, code):
            matching.append(Message(found.expand(hint.en), found.expand(hint.ja)))
    return matching


def _java_hint(en: str, ja: str) -> Message:
    return Message(f"this is Java's way: {en}", f"これは Java の書き方です。{ja}")


def _is_statement(code: str) -> bool:
    try:
        ast.parse(code)
    except SyntaxError:
        return False
    return True
