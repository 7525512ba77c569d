"""Find a character that a Japanese input method or a web page left in code, and name it."""

import re
import unicodedata

from sweeplib.support.language import Message

_LOOKALIKES = {"、": ",", "。": ".", "「": "[", "」": "]", "−": "-", "ー": "-"}
_CURLY_QUOTES = {"“": '"', "”": '"', "‘": "'", "’": "'"}
_LONG_VOWEL = re.compile("(?<=[ぁ-ヺ])ー+")  # anywhere else, it is what the minus key typed
_INVISIBLE_CATEGORIES = ("Cf", "Zs", "Zl", "Zp")  # Unicode's format characters and separators


def hint_for_stray_character(code: str) -> Message | None:
    """The hint for the first such character in `code`, which has no strings or comments."""
    for char in _LONG_VOWEL.sub("", code):
        if straight := _CURLY_QUOTES.get(char):
            return Message(
                f"「{char}」 is a curly quote: type the straight {straight}. "
                "On an iPad, switch off Smart Punctuation in the keyboard's settings.",
                f"「{char}」は曲がった引用符です。半角のまっすぐな {straight} に直してください。"
                "iPad では、キーボードの設定で「スマート句読点」をオフにします。",
            )
        if char == "\u3000":
            return Message(
                "there is a full-width space here: replace it with an ordinary space.",
                "全角スペースがあります。半角スペースに直してください。",
            )
        if unicodedata.category(char) in _INVISIBLE_CATEGORIES and char != " ":
            return Message(
                f"an invisible character from a web page (U+{ord(char):04X}) is on this line: "
                "retype the line.",
                f"ウェブページからのコピーで入る、見えない文字（U+{ord(char):04X}）があります。"
                "この行を入力し直してください。",
            )
        plain = _LOOKALIKES.get(char) or unicodedata.normalize("NFKC", char)
        if not char.isascii() and plain.isascii() and not plain.isalpha():
            kind = _kind_of_character(plain)
            return Message(
                f"「{char}」 is a full-width {kind.en}: "
                f"switch the input method off and type {plain}",
                f"「{char}」は全角の{kind.ja}です。半角の {plain} に直してください。",
            )
    return None


def _kind_of_character(char: str) -> Message:
    if char == ",":
        return Message("comma", "カンマ")
    if char.isdigit():
        return Message("digit", "数字")
    return Message("character", "記号")
