"""Turn a board file's bytes into text, whichever program saved them."""

import codecs
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from sweeplib.support.errors import InputError, unreadable

MAX_BYTES = 10_000_000
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx, ods and numbers; xls


def read_text(path: str | PathLike[str]) -> str:
    try:
        with Path(path).open("rb") as file:
            return read_stream(file)
    except OSError as error:
        raise unreadable(error) from None


def read_stream(stream: BinaryIO) -> str:
    data = stream.read(MAX_BYTES + 1)
    if data.startswith(_WORKBOOKS):
        raise InputError(
            "this is a workbook: save the sheet as CSV and use that file.",
            "表計算ソフトのファイルは読めません。シートを CSV で保存して使ってください。",
        )
    if len(data) > MAX_BYTES:
        raise InputError(
            "this file is over the limit of 10 MB: keep only the board in it.",
            "ファイルが上限の 10 MB を超えています。盤面だけを残してください。",
        )
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise InputError(
        "this is not a text file: save the board as plain text or CSV, in UTF-8.",
        "テキストファイルではありません。盤面を UTF-8 のテキストか CSV で保存してください。",
    )


def _likely_encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ["utf-32"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if data.count(0) * 4 > len(data):
        return ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    return ["utf-8-sig", "cp932", "cp1252"]
