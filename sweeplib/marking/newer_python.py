"""Keep a student from failing because the teacher's Python is older than the playground's."""

import ast
import sys
from collections.abc import Iterator
from importlib import import_module

from sweeplib.marking.result import MarkingResult, make_result, with_line
from sweeplib.student_code.submission import code_as_written
from sweeplib.support.language import Message
from sweeplib.support.source import Source

PLAYGROUND_PYTHON = (3, 14)

_THIS_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
_NEWER_VERSION = ".".join(map(str, PLAYGROUND_PYTHON))
_HOW_TO_MARK = Message(
    "to mark it, open it in the playground and press Check, "
    f"or run sweeplib under Python {_NEWER_VERSION}",
    "プレイグラウンドで開いて「答え合わせ」を押すか、"
    f"Python {_NEWER_VERSION} で sweeplib を実行して採点してください",
)
# Modules that a loop over a board may use, and that newer versions have added to.
_GROWING_MODULES = {"collections", "copy", "functools", "itertools", "math", "operator", "typing"}


def allow_for_newer_python(result: MarkingResult, source: Source) -> MarkingResult:
    """`result`, or `not_checked` if the file may have failed only because this Python is older."""
    if result.verdict == "right" or sys.version_info >= PLAYGROUND_PYTHON:
        return result
    for code in code_as_written(source):
        if _has_newer_syntax(code):
            sentence = Message(
                f"this is written for a newer Python, and Python {_THIS_VERSION} cannot read it",
                f"新しい Python の書き方のため、Python {_THIS_VERSION} では読めません",
            )
            unread = make_result("not_checked", [sentence, _HOW_TO_MARK])
            return with_line(
                unread, source, result.line if result.verdict == "cannot_run" else None
            )
    if result.verdict in ("wrong", "cannot_run"):
        for name, line in _missing_library_names(source):
            sentence = Message(
                f"Python {_THIS_VERSION} has no {name}, which is misspelt or newer",
                f"Python {_THIS_VERSION} に {name} はありません。つづりの誤りか、新しい機能です",
            )
            return with_line(make_result("not_checked", [sentence, _HOW_TO_MARK]), source, line)
    return result


def _has_newer_syntax(code: str) -> bool:
    """Whether this Python cannot parse the code, and a parser for the newest one can."""
    try:
        ast.parse(code)
    except SyntaxError:
        import libcst  # slow to import

        try:
            libcst.parse_module(code)
        except (libcst.ParserSyntaxError, libcst.CSTValidationError, RecursionError):
            return False
        return True
    except (ValueError, RecursionError, MemoryError):
        return False
    return False


def _missing_library_names(source: Source) -> Iterator[tuple[str, int]]:
    """Each name such as `itertools.batched` that this Python lacks, and its line."""
    try:
        nodes = list(ast.walk(source.parse()))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    modules: dict[str, str] = {}  # by the name under which each was imported
    used = []
    for node in nodes:
        match node:
            case ast.Import(aliases):
                modules |= {alias.asname or alias.name: alias.name for alias in aliases}
            case ast.ImportFrom(str() as module, aliases):
                used += [(module, alias.name, node.lineno) for alias in aliases]
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(name), attribute) if name in modules:
                used.append((modules[name], attribute, node.lineno))
    for module, name, line in used:
        if module in _GROWING_MODULES and name != "*" and not hasattr(import_module(module), name):
            yield f"{module}.{name}", line
