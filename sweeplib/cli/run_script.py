"""Turn `python sketch.py` into `sweeplib run sketch.py`, which provides Java and the window."""

import sys
from pathlib import Path
from typing import NoReturn

from sweeplib.cli.commands import main
from sweeplib.desktop.platforms import why_no_window
from sweeplib.support.language import translator
from sweeplib.support.terminal import command_line, prepare_terminal, system_language


def run_script(script: str) -> NoReturn:
    """With no display this only names the export command: a Run button should write no files."""
    t = translator(system_language())
    if reason := why_no_window():
        prepare_terminal()
        cure = t(", so no window can open. To get the pictures, run: ", "。画像を書き出すには: ")
        sys.exit(t(*reason) + cure + command_line(["sweeplib", "export", script]))
    main(["run", str(Path(script).absolute())])
