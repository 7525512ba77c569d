"""The exercise that is handed out: a `count_bombs` for the student to complete."""

from pathlib import Path

EXERCISE_FILENAME = "my_loop.py"


def starter_text(lang: str) -> str:
    """The file's text, as a student gets it."""
    return Path(__file__).with_name(f"starter.{lang}.py.txt").read_text(encoding="utf-8")
