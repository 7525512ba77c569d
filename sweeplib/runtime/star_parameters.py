"""★ parameters: top-level assignments whose comment holds a ★."""

import ast
import io
import json
import re
import tokenize
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sweeplib.support.errors import InputError, brief
from sweeplib.support.source import Source

OVERRIDES = "__star_overrides__"


class Star(NamedTuple):
    name: str
    line: int
    value: str  # as written
    comment: str


def find_stars(source: Source) -> dict[str, Star]:
    """The comment may end any line of the assignment or, failing that, stand just above it."""
    body = source.parse().body
    tokens = tokenize.generate_tokens(io.StringIO(source.text).readline)
    comments = {token.start[0]: token.string for token in tokens if token.type == tokenize.COMMENT}
    stars: dict[str, Star] = {}
    for node in body:
        if not isinstance(node, ast.Assign | ast.AnnAssign) or node.value is None:
            continue
        lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        own = [comments[n] for n in lines if n in comments]
        above = [text] if (text := source.line(node.lineno - 1)).startswith("#") else []
        if comment := next((text for text in own or above if "★" in text), ""):
            written = _written_values(node, node.value)
            for name in _assigned_names(node):
                value = source.segment(written.get(name, node.value))
                stars.setdefault(name, Star(name, node.lineno, value, comment.lstrip("#★ ")))
    return stars


def literal_values(stars: Mapping[str, Star]) -> dict[str, Any]:
    """The values that are known without running the sketch."""
    values = {}
    for star in stars.values():
        with suppress(ValueError, SyntaxError, TypeError):
            values[star.name] = ast.literal_eval(star.value)
    return values


def apply_overrides(tree: ast.Module, stars: Mapping[str, Star], names: set[str]) -> None:
    """Make those parameters take their values from the global dict named `OVERRIDES`."""
    body = []
    for node in tree.body:
        assigned = _assigned_names(node) if isinstance(node, ast.Assign | ast.AnnAssign) else []
        chosen = [name for name in assigned if name in names and stars[name].line == node.lineno]
        if not chosen or len(chosen) < len(assigned):
            body.append(node)
        for name in chosen:
            line = ast.parse(f"{name} = {OVERRIDES}[{name!r}]").body[0]
            body.append(ast.increment_lineno(line, node.lineno - 1))
    tree.body = body


def with_star_values(source: Source, values: Mapping[str, Any]) -> str:
    """The text with those ★ parameters set to those values. All else stays as it was written."""
    stars, lines = find_stars(source), source.text.encode().split(b"\n")  # columns count bytes
    edits: list[tuple[ast.expr | ast.stmt, str]] = []
    for node in source.parse().body:
        if not isinstance(node, ast.Assign | ast.AnnAssign) or node.value is None:
            continue
        written, names = _written_values(node, node.value), _assigned_names(node)
        starred = [name for name in names if name in stars and stars[name].line == node.lineno]
        new = {name: _spelt(values[name]) for name in starred if name in values}
        if new and written.keys() != set(names):
            raise InputError(
                f"give {names[0]} a line of its own, so that its value can be set.",
                f"値を変えられるように、{names[0]} への代入を 1 行に分けて書いてください。",
                place=source.filename,
                line=node.lineno,
            )
        if new and len(set(written.values())) < len(written):  # h = w = 3
            texts = [new.get(name, source.segment(old)) for name, old in written.items()]
            edits.append((node, f"{', '.join(written)} = {', '.join(texts)}"))
        else:
            edits += [(written[name], text) for name, text in new.items()]
    for old, text in sorted(edits, key=lambda edit: (-edit[0].lineno, -edit[0].col_offset)):
        first, last = old.lineno - 1, (old.end_lineno or old.lineno) - 1
        before, after = lines[first][: old.col_offset], lines[last][old.end_col_offset :]
        lines[first : last + 1] = [before + text.encode() + after]
    return b"\n".join(lines).decode()


def parse_setting(setting: str) -> tuple[str, Any]:
    """NAME=VALUE, where VALUE is a Python literal, or a bare word that stands for a string."""
    name, equals, text = (part.strip() for part in setting.partition("="))
    if not equals or not name.isidentifier() or not text:
        raise InputError(
            f"--set needs NAME=VALUE, like --set h=5, not {brief(setting)}.",
            f"--set は --set h=5 のように「名前=値」と書きます（今は {brief(setting)}）。",
        )
    for spelling in text, unicodedata.normalize("NFKC", text):
        try:
            return name, ast.literal_eval(spelling)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    if re.match(r"""[\[({"']|\w+\(.*\)$""", text):
        raise InputError(
            f"--set {name}: {brief(text)} is not a Python literal: check its brackets and quotes, "
            'as in --set "bombs=[(0,0),(2,3)]".',
            f"--set {name}: {brief(text)} は Python の値として読めません。"
            '--set "bombs=[(0,0),(2,3)]" のように、かっこと引用符を確かめてください。',
        )
    return name, text


def _spelt(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def _targets(node: ast.Assign | ast.AnnAssign) -> list[ast.expr]:
    return node.targets if isinstance(node, ast.Assign) else [node.target]


def _assigned_names(node: ast.Assign | ast.AnnAssign) -> list[str]:
    parts = [part for target in _targets(node) for part in ast.walk(target)]
    return [p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)]


def _written_values(node: ast.Assign | ast.AnnAssign, value: ast.expr) -> dict[str, ast.expr]:
    """Each name's part of the right side. In `h, w = size` they have none."""
    pairs = [(target, value) for target in _targets(node)]
    for pair in pairs:
        match pair:
            case ast.Tuple(names), ast.Tuple(parts) | ast.List(parts) if len(names) == len(parts):
                pairs += zip(names, parts, strict=True)
    return {target.id: part for target, part in pairs if isinstance(target, ast.Name)}
