"""Read a sketch from disk, and apply the command line's values to its ★ parameters.

A ★ parameter is a top-level assignment with a ★ in its comment: see `star_parameters`.
"""

import copy
import os
import re
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sweeplib.boards import Board, board_size, bombs_of
from sweeplib.boardtext import read_board
from sweeplib.runtime.faults import explain_error
from sweeplib.runtime.hints.silent_mistakes import find_notices
from sweeplib.runtime.py5_modes import CompiledSketch, compile_sketch
from sweeplib.runtime.size_pause import PAUSE_GLOBALS
from sweeplib.runtime.star_parameters import (
    OVERRIDES,
    BareWord,
    Star,
    apply_overrides,
    find_stars,
    literal_values,
    meaning_of,
)
from sweeplib.support.errors import InputError
from sweeplib.support.language import LANGUAGES
from sweeplib.support.source import Source, read_source

_LIBRARIES = Path(__file__).parent.parent, Path(os.__file__).parent  # ours and Python's
_LANG_ASSIGNMENT = re.compile(r"""^lang\b[^=\n]*=\s*["'](\w+)""", re.MULTILINE)
_MAX_SUFFIX_LENGTH = 6  # with its dot, as in .ipynb


@dataclass
class SketchFile:
    """A sketch's path and options. `read` loads its text, and loads it again after an edit."""

    path: Path
    settings: dict[str, Any] = field(default_factory=dict)  # from --set and --loop
    board: Path | None = None  # from --board
    lang: str | None = None  # from --lang
    system_lang: str = "en"
    # What the last `read` found:
    source: Source = field(default_factory=lambda: Source("", ""))
    stars: dict[str, Star] = field(default_factory=dict)
    overrides: dict[str, Any] = field(default_factory=dict)  # the ★ values that the options give
    loaded_board: Board | None = None  # what the board file held
    notices: list[InputError] = field(default_factory=list)  # about lines that have no effect
    first_stars: dict[str, Star] = field(default_factory=dict)  # as the first `read` found them

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def language(self) -> str:
        """The language of messages: the one asked for, or the sketch's own, or the system's."""
        # The text is searched and not parsed, as the message may be about its syntax error.
        assignment = _LANG_ASSIGNMENT.search(self.source.text)
        sketch_lang = assignment[1] if assignment else None
        choices = self.settings.get("lang"), self.lang, sketch_lang, self.system_lang
        return next(str(choice) for choice in choices if choice in LANGUAGES)

    def read(self) -> None:
        """Read the sketch and the board file as they are now. Nothing is run."""
        self.notices = []  # if this text cannot be read, the earlier text's must not remain
        self.source = read_source(self.path)
        warnings.simplefilter("ignore", SyntaxWarning)  # the error that follows says it once
        self.stars = find_stars(self.source)
        self.first_stars = self.first_stars or self.stars
        self.overrides = self._collect_overrides()
        self.notices = self._notices_of_overridden_edits() + find_notices(self.source)

    def compile(self) -> tuple[CompiledSketch, dict[str, Any]]:
        """The code that was read, and the globals to run it in."""
        tree = self.source.parse()
        apply_overrides(tree, self.stars, set(self.overrides))
        sketch_globals = {
            "__name__": "__main__",
            "__file__": str(self.path),
            OVERRIDES: copy.deepcopy(self.overrides),
            **PAUSE_GLOBALS,
        }
        return compile_sketch(tree, str(self.path)), sketch_globals

    def named_files(self) -> list[Path]:
        """The path for each ★ value that looks like the name of a file."""
        values = literal_values(self.stars) | self.overrides
        return [
            self.path.parent / value
            for value in values.values()
            if isinstance(value, str) and "." in value[-_MAX_SUFFIX_LENGTH:]
        ]

    def explain(self, error: BaseException) -> InputError:
        """Turn what the sketch raised into an InputError that points at the user's own line.

        If a ★ value is at fault, that is the value's line, unless an option gave the value.
        """
        if isinstance(error, InputError) and not error.place and error.star in self.stars:
            if error.star in self.overrides:
                return error.at(str(self.path))
            return error.at(str(self.path), self.stars[error.star].line)
        fault = explain_error(error, self.is_users_file)
        if fault.place or fault is error:
            return fault
        return fault.at(str(self.path))

    def is_users_file(self, filename: str) -> bool:
        """Whether the file is the sketch, lies in its folder, or is named by a ★ value."""
        path = Path(filename)
        is_library = "site-packages" in path.parts or any(map(path.is_relative_to, _LIBRARIES))
        if path.is_relative_to(self.path.parent) and not is_library:
            return True
        return path == self.path or path in self.named_files()

    def _notices_of_overridden_edits(self) -> list[InputError]:
        """A notice for each ★ value that has been edited since the start, to no effect."""
        notices = []
        written = literal_values(self.stars)
        for name, value in self.overrides.items():
            star = self.stars[name]
            first = self.first_stars.get(name)
            was_edited = first is not None and star.value != first.value
            if was_edited and (name not in written or written[name] != value):
                option = self._option_that_sets(name)
                notice = InputError(
                    f"{option} overrides {name}: run without it to use your edit.",
                    f"{name} は {option} が優先されます。外して実行し直してください。",
                )
                notices.append(notice.at(str(self.path), star.line))
        return notices

    def _option_that_sets(self, name: str) -> str:
        if name in self.settings:
            return "--loop / --set" if name == "loop" else "--set"
        return "--lang" if name == "lang" else "--board"

    def _collect_overrides(self) -> dict[str, Any]:
        """The ★ values that the options give. This reads the board file, if there is one."""
        values: dict[str, Any] = {}
        if self.board:
            board = self.loaded_board = read_board(self.board)
            values["h"], values["w"] = board_size(board)
            values["bombs"] = bombs_of(board)
        if self.lang and "lang" in self.stars:  # a sketch without text suits any language
            values["lang"] = self.lang
        values |= self.settings
        unknown = [name for name in values if name not in self.stars]
        if unknown:
            raise self._unknown_parameter_error(unknown[0])
        for name, value in self.settings.items():
            if isinstance(value, BareWord):
                values[name] = meaning_of(value, self.stars[name])
        return values

    def _unknown_parameter_error(self, name: str) -> InputError:
        option = "--set" if name in self.settings else "--board"
        en = f"{self.path.name} has no ★ parameter {name}"
        if option == "--board":
            en += " for --board to set"
        ja = f"{option} で変える ★ の値 {name} は、{self.path.name} にありません。"
        if self.stars:
            known = ", ".join(self.stars)
            return InputError(f"{en}: it has {known}.", f"{ja}あるのは {known} です。")
        return InputError(
            f"{en}: put ★ in the comment of an assignment.",
            f"{ja}代入文のコメントに ★ を付けます。",
        )
