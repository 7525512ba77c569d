"""The `sweeplib` command: arguments in, messages out.

Each command imports what it needs when it runs, so that the quick ones stay quick.
"""

import os
import sys
from argparse import Namespace
from typing import TYPE_CHECKING, NoReturn

from sweeplib.arguments import make_parser
from sweeplib.errors import InputError
from sweeplib.language import printable
from sweeplib.terminal import command_line, prepare_terminal, width

if TYPE_CHECKING:
    from sweeplib.runner.sketchfile import SketchFile


def main(argv: list[str] | None = None) -> NoReturn:
    prepare_terminal()
    parser = make_parser()
    args = parser.parse_args(argv)
    try:
        if args.version:
            from importlib.metadata import version

            print("sweeplib", version("sweeplib"))
        elif args.command:
            _COMMANDS[args.command](args)
        else:
            parser.print_help()
    except InputError as error:
        sys.exit(printable(f"sweeplib: {error}"))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as in `sweeplib list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(0)


def _run(args: Namespace) -> None:
    from sweeplib.runner.export import Export
    from sweeplib.runner.launch import run_to_end, run_window
    from sweeplib.runner.screen import why_no_window

    file, out = _sketch_file(args), args.out.absolute()
    if reason := why_no_window():
        print(f"{reason}, so exporting the pictures instead.")
        run_to_end(lambda: print(Export(file, out).run()), file)
    run_to_end(lambda: run_window(file, out, args.fullscreen), file)


def _export(args: Namespace) -> None:
    from sweeplib.runner.export import Export
    from sweeplib.runner.frames import parse_frames
    from sweeplib.runner.launch import run_to_end

    file, out = _sketch_file(args), args.out.absolute()
    frames = None if args.frames is None else parse_frames(args.frames)
    export = Export(file, out, frames, args.format, args.scale, args.transparent, args.timeout)
    run_to_end(lambda: print(export.run()), file)


def _sketch_file(args: Namespace) -> "SketchFile":
    from sweeplib.catalog import find_sketch
    from sweeplib.runner.sketchfile import SketchFile
    from sweeplib.runner.stars import parse_setting

    settings = dict(map(parse_setting, args.set))
    if args.loop:
        settings["loop"] = str(args.loop.absolute())
    board = args.board and args.board.absolute()
    return SketchFile(find_sketch(args.sketch), settings, board, args.lang)


def _list(_: Namespace) -> None:
    from sweeplib.catalog import descriptions

    print(*descriptions(), sep="\n\n")


def _init(args: Namespace) -> None:
    from sweeplib.catalog import copy_out

    for path, is_new in copy_out(args.folder):
        print(f"wrote {path}" if is_new else f"kept  {path} (already there)")
    command = command_line(["sweeplib", "run", str(args.folder / "sketches" / "visits.py")])
    print(f"Next: {command}")


def _count(args: Namespace) -> None:
    from sweeplib import count_bombs, parse_board, read_board
    from sweeplib.boardtext import format_board, in_file
    from sweeplib.textfile import read_stream

    if args.file != "-":
        board = read_board(args.file)
    else:
        try:
            board = parse_board(read_stream(sys.stdin.buffer))
        except InputError as error:
            raise in_file(error, "standard input") from None
    print(format_board(count_bombs(board, args.directions)))


def _check(args: Namespace) -> None:
    from sweeplib.checking import report
    from sweeplib.checking.files import check_files, python_files

    files, right = python_files(args.files), 0
    alone = files == args.files[:1]
    name_width = max(width(str(path)) for path in files)
    for path, result in zip(files, check_files(files), strict=True):
        right += bool(result.passed)
        print(
            report.story(path, result, args.lang)
            if alone
            else report.row(path, result, args.lang, name_width)
        )
    if not alone:
        print(report.total(right, len(files), args.lang))
    sys.exit(0 if right == len(files) else 1)


_COMMANDS = {
    "run": _run,
    "export": _export,
    "list": _list,
    "init": _init,
    "count": _count,
    "check": _check,
}
