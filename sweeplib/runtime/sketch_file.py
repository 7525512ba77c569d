"""A sketch on disk, with the ★ values given on the command line."""

import copy
import os
import re
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sweeplib.boards import board_size, bombs_of
from sweeplib.boardtext import Reading, read
from sweeplib.runtime.faults import explain_error
from sweeplib.runtime.hints.silent_mistakes import find_notices
from sweeplib.runtime.py5_modes import CompiledSketch, compile_sketch
from sweeplib.runtime.star_parameters import (
    OVERRIDES,
    Star,
    apply_overrides,
    find_stars,
    literal_values,
)
from sweeplib.support.errors import InputError
from sweeplib.support.language import LANGUAGES
from sweeplib.support.source import Source, read_source

_LIBRARIES = Path(__file__).parent.parent, Path(os.__file__).parent  # ours and Python's


@dataclass
class SketchFile:
    path: Path
    settings: dict[str, Any] = field(default_factory=dict)
    board: Path | None = None
    lang: str | None = None
    system_lang: str = "en"
    # What the last `read` found:
    source: Source = field(default_factory=lambda: Source("", ""))
    stars: dict[str, Star] = field(default_factory=dict)
    overrides: dict[str, Any] = field(default_factory=dict)
    reading: Reading | None = None  # of the board file
    notices: list[InputError] = field(default_factory=list)  # of lines that have no effect
    first_stars: dict[str, Star] = field(default_factory=dict)  # as the first `read` found them

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def language(self) -> str:
        """Of messages: the one asked for, else the sketch's own, even if it has a slip."""
        own = re.search(r"""^lang\b[^=\n]*=\s*["'](\w+)""", self.source.text, re.MULTILINE)
        choices = self.settings.get("lang"), self.lang, own and own[1], self.system_lang
        return next(str(choice) for choice in choices if choice in LANGUAGES)

    def read(self) -> None:
        self.notices = []  # the earlier text's would be untrue of one that cannot be read
        self.source = read_source(self.path)
        warnings.simplefilter("ignore", SyntaxWarning)  # the error that follows says it once
        self.stars = find_stars(self.source)
        self.first_stars = self.first_stars or self.stars
        self.overrides = self._overrides()
        self.notices = self._overridden_edits() + find_notices(self.source)

    def compile(self) -> tuple[CompiledSketch, dict[str, Any]]:
        """The code that was read, and the globals to run it in."""
        tree = self.source.parse()
        apply_overrides(tree, self.stars, set(self.overrides))
        names = {"__name__": "__main__", "__file__": str(self.path)}
        values = {OVERRIDES: copy.deepcopy(self.overrides)}
        return compile_sketch(tree, str(self.path)), {**names, **values}

    def named_files(self) -> list[Path]:
        """The ★ values that may be the names of files."""
        texts = [
            v for v in (literal_values(self.stars) | self.overrides).values() if isinstance(v, str)
        ]
        return [self.path.parent / text for text in texts if "." in text[-6:]]

    def explain(self, error: BaseException) -> InputError:
        """What the sketch raised, on the user's own line: that of a ★ value, if it is at fault."""
        if isinstance(error, InputError) and not error.place and error.star in self.stars:
            given = error.star in self.overrides
            return error.at(str(self.path), None if given else self.stars[error.star].line)
        fault = explain_error(error, self.is_users)
        return fault if fault.place or fault is error else fault.at(str(self.path))

    def is_users(self, filename: str) -> bool:
        path = Path(filename)
        library = "site-packages" in path.parts or any(map(path.is_relative_to, _LIBRARIES))
        beside = path.is_relative_to(self.path.parent) and not library
        return beside or path in (self.path, *self.named_files())

    def _overridden_edits(self) -> list[InputError]:
        """A notice for each ★ value that has been edited since the start, to no effect."""
        notices, written = [], literal_values(self.stars)
        for name, value in self.overrides.items():
            star, first = self.stars[name], self.first_stars.get(name)
            if first and star.value != first.value and written.get(name, ...) != value:
                option = "--lang" if name == "lang" else "--board"
                if name in self.settings:
                    option = "--loop / --set" if name == "loop" else "--set"
                notice = InputError(
                    f"{option} overrides {name}: run without it to use your edit.",
                    f"{name} は {option} が優先されます。外して実行し直してください。",
                )
                notices.append(notice.at(str(self.path), star.line))
        return notices

    def _overrides(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        if self.board:
            self.reading = read(self.board)
            board = self.reading.board
            values["h"], values["w"] = board_size(board)
            values["bombs"] = bombs_of(board)
        if self.lang and "lang" in self.stars:  # a sketch without words suits any language
            values["lang"] = self.lang
        values |= self.settings
        if unknown := [name for name in values if name not in self.stars]:
            option = "--set" if unknown[0] in self.settings else "--board"
            known = ", ".join(self.stars)
            raise InputError(
                f"{self.path.name} has no ★ parameter {unknown[0]}"
                + (" for --board to set: " if option == "--board" else ": ")
                + (f"it has {known}." if known else "put ★ in the comment of an assignment."),
                f"{option} で変える ★ の値 {unknown[0]} は、{self.path.name} にありません。"
                + (f"あるのは {known} です。" if known else "代入文のコメントに ★ を付けます。"),
            )
        return values
