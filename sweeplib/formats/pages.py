"""What every document writer is given."""

from pathlib import Path
from typing import NamedTuple

from sweeplib.player import Caption


class Page(NamedTuple):
    png: Path
    caption: Caption
    group: int  # equal for neighbouring pages that the ↑ and ↓ keys pass together


class Document(NamedTuple):
    name: str
    pages: list[Page]
    size: tuple[int, int]  # pixels
    dpi: int
    speed: float  # pages a second
    lang: str
    transparent: bool
