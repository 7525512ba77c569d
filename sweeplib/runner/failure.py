"""Turn whatever a sketch raised into one sentence that points at the user's own line."""

import linecache
import traceback
from pathlib import Path
from typing import NamedTuple

from sweeplib.errors import InputError
from sweeplib.language import printable
from sweeplib.pysource import describe, place_of
from sweeplib.runner.sketchfile import SketchFile

_LIBRARIES = Path(__file__).parent.parent, Path(traceback.__file__).parent  # ours and Python's


class Failure(NamedTuple):
    place: str
    source_line: str
    message: str
    lang: str
    path: Path | None = None  # the file that holds that line

    def __str__(self) -> str:
        return printable(f"{self.place}: {self.message}" if self.place else self.message)


def explain(error: BaseException, file: SketchFile) -> Failure:
    lang = "ja" if "ja" in (file.lang, file.value("lang")) else "en"
    message = describe(error)[lang == "ja"]
    if isinstance(error, SystemExit):
        message = f"the sketch called exit({error.code!r}) before it was drawn: remove that."
    if isinstance(error, InputError):
        if error.place:
            return Failure(error.place, "", message, lang)
        if error.star in file.stars:
            if error.star in file.overrides:
                return Failure(file.path.name, "", message, lang)
            return _at(file, str(file.path), file.stars[error.star].line, message, lang)
    spots = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        spots.append((error.filename or "", error.lineno))
    for filename, line in reversed(spots):
        if line and _is_users(Path(filename), file):
            return _at(file, filename, line, message, lang)
    return Failure("" if isinstance(error, InputError) else file.path.name, "", message, lang)


def _is_users(path: Path, file: SketchFile) -> bool:
    library = "site-packages" in path.parts or any(map(path.is_relative_to, _LIBRARIES))
    return path == file.path or (path.is_relative_to(file.path.parent) and not library)


def _at(file: SketchFile, filename: str, line: int, message: str, lang: str) -> Failure:
    linecache.checkcache(filename)
    own = file.source if filename == str(file.path) else None
    text = own.line(line) if own else linecache.getline(filename, line)
    return Failure(place_of(filename, line, lang), text.strip(), message, lang, Path(filename))
