"""The text that is exported with a picture."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Caption:
    """A slide's title, its alt text and its speaker notes."""

    title: str
    alt: str = ""
    notes: str = ""
