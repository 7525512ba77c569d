"""The command line's grammar and its help, in either language."""

import argparse
import re
from pathlib import Path
from typing import Any, NoReturn

from sweeplib.export.formats import FORMATS
from sweeplib.support.language import LANGUAGES, translator

_EXAMPLES = {
    "run visits": ("watch the loop; edit a ★ value and save", "ループを見る。★ の値を変えて保存"),
    "run lesson --fullscreen": ("present the slide deck", "スライドを投影する"),
    "export walkthrough --lang ja": ("PNG frames in exports/", "PNG を exports/ に書き出す"),
    "export lesson --format pptx": ("the deck for PowerPoint", "PowerPoint のファイルを作る"),
    "export figure --set h=4 --format svg": ("one board, to paste", "貼り付け用の盤面を作る"),
    "playground": ("one page for Chromebooks and iPads", "Chromebook・iPad 用のページを作る"),
    "count board.csv": ("print the counts of a board file", "盤面ファイルの数を表示する"),
    "init my-class --student": ("copy out what a student needs", "生徒に配るファイルを作る"),
    "check handed-in --csv marks.csv": ("mark a folder of answers", "提出物をまとめて採点する"),
}
_JAPANESE = {  # argparse's own words
    r"^usage: ": "使い方: ",
    r"^positional arguments:": "引数:",
    r"^options:": "オプション:",
    r"show this help message and exit": "この説明を表示する",
    r"^argument ([^:]+): ": r"\1: ",
    r"the following arguments are required: (.*)": r"\1 を指定してください",
    r"unrecognized arguments: (.*)": r"\1 という指定はありません",
    r"invalid choice: (.*) \(choose from (.*)\)": r"\1 は使えません。\2 から選びます",
    r"invalid int value: (.*)": r"\1 は整数ではありません",
    r"expected (at least )?one argument": "後ろに値を書いてください",
    r"ambiguous option: (\S+) could match (.*)": r"\1 は \2 のどれか分かりません",
    r"ignored explicit argument (.*)": r"値 \1 は付けられません",
}


def make_parser(lang: str) -> argparse.ArgumentParser:
    t = translator(lang)

    def translated(text: str) -> str:
        for english, japanese in _JAPANESE.items() if lang == "ja" else ():
            text = re.sub(english, japanese, text, flags=re.MULTILINE)
        return text

    class Parser(argparse.ArgumentParser):
        def __init__(self, prog: str, **options: Any) -> None:
            lines = [f"  sweeplib {words:<38}{t(*does)}" for words, does in _EXAMPLES.items()]
            own = [line for line in lines if line.startswith(f"  {prog} ")]
            options["epilog"] = "\n".join([t("examples:", "例:"), *own]) if own else None
            super().__init__(prog, formatter_class=argparse.RawDescriptionHelpFormatter, **options)

        def format_help(self) -> str:
            return translated(super().format_help())

        def error(self, message: str) -> NoReturn:
            if message.startswith("unrecognized arguments: ="):
                message = t(
                    "write NAME=VALUE without spaces, like --set h=5",
                    "--set h=5 のように、空白を入れずに書いてください",
                )
            see = t(f" (see `{self.prog} --help`).", f"（`{self.prog} --help` を参照）。")
            self.exit(2, f"sweeplib: {translated(message)}{see}\n")

    def positive(text: str) -> int:
        if not text.isdecimal() or len(text) > 9 or not 1 <= int(text) <= 100_000:
            cure = t(
                f"give a whole number from 1 to 100000, not {text!r}",
                "1 から 100000 までの整数にしてください",
            )
            raise argparse.ArgumentTypeError(cure)
        return int(text)

    about = t(
        "Teach the loop over di, dj = -1, 0, 1 with py5 sketches.",
        "di, dj = -1, 0, 1 の二重ループを、py5 のスケッチで教えるための教材です。",
    )
    parser = Parser("sweeplib", description=about)
    parser.add_argument(
        "--version", action="store_true", help=t("print the version", "版を表示する")
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="sweeplib")

    def command(name: str, en: str, ja: str) -> Any:
        own = commands.add_parser(name, help=t(en, ja), description=t(en, ja))

        def add(flag: str, value: str, en: str, ja: str, **options: Any) -> None:
            if value in ("FILE", "DIR"):
                options.setdefault("type", Path)
            if "choices" not in options:
                options |= {"metavar": value} if value else {"action": "store_true"}
            own.add_argument(flag, help=t(en, ja), **options)

        add(
            "--lang",
            "",
            "the language of pictures and messages",
            "絵と表示の言語",
            choices=LANGUAGES,
        )
        return add

    run = command("run", "open a sketch in a window that follows each save", "スケッチを実行する")
    export = command("export", "save a sketch's frames; needs no screen", "画像や文書に書き出す")
    page = command("playground", "write one web page that runs the sketches", "ブラウザ版を作る")
    sketch = "SKETCH", "a name from `sweeplib list`, or a path", "`sweeplib list` の名前か、パス"
    page("sketches", *sketch, nargs="*")
    for add in run, export:
        add("sketch", *sketch)
        add(
            "--set",
            "NAME=VALUE",
            "override a ★ value",
            "★ の値を変える",
            action="append",
            default=[],
        )
        add("--loop", "FILE", "walkthrough: follow a student's loop", "生徒のループをトレースする")
    for add in run, export, page:
        add("--board", "FILE", "take h, w and bombs from text or CSV", "盤面をファイルから読む")
        add("--out", "DIR", "default: exports", "保存先（省略すると exports）", default="exports")
    run("--fullscreen", "", "fill the screen; Esc ends it", "全画面にする（Esc で終了）")
    export("--format", "", "default: png", "形式（省略すると png）", choices=FORMATS, default="png")
    export(
        "--frames", "LIST", "like 26, 10-18 or 1,5,last", "コマの番号（26、10-18、1,5,last など）"
    )
    export("--scale", "N", "draw a bitmap N times as large", "N 倍で描く", type=positive, default=1)
    export("--crop", "", "png, svg, gif: trim the empty margin", "余白を切り取る（png、svg、gif）")
    export("--pictures", "", "pptx, pdf, html: make each page a bitmap", "各ページを画像にする")
    export("--transparent", "", "leave out the background", "背景を透明にする")
    export("--timeout", "S", "seconds for a frame", "1 コマの制限秒数", type=positive, default=20)
    page("--runtime", "DIR", "a copy of the runtime, for offline use", "実行環境のコピーの場所")

    command("list", "show each sketch with its ★ parameters", "スケッチと ★ の値を一覧する")
    init = command("init", "copy out the sketches and an exercise", "スケッチと課題をコピーする")
    init("folder", "DIR", "nothing in it is overwritten", "コピー先（上書きはしません）")
    init("--student", "", "only what a student needs", "生徒に必要なものだけにする")
    count = command("count", "print the counts of a board file", "盤面ファイルの数を表示する")
    count(
        "file",
        "FILE",
        "text or CSV; - for standard input",
        "テキストか CSV（- は標準入力）",
        type=str,
    )
    count("--directions", "", "default: 8", "省略すると 8", type=int, choices=(4, 8), default=8)
    check = command(
        "check", "mark students' answers; this runs their code", "課題を実行して採点する"
    )
    check("files", "FILE", "files, folders or a .zip", "ファイル、フォルダ、.zip", nargs="+")
    check("--csv", "FILE", "also write a table for Excel", "Excel で開ける表も書き出す")
    return parser
