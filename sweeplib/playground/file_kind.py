"""Tells an exercise, which is a student's counting function, from a py5 sketch."""

import re

_FUNCTION = re.compile(r"^def\s", re.MULTILINE)
_SIGN_OF_A_SKETCH = re.compile(
    r"^def\s+(setup|draw)\b"
    r"|^(size|background)\("  # a static sketch, in py5's imported mode
    r"|^\s*(import|from)\s[\w ,.]*\bpy5\b",
    re.MULTILINE,
)


def is_exercise(text: str) -> bool:
    """Whether the code has functions but no py5.

    This searches the text, since a student's code may not parse.
    """
    return bool(_FUNCTION.search(text)) and not _SIGN_OF_A_SKETCH.search(text)
