"""Parse the value of `--frames`, such as 1,10-18,last, and work out which frames it means."""

import re
import unicodedata
from typing import NamedTuple

from sweeplib.export.formats import MOST_FRAMES, too_many_frames
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import Message

LAST = -1  # stands for the last frame, whose number may not be known yet
_SPAN = re.compile(r"(?P<first>[1-9]\d{0,8}|last)(?:-(?P<end>[1-9]\d{0,8}|last))?")


class FrameSelection(NamedTuple):
    """Some frames of a sketch, counted from 1."""

    spans: list[tuple[int, int]]  # the first and last frame of each range. Either may be LAST.

    @property
    def needs_last(self) -> bool:
        return any(LAST in span for span in self.spans)

    @property
    def highest(self) -> int:
        """The highest frame that is given as a number."""
        return max(map(max, self.spans))

    def includes(self, number: int, is_last: bool) -> bool:
        if is_last and self.needs_last:
            return True
        for first, end in self.spans:
            if first != LAST and first <= number and (end == LAST or number <= end):
                return True
        return False

    def numbers(self, last: int | None) -> list[int]:
        """The frame numbers, in order and without repeats.

        `last` is the sketch's last frame, or None if it goes on for ever. Raises an InputError if
        a frame lies beyond that, or if there are too many.
        """
        numbers: set[int] = set()
        for first, end in self.spans:
            if first == LAST:
                first = last or 0
            if end == LAST:
                end = last or 0
            if last is not None and max(first, end) > last:
                raise InputError(
                    f"there is no frame {max(first, end)}: this sketch has frames 1 to {last}.",
                    f"ステップ {max(first, end)} はありません。全部で {last} ステップです。",
                )
            _check_count(end - first + 1)
            numbers.update(range(first, end + 1))
            _check_count(len(numbers))
        return sorted(numbers)


def _check_count(count: int) -> None:
    """The format is not known here. Its own limit, which may be lower, is checked later."""
    if count > MOST_FRAMES:
        raise too_many_frames(count, MOST_FRAMES, Message("one export", "一度に"))


def parse_frames(text: str) -> FrameSelection:
    parts = unicodedata.normalize("NFKC", text).lower().replace(" ", "").split(",")
    frames = FrameSelection([_parse_span(part) for part in parts])
    if not frames.needs_last:
        frames.numbers(None)  # too many are refused before Java starts
    return frames


def _parse_span(part: str) -> tuple[int, int]:
    """The first and last frame of a part such as 26, 10-18 or 5-last."""
    without_leading_zeros = re.sub(r"\b0+(?=\d)", "", part)
    if match := _SPAN.fullmatch(without_leading_zeros):
        first = _parse_frame(match["first"])
        end = _parse_frame(match["end"]) if match["end"] else first
        if end == LAST or (first != LAST and first <= end):
            return first, end
    raise InputError(
        f"--frames cannot take {brief(part)}: count from 1 upward, as in 26, 10-18 or 1,5,last.",
        f"--frames に {brief(part)} は使えません。"
        "26、10-18、1,5,last のように、1 から数えた番号で指定します。",
    )


def _parse_frame(text: str) -> int:
    return LAST if text == "last" else int(text)
