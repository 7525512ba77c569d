"""The text that is exported with a picture."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Caption:
    """A slide's title, its alt text and its speaker notes.

    The alt text has a line for each part of the picture, in the order in which to hear them.
    """

    title: str
    alt: str = ""
    notes: str = ""

    @property
    def spoken(self) -> str:
        """All that a screen reader gets: the title, once, and then the alt text."""
        if self.alt.split("\n")[0] == self.title:
            return self.alt
        return f"{self.title}\n{self.alt}".strip()
