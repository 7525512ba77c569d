"""Recognise Processing's Java in a line or a file given as Python, and say what to write."""

import ast
import re

from sweeplib.support.errors import InputError

Words = tuple[str, str]  # English and Japanese

COMMENT: Words = (
    "a comment begins with #, as // divides in Python.",
    "コメントは # で始めます（Python の // は割り算です）。",
)
_SEE: Words = (
    'See "From Processing to py5" (docs/from-processing.md).',
    "「From Processing to py5」（docs/from-processing.md）に対応表があります。",
)
_TYPE = r"(?:int|float|boolean|String|color|char|double|long)\b(?:\s*\[\s*\])*"
_FOR = r"^\s*for\s*\(\s*(?:int\s+)?(\w+)\s*=\s*([^;]*?)\s*;\s*\1\s*"  # for (int i = 0; i
_LIMIT = r"\s*([^;&|]*?)\s*;\s*\1\s*"  # h; i


def _loop(python: str) -> Words:
    return (
        f"write `{python}`, and indent its body in place of {{ }}.",
        f"`{python}` と書き、{{ }} の代わりに字下げします。",
    )


# Each cure can name a group of its pattern. One of these stands for the whole line.
_STATEMENTS: dict[str, Words] = {
    r"^\s*(?:/\*|\*/)|/\*.*\*/": (
        "begin each line of a comment with #, without /* and */.",
        "コメントは /* */ で囲まずに、各行を # で始めます。",
    ),
    rf"{_FOR}<(?!=){_LIMIT}\+\+": _loop(r"for \1 in range(\2, \3):"),
    rf"{_FOR}<={_LIMIT}\+\+": _loop(r"for \1 in range(\2, \3 + 1):"),
    rf"{_FOR}>(?!=){_LIMIT}--": _loop(r"for \1 in range(\2, \3, -1):"),
    rf"{_FOR}>={_LIMIT}--": _loop(r"for \1 in range(\2, \3 - 1, -1):"),
    r"^\s*for\s*\(.*;.*;": _loop("for ... in range(start, stop, step):"),
    rf"^\s*(?:void|{_TYPE})\s+(\w+)\s*\(": (
        r"begin a function with `def \1(...):`, with no types, and indent in place of { }.",
        r"関数は型を付けずに `def \1(...):` で始め、{ } の代わりに字下げします。",
    ),
}
# A line may hold several of these.
_PARTS: dict[str, Words] = {
    rf"^\s*{_TYPE}\s+(\w+)": (
        r"drop the type, and write `\1 = ...`.",
        r"型を消して `\1 = ...` と書きます。",
    ),
    r"\bnew\s+\w+\s*\[": (
        "make a board with `[[0] * w for i in range(h)]`, and a row with `[0] * w`.",
        "二次元配列は `[[0] * w for i in range(h)]`、一次元なら `[0] * w` で作ります。",
    ),
    r"(\w+(?:\.\w+|\[[^\]]*\])*)\s*([+-])\2\s*(?:$|[;)\]])": (
        r"write `\1 \2= 1` on a line of its own, as Python has no \2\2.",
        r"Python に \2\2 はありません。`\1 \2= 1` を 1 行に書きます。",
    ),
    r"&&": ("write `and` for &&.", "&& は `and` と書きます。"),
    r"\|\|": ("write `or` for ||.", "|| は `or` と書きます。"),
    r"\S\s*!(?!=)\s*[\w(]": ("write `not ` for !.", "! は `not ` と書きます。"),
    r"\?.+:": (
        "write `a if test else b` for test ? a : b.",
        "条件 ? a : b は `a if 条件 else b` と書きます。",
    ),
    r"\belse\s+if\b": ("write `elif` for else if.", "else if は `elif` と書きます。"),
    r"^\s*\}?\s*(?:if|elif|else|while|for|def)\b[^{]*\{\s*$": (
        "end the line with a colon, and indent the block in place of { }.",
        "行の終わりを : にして、{ } の代わりに字下げします。",
    ),
}


def refuse_pde(filename: str) -> None:
    if filename.lower().endswith(".pde"):
        raise InputError(
            f"this is Processing's Java, and py5 runs Python: rewrite it as a .py file. {_SEE[0]}",
            "これは Processing（Java）のプログラムです。py5 で動かすには、Python の .py ファイルに"
            f"書き直してください。{_SEE[1]}",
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
    is_prose = is_japanese or bool(re.match(r"[A-Za-z]\S* +\(?[A-Za-z0-9]|[A-Za-z]+'[a-z]", after))
    return is_prose and _is_statement(before)


def cure_for_java(code: str) -> Words | None:
    """For a line that Python cannot read, which has had its strings taken out."""
    for pattern, (en, ja) in _STATEMENTS.items():
        if found := re.search(pattern, code):
            return _as_java(f"{found.expand(en)} {_SEE[0]}", found.expand(ja) + _SEE[1])
    cures = [
        (found.expand(en), found.expand(ja))
        for pattern, (en, ja) in _PARTS.items()
        if (found := re.search(pattern, code))
    ]
    if not cures:
        return None
    return _as_java(" Also, ".join(en for en, _ in cures), "".join(ja for _, ja in cures))


def cure_for_color(line: str) -> Words | None:
    """For a line that Python cannot read, as # makes a comment of Processing's #FF0000."""
    found = re.search(r"^[^#]*[(,=]\s*(#[0-9A-Fa-f]{6})\b", line)
    if not found:
        return None
    return _as_java(f'write the colour as text, "{found[1]}".', f'色は "{found[1]}" と書きます。')


def _as_java(en: str, ja: str) -> Words:
    return f"this is Java's way: {en}", f"これは Java の書き方です。{ja}"


def _is_statement(code: str) -> bool:
    try:
        ast.parse(code)
    except SyntaxError:
        return False
    return True
