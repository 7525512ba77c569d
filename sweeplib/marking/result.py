"""The result of marking one file, and the parts from which its message is built."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sweeplib.boards import Board
from sweeplib.support.errors import InputError
from sweeplib.support.language import Message

Verdict = Literal["right", "wrong", "not_attempted", "cannot_run", "not_checked"]

VERDICTS_IN_JAPANESE: dict[Verdict, str] = {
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
    code: str = ""  # the text of that line
    mistake: str = ""  # the name of a classic mistake or of a beginner's error
    board: Board | None = None  # the smallest board on which the function fails
    actual: Board | None = None  # the function's answer for that board, if it gave one

    def message(self, lang: str) -> str:
        return self.ja if lang == "ja" else self.en


class Finding(NamedTuple):
    """What is known of why a function gives a wrong answer."""

    sentences: list[Message]
    line: int | None = None  # the line that the first sentence is about
    mistake: str = ""  # as in MarkingResult; "" if the cause has no name


def make_result(verdict: Verdict, sentences: Sequence[Message], **fields: Any) -> MarkingResult:
    """A result whose message is `sentences`, joined. `fields` are those of MarkingResult."""
    message = join_sentences(sentences)
    return MarkingResult(verdict, message.en, message.ja, **fields)


def join_sentences(sentences: Sequence[Message]) -> Message:
    """Join sentences into one line. Each may come with or without its full stop."""
    return Message(
        "; ".join(sentence.en.rstrip(".") for sentence in sentences) + ".",
        "".join(sentence.ja.rstrip("。") + "。" for sentence in sentences),
    )


def message_of(error: InputError) -> Message:
    """The error's text, without its file and line."""
    return Message(error.en, error.ja)
