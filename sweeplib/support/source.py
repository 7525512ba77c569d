"""A user's Python file, as it was when it was read: it may have changed since."""

import ast
import importlib.util
from pathlib import Path
from typing import NamedTuple

from sweeplib.support.errors import InputError, unreadable

NOTEBOOK_CELL = "# %% notebook cell "  # with its number, it heads each cell of a notebook's source


class Source(NamedTuple):
    text: str
    filename: str

    @property
    def is_file(self) -> bool:
        return not self.filename.startswith("<")

    def line(self, number: int) -> str:
        lines = self.text.split("\n")
        return lines[number - 1] if 0 < number <= len(lines) else ""

    def in_cell(self, line: int) -> tuple[str, int]:
        """The number of the notebook's cell, or "" in a plain file, and the line within that."""
        lines = self.text.split("\n")[:line] if self.text.startswith(NOTEBOOK_CELL) else []
        for start, text in reversed(list(enumerate(lines, 1))):
            if text.startswith(NOTEBOOK_CELL):
                return text.removeprefix(NOTEBOOK_CELL), line - start
        return "", line

    def where(self, line: int) -> tuple[str, str]:
        """A line as its author can find it, in both languages."""
        cell, line = self.in_cell(line)
        if cell:
            return f"code cell {cell}, line {line}", f"コードセル {cell} の {line} 行目"
        return f"line {line}", f"{line} 行目"

    def segment(self, node: ast.expr) -> str:
        """As `ast.get_source_segment`, which goes through the whole text letter by letter."""
        *upper, last = self.text.encode().split(b"\n")[node.lineno - 1 : node.end_lineno]
        return b"\n".join([*upper, last[: node.end_col_offset]])[node.col_offset :].decode()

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
        raise unreadable(error).at(str(path)) from None
    except (SyntaxError, UnicodeError):
        raise InputError(
            "this file is not UTF-8 text: save it again with the encoding UTF-8.",
            "UTF-8 のテキストではありません。文字コードを UTF-8 にして保存し直してください。",
            place=str(path),
        ) from None
