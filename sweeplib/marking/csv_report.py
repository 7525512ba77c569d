"""Write the verdicts as a CSV file that Excel opens by a double click, in Japan too.

A CSV has no place for a checksum that a spreadsheet would not show. So the checksum of each file
that is written goes into the user's cache folder, and only a file that is known there is replaced.
"""

import csv
import hashlib
import io
import os
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sweeplib.marking.result import MarkingResult
from sweeplib.support.errors import InputError, in_japanese
from sweeplib.support.files import write_whole
from sweeplib.support.language import printable

_FIRST_COLUMNS = "\ufefffile,verdict,mistake,message".encode()  # the BOM tells Excel it is UTF-8
_HEADER = _FIRST_COLUMNS + b",student\r\n"
_HEADER_OF_RELEASE_0_2 = _FIRST_COLUMNS + b"\r\n"
_FORMULA_STARTS = ("=", "+", "-", "@", "−")


class MarksRow(NamedTuple):
    filename: str
    result: MarkingResult
    student: str


def check_target(path: Path) -> None:
    """Refuse, before any marking, a file that must not or cannot be replaced."""
    with _explaining_write_errors(path):
        if not os.path.lexists(path):
            return
        if not (_is_known_unchanged(path) or _starts_with(path, _HEADER_OF_RELEASE_0_2)):
            raise InputError(
                f"{path} may hold work of yours, as it is not just as sweeplib wrote it on this "
                "computer: give --csv another name.",
                f"{path} は、このコンピューターで sweeplib が書いたままの CSV ではないため、"
                "上書きしません。--csv に別の名前を指定してください。",
            )
        path.open("r+b").close()  # fails if it is read-only, or open in Excel


def write(path: Path, rows: Iterable[MarksRow], lang: str) -> Path | None:
    """Replace the file in one step. If the earlier one had to be kept, return its new path.

    That is so for a file of release 0.2, which kept no checksum: nothing shows if it was edited.
    """
    data = _encode(rows, lang)
    check_target(path)
    kept = None
    with _explaining_write_errors(path):
        if _starts_with(path, _HEADER_OF_RELEASE_0_2):
            from sweeplib.export.replace import name_to_keep

            kept = name_to_keep(path)
            write_whole(kept, path.read_bytes())
        write_whole(path, data)
    with suppress(OSError):  # without its checksum, the file is refused next time
        _checksum_file(data).parent.mkdir(parents=True, exist_ok=True)
        _checksum_file(data).touch()
    return kept


def is_marks_file(path: Path) -> bool:
    """Whether this is the CSV of an earlier `check`, edited or not."""
    with suppress(OSError):
        return path.suffix.lower() == ".csv" and _starts_with(path, _FIRST_COLUMNS)
    return False


def _starts_with(path: Path, start: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(start)) == start


def _is_known_unchanged(path: Path) -> bool:
    """Whether the file is empty, or exactly as `write` left it."""
    if path.is_file() and path.stat().st_size == 0:
        return True
    return _starts_with(path, _HEADER) and os.path.exists(_checksum_file(path.read_bytes()))


def _checksum_file(data: bytes) -> Path:
    """An empty file, whose name is the checksum."""
    import platformdirs

    cache = platformdirs.user_cache_path("sweeplib", appauthor=False)
    return cache / "marks" / hashlib.sha256(data).hexdigest()


def _encode(rows: Iterable[MarksRow], lang: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    for filename, result, student in rows:
        cells = [filename, result.verdict, result.mistake, result.message(lang), student]
        writer.writerow([_safe_cell(cell) for cell in cells])
    return _HEADER + text.getvalue().encode()


def _safe_cell(cell: str) -> str:
    """The text as one line that no spreadsheet takes for a formula."""
    cell = printable(cell).replace("\n", " ").replace("\t", " ")
    if unicodedata.normalize("NFKC", cell).lstrip().startswith(_FORMULA_STARTS):
        return "'" + cell
    return cell


@contextmanager
def _explaining_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot write {path} ({error.strerror}): "
            "close it if Excel has it open, or give --csv another name.",
            f"{path} に書き込めません（{in_japanese(error)}）。"
            "Excel で開いていれば閉じるか、--csv に別の名前を指定してください。",
        ) from None
