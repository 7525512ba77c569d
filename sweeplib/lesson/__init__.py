"""The slide deck. Each topic is a function from a `Lesson` to its slides."""

from sweeplib.lesson import topics
from sweeplib.lesson.deck import Lesson, Slide

__all__ = ["Lesson", "Slide", "topics"]
