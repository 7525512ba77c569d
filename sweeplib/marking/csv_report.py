"""The verdicts as a CSV file that Excel opens by a double click, in Japan too."""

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


def check_target(path: Path) -> None:
    """Refuse, before any marking, a file that must not or cannot be replaced."""
    with _writing(path):
        if os.path.lexists(path) and not (path.is_file() and is_ours(path)):
            raise InputError(
                f"{path} is not a CSV that sweeplib wrote, or was changed since: "
                "give --csv another name.",
                f"{path} は sweeplib が書いた CSV ではないか、編集されています。"
                "--csv に別の名前を指定してください。",
            )
        if path.exists():
            path.open("r+b").close()


def write(path: Path, results: Iterable[tuple[str, MarkingResult]], lang: str) -> None:
    rows = [[name, each.verdict, each.mistake, each.message(lang)] for name, each in results]
    check_target(path)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with _writing(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(_encoded([list(map(_inert, row)) for row in rows]))
            os.replace(draft, path)
        finally:
            with suppress(OSError):
                draft.unlink()


def is_ours(path: Path) -> bool:
    """Empty, or just as it was written. A spreadsheet that saves it drops the needless quotes."""
    with path.open("rb") as file:
        if (header := file.read(len(_HEADER))) != _HEADER:
            return not header
        body = file.read()
    with suppress(UnicodeError, csv.Error):
        rows = list(csv.reader(io.StringIO(body.decode(), newline="")))
        return all(len(row) == 4 for row in rows) and _encoded(rows) == _HEADER + body
    return False


def _encoded(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return _HEADER + text.getvalue().encode()


def _inert(cell: str) -> str:
    """One line, which no spreadsheet takes for a formula."""
    cell = printable(cell).replace("\n", " ").replace("\t", " ")
    starts_a_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith((*"=+-@−",))
    return "'" * starts_a_formula + cell


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot write {path} ({error.strerror}): "
            "close it if Excel has it open, or give --csv another name.",
            f"{path} に書き込めません（{in_japanese(error)}）。"
            "Excel で開いていれば閉じるか、--csv に別の名前を指定してください。",
        ) from None
