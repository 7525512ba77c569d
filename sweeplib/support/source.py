"""The text of a user's Python file, as it was when it was read: it may have changed since."""

import ast
from pathlib import Path
from typing import NamedTuple

from sweeplib.support.decoding import decode_text
from sweeplib.support.errors import InputError, unreadable
from sweeplib.support.language import Message

# A notebook becomes one source, in which each code cell follows this comment and its number.
NOTEBOOK_CELL = "# %% notebook cell "


class CellLine(NamedTuple):
    cell: str  # the number of a notebook's cell, or "" in a plain file
    line: int  # counted from the start of that cell


class Source(NamedTuple):
    text: str
    filename: str  # in angle brackets if the text is from no file

    @property
    def is_file(self) -> bool:
        return not self.filename.startswith("<")

    @property
    def is_notebook(self) -> bool:
        return self.text.startswith(NOTEBOOK_CELL)

    def line(self, number: int) -> str:
        """Counted from 1. "" if there is no such line."""
        lines = self.text.split("\n")
        return lines[number - 1] if 0 < number <= len(lines) else ""

    def in_cell(self, line: int) -> CellLine:
        """Where a line of this source is in the notebook that it was made from, if any."""
        found = CellLine("", line)
        if self.is_notebook:
            for number, text in enumerate(self.text.split("\n")[:line], 1):
                if text.startswith(NOTEBOOK_CELL):
                    found = CellLine(text.removeprefix(NOTEBOOK_CELL), line - number)
        return found

    def where(self, line: int) -> Message:
        """ "line 3", or for a notebook "code cell 2, line 3"."""
        cell, line = self.in_cell(line)
        if cell:
            return Message(f"code cell {cell}, line {line}", f"コードセル {cell} の {line} 行目")
        return Message(f"line {line}", f"{line} 行目")

    def with_notebook_cell(self, error: InputError) -> InputError:
        """For a notebook, whose own lines are JSON, the error with its cell and line in words."""
        if not error.line or not self.in_cell(error.line).cell:
            return error
        en, ja = self.where(error.line)
        return InputError(f"{en}: {error.en}", f"{ja}: {error.ja}", place=error.place)

    def segment(self, node: ast.expr) -> str:
        """The text of `node`. `ast.get_source_segment` gives the same, but is slow."""
        lines = self.text.encode().split(b"\n")[node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1][: node.end_col_offset]  # the offsets count bytes
        return b"\n".join(lines)[node.col_offset :].decode()

    def parse(self) -> ast.Module:
        return ast.parse(self.text, self.filename)


def read_source(path: Path) -> Source:
    try:
        text = decode_text(path.read_bytes())
    except OSError as error:
        raise unreadable(error).at(str(path)) from None
    if text is None:
        raise InputError(
            "this file is not UTF-8 text: save it again with the encoding UTF-8.",
            "UTF-8 のテキストではありません。文字コードを UTF-8 にして保存し直してください。",
            place=str(path),
        )
    return Source(text, str(path))


def read_line(filename: str, number: int | None) -> str:
    """One line of a file as it is now, to quote in a message. "" if it cannot be read."""
    try:
        return read_source(Path(filename)).line(number or 0)
    except InputError:
        return ""
