"""The input of a format that writes all frames into one file: a document, with a page a frame."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from sweeplib.scene.caption import Caption
from sweeplib.scene.items import Scene


class Page(NamedTuple):
    number: int  # the frame's number in the sketch, which --frames does not change
    picture: Scene | Path  # a Path is a PNG file; the pages of one document are all of one kind
    caption: Caption
    group: int  # equal for neighbouring pages that the ↑ and ↓ keys skip together


class Document(NamedTuple):
    name: str
    pages: list[Page]
    size: tuple[int, int]  # pixels
    dpi: int
    speed: float  # pages a second
    lang: str
    transparent: bool
    is_deck: bool = False  # slides or handouts, which are stepped through and never animated
    progress: Callable[[int, int], None] = lambda done, total: None
    key_hints: str = ""  # one line, for a format that shows the keys which move through the pages

    def each_page(self) -> Iterator[Page]:
        """Yield the pages, and report progress when the caller has finished with each."""
        for done, page in enumerate(self.pages, 1):
            yield page
            self.progress(done, len(self.pages))


def frame_name(name: str, number: int, suffix: str = "png") -> str:
    """The name of one frame's file."""
    return f"{name}-{number:04}.{suffix}"


def frame_number(path: Path) -> int:
    """The number in a name from `frame_name`, or 0 for any other name."""
    match = re.search(r"-(\d{4,9})$", path.stem)
    return int(match[1]) if match else 0
