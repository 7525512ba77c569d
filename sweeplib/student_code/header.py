"""The two comments at the top of an exercise file, which say whose and what it is."""

import re
import unicodedata

# As people retype it: in any case, and with full-width signs and spaces.
# playground/page/student_name.js has the same pattern.
_NAME_LINE = re.compile(
    r"^[^\S\n]*#[^\S\n]*(?:name|名前)[^\S\n]*[:：](.*)", re.IGNORECASE | re.MULTILINE
)
EXERCISE_LABEL = "# sweeplib exercise:"
_MAX_NAME_LENGTH = 100


def student_name(text: str) -> str:
    """What is written on the first name line that is filled in, or ""."""
    for written in _NAME_LINE.findall(text):
        if written.strip():
            return _tidied(written)
    return ""


def exercise_named_in(text: str) -> str:
    """The exercise that the file was handed out for, or "" if it does not say."""
    found = re.search(f"^{EXERCISE_LABEL}(.*)", text, re.MULTILINE)
    return _tidied(found[1]) if found else ""


def _tidied(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())[:_MAX_NAME_LENGTH]
