"""The command line's grammar and its help."""

import argparse
from pathlib import Path
from typing import Any, NoReturn

from sweeplib.formats import FORMATS
from sweeplib.language import LANGUAGES

_EXAMPLES = """\
examples:
  sweeplib run visits                       watch the loop; edit a ★ value and save
  sweeplib run lesson --fullscreen          present the slide deck
  sweeplib export walkthrough --lang ja     PNG frames in exports/walkthrough/
  sweeplib export lesson --format pptx      the deck for PowerPoint
  sweeplib export visits --set h=5 --set w=8 --set "bombs=[(0,0),(2,3)]" --frames 1,5,last
  sweeplib count board.csv                  print the counts of a board file
  sweeplib init my-class                    copy out the sketches and an exercise
  sweeplib check my_loop.py                 test a student's loop
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized arguments: ="):
            message = "write NAME=VALUE without spaces, like --set h=5"
        self.exit(2, f"sweeplib: {message} (see `{self.prog} --help`).\n")


def make_parser() -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    about = "Teach the loop over di, dj = -1, 0, 1 with py5 sketches."
    parser = _Parser("sweeplib", description=about, epilog=_EXAMPLES, formatter_class=layout)
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str) -> Any:
        examples = [line for line in _EXAMPLES.splitlines() if f"sweeplib {name} " in line]
        epilog = "\n".join(["examples:", *examples]) if examples else None
        return commands.add_parser(
            name, help=purpose, description=purpose, epilog=epilog, formatter_class=layout
        ).add_argument

    run = command("run", "open a sketch in a window that follows each save")
    export = command("export", "save a sketch's frames; needs no screen")
    for add in run, export:
        add("sketch", metavar="SKETCH", help="a name from `sweeplib list`, or a path")
        add("--set", action="append", default=[], metavar="NAME=VALUE", help="override a ★ value")
        add(
            "--board", type=Path, metavar="FILE", help="take h, w and bombs from a text or CSV file"
        )
        add("--loop", type=Path, metavar="FILE", help="walkthrough: follow a student's own loop")
        add("--lang", choices=LANGUAGES, help="the language of the pictures")
        add("--out", type=Path, default="exports", metavar="DIR", help="default: exports")
    run("--fullscreen", action="store_true", help="fill the screen; Esc ends it")
    export("--format", choices=FORMATS, default="png", help="default: png")
    export("--frames", metavar="LIST", help="like 26, 10-18 or 1,5,last")
    export("--scale", type=_positive, default=1, metavar="N", help="redraw N times as large")
    export("--transparent", action="store_true", help="leave out the background")
    export("--timeout", type=_positive, default=20, metavar="S", help="seconds a frame may take")

    command("list", "show each sketch with its ★ parameters")
    init = command("init", "copy the sketches and an exercise into a folder; overwrites nothing")
    init("folder", type=Path, metavar="DIR")
    count = command("count", "print the counts of a board file")
    count("file", metavar="FILE", help="text or CSV; - for standard input")
    count("--directions", type=int, choices=(4, 8), default=8)
    check = command("check", "test students' count_bombs(cell); this runs their code")
    check("files", nargs="+", type=Path, metavar="FILE", help="Python files, or folders of them")
    check("--lang", choices=LANGUAGES, default="en")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text[:9]) <= 100_000:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 up, not {text!r}")
    return int(text)
