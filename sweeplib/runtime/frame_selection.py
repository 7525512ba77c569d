"""Which frames `--frames` asks for."""

import re
import unicodedata
from typing import NamedTuple

from sweeplib.export.formats import check_frame_count
from sweeplib.support.errors import InputError, brief

LAST = -1
_PART = re.compile(r"([1-9]\d{0,8}|last)(?:-([1-9]\d{0,8}|last))?")


class FrameSelection(NamedTuple):
    spans: list[tuple[int, int]]

    @property
    def needs_last(self) -> bool:
        return any(LAST in span for span in self.spans)

    @property
    def highest(self) -> int:
        """The highest that is given as a number."""
        return max(map(max, self.spans))

    def includes(self, number: int, is_last: bool) -> bool:
        return (is_last and self.needs_last) or any(
            first != LAST and first <= number and (end == LAST or number <= end)
            for first, end in self.spans
        )

    def numbers(self, last: int | None) -> list[int]:
        """In order and without repeats. `last` is None for a sketch that goes on for ever."""
        numbers: set[int] = set()
        for span in self.spans:
            first, end = ((last or 0) if number == LAST else number for number in span)
            if last is not None and max(first, end) > last:
                raise InputError(
                    f"there is no frame {max(first, end)}: this sketch has frames 1 to {last}.",
                    f"{max(first, end)} コマ目はありません。全部で {last} コマです。",
                )
            check_frame_count(end - first + 1)
            numbers.update(range(first, end + 1))
            check_frame_count(len(numbers))
        return sorted(numbers)


def parse_frames(text: str) -> FrameSelection:
    spans = []
    for part in unicodedata.normalize("NFKC", text).lower().replace(" ", "").split(","):
        match = _PART.fullmatch(re.sub(r"\b0+(?=\d)", "", part))
        ends = [LAST if e == "last" else int(e) for e in match.groups(match[1])] if match else []
        if not ends or (ends[1] != LAST and not 0 < ends[0] <= ends[1]):
            raise InputError(
                f"--frames cannot take {brief(part)}: count from 1 upward, "
                "as in 26, 10-18 or 1,5,last.",
                f"--frames に {brief(part)} は使えません。"
                "26、10-18、1,5,last のように、1 から数えた番号で指定します。",
            )
        spans.append((ends[0], ends[1]))
    frames = FrameSelection(spans)
    if not frames.needs_last:
        frames.numbers(None)  # too many are refused before Java starts
    return frames
