"""Read a board file as text, and refuse one that is too large or is not text."""

from os import PathLike
from pathlib import Path
from typing import BinaryIO

from sweeplib.support.decoding import decode_text
from sweeplib.support.errors import InputError, unreadable

MAX_BYTES = 10_000_000
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx, ods and numbers; xls


def read_text(path: str | PathLike[str]) -> str:
    try:
        with Path(path).open("rb") as file:
            return read_stream(file)
    except OSError as error:
        raise unreadable(error) from None


def read_stream(stream: BinaryIO) -> str:
    data = stream.read(MAX_BYTES + 1)
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise InputError(
            "this is a workbook: save the sheet as CSV and use that file.",
            "表計算ソフトのファイルは読めません。シートを CSV で保存して使ってください。",
        )
    if len(data) > MAX_BYTES:
        raise InputError(
            "this file is over the limit of 10 MB: keep only the board in it.",
            "ファイルが上限の 10 MB を超えています。盤面だけを残してください。",
        )
    text = decode_text(data)
    if text is None:
        raise InputError(
            "this is not a text file: save the board as plain text or CSV, in UTF-8.",
            "テキストファイルではありません。盤面を UTF-8 のテキストか CSV で保存してください。",
        )
    return text
