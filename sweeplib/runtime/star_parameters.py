"""Find, override and rewrite a sketch's ★ parameters.

A ★ parameter is a value that the user is invited to change: a top-level assignment whose comment
holds a ★, such as `h = 3  # ★ rows`.
"""

import ast
import io
import json
import re
import tokenize
import unicodedata
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import Message
from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import find_nodes, lines_of

OVERRIDES = "__star_overrides__"  # the name of a dict among the sketch's globals

_Assignment = ast.Assign | ast.AnnAssign
_TRUTH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WORDS_FOR_NONE = "none", "null"


class BareWord(str):
    """A value that was typed without quotes, and is no Python literal: see `meaning_of`."""


class Star(NamedTuple):
    """One ★ parameter."""

    name: str
    line: int
    value: str  # as written
    comment: str


class _TextEdit(NamedTuple):
    node: ast.expr | ast.stmt  # whose text is replaced
    text: str


def find_stars(source: Source) -> dict[str, Star]:
    """The ★ parameters by name. If a name has two such assignments, the first counts."""
    body = source.parse().body
    tokens = tokenize.generate_tokens(io.StringIO(source.text).readline)
    comments = {token.start[0]: token.string for token in tokens if token.type == tokenize.COMMENT}
    stars: dict[str, Star] = {}
    for node in body:
        if not isinstance(node, _Assignment) or node.value is None:
            continue
        comment = _star_comment(node, source, comments)
        if comment is None:
            continue
        value_nodes = _value_nodes(node, node.value)
        for name in _assigned_names(node):
            value = source.segment(value_nodes.get(name, node.value))
            stars.setdefault(name, Star(name, node.lineno, value, comment))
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
        assigned = _assigned_names(node) if isinstance(node, _Assignment) else []
        overridden = [
            name for name in assigned if name in names and stars[name].line == node.lineno
        ]
        # An assignment that is overridden as a whole is not run, as it might raise.
        if not overridden or len(overridden) < len(assigned):
            body.append(node)
        for name in overridden:
            assignment = ast.parse(f"{name} = {OVERRIDES}[{name!r}]").body[0]
            body.append(ast.increment_lineno(assignment, node.lineno - 1))
    tree.body = body


def with_star_values(source: Source, values: Mapping[str, Any]) -> str:
    """The text with those ★ parameters set to those values. All else stays as it was written."""
    stars = find_stars(source)
    edits: list[_TextEdit] = []
    for node in source.parse().body:
        if not isinstance(node, _Assignment) or node.value is None:
            continue
        new_texts = {}
        for name in _assigned_names(node):
            if name in values and name in stars and stars[name].line == node.lineno:
                new_texts[name] = _as_literal(values[name])
        if new_texts:
            edits += _edits_of_assignment(node, node.value, new_texts, source)
    return _apply_edits(source.text, edits)


def parse_setting(setting: str) -> tuple[str, Any]:
    """Split NAME=VALUE. VALUE is a Python literal, or else a `BareWord`."""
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
    looks_like_code = re.match(r"""[\[({"']|\w+\(.*\)$""", text)
    if looks_like_code:
        raise InputError(
            f"--set {name}: {brief(text)} is not a Python literal: check its brackets and quotes, "
            'as in --set "bombs=[(0,0),(2,3)]".',
            f"--set {name}: {brief(text)} は Python の値として読めません。"
            '--set "bombs=[(0,0),(2,3)]" のように、かっこと引用符を確かめてください。',
        )
    return name, BareWord(text)


def meaning_of(word: BareWord, star: Star) -> str | bool | None:
    """What the word stands for, which depends on the value that the sketch gives the parameter.

    Any string is true to Python, so "false" must not reach a parameter that holds True.
    """
    literals = literal_values({star.name: star})
    written = literals.get(star.name)
    if isinstance(written, str):
        return str(word)
    plain_word = unicodedata.normalize("NFKC", word).lower()
    if plain_word in _WORDS_FOR_NONE:
        return None
    may_be_anything = written is None  # it is None, or is only known once the sketch runs
    if plain_word in _TRUTH_WORDS and (may_be_anything or isinstance(written, bool)):
        return _TRUTH_WORDS[plain_word]
    if may_be_anything:
        return str(word)
    if isinstance(written, bool):
        wanted = Message("True or False", "True か False ")
    else:
        wanted = Message(f"a value like {brief(written)}", f"{brief(written)} のような値")
    as_text = f'--set "{star.name}={brief(word)}"'
    raise InputError(
        f"--set {star.name}: give {wanted.en}, not the word {brief(word)}. "
        f"If you do mean text, write {as_text}.",
        f"--set {star.name}: {wanted.ja}を指定してください（今は {brief(word)}）。"
        f"文字列にしたいときは {as_text} と書きます。",
    )


def _star_comment(node: ast.stmt, source: Source, comments: dict[int, str]) -> str | None:
    """The text of an assignment's ★ comment, or None. `comments` holds each comment by its line.

    The comment may end any line of the assignment or, if those have none, stand just above it.
    """
    candidates = [comments[line] for line in lines_of(node) if line in comments]
    line_above = source.line(node.lineno - 1)
    if not candidates and line_above.startswith("#"):
        candidates = [line_above]
    for comment in candidates:
        if "★" in comment:
            return comment.lstrip("#★ ")
    return None


def _edits_of_assignment(
    node: _Assignment, value: ast.expr, new_texts: dict[str, str], source: Source
) -> list[_TextEdit]:
    """The edits that give some names of one assignment the values in `new_texts`."""
    names = _assigned_names(node)
    value_nodes = _value_nodes(node, value)
    if value_nodes.keys() != set(names):
        raise InputError(
            f"give {names[0]} a line of its own, so that its value can be set.",
            f"値を変えられるように、{names[0]} への代入を 1 行に分けて書いてください。",
            place=source.filename,
            line=node.lineno,
        )
    shares_a_value = len(set(value_nodes.values())) < len(value_nodes)
    if shares_a_value:  # `h = w = 3` becomes `h, w = 3, 5`
        texts = [new_texts.get(name, source.segment(old)) for name, old in value_nodes.items()]
        return [_TextEdit(node, f"{', '.join(value_nodes)} = {', '.join(texts)}")]
    return [_TextEdit(value_nodes[name], text) for name, text in new_texts.items()]


def _apply_edits(text: str, edits: list[_TextEdit]) -> str:
    lines = text.encode().split(b"\n")  # a node's columns count bytes
    # From the end backward, so that no edit moves the place of one that is still to come.
    for node, new_text in sorted(edits, key=_start_of_edit, reverse=True):
        first = node.lineno - 1
        last = (node.end_lineno or node.lineno) - 1
        before = lines[first][: node.col_offset]
        after = lines[last][node.end_col_offset :]
        lines[first : last + 1] = [before + new_text.encode() + after]
    return b"\n".join(lines).decode()


def _start_of_edit(edit: _TextEdit) -> tuple[int, int]:
    return edit.node.lineno, edit.node.col_offset


def _as_literal(value: object) -> str:
    """The code for `value`. A string gets double quotes, as in the sketches."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def _targets(node: _Assignment) -> list[ast.expr]:
    return node.targets if isinstance(node, ast.Assign) else [node.target]


def _assigned_names(node: _Assignment) -> list[str]:
    names = []
    for target in _targets(node):
        for name in find_nodes(target, ast.Name):
            if isinstance(name.ctx, ast.Store):
                names.append(name.id)
    return names


def _value_nodes(node: _Assignment, value: ast.expr) -> dict[str, ast.expr]:
    """Each name's part of `value`, the right side. In `h, w = size` they have none."""
    value_nodes = {}
    pending = deque((target, value) for target in _targets(node))
    while pending:
        target, part = pending.popleft()
        if isinstance(target, ast.Name):
            value_nodes[target.id] = part
        elif isinstance(target, ast.Tuple) and isinstance(part, ast.Tuple | ast.List):
            if len(target.elts) == len(part.elts):
                pending.extend(zip(target.elts, part.elts, strict=True))
    return value_nodes
