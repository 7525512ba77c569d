"""Why a student's code was stopped from outside, in the same words for `check` and the page."""

from typing import Literal

from sweeplib.support.errors import InputError
from sweeplib.support.language import Message

StopReason = Literal["unfinished", "memory", "recursion", "ended", "invalid"]

_WORDS: dict[StopReason, Message] = {
    "unfinished": Message(
        "it did not finish, and was stopped: look for an endless loop, a wait or a huge value.",
        "処理が終わらないため、止めました。"
        "無限ループ、何かを待つ処理、大きすぎる値がないか確かめてください。",
    ),
    "memory": Message(
        "it ran out of memory: look for a list that grows without end, or a huge value.",
        "メモリが足りなくなりました。増え続けるリストや、大きすぎる値がないか確かめてください。",
    ),
    "recursion": Message(
        "its calls went too deep, and it was stopped: does a function call itself for ever?",
        "関数の呼び出しが深くなりすぎたため、止めました。関数が自分を呼び続けていませんか。",
    ),
    "ended": Message(
        "it ended Python before giving an answer: read the file to see why.",
        "答えを出す前に Python が終了しました。ファイルを読んで原因を確かめてください。",
    ),
    "invalid": Message(
        "what came back from running it was not a valid result: read the file to see why.",
        "実行して返ってきたものが、正しい形の結果ではありません。"
        "ファイルを読んで原因を確かめてください。",
    ),
}


class StoppedError(InputError):
    """The code was stopped from outside, so no line is known."""


def stopped_error(reason: StopReason) -> StoppedError:
    return StoppedError(*_WORDS[reason])
