"""The steps of the sketches `walkthrough` and `animate`, which draw them as the same slides."""

import sys
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sweeplib.boards import Board, Cell, check_directions, differences
from sweeplib.counting import count_bombs
from sweeplib.drawing.looks import Looks
from sweeplib.support.errors import InputError, brief
from sweeplib.support.garbage import garbage_collection_paused
from sweeplib.support.language import printable, translator
from sweeplib.tracing.lesson_loop import lesson_source, trace_variant
from sweeplib.tracing.run import Run
from sweeplib.views.bomb_story import function_story
from sweeplib.views.steps import LastStep, Step, steps_of
from sweeplib.views.story import Story

if TYPE_CHECKING:
    from sweeplib.tracing.jobs import TracedFile

FileName = str | PathLike[str]


@garbage_collection_paused()
def visit_steps(
    board: Board,
    directions: int = 8,
    lang: str = "en",
    only_cell: Cell | None = None,
    loop: FileName | None = None,
) -> list[Step]:
    """Trace the lesson's loop, or the `count_bombs` in the file `loop`, and return its steps."""
    translator(lang)  # refuses an unknown language before anything is run
    check_directions(directions)
    if loop is None:
        trace, result = trace_variant(lesson_source(directions), board)
    else:
        from sweeplib.tracing.jobs import function_job  # its imports take a while

        trace, result, _ = _traced(
            function_job, loop, lang, board=[list(map(int, row)) for row in board]
        )
    story = function_story(trace, board, result, lang)
    last = LastStep(story)
    if loop is not None and result:
        story.right = count_bombs(board, directions)
        last.differing_cells = differences(result, story.right)
    return steps_of(last, only_cell)


@garbage_collection_paused()
def program_steps(
    loop: FileName, lang: str = "en", only_cell: Cell | None = None, marks: Any = None
) -> list[Step]:
    """Run the program in the file `loop`, and return its steps."""
    from sweeplib.tracing.jobs import program_job

    translator(lang)
    looks = Looks(marks)
    trace, _, printed = _traced(program_job, loop, lang)
    print(printable(printed), end="")
    run = Run(trace)
    return steps_of(LastStep(Story(run, run.visits, lang, looks)), only_cell)


def _traced(
    job: Callable[..., "TracedFile"], loop: FileName, lang: str, **arguments: Any
) -> "TracedFile":
    """In the playground the browser confines the code already, and there is no sandbox."""
    path = _path_of(loop)
    if sys.platform == "emscripten":
        from sweeplib.hand_ins.submitted_file import Submission

        return job(lambda **_: None, Submission(str(path), path).read(), str(path), **arguments)
    from sweeplib.tracing.confined import trace_confined

    return trace_confined(job, path, lang, **arguments)


def _path_of(loop: object) -> Path:
    if not isinstance(loop, str | PathLike):
        raise InputError(
            f'loop must be the name of a file, such as "life.py", not {brief(loop)}.',
            f'loop は "life.py" のようなファイル名にしてください（今は {brief(loop)}）。',
            star="loop",
        )
    return Path(loop).absolute()
