"""Break a paragraph into lines, in English and in Japanese."""

import re

from sweeplib.scene.fonts import text_width
from sweeplib.scene.items import Face

# A line may break after a space or between Japanese characters, but not before closing marks.
_WORDS = re.compile(r"[「（]*(?:[!-~×]+|.)[、。，）」！？：ーっゃゅょ]* *")


def wrap_text(text: str, width: float, face: Face, size: float) -> list[str]:
    """Lines no wider than `width`. A word that is wider by itself breaks between its letters."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _WORDS.findall(paragraph):
            is_too_wide = text_width(word, face, size) > width
            pieces = list(word) if is_too_wide else [word]
            for piece in pieces:
                if line and text_width((line + piece).rstrip(), face, size) > width:
                    lines.append(line.rstrip())
                    line = ""
                line += piece
        lines.append(line.rstrip())
    return lines
