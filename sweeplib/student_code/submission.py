"""Turn a handed-in file into source: Python in any usual encoding, or a notebook."""

import ast
import re
from contextlib import suppress
from pathlib import Path

from sweeplib.runtime.hints.java_syntax import refuse_pde
from sweeplib.student_code.find_function import has_addition
from sweeplib.student_code.goal import COUNTING_BOMBS
from sweeplib.support.decoding import decode_text
from sweeplib.support.errors import InputError, unreadable
from sweeplib.support.source import NOTEBOOK_CELL, Source
from sweeplib.support.syntax_tree import find_nodes

MAX_BYTES = 20_000_000  # a notebook keeps its pictures inside
_SKIPPED_PREFIX = "#~ "  # comments out each line of a notebook cell that is not valid Python
# Matches the indentation of a line like `!ls`, `x = !ls`, `%time`, `%%bash` or `pip install`.
_MAGIC = re.compile(r"^([ \t]*)(?=(?:\w+ *= *)?(?:!(?!=)|%%?[A-Za-z])|pip3? install )", re.M)


def read_submission(path: Path, function: str = COUNTING_BOMBS.function) -> Source:
    """`function` is the name that the exercise asks for, by which a notebook's cells are chosen."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        return Source(submission_text(data, path.name, function), str(path))
    except OSError as error:
        raise unreadable(error).at(str(path)) from None
    except InputError as error:
        raise error.at(str(path)) from None


def submission_text(data: bytes, name: str, function: str = COUNTING_BOMBS.function) -> str:
    """The Python code in a file with those contents and that name."""
    refuse_pde(name)
    if len(data) > MAX_BYTES:
        raise InputError(
            f"this file is over the limit of {MAX_BYTES // 10**6} MB: keep only the code in it.",
            f"ファイルが上限の {MAX_BYTES // 10**6} MB を超えています。コードだけにしてください。",
        )
    text = decode_text(data)
    if text is None:
        raise InputError(
            "this is not a text file in an encoding that can be read: "
            "use the .py file or the notebook itself, saved as UTF-8.",
            "読める文字コードのテキストファイルではありません。"
            "UTF-8 で保存した .py ファイルか、ノートブックそのものを使ってください。",
        )
    if name.lower().endswith(".ipynb") or re.match(r'\s*\{\s*"(cells|metadata|nbformat)', text):
        return _notebook_code(text, function)
    return _valid_python(text) or text  # Colab's "download .py" keeps the ! lines


def skipped_definitions(source: Source) -> list[int]:
    """The line of each `def` in the notebook cells that were skipped as not valid Python."""
    if not source.text.startswith(NOTEBOOK_CELL):
        return []
    return [
        number
        for number, line in enumerate(source.text.split("\n"), 1)
        if re.match(rf"{_SKIPPED_PREFIX}\s*def\s", line)
    ]


def code_as_written(source: Source) -> list[str]:
    """The text of each cell of a notebook, skipped or not. Any other file is one cell."""
    if not source.text.startswith(NOTEBOOK_CELL):
        return [source.text]
    text = re.sub(f"(?m)^{_SKIPPED_PREFIX}", "", source.text)
    return re.split(f"(?m)^{NOTEBOOK_CELL}.*", text)


def _notebook_code(text: str, function: str) -> str:
    """Join a notebook's code cells, each under a comment with its number.

    A cell that is not valid Python is commented out, so that it stops no other, as in the notebook.
    But if it may be the only cell with the answer, it stays, and its syntax error is reported.
    """
    cells = _code_cells(text)
    valid_cells = [_valid_python(cell) for cell in cells]
    valid_code = [code for code in valid_cells if code]
    defined = _function_names("\n".join(valid_code))
    is_attempted = any(_has_function_that_adds(code) for code in valid_code)

    def may_hold_answer(cell: str) -> bool:
        names = _function_names(cell)
        if function not in defined and names - defined:
            return True
        return bool(names) and not is_attempted

    parts = []
    for number, (cell, code) in enumerate(zip(cells, valid_cells, strict=True), 1):
        parts.append(f"{NOTEBOOK_CELL}{number}")
        if code is not None:
            parts.append(code)
        elif may_hold_answer(cell):
            parts.append(_without_magic(cell))
        else:
            parts.append(re.sub("(?m)^", _SKIPPED_PREFIX, cell))
    return "\n".join(parts) + "\n"


def _code_cells(notebook: str) -> list[str]:
    import json

    try:
        cells = [cell for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]
        return [re.sub("\r\n?", "\n", "".join(cell["source"])).rstrip() for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(
            "this notebook is damaged: download it again as .ipynb.",
            "ノートブックが壊れています。.ipynb 形式でダウンロードし直してください。",
        ) from None


def _valid_python(text: str) -> str | None:
    """`text`, if need be without its ! and % lines. None if it is still not valid Python."""
    for attempt in text, _without_magic(text):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            ast.parse(attempt)
            return attempt
    return None


def _without_magic(text: str) -> str:
    """Replace each of IPython's shell and magic commands by `pass`."""
    return _MAGIC.sub(r"\1pass  # ", text)


def _has_function_that_adds(code: str) -> bool:
    return any(has_addition(node) for node in find_nodes(ast.parse(code), ast.FunctionDef))


def _function_names(text: str) -> set[str]:
    """The name after each `def`, found without parsing, as the text may not be valid Python."""
    return set(re.findall(r"^\s*def\s+(\w+)", text, re.M))
