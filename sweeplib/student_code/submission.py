"""Turn a handed-in file into source: Python in any usual encoding, or a notebook."""

import ast
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from sweeplib.runtime.hints.java_syntax import refuse_pde
from sweeplib.student_code.find_function import EXERCISE_FUNCTION, has_addition
from sweeplib.support.decoding import decode_text
from sweeplib.support.errors import InputError, unreadable
from sweeplib.support.source import NOTEBOOK_CELL, Source
from sweeplib.support.syntax_tree import find_nodes

MAX_BYTES = 20_000_000  # a notebook keeps its pictures inside
_SKIPPED = "#~ "  # before each line of a cell that is no Python
_MAGIC = re.compile(r"^([ \t]*)(?=(?:\w+ *= *)?(?:!(?!=)|%%?[A-Za-z])|pip3? install )", re.M)


def read_submission(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        return Source(submission_text(data, path.name), str(path))
    except OSError as error:
        raise unreadable(error).at(str(path)) from None
    except InputError as error:
        raise error.at(str(path)) from None


def submission_text(data: bytes, name: str) -> str:
    refuse_pde(name)
    if len(data) > MAX_BYTES:
        raise InputError(
            f"this file is over the limit of {MAX_BYTES // 10**6} MB: keep only the code in it.",
            f"ファイルが上限の {MAX_BYTES // 10**6} MB を超えています。コードだけにしてください。",
        )
    text = decode_text(data)
    if text is None:
        raise InputError(
            "this is not a text file: use the .py file or the notebook itself.",
            "テキストファイルではありません。.py ファイルかノートブックそのものを使ってください。",
        )
    if name.lower().endswith(".ipynb") or re.match(r'\s*\{\s*"(cells|metadata|nbformat)', text):
        return _notebook(text)
    return _runnable(text) or text  # Colab's "download .py" keeps the ! lines


def skipped_definitions(source: Source) -> list[int]:
    """The line of each `def` in a notebook's cells that are no Python."""
    lines = source.text.split("\n") if source.text.startswith(NOTEBOOK_CELL) else []
    return [n for n, line in enumerate(lines, 1) if re.match(rf"{_SKIPPED}\s*def\s", line)]


def _notebook(text: str) -> str:
    """Its code cells in order. As in the notebook, one that is no Python stops no other."""
    import json

    try:
        cells: list[Any] = [c for c in json.loads(text)["cells"] if c["cell_type"] == "code"]
        texts = [re.sub("\r\n?", "\n", "".join(cell["source"])).rstrip() for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(
            "this notebook is damaged: download it again as .ipynb.",
            "ノートブックが壊れています。.ipynb 形式でダウンロードし直してください。",
        ) from None
    runnable = list(map(_runnable, texts))
    defined = _functions("\n".join(filter(None, runnable)))
    trees = map(ast.parse, filter(None, runnable))
    is_attempted = any(
        has_addition(node) for tree in trees for node in find_nodes(tree, ast.FunctionDef)
    )
    parts = []
    for number, (cell, code) in enumerate(zip(texts, runnable, strict=True), 1):
        # A slip in the only cell that may hold the answer is a fault to report, not to hide.
        is_new = EXERCISE_FUNCTION not in defined and _functions(cell) - defined
        is_needed = is_new or (_functions(cell) and not is_attempted)
        hidden = re.sub("(?m)^", _SKIPPED, cell) if cell else ""
        parts += [
            f"{NOTEBOOK_CELL}{number}",
            code or (_without_magic(cell) if is_needed else hidden),
        ]
    return "\n".join(parts) + "\n"


def _runnable(text: str) -> str | None:
    """`text`, if need be without its ! and % lines, or None if it is still no Python."""
    for attempt in text, _without_magic(text):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            ast.parse(attempt)
            return attempt
    return None


def _without_magic(text: str) -> str:
    return _MAGIC.sub(r"\1pass  # ", text)


def _functions(text: str) -> set[str]:
    return set(re.findall(r"^\s*def\s+(\w+)", text, re.M))
