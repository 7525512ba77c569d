"""A sketch on disk, with the ★ values given on the command line. No Java is needed here."""

import ast
import copy
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType
from typing import Any

from sweeplib.boards import board_size, bombs_of
from sweeplib.boardtext import read_board
from sweeplib.errors import InputError
from sweeplib.pysource import Source, read_source
from sweeplib.runner.stars import OVERRIDES, Star, apply_overrides, find_stars
from sweeplib.runner.watch import Watcher


@dataclass
class SketchFile:
    path: Path
    settings: dict[str, Any] = field(default_factory=dict)
    board: Path | None = None
    lang: str | None = None
    watcher: Watcher = field(default_factory=Watcher)
    # What the last `compile` found:
    source: Source | None = None
    stars: dict[str, Star] = field(default_factory=dict)
    overrides: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.path.stem

    def compile(self) -> tuple[CodeType, dict[str, Any]]:
        """Read the file afresh. Returns its code, and the globals to run that in."""
        self.watcher.add(filter(None, [self.path, self.board]))  # first, so no save is missed
        self.source = read_source(self.path)
        tree = self.source.parse()
        _check_module_mode(tree, self.path.name)
        self.stars = find_stars(self.source)
        self.overrides = self._overrides()
        texts = [value for value in map(self.value, self.stars) if isinstance(value, str)]
        self.watcher.add(self.path.parent / text for text in texts if "." in text[-6:])  # files?
        apply_overrides(tree, self.stars, set(self.overrides))
        names = {"__name__": "__main__", "__file__": str(self.path)}
        warnings.simplefilter("ignore", SyntaxWarning)  # the error that follows says it once
        code = compile(tree, str(self.path), "exec", dont_inherit=True)
        return code, {**names, OVERRIDES: copy.deepcopy(self.overrides)}

    def value(self, name: str) -> Any:
        """A ★ value as far as it is known without running the sketch, else None."""
        if name in self.overrides:
            return self.overrides[name]
        with suppress(KeyError, ValueError, SyntaxError, TypeError):
            return ast.literal_eval(self.stars[name].value)
        return None

    def _overrides(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        if self.board:
            board = read_board(self.board)
            values["h"], values["w"] = board_size(board)
            values["bombs"] = bombs_of(board)
        if self.lang and "lang" in self.stars:  # a sketch without words suits any language
            values["lang"] = self.lang
        values |= self.settings
        if unknown := [name for name in values if name not in self.stars]:
            whose = "" if unknown[0] in self.settings else " for --board to set"
            known = f"it has {', '.join(self.stars)}"
            if not self.stars:
                known = "it has none, so put ★ in the comment of a top-level assignment"
            raise InputError(f"{self.path.name} has no ★ parameter {unknown[0]}{whose}: {known}.")
        return values


def _check_module_mode(tree: ast.Module, filename: str) -> None:
    nodes = list(ast.walk(tree))
    cure = "write `import py5`, plain functions setup() and draw(), and py5.run_sketch() at the end"
    bases = [ast.unparse(base) for n in nodes if isinstance(n, ast.ClassDef) for base in n.bases]
    imported = [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
    taken_from = [n.module for n in nodes if isinstance(n, ast.ImportFrom)]
    if "py5.Sketch" in bases or ("Sketch" in bases and "py5" in taken_from):
        raise InputError(f"{filename} is a class-mode sketch, and only module mode works: {cure}.")
    if "py5" not in imported:
        raise InputError(
            f"{filename} has no `import py5`, like an imported-mode sketch, and only module mode "
            f"works: {cure}, with py5. before each of its functions."
        )
