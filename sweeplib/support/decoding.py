"""Turn a user's file into text: a board, a sketch or a handed-in file alike."""

import codecs

from sweeplib.support.deferred_imports import deferring

# Tried in this order, unless a byte order mark names the encoding. After UTF-8 come what Japanese
# and Western Windows save. Latin-1 takes any bytes, so nothing is left to a guess.
_ENCODINGS = ["utf-8", "cp932", "cp1252", "latin-1"]
# An editor's empty file. UnicodeDammit would log a warning, or misread a lone byte order mark.
_EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32)


def decode_text(data: bytes) -> str | None:
    """The text, with "\\n" for each line ending. None if `data` is not text."""
    with deferring("soupsieve", "charset_normalizer"):  # for CSS selectors, and for guessing
        from bs4.dammit import UnicodeDammit  # slow to import, and some commands read no file

    if data in _EMPTY_FILES:
        return ""
    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup
    if text is None or "\0" in text:
        return None
    return text.replace("\r\n", "\n").replace("\r", "\n")
