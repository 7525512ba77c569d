"""Which modules beside a hand-in are its student's own, so that it may import them."""

import posixpath
import re
import unicodedata
from contextlib import suppress
from typing import Literal

from sweeplib.hand_ins.submitted_file import Submission
from sweeplib.student_code.header import exercise_named_in, student_name
from sweeplib.support.errors import InputError

# A `def` that can be called with one argument. The text is searched, as only the sandbox parses it.
_FUNCTION_OF_ONE_ARGUMENT = re.compile(r"^def\s+\w+\s*\(\s*\w[^,)]*(,[^,)]*=[^,)]*)*,?\s*\)", re.M)
_IMPORTED_NAME = re.compile(r"^[ \t]*(?:from|import)[ \t]+(\w+)", re.MULTILINE)


class HelperModules:
    """For one file, whose code is `text`. `function` is the name that the exercise asks for."""

    def __init__(self, file: Submission, text: str, function: str) -> None:
        self._file = file
        self._student = student_name(text)
        self._own_def = re.compile(rf"^\s*def\s+{re.escape(function)}\b", re.MULTILINE)
        self._known: dict[str, str | Literal[False] | None] = {}

    def read(self, path: str) -> str | Literal[False] | None:
        """The text at a path such as "helper.py" or "tools/grid.py", which the sandbox asked for.

        None if there is no such module, and False if it may be someone else's.
        """
        if path not in self._known:
            self._known[path] = self._read(path)
        return self._known[path]

    def _read(self, path: str) -> str | Literal[False] | None:
        path = unicodedata.normalize("NFC", path)
        if not path.endswith(".py") or not all(map(str.isidentifier, path[:-3].split("/"))):
            return None
        subfolder, filename = posixpath.split(path)
        files = {file.filename: file for file in self._file.code_in_folder(subfolder or ".")}
        if filename not in files or path == self._file.filename:
            return None
        if subfolder and "__init__.py" not in files:  # it may be another student's folder
            return None
        text = _text_of(files.pop(filename))
        if self.is_an_answer(text):
            return False
        # Among the answers of a class, it may be one whose function has another name.
        if _FUNCTION_OF_ONE_ARGUMENT.search(text):
            others = [file for name, file in files.items() if name != self._file.filename]
            if any(self.is_an_answer(_text_of(file)) for file in others):
                return False
        return text

    def is_an_answer(self, text: str) -> bool:
        """The solved file is one too, as it has the exercise's function."""
        is_anothers = student_name(text) not in ("", self._student)
        return is_anothers or bool(exercise_named_in(text) or self._own_def.search(text))


def importers_of_helpers(files: list[Submission], function: str) -> dict[Submission, Submission]:
    """For each of the files that is a helper module, an answer among them that imports it."""
    by_location = {file.location: file for file in files if not file.error}
    importers = {}
    for location, file in by_location.items():
        text = _text_of(file)
        helpers = HelperModules(file, text, function)
        for name in _IMPORTED_NAME.findall(text):
            helper = by_location.get(location.parent / f"{name}.py")
            if helper and helpers.is_an_answer(text) and helpers.read(helper.filename):
                importers[helper] = file
    return importers


def _text_of(file: Submission) -> str:
    with suppress(InputError):
        return file.read()
    return ""
