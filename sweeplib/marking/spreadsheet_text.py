"""Keep a CSV's cell as text. Quoted or not, a spreadsheet opens 1-12 as a date and 0105 as 105."""

import re
import unicodedata

from sweeplib.support.language import printable

_FORMULA_STARTS = ("=", "+", "-", "@", "−")
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")  # Excel shows a longer one as 1.23457E+11
_TRUTH_OR_ERROR = re.compile(r"true|false|#n/a|#[a-z/0]+[!?]")
# The letters that a number, a date or a time may have, in English or Japanese.
_LETTERS_OF_VALUES = re.compile(
    r"""
      (?<=[\d.\s]) e (?=[-+\s]*\d)      # 1e05
    | (?<=\d) t (?=\d+:)                # 2026-04-01t09:00
    | (?<=[\d\s]) (am|pm|a|p) $         # 9 am
    | ^ [mtshr] (?=\d+[-./年])          # r8.4.1, with the initial of a Japanese era
    | (?<![a-z])
      ( jan(uary)? | feb(ruary)? | mar(ch)? | apr(il)? | may | june? | july? | aug(ust)?
      | sept?(ember)? | oct(ober)? | nov(ember)? | dec(ember)?
      | (sun|mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?)(day)?
      )
      (?![a-z])
    | 明治 | 大正 | 昭和 | 平成 | 令和 | 午前 | 午後 | [元年月日時分秒円火水木金土曜]
    """,
    re.VERBOSE,
)


def as_text_cell(text: str) -> str:
    """The text as one line, with a ' in front if a spreadsheet would run it or change it."""
    text = printable(text).replace("\n", " ").replace("\t", " ")
    if _WHOLE_NUMBER.fullmatch(text):  # it is shown as it was typed, and sorts well as a number
        return text
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    if plain.startswith(_FORMULA_STARTS) or _TRUTH_OR_ERROR.fullmatch(plain) or _is_value(plain):
        return "'" + text
    return text


def _is_value(text: str) -> bool:
    """Whether it has a digit, and no letter that a number, a date or a time could not have."""
    has_digit = any(character.isdigit() for character in text)
    other_characters = _LETTERS_OF_VALUES.sub("", text)
    return has_digit and not any(character.isalpha() for character in other_characters)
