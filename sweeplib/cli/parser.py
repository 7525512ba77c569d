"""An ArgumentParser that speaks English or Japanese, shows examples, and fails in one line."""

import argparse
import re
from collections.abc import Iterable
from typing import Any, NoReturn

from sweeplib.support.language import translator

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
# argparse's own sentences and their translations. One that Python rewords stays in English.
_JAPANESE = {
    r"^usage: ": "使い方: ",
    r"^positional arguments:": "引数:",
    r"^options:": "オプション:",
    r"show this help message and exit": "この説明を表示する",
    r"^argument ([^:]+): ": r"\1: ",
    r"the following arguments are required: (.*)": r"\1 を指定してください",
    r", maybe you meant '[^']*'\?": "",  # from Python 3.15; the choices follow anyway
    r"invalid choice: (.*) \(choose from (.*)\)": r"\1 は使えません。\2 から選びます",
    r"invalid int value: (.*)": r"\1 は整数ではありません",
    r"expected (at least )?one argument": "後ろに値を書いてください",
    r"ambiguous option: (\S+) could match (.*)": r"\1 は \2 のどれか分かりません",
    r"ignored explicit argument (.*)": r"値 \1 は付けられません",
}


class BilingualParser(argparse.ArgumentParser):
    def __init__(self, prog: str, lang: str, **options: Any) -> None:
        self._lang = lang
        self._t = translator(lang)
        super().__init__(
            prog,
            epilog=self._examples(prog),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            **options,
        )

    def parse_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        parsed, extra = self.parse_known_args(args, namespace)
        if extra and extra[0].startswith("="):  # as in --set h = 5
            self.error(
                self._t(
                    "write NAME=VALUE without spaces, like --set h=5",
                    "--set h=5 のように、空白を入れずに書いてください",
                )
            )
        if extra:
            words = " ".join(extra)
            self.error(
                self._t(f"unrecognized arguments: {words}", f"{words} という指定はありません")
            )
        return parsed

    def format_help(self) -> str:
        return self._translated(super().format_help())

    def error(self, message: str) -> NoReturn:
        see = self._t(f" (see “{self.prog} --help”).", f"（「{self.prog} --help」を参照）。")
        self.exit(2, f"sweeplib: {self._translated(message)}{see}\n")

    def _examples(self, prog: str) -> str | None:
        """All the examples for `sweeplib`, and for a subcommand its own."""
        lines = []
        for arguments, purpose in _EXAMPLES.items():
            if f"sweeplib {arguments} ".startswith(f"{prog} "):
                lines.append(f"  sweeplib {arguments:<38}{self._t(*purpose)}")
        if not lines:
            return None
        return "\n".join([self._t("examples:", "例:"), *lines])

    def _translated(self, text: str) -> str:
        if self._lang == "ja":
            for english, japanese in _JAPANESE.items():
                text = re.sub(english, japanese, text, flags=re.MULTILINE)
        return text
