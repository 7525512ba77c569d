"""Which of the lesson's and the teacher's files go into the page, and as what text."""

import ast
import os
import sys
from pathlib import Path
from typing import NamedTuple

from sweeplib.boards import Board, board_size, bombs_of
from sweeplib.marking.exercise import EXERCISE, starter
from sweeplib.playground.star_controls import is_exercise
from sweeplib.recorder.recorder import Unsupported, first_unsupported
from sweeplib.runtime import catalog
from sweeplib.runtime.faults import explain_error
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.runtime.star_parameters import find_stars, with_star_values
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source, read_source

_USUAL = "minesweeper", "neighbors", "visits", "walkthrough", "figure"
_BOARD_STARS = {"h", "w", "bombs"}
_IN_THE_PAGE = {*sys.stdlib_module_names, "py5", "sweeplib"}
_LARGEST_COMPANION = 200_000


class Tab(NamedTuple):
    """A file with a tab of its own."""

    name: str  # its path in the page's folder
    text: str
    companions: dict[str, bytes]  # the modules and files that it needs, by their paths there

    @property
    def is_exercise(self) -> bool:
        return not self.name.startswith("sketches/")


def choose_tabs(paths: list[Path], lang: str, board: Board | None) -> list[Tab]:
    known = catalog.sketches()
    chosen = dict.fromkeys(paths or [known[name] for name in _USUAL])
    found = [_entry(path, lang, board) for path in chosen]
    if board and not any(find_stars(Source(e.text, e.name)).keys() >= _BOARD_STARS for e in found):
        raise InputError(
            "--board has nothing to set: none of these sketches has the ★ values h, w and bombs.",
            "--board を使えません。★ の値 h、w、bombs を持つスケッチがありません。",
        )
    stems = [Path(entry.name).stem for entry in found]
    if twice := next((stem for stem in stems if stems.count(stem) > 1), ""):
        raise InputError(
            f"two of these sketches are called {twice}: rename one of them.",
            f"{twice} という名前のスケッチが 2 つあります。どちらかの名前を変えてください。",
        )
    return found if paths else [*found, Tab(EXERCISE, starter(lang), {})]


def _entry(path: Path, lang: str, board: Board | None) -> Tab:
    file = SketchFile(path)
    try:
        file.read()
        if is_exercise(file.source.text):
            return Tab(f"{path.stem}.py", file.source.text, {})
        companions = _modules(path) | _named_files(file)
    except (InputError, SyntaxError) as error:
        raise file.explain(error) from None
    is_ours = path.parent == catalog.PACKAGED
    text = catalog.sketch_text(path.stem, lang) if is_ours else file.source.text
    values: dict[str, object] = {"lang": lang} if lang != "en" else {}
    if board and file.stars.keys() >= _BOARD_STARS:
        values |= dict(zip("hw", board_size(board), strict=True), bombs=bombs_of(board))
    return Tab(
        f"sketches/{path.stem}.py", with_star_values(Source(text, str(path)), values), companions
    )


def _imports(tree: ast.Module) -> dict[str, int]:
    """The packages that it imports, each with its line."""
    found: dict[str, int] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found |= {alias.name.split(".")[0]: node.lineno for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module:
            found[node.module.split(".")[0]] = node.lineno
    return found


def _modules(sketch: Path) -> dict[str, bytes]:
    """The modules that it imports from its own folder. What the page cannot run is refused."""
    paths = [sketch]
    for path in paths:  # it grows
        tree = read_source(path).parse()
        if use := first_unsupported(tree):
            raise explain_error(Unsupported(use[0].removeprefix("py5.")), bool).at(
                str(path), use[1]
            )
        for name, line in _imports(tree).items():
            if (beside := sketch.with_name(f"{name}.py")).is_file():
                paths += [beside] * (beside not in paths)
            elif name not in _IN_THE_PAGE:
                raise InputError(
                    f"the playground has no {name}, only Python's own modules: do without it.",
                    f"playground では {name} を使えません。標準モジュールだけで書いてください。",
                    place=str(path),
                    line=line,
                )
    return {f"sketches/{path.name}": path.read_bytes() for path in paths[1:]}


def _named_files(file: SketchFile) -> dict[str, bytes]:
    """Files that a ★ value names, such as a loop to follow, if they lie near the sketch."""
    found = {}
    for path in filter(os.path.isfile, file.named_files()):
        if path.is_relative_to(file.path.parent) and path.stat().st_size <= _LARGEST_COMPANION:
            name = Path(os.path.normpath("sketches" / path.relative_to(file.path.parent)))
            if ".." not in name.parts:
                found[name.as_posix()] = path.read_bytes()
    return found
