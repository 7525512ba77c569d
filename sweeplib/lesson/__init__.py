"""The slides of the `lesson` sketch.

Each topic is a function that takes a `Lesson` and returns a list of slides. `topics.py` lists them.
"""

from sweeplib.lesson import topics
from sweeplib.lesson.deck import Lesson, Slide

__all__ = ["Lesson", "Slide", "topics"]
