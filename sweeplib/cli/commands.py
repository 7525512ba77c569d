"""The `sweeplib` command: arguments in, messages out.

Each command imports what it needs when it runs, so that the quick ones stay quick.
"""

import os
import re
import sys
from argparse import Namespace
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from sweeplib.cli.arguments import make_parser
from sweeplib.support import terminal
from sweeplib.support.errors import InputError
from sweeplib.support.language import translator

if TYPE_CHECKING:
    from sweeplib.runtime.sketch_file import SketchFile


def main(argv: list[str] | None = None) -> NoReturn:
    terminal.prepare_terminal()
    terminal.handle_interrupts()
    asked = re.findall(r"--lang?[ =](en|ja)\b", " ".join(sys.argv if argv is None else argv))
    lang = asked[-1] if asked else terminal.system_language()
    parser = make_parser(lang)
    args, status = parser.parse_args(argv, Namespace(language=lang)), None
    try:
        if args.version:
            from importlib.metadata import version

            print("sweeplib", version("sweeplib"))
        elif args.command:
            with ExitStack() as args.until_done:
                status = _COMMANDS[args.command](args)
        else:
            parser.print_help()
    except InputError as error:
        terminal.print_error(error.sentence(args.language))
        status = 1
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:  # as in `sweeplib list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status or 0)


def _run(args: Namespace) -> int:
    from sweeplib.desktop import launch
    from sweeplib.desktop.export_job import ExportJob
    from sweeplib.desktop.platforms import why_no_window

    file, out = _sketch_file(args), args.out.absolute()
    if reason := why_no_window():
        t = translator(args.language)
        print(
            t(*reason) + t(", so exporting the pictures instead.", "。代わりに画像を書き出します。")
        )
        return launch.export(ExportJob(file, out))
    return launch.run(file, out, args.fullscreen)


def _export(args: Namespace) -> int:
    from sweeplib.desktop import launch
    from sweeplib.desktop.export_job import ExportJob
    from sweeplib.runtime.frame_selection import parse_frames

    file, out = _sketch_file(args), args.out.absolute()
    frames = None if args.frames is None else parse_frames(args.frames)
    options = args.format, args.scale, args.transparent, args.timeout, args.crop, args.pictures
    return launch.export(ExportJob(file, out, frames, *options))


def _sketch_file(args: Namespace) -> "SketchFile":
    """From here on, messages are in the sketch's language."""
    from sweeplib.runtime.catalog import find_sketch
    from sweeplib.runtime.sketch_file import SketchFile
    from sweeplib.runtime.star_parameters import parse_setting
    from sweeplib.support.source import read_source

    path, board = find_sketch(args.sketch), args.board and args.board.absolute()
    file = SketchFile(path, {}, board, args.lang, args.language, read_source(path))
    args.language = file.language
    file.settings = dict(map(parse_setting, args.set))
    if args.loop:
        from sweeplib.marking.find_files import single_submission

        loop = args.until_done.enter_context(single_submission(args.loop))
        file.settings["loop"] = str(loop.absolute())
    args.language = file.language
    return file


def _playground(args: Namespace) -> int:
    from sweeplib.desktop import launch
    from sweeplib.playground.build import build
    from sweeplib.runtime.catalog import find_sketch

    sketches, out = [find_sketch(name) for name in args.sketches], args.out.absolute()
    board, runtime = (path and path.absolute() for path in (args.board, args.runtime))
    job = partial(build, sketches, args.language, board, out, runtime)
    return launch.build_page(job, out, args.language)


def _list(args: Namespace) -> None:
    from sweeplib.runtime.catalog import descriptions

    print(*descriptions(args.language), sep="\n\n")


def _init(args: Namespace) -> None:
    from sweeplib.cli.class_folder import copy_lesson_files

    t = translator(args.language)
    for path, is_new in copy_lesson_files(args.folder, args.language, args.student):
        kept = t(f"kept  {path} (already there)", f"そのまま {path}（すでにあります）")
        print(t(f"wrote {path}", f"作成     {path}") if is_new else kept)
    command = ["sweeplib", "run", str(args.folder / "sketches" / "visits.py")]
    print(t("Next: ", "次に実行: ") + terminal.command_line(command))


def _count(args: Namespace) -> None:
    from sweeplib import boardtext, count_bombs
    from sweeplib.boardtext.files import read_stream

    if args.file != "-":
        reading = boardtext.read(args.file)
    else:
        place = translator(args.language)("standard input", "標準入力")
        reading = boardtext.parse(read_stream(sys.stdin.buffer), place)
    for notice in reading.notices:
        terminal.print_error(notice.sentence(args.language))
    print(boardtext.format_board(count_bombs(reading.board, args.directions)))


def _check(args: Namespace) -> int:
    from sweeplib.marking.command import check

    return check(args.files, args.language, args.csv)


_COMMANDS = {
    "run": _run,
    "export": _export,
    "playground": _playground,
    "list": _list,
    "init": _init,
    "count": _count,
    "check": _check,
}
