"""The two ways into a window: ``sweeplib run SKETCH`` and ``python SKETCH.py``."""

import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from sweeplib.errors import InputError
from sweeplib.runner import java
from sweeplib.runner.deadline import WINDOW_SECONDS, Deadline
from sweeplib.runner.failure import explain
from sweeplib.runner.screen import why_no_window
from sweeplib.runner.sketchfile import SketchFile
from sweeplib.terminal import command_line, prepare_terminal


def run_window(file: SketchFile, out: Path, full_screen: bool) -> NoReturn:
    file.compile()  # what can be refused without Java is refused at once
    java.start(headless=False)
    from sweeplib.runner.loaded import load  # these import py5
    from sweeplib.runner.window import Window

    with Deadline(file.path, WINDOW_SECONDS).running():
        sketch = load(file)
    Window(file, sketch, out, full_screen).open()


def run_to_end(action: Callable[[], object], file: SketchFile) -> NoReturn:
    """Whatever happens, the process ends, with at most one sentence about it."""
    try:
        action()
    except BaseException as error:
        _fail(error, file)
    java.leave(0)


def host_main_script() -> None:
    """For a sketch started by Python itself: give it Java now, and a window at run_sketch()."""
    # The innermost __main__ is the sketch, even when a debugger is the one that Python started.
    mains = (f.f_globals for f, _ in traceback.walk_stack(None))
    script = next(
        (g["__file__"] for g in mains if g.get("__name__") == "__main__" and "__file__" in g), ""
    )
    if not script:
        raise ImportError("sweeplib.sketch is for sketch files; elsewhere, import sweeplib")
    file, out = SketchFile(Path(script).absolute()), Path("exports").absolute()
    prepare_terminal()
    if reason := why_no_window():
        command = command_line(["sweeplib", "export", script])
        sys.exit(f"{reason}, so no window can open. To get the pictures, run: {command}")
    with suppress(InputError, SyntaxError):
        file.compile()  # for the lines of its ★ values
    sys.excepthook = lambda _, error, __: _fail(error, file)
    java.start(headless=False)
    from sweeplib.runner.loaded import Sketch, enter_folder  # these import py5
    from sweeplib.runner.stage import on_run_sketch
    from sweeplib.runner.window import Window

    def open_window(names: dict[str, Any], functions: dict[str, Any]) -> NoReturn:
        run_to_end(lambda: Window(file, Sketch(names, functions), out, False).open(), file)

    enter_folder(file)
    on_run_sketch(open_window)


def _fail(error: BaseException, file: SketchFile) -> NoReturn:
    interrupted = isinstance(error, KeyboardInterrupt)
    try:
        if not interrupted:
            print(f"sweeplib: {explain(error, file)}", file=sys.stderr)
    finally:
        java.leave(130 if interrupted else 1)
