"""Turn a handed-in file into source: Python in any usual encoding, or a notebook.

`decode_submission` only reads the text. `python_source` parses it, so on the desktop it is called
in the sandbox.
"""

import ast
import json
import re
from contextlib import suppress

from sweeplib.runtime.hints.java_syntax import refuse_pde
from sweeplib.support.decoding import decode_text
from sweeplib.support.errors import InputError
from sweeplib.support.source import NOTEBOOK_CELL, Source
from sweeplib.support.syntax_tree import find_nodes

MAX_BYTES = 20_000_000  # a notebook keeps its pictures inside
_SKIPPED_PREFIX = "#~ "  # comments out each line of a notebook that Python cannot read
# Matches the indentation of a line that only IPython can read.
_MAGIC = re.compile(
    r"""^([ \t]*)(?=
        (\w+\ *=\ *)?(!(?!=)|%%?[A-Za-z])  # !ls, x = !ls, %pwd, %%bash
        | pip3?\ install\b
        | \?\??[\w.]+\ *$ | [\w.]+\?\??\ *$  # ?len, len?
    )""",
    re.MULTILINE | re.VERBOSE,
)
# A cell such as %%writefile or %%timeit, whose definitions the notebook does not get.
_CELL_RUN_ELSEWHERE = re.compile(r"\s*%%(?!(time|capture|prun)\b)")
_NOT_PYTHON = SyntaxError, ValueError, RecursionError, MemoryError


def decode_submission(data: bytes, name: str) -> str:
    """The code in a file with those contents and that name. A notebook's cells are joined."""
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
        return _joined(_code_cells(text))
    return text


def python_source(text: str, filename: str, function: str) -> Source:
    """The Python in what `decode_submission` gave. Every line stays where it is.

    `function` is the name that the exercise asks for, by which a notebook's cells are chosen.
    """
    if text.startswith(NOTEBOOK_CELL):
        cells = re.split(rf"(?m)^{NOTEBOOK_CELL}\d+\n", text)[1:]
        return Source(_notebook_code([cell.rstrip() for cell in cells], function), filename)
    return Source(_valid_python(text) or text, filename)  # Colab's "download .py" keeps ! lines


def skipped_definitions(source: Source) -> list[int]:
    """The line of each `def` in the notebook cells that were skipped as not valid Python."""
    if not source.is_notebook:
        return []
    return [
        number
        for number, line in enumerate(source.text.split("\n"), 1)
        if re.match(rf"{_SKIPPED_PREFIX}\s*def\s", line)
    ]


def has_addition(tree: ast.AST) -> bool:
    """Whether the code adds anything up, as even a poor attempt at counting does."""
    for node in ast.walk(tree):
        match node:
            case ast.AugAssign() | ast.UAdd() | ast.Name("sum") | ast.Attribute(_, "count" | "sum"):
                return True
            case ast.For() | ast.While() | ast.FunctionDef():
                if find_nodes(node, ast.Add | ast.Sub):
                    return True
    return False


def _joined(cells: list[str]) -> str:
    """Each cell under a comment with its number."""
    return "".join(f"{NOTEBOOK_CELL}{number}\n{cell}\n" for number, cell in enumerate(cells, 1))


def _notebook_code(cells: list[str], function: str) -> str:
    """A cell that is not valid Python is commented out, so that it stops no other, as in IPython.

    But if it may be the only cell with the answer, it stays, and its syntax error is reported.
    """
    cells = [_as_ipython_takes_it(cell) for cell in cells]
    valid_cells = [_runnable_part(cell) for cell in cells]
    valid_code = [code for code in valid_cells if code]
    defined = _function_names("\n".join(valid_code))
    is_attempted = any(_has_function_that_adds(code) for code in valid_code)

    def may_hold_answer(cell: str) -> bool:
        names = _function_names(cell)
        if function not in defined and names - defined:
            return True
        return bool(names) and not is_attempted

    parts = []
    for cell, code in zip(cells, valid_cells, strict=True):
        if code is not None:
            parts.append(code)
        elif may_hold_answer(cell):
            parts.append(_without_magic(cell))
        else:
            parts.append(_commented_out(cell))
    return _joined(parts)


def _as_ipython_takes_it(cell: str) -> str:
    """Without the indent of its first line, pasted >>> prompts, or a %time before a statement."""
    if first_line := re.search(r"(?m)^([ \t]*)\S", cell):
        cell = re.sub(f"(?m)^{first_line[1]}", "", cell)
    if cell.lstrip().startswith(">>>"):
        cell = re.sub(r"(?m)^(>>>|\.\.\.)( |$)", "", cell)
    return re.sub(r"(?m)^([ \t]*)%time +", r"\1", cell)


def _runnable_part(cell: str) -> str | None:
    """IPython compiles a cell's statements one by one, so those above a stray `return` do run.

    None if it cannot parse the cell or compile a function in it, or would not run it as Python.
    """
    code = _valid_python(cell)
    if code is None or _CELL_RUN_ELSEWHERE.match(cell):
        return None
    lines = code.split("\n")
    for statement in ast.parse(code).body:
        try:
            compile(ast.Module([statement], []), "<cell>", "exec")
        except _NOT_PYTHON:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                return None
            goes_on = bool(find_nodes(statement, ast.Await))  # IPython allows that anywhere
            skipped = slice(statement.lineno - 1, statement.end_lineno if goes_on else None)
            lines[skipped] = map(_commented_out, lines[skipped])
            if not goes_on:
                break
    code = "\n".join(lines)
    # Once the cells are joined, this import could only stand in the first.
    return re.sub("(?m)^(?=from __future__ import [\\w, ]+$)", "pass  # ", code)


def _commented_out(code: str) -> str:
    return re.sub("(?m)^", _SKIPPED_PREFIX, code)


def _code_cells(notebook: str) -> list[str]:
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
        with suppress(*_NOT_PYTHON):
            ast.parse(attempt)
            return attempt
    return None


def _without_magic(text: str) -> str:
    """Replace each of IPython's shell and magic commands by `pass`."""
    lines = text.split("\n")
    is_continued = False  # by a backslash
    for number, line in enumerate(lines):
        lines[number] = f"# {line}" if is_continued else _MAGIC.sub(r"\1pass  # ", line)
        is_continued = lines[number] != line and line.endswith("\\")
    return "\n".join(lines)


def _has_function_that_adds(code: str) -> bool:
    return any(has_addition(node) for node in find_nodes(ast.parse(code), ast.FunctionDef))


def _function_names(text: str) -> set[str]:
    """The name after each `def`, found without parsing, as the text may not be valid Python."""
    return set(re.findall(r"^\s*def\s+(\w+)", text, re.M))
