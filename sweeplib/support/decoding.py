"""Turn a user's file into text: a board, a sketch or a handed-in file alike."""

import codecs
import io
import tokenize
from contextlib import suppress

from sweeplib.support.deferred_imports import deferring

# What Japanese and Western Windows save. Latin-1 takes any bytes, so nothing is left to a guess.
_ENCODINGS_AFTER_UTF8 = ["cp932", "cp1252", "latin-1"]
# An editor's empty file. UnicodeDammit would log a warning, or misread a lone byte order mark.
_EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32)


def decode_text(data: bytes) -> str | None:
    """The text, with "\\n" for each line ending. None if `data` is not text."""
    with deferring("soupsieve", "charset_normalizer"):  # for CSS selectors, and for guessing
        from bs4.dammit import UnicodeDammit  # slow to import, and some commands read no file

    if data in _EMPTY_FILES:
        return ""
    encodings = [*_unmarked_utf16(data), "utf-8", *_declared(data), *_ENCODINGS_AFTER_UTF8]
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup
    if text is None or "\0" in text:
        return None
    return text.replace("\r\n", "\n").replace("\r", "\n")


# UnicodeDammit cannot read the next two kinds of file. Release 0.2 opens them, so they must open.


def _unmarked_utf16(data: bytes) -> list[str]:
    """UTF-16 with no byte order mark, in which the high byte of each ASCII character is zero."""
    if data.count(0) * 4 <= len(data):
        return []
    return ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]


def _declared(data: bytes) -> list[str]:
    """Python source that names its own encoding, as in ``# coding: euc-jp``."""
    with suppress(SyntaxError):
        return [tokenize.detect_encoding(io.BytesIO(data).readline)[0]]
    return []
