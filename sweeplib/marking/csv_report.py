"""Write the verdicts as a CSV file that Excel opens by a double click, in Japan too."""

import csv
import io
import os
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from sweeplib.marking.result import MarkingResult
from sweeplib.support.errors import InputError, in_japanese
from sweeplib.support.language import printable

_HEADER = "\ufefffile,verdict,mistake,message\r\n".encode()  # the BOM tells Excel it is UTF-8
_COLUMN_COUNT = 4
_FORMULA_STARTS = ("=", "+", "-", "@", "−")


def check_target(path: Path) -> None:
    """Refuse, before any marking, a file that must not or cannot be replaced."""
    with _explaining_write_errors(path):
        if os.path.lexists(path) and not (path.is_file() and is_replaceable(path)):
            raise InputError(
                f"{path} is not a CSV that sweeplib wrote, or was changed since: "
                "give --csv another name.",
                f"{path} は sweeplib が書いた CSV ではないか、編集されています。"
                "--csv に別の名前を指定してください。",
            )
        if path.exists():
            path.open("r+b").close()  # fails if it is read-only, or open in Excel


def write(path: Path, results: Iterable[tuple[str, MarkingResult]], lang: str) -> None:
    """Write a row for each file name and its result. The file is replaced in one step."""
    rows = []
    for name, result in results:
        cells = [name, result.verdict, result.mistake, result.message(lang)]
        rows.append([_safe_cell(cell) for cell in cells])
    check_target(path)
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    with _explaining_write_errors(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            temporary.write_bytes(_encode(rows))
            os.replace(temporary, path)
        finally:
            with suppress(OSError):
                temporary.unlink()


def is_replaceable(path: Path) -> bool:
    """Whether the file is empty, or exactly as `write` left it.

    A spreadsheet that saves the file drops the needless quotes, so an edited one differs.
    """
    with path.open("rb") as file:
        header = file.read(len(_HEADER))
        if header != _HEADER:
            return not header
        body = file.read()
    with suppress(UnicodeError, csv.Error):
        rows = list(csv.reader(io.StringIO(body.decode(), newline="")))
        return all(len(row) == _COLUMN_COUNT for row in rows) and _encode(rows) == _HEADER + body
    return False


def _encode(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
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
