"""What one handed-in file came to."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from sweeplib.boards import Board

Verdict = Literal["right", "wrong", "not_attempted", "cannot_run", "not_checked"]
Words = tuple[str, str]  # English and Japanese

VERDICTS: dict[Verdict, str] = {  # each with its Japanese
    "right": "正解",
    "wrong": "不正解",
    "not_attempted": "未着手",
    "cannot_run": "実行不可",
    "not_checked": "未判定",
}


class MarkingResult(NamedTuple):
    verdict: Verdict
    en: str  # the whole message, with its line
    ja: str
    line: int | None = None
    code: str = ""  # what stands on that line
    mistake: str = ""  # the name of a classic mistake or of a slip
    board: Board | None = None  # the smallest that fails
    actual: Board | None = None  # the function's answer for it, if it gave one

    def message(self, lang: str) -> str:
        return self.ja if lang == "ja" else self.en


def result_of(verdict: Verdict, sentences: Iterable[Words], **details: Any) -> MarkingResult:
    """A result whose message is those sentences, in one line."""
    en, ja = zip(*sentences, strict=True)
    return MarkingResult(
        verdict,
        "; ".join(words.rstrip(".") for words in en) + ".",
        "".join(words.rstrip("。") + "。" for words in ja),
        **details,
    )
