"""Read a user's Python file, and put its faults into plain words."""

import ast
import importlib.util
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from sweeplib.errors import InputError
from sweeplib.language import translator

_STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*)""")
_LOOKALIKES = {"、": ",", "。": ".", "「": "[", "」": "]", "−": "-"}
_LOOKALIKES |= {"“": '"', "”": '"', "‘": "'", "’": "'"}


@dataclass(frozen=True)
class Source:
    """Code as it was when it was loaded: the file may have changed since."""

    text: str
    filename: str

    @property
    def is_file(self) -> bool:
        return not self.filename.startswith("<")

    def line(self, number: int) -> str:
        lines = self.text.split("\n")
        return lines[number - 1] if 0 < number <= len(lines) else ""

    def parse(self) -> ast.Module:
        return ast.parse(self.text, self.filename)


def read_source(path: Path) -> Source:
    """The file, decoded as Python itself would, whatever the locale."""
    try:
        data = path.read_bytes()
        if b"\0" in data:
            raise UnicodeError
        return Source(importlib.util.decode_source(data), str(path))
    except OSError as error:
        raise InputError(
            f"cannot read this file ({error.strerror}): check its name.",
            f"ファイルを読めません（{error.strerror}）。名前を確かめてください。",
            place=str(path),
        ) from None
    except (SyntaxError, UnicodeError):
        raise InputError(
            "this file is not UTF-8 text: save it again with the encoding UTF-8.",
            "UTF-8 のテキストではありません。文字コードを UTF-8 にして保存し直してください。",
            place=str(path),
        ) from None


def describe(error: BaseException) -> tuple[str, str]:
    """What went wrong, in English and in Japanese."""
    if isinstance(error, InputError):
        return error.en, error.ja
    if isinstance(error, SyntaxError):
        return _full_width(error) or (
            f"Python cannot read this line (SyntaxError: {error.msg}).",
            f"文法の誤りです（SyntaxError: {error.msg}）。",
        )
    detail = str(error).strip().split("\n")[0][:300]
    message = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
    if call := re.search(
        r"No matching overloads found for (?:\*static\* )?[\w.]+\.(\w+)(\(.*?\))", detail
    ):
        name = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", call[1])
        return (
            f"TypeError: {name}() cannot take {call[2]}: check the number and kind of its values "
            '(a colour is numbers, or text like "#FF0000").',
            f"TypeError: {name}() は {call[2]} を受け取れません。値の個数と種類を確かめてください"
            '（色は数か "#FF0000" の形で書きます）。',
        )
    en, ja = _likely_slip(error)
    return message + (en and f": {en}"), message + (ja and f"（{ja}）")


def place_of(filename: str, line: int | None, lang: str = "en") -> str:
    name = Path(filename).name
    return translator(lang)(f"{name}, line {line}", f"{name} の {line} 行目") if line else name


def last_line_in(error: BaseException, filename: str) -> int | None:
    """The line of that file which was running when `error` was raised."""
    if isinstance(error, SyntaxError) and error.filename == filename:
        return error.lineno
    line, entry = None, error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename == filename:
            line = entry.tb_lineno
        entry = entry.tb_next
    return line


def _likely_slip(error: BaseException) -> tuple[str, str]:
    if isinstance(error, NameError) and error.name:
        if (word := error.name.capitalize()) in ("True", "False", "None"):
            return f"write {word}.", f"{word} と書きます"
        return (
            f'check its spelling, or write "{error.name}" in quotes if it is text.',
            f'つづりを確かめてください。文字列なら "{error.name}" と引用符で囲みます',
        )
    if re.match("'(tuple|list)' object is not callable", str(error)):
        return "is a comma missing between two pairs?", "組と組の間のカンマが抜けていませんか"
    return "", ""


def _full_width(error: SyntaxError) -> tuple[str, str] | None:
    """Name the character that a Japanese input method left in the code, if there is one."""
    for char in _STRING_OR_COMMENT.sub("", error.text or ""):
        plain = _LOOKALIKES.get(char) or unicodedata.normalize("NFKC", char)
        if char.isascii() or not plain.isascii() or plain.isalpha():
            continue
        if char == "\u3000":
            return (
                "there is a full-width space here: replace it with an ordinary space.",
                "全角スペースがあります。半角スペースに直してください。",
            )
        if char.isspace():
            return None
        kind, ja = ("digit", "数字") if plain.isdigit() else ("character", "記号")
        if plain == ",":
            kind, ja = "comma", "カンマ"
        return (
            f"「{char}」 is a full-width {kind}: switch the input method off and type {plain}",
            f"「{char}」は全角の{ja}です。半角の {plain} に直してください。",
        )
    return None
