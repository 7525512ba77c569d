"""Editions of the lesson's loop, made by editing the real source of `count_bombs`, then run."""

import inspect
import re
from functools import cache
from pathlib import Path

from sweeplib import counting
from sweeplib.boards import Board, check_directions
from sweeplib.errors import InputError
from sweeplib.loops.student import Counter, crash_of, load_counter
from sweeplib.loops.trace import Trace, record
from sweeplib.pysource import Source, place_of, read_source

_EITHER_WAY = "directions == 8 or "


@cache
def lesson_source(directions: int = 8, only_if: str = "") -> Source:
    """`count_bombs` with its choice of directions settled, so a slide has one idea less.

    `only_if` puts another condition in the place of that choice.
    """
    text = inspect.getsource(counting.count_bombs)
    if only_if:
        text = re.sub(f"{_EITHER_WAY}.*:", f"{only_if}:", text)
    elif directions == 4:
        text = text.replace(_EITHER_WAY, "")
    else:
        text = without_if(text, _EITHER_WAY, keep_as_comment=False)
    return Source(text, "<count_bombs>")


def without_if(text: str, condition: str, keep_as_comment: bool = True) -> str:
    """`text` with the `if` that starts with `condition` gone, and its body moved out."""
    pattern = rf"^( *)(if {re.escape(condition)}.*\n)((?:\1 .*\n)+)"

    def lift(match: re.Match[str]) -> str:
        comment = f"{match[1]}# {match[2]}" if keep_as_comment else ""
        return comment + re.sub(r"^    ", "", match[3], flags=re.MULTILINE)

    return re.sub(pattern, lift, text, count=1, flags=re.MULTILINE)


def trace_edition(source: Source, board: Board) -> Trace:
    return record(source, board, vars(counting))


def compile_edition(source: Source) -> Counter:
    return load_counter(compile(source.text, source.filename, "exec"), vars(counting))


def trace_lesson(board: Board, directions: int = 8) -> Trace:
    check_directions(directions)
    return trace_edition(lesson_source(directions), board)


def trace_file(path: Path, board: Board) -> Trace:
    """Trace a student's file. One that cannot be loaded is an error; a crash is part of a trace."""
    source = read_source(path)
    try:
        return record(source, board)
    except BaseException as error:
        crash = crash_of(error, source.filename)
        place = place_of(path.name, crash.line)
        raise InputError(crash.en, crash.ja, place=place) from None
