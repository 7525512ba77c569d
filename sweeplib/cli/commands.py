"""`main`, and one function for each subcommand. Each returns the exit status.

A subcommand imports what it needs when it runs, so that the quick ones stay quick.
"""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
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
    lang = _language_asked_for(sys.argv if argv is None else argv) or terminal.system_language()
    parser = make_parser(lang)
    # `args.lang` is the option, which may be None. `args.language` is the language of messages.
    args = parser.parse_args(argv, Namespace(language=lang))
    exit_status = 0
    try:
        if args.version:
            from importlib.metadata import version

            print("sweeplib", version("sweeplib"))
        elif args.command:
            exit_status = _COMMANDS[args.command](args)
        else:
            parser.print_help()
    except InputError as error:
        terminal.print_error(error.sentence(args.language))
        exit_status = 1
    except KeyboardInterrupt:
        from sweeplib.support.workers import exit_at_once

        exit_at_once(130)  # a thread may still be running a student's code
    sys.exit(exit_status)


def _language_asked_for(argv: list[str]) -> str | None:
    """The value of --lang. It is needed before parsing, for the help and the parser's errors."""
    values = re.findall(r"--lang?[ =](en|ja)\b", " ".join(argv))
    return values[-1] if values else None


def _run(args: Namespace) -> int:
    from sweeplib.cli.command_text import export_command
    from sweeplib.desktop import launch
    from sweeplib.desktop.export_job import ExportJob
    from sweeplib.desktop.platforms import why_no_window

    with _sketch_file(args) as file:
        job = ExportJob(file, args.out.absolute(), export_command(args, file, frames=None))
        reason = why_no_window()
        if not reason:
            return launch.run(job, args.fullscreen)
        t = translator(_language_of(file))
        instead = t(", so exporting the pictures instead.", "。代わりに画像を書き出します。")
        print(t(*reason) + instead)
        return launch.export(job)


def _export(args: Namespace) -> int:
    from sweeplib.cli.command_text import export_command
    from sweeplib.desktop import launch
    from sweeplib.desktop.export_job import ExportJob
    from sweeplib.runtime.frame_selection import parse_frames

    with _sketch_file(args) as file:
        frames = None if args.frames is None else parse_frames(args.frames)
        job = ExportJob(
            file,
            out=args.out.absolute(),
            command=export_command(args, file, frames),
            frames=frames,
            file_format=args.format,
            scale=args.scale,
            transparent=args.transparent,
            timeout=args.timeout,
            crop=args.crop,
            pictures=args.pictures,
        )
        return launch.export(job)


@contextmanager
def _sketch_file(args: Namespace) -> Iterator["SketchFile"]:
    """The sketch with its options. An error in the block is reported in the sketch's language."""
    from sweeplib.runtime.catalog import find_sketch
    from sweeplib.runtime.sketch_file import SketchFile
    from sweeplib.runtime.star_parameters import parse_setting

    path = find_sketch(args.sketch)
    file = SketchFile(path, board=_absolute(args.board), lang=args.lang, system_lang=args.language)
    try:
        file.settings = dict(map(parse_setting, args.set))
        if args.loop:
            from sweeplib.hand_ins.find_files import single_submission

            file.settings["loop"] = str(single_submission(args.loop).location.absolute())
        yield file
    except InputError:
        args.language = _language_of(file)
        raise


def _language_of(file: "SketchFile") -> str:
    """Usually only the worker reads the sketch, as the decoder takes long to import."""
    from sweeplib.support.source import read_source

    with suppress(InputError):
        file.source = read_source(file.path)
    return file.language


def _absolute(path: Path | None) -> Path | None:
    """A worker changes to the sketch's folder, where a relative path would mean another file."""
    return path.absolute() if path else None


def _playground(args: Namespace) -> int:
    from sweeplib.cli.command_text import playground_command
    from sweeplib.desktop import launch
    from sweeplib.marking.choose_exercise import choose_exercise, own_solved_file
    from sweeplib.playground.build import PageContents, build
    from sweeplib.runtime.catalog import find_sketch

    sketches = [find_sketch(name) for name in args.sketches]
    contents = PageContents(
        sketches,
        choose_exercise(args.exercise, args.language),
        is_exercise_chosen=args.exercise is not None,
        solved_file=own_solved_file(args.exercise),
        board=_absolute(args.board),
    )
    out = args.out.absolute()
    command = playground_command(args, sketches, contents.solved_file)
    job = partial(build, contents, args.language, out, _absolute(args.runtime), command)
    return launch.build_page(job, out, args.language)


def _list(args: Namespace) -> int:
    from sweeplib.runtime.catalog import descriptions

    print(*descriptions(args.language), sep="\n\n")
    return 0


def _init(args: Namespace) -> int:
    from sweeplib.cli.class_folder import copy_lesson_files
    from sweeplib.marking.choose_exercise import choose_exercise

    t = translator(args.language)
    exercise = choose_exercise(args.exercise, args.language)
    for path, is_new in copy_lesson_files(args.folder, exercise, args.language, args.student):
        if is_new:
            print(t(f"wrote {path}", f"作成     {path}"))
        else:
            print(t(f"kept  {path} (already there)", f"そのまま {path}（すでにあります）"))
    command = ["sweeplib", "run", str(args.folder / "sketches" / "visits.py")]
    print(t("Next: ", "次に実行: ") + terminal.command_line(command))
    return 0


def _count(args: Namespace) -> int:
    from sweeplib import boardtext
    from sweeplib.counting import count_bombs

    if args.file == "-":
        place = translator(args.language)("standard input", "標準入力")
        board = boardtext.read_stream(sys.stdin.buffer, place)
    else:
        board = boardtext.read_board(args.file)
    print(boardtext.format_board(count_bombs(board, args.directions)))
    return 0


def _check(args: Namespace) -> int:
    from sweeplib.marking.command import check

    return check(args.files, args.language, args.csv, args.exercise)


_COMMANDS = {
    "run": _run,
    "export": _export,
    "playground": _playground,
    "list": _list,
    "init": _init,
    "count": _count,
    "check": _check,
}
