"""Tell a py5 sketch from an exercise, by its text, since a student's code may not parse."""

import re

_FUNCTION = re.compile(r"^def\s", re.MULTILINE)
_SIGN_OF_A_SKETCH = re.compile(
    r"^def\s+(setup|draw)\b"
    r"|^(size|background)\("  # a static sketch, in py5's imported mode
    r"|^\s*(import|from)\s[\w ,.]*\bpy5\b",
    re.MULTILINE,
)


def is_sketch(text: str) -> bool:
    return bool(_SIGN_OF_A_SKETCH.search(text))


def is_exercise(text: str) -> bool:
    return bool(_FUNCTION.search(text)) and not is_sketch(text)
