"""Get the text of a board file or a workbook, and refuse a file that is too large or is neither."""

from typing import BinaryIO, NamedTuple

from sweeplib.support.decoding import decode_text
from sweeplib.support.errors import InputError, brief

MAX_BYTES = 10_000_000
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls


class FileText(NamedTuple):
    text: str  # of a workbook, one sheet as CSV
    is_sheet: bool = False
    sheet_notice: InputError | None = None  # says which one, if there are several


def text_of(stream: BinaryIO) -> FileText:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(
            "this file is over the limit of 10 MB: keep only the board in it.",
            "ファイルが上限の 10 MB を超えています。盤面だけを残してください。",
        )
    if data.startswith(_WORKBOOK_SIGNATURES):
        return _text_of_workbook(data)
    text = decode_text(data)
    if text is None:
        raise InputError(
            "this is not a text file: save the board as plain text or CSV, in UTF-8.",
            "テキストファイルではありません。盤面を UTF-8 のテキストか CSV で保存してください。",
        )
    return FileText(text)


def _text_of_workbook(data: bytes) -> FileText:
    from sweeplib.boardtext import workbook  # not at the top, as it cannot load in a browser

    sheet = workbook.first_sheet(data, MAX_BYTES)
    if sheet.sheet_count == 1:
        return FileText(sheet.csv_text, is_sheet=True)
    name, count = brief(sheet.name), sheet.sheet_count
    notice = InputError(
        f"of {count} sheets, {name} was read: to read another, move it to the front.",
        f"{count} 枚のシートのうち {name} を読みました。"
        "別のシートを読むには、先頭に移動してください。",
    )
    return FileText(sheet.csv_text, is_sheet=True, sheet_notice=notice)
