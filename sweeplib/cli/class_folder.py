"""`sweeplib init`: copy the sketches, the programs for `animate` and the exercise into a folder."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sweeplib.marking.exercise import Exercise
from sweeplib.marking.starter import starter_text
from sweeplib.runtime.catalog import packaged_programs, packaged_sketches, sketch_text
from sweeplib.support.errors import InputError, in_japanese
from sweeplib.support.files import write_whole

FOR_STUDENTS = ("original", "minesweeper", "neighbors", "visits", "walkthrough", "animate", "game")


class CopiedFile(NamedTuple):
    path: Path
    is_new: bool  # false if a file of that name was there already, and was left as it was


def copy_lesson_files(
    folder: Path, exercise: Exercise, lang: str, for_student: bool
) -> Iterator[CopiedFile]:
    """Yields each file as soon as it is written. Nothing is overwritten."""
    names = [*(FOR_STUDENTS if for_student else packaged_sketches()), *packaged_programs()]
    texts = {folder / "sketches" / f"{name}.py": sketch_text(name, lang) for name in names}
    texts[folder / exercise.filename] = starter_text(exercise, lang)
    for path, text in texts.items():
        is_new = not os.path.lexists(path)
        if is_new:
            _write_new_file(path, text)
        yield CopiedFile(path, is_new)


def _write_new_file(path: Path, text: str) -> None:
    try:
        write_whole(path, text.encode())
    except OSError as error:
        raise InputError(
            f"cannot write {path} ({error.strerror}): choose another folder.",
            f"{path} に書き込めません（{in_japanese(error)}）。場所を変えてください。",
        ) from None
