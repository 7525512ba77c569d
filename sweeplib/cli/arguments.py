"""The subcommands and their options, with the help for each in English and Japanese."""

from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from pathlib import Path

from sweeplib.cli.parser import BilingualParser
from sweeplib.export.formats import FORMATS
from sweeplib.support.language import LANGUAGES, Translate, translator

_LARGEST_NUMBER = 100_000


def make_parser(lang: str) -> ArgumentParser:
    t = translator(lang)
    about = t(
        "Teach the loop over di, dj = -1, 0, 1 with py5 sketches.",
        "di, dj = -1, 0, 1 の二重ループを、py5 のスケッチで教えるための教材です。",
    )
    parser = BilingualParser("sweeplib", lang, description=about)
    parser.add_argument(
        "--version", action="store_true", help=t("print the version", "版を表示する")
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="sweeplib")

    def command(name: str, purpose: str) -> ArgumentParser:
        subparser = commands.add_parser(name, lang=lang, help=purpose, description=purpose)
        subparser.add_argument(
            "--lang",
            choices=LANGUAGES,
            help=t("the language of pictures and messages", "絵と表示の言語"),
        )
        return subparser

    run = command(
        "run", t("open a sketch in a window that follows each save", "スケッチを実行する")
    )
    _add_run_options(run, t)
    export = command("export", t("save a sketch's frames; needs no screen", "画像や文書に書き出す"))
    _add_export_options(export, t)
    playground = command(
        "playground", t("write one web page that runs the sketches", "ブラウザ版を作る")
    )
    _add_playground_options(playground, t)
    command("list", t("show each sketch with its ★ parameters", "スケッチと ★ の値を一覧する"))
    init = command("init", t("copy out the sketches and an exercise", "スケッチと課題をコピーする"))
    _add_init_options(init, t)
    count = command("count", t("print the counts of a board file", "盤面ファイルの数を表示する"))
    _add_count_options(count, t)
    check = command("check", t("mark students' answers", "課題を採点する"))
    _add_check_options(check, t)
    return parser


def _add_run_options(parser: ArgumentParser, t: Translate) -> None:
    _add_sketch_and_values(parser, t)
    _add_board_and_out(parser, t)
    _add_flag(
        parser, "--fullscreen", t("fill the screen; Esc ends it", "全画面にする（Esc で終了）")
    )


def _add_export_options(parser: ArgumentParser, t: Translate) -> None:
    _add_sketch_and_values(parser, t)
    _add_board_and_out(parser, t)
    positive = partial(_positive_number, t)
    parser.add_argument(
        "--format", choices=FORMATS, default="png", help=t("default: png", "形式（省略すると png）")
    )
    parser.add_argument(
        "--frames",
        metavar="LIST",
        help=t("like 26, 10-18 or 1,5,last", "ステップの番号（26、10-18、1,5,last など）"),
    )
    parser.add_argument(
        "--scale",
        metavar="N",
        type=positive,
        default=1,
        help=t("draw a bitmap N times as large", "N 倍で描く"),
    )
    _add_flag(
        parser,
        "--crop",
        t("png, svg, gif: trim the empty margin", "余白を切り取る（png、svg、gif）"),
    )
    _add_flag(
        parser, "--pictures", t("pptx, pdf, html: make each page a bitmap", "各ページを画像にする")
    )
    _add_flag(parser, "--transparent", t("leave out the background", "背景を透明にする"))
    parser.add_argument(
        "--timeout",
        metavar="S",
        type=positive,
        default=20,
        help=t("seconds for a frame", "1 ステップを描く制限秒数"),
    )


def _add_playground_options(parser: ArgumentParser, t: Translate) -> None:
    parser.add_argument("sketches", metavar="SKETCH", nargs="*", help=_sketch_help(t))
    _add_board_and_out(parser, t)
    _add_exercise(parser, t)
    parser.add_argument(
        "--runtime",
        metavar="DIR",
        type=Path,
        help=t("a copy of the runtime, for offline use", "実行環境のコピーの場所"),
    )


def _add_init_options(parser: ArgumentParser, t: Translate) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        help=t("nothing in it is overwritten", "コピー先（上書きはしません）"),
    )
    _add_flag(parser, "--student", t("only what a student needs", "生徒に必要なものだけにする"))
    _add_exercise(parser, t)


def _add_count_options(parser: ArgumentParser, t: Translate) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help=t(
            "text, CSV, .xlsx or .ods; - for standard input",
            "テキスト、CSV、.xlsx、.ods（- は標準入力）",
        ),
    )
    parser.add_argument(
        "--directions", type=int, choices=(4, 8), default=8, help=t("default: 8", "省略すると 8")
    )


def _add_check_options(parser: ArgumentParser, t: Translate) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        type=Path,
        nargs="+",
        help=t("files, folders or a .zip", "ファイル、フォルダ、.zip"),
    )
    parser.add_argument(
        "--csv",
        metavar="FILE",
        type=Path,
        help=t("also write a table for Excel", "Excel で開ける表も書き出す"),
    )
    _add_exercise(parser, t)


def _add_exercise(parser: ArgumentParser, t: Translate) -> None:
    parser.add_argument(
        "--exercise",
        metavar="NAME|FILE",
        help=t(
            "count (the default), four_directions, life, or a solved file",
            "課題（省略すると count）。four_directions、life、または解答ファイル",
        ),
    )


def _add_sketch_and_values(parser: ArgumentParser, t: Translate) -> None:
    parser.add_argument("sketch", metavar="SKETCH", help=_sketch_help(t))
    parser.add_argument(
        "--set",
        metavar="NAME=VALUE",
        action="append",
        default=[],
        help=t("override a ★ value", "★ の値を変える"),
    )
    parser.add_argument(
        "--loop",
        metavar="FILE",
        type=Path,
        help=t(
            "the program for animate, or the count_bombs for walkthrough",
            "animate で表示するプログラム、または walkthrough でトレースする count_bombs",
        ),
    )


def _add_board_and_out(parser: ArgumentParser, t: Translate) -> None:
    parser.add_argument(
        "--board",
        metavar="FILE",
        type=Path,
        help=t(
            "take h, w and bombs from text, CSV, .xlsx or .ods",
            "盤面をテキスト、CSV、.xlsx、.ods から読む",
        ),
    )
    parser.add_argument(
        "--out",
        metavar="DIR",
        type=Path,
        default="exports",
        help=t("default: exports", "保存先（省略すると exports）"),
    )


def _add_flag(parser: ArgumentParser, name: str, purpose: str) -> None:
    parser.add_argument(name, action="store_true", help=purpose)


def _sketch_help(t: Translate) -> str:
    return t("a name from “sweeplib list”, or a path", "「sweeplib list」の名前か、パス")


def _positive_number(t: Translate, text: str) -> int:
    is_number = text.isdecimal() and len(text) < 10  # int() refuses thousands of digits
    if not is_number or not 1 <= int(text) <= _LARGEST_NUMBER:
        raise ArgumentTypeError(
            t(
                f"give a whole number from 1 to {_LARGEST_NUMBER}, not {text!r}",
                f"1 から {_LARGEST_NUMBER} までの整数にしてください",
            )
        )
    return int(text)
