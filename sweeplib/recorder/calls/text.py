"""Text, laid out as Processing does it."""

import re
from collections.abc import Iterator
from math import floor
from typing import Any, NamedTuple

from sweeplib.recorder.calls.argument_checks import constant, numbers, wrong
from sweeplib.recorder.calls.shapes import placed
from sweeplib.recorder.constants import BASELINE, BOTTOM, CENTER, RIGHT, TOP
from sweeplib.recorder.drawing_state import Calls, DrawingState
from sweeplib.recorder.unsupported import Unsupported
from sweeplib.scene import fonts
from sweeplib.scene.items import Face, Text

_LEADING = 1.275  # times the height from "p" to "d"
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Py5Font(NamedTuple):
    face: Face
    size: float


class Lettering(Calls):
    def create_font(self, name: str, size: float, /, *_: object) -> Py5Font:
        file = re.split(r"[/\\]", str(name))[-1]
        for face, font in fonts.FONTS.items():
            if (fonts.DEFAULT_FONT_IN_JAR if face == "default" else f"/{font.file}").endswith(
                f"/{file}"
            ):
                return Py5Font(face, size)
        raise Unsupported(f"create_font({file[:40]!r})")

    def text_font(self, font: Py5Font, size: float | None = None, /) -> None:
        if not isinstance(font, Py5Font):
            raise wrong("text_font", "a font made by create_font()", [font])
        self._sheet.style.face = font.face
        self.text_size(font.size if size is None else size)

    @numbers(1)
    def text_size(self, size: float) -> None:
        style = self._sheet.style
        font = fonts.FONTS[style.face]
        style.text_size = size if size > 0 else 0.001
        style.text_leading = (font.ascent + font.descent) * style.text_size * _LEADING

    @numbers(1)
    def text_leading(self, leading: float) -> None:
        self._sheet.style.text_leading = leading

    def text_align(self, x: int, y: int = BASELINE, /) -> None:
        style, x = self._sheet.style, constant("text_align", x)
        style.align = "centre" if x == CENTER else "right" if x == RIGHT else "left"
        style.align_y = constant("text_align", y)

    def text_ascent(self) -> float:
        return fonts.ascent(self._sheet.style.face, self._sheet.style.text_size)

    def text_descent(self) -> float:
        return fonts.descent(self._sheet.style.face, self._sheet.style.text_size)

    def text_width(self, text: str, /) -> float:
        if not isinstance(text, str):
            raise wrong("text_width", "a string", [text])
        style = self._sheet.style
        face = fonts.face_for(text, style.face)
        return max(fonts.text_width(line, face, style.text_size) for line in text.split("\n"))

    def text(self, value: Any, /, *place: Any) -> None:
        if isinstance(value, list) and value and all(isinstance(char, str) for char in value):
            raise Unsupported("text() with a list")
        words = _spelled(value)
        if words is None or not 2 <= len(place) <= 4 or (len(place) == 4 and words is not value):
            raise wrong("text", "a string or a number, then x and y", [value, *place])
        _Setting(self._sheet, words).text(*place)


def _spelled(value: Any) -> str | None:
    if isinstance(value, str):
        return value
    if hasattr(value, "__index__"):
        return str(int(value))
    return f"{float(value): .3f}" if hasattr(value, "__float__") else None


def _rounded(line: Text) -> Text:
    """Processing starts a line at whole coordinates. Copy that where it is over half a pixel."""
    left = fonts.left_edge(line)
    if min(left, line.y) >= 0 and max(map(abs, line.matrix[:4])) <= 1:
        return line
    return line._replace(x=line.x - left + int(left + 0.5), y=int(line.y + 0.5))


class _Setting(Calls):
    """The words of one call of `text`."""

    def __init__(self, sheet: DrawingState, words: str) -> None:
        super().__init__(sheet)
        self._face = fonts.face_for(words, sheet.style.face)
        self._words = words if words.isprintable() else _CONTROLS.sub("\ufffd", words)
        self._size = sheet.style.text_size
        self._ascent = fonts.ascent(self._face, self._size)
        self._descent = fonts.descent(self._face, self._size)

    @numbers(2, 4, in_3d=(3,))
    def text(self, x: float, y: float, *size: float) -> None:
        style = self._sheet.style
        if not size:
            self._put(self._words.split("\n"), x, y, y, style.align_y)
            return
        box = placed(style.rect_mode, x, y, *size)
        room = 1 + floor((box.h - self._ascent - self._descent) / (style.text_leading or 1e-9))
        lines = [line for _, line in zip(range(room), self._broken(box.w), strict=False)]
        x = box.x + box.w * fonts.LEFT_SHARE[style.align]
        with self._sheet.group("paragraph", self._words, box):
            self._put(lines, x, box.y, box.bottom, style.align_y or TOP)

    def _put(self, lines: list[str], x: float, top: float, bottom: float, align_y: int) -> None:
        sheet, style = self._sheet, self._sheet.style
        y, further = top, style.text_leading * (len(lines) - 1)
        if align_y == TOP:
            y = top + self._ascent
        elif align_y == CENTER:
            y = (top + bottom + self._ascent - further) / 2
        elif align_y == BOTTOM:
            y = bottom - self._descent - further
        for line in lines:
            if shown := line if line.isprintable() else line.translate(fonts.INVISIBLE):
                look = self._size, self._face, style.text_fill, style.align, sheet.matrix
                sheet.add(_rounded(Text(shown, x, y, *look)), 1 + len(shown) // 100)
            y += style.text_leading

    def _broken(self, width: float) -> Iterator[str]:
        """Lines break at spaces, or inside a word that fills a line by itself."""
        for rest in self._words.split("\n"):
            while (end := self._fitting(rest, width)) < len(rest):
                if not end:
                    return
                yield rest[:end]
                rest = rest[end:].lstrip(" ")
            yield rest

    def _fitting(self, text: str, width: float) -> int:
        """How many characters go on the first line."""
        end = 0
        for word in re.finditer(" ?[^ ]*", text):
            if self._width(text[: word.end()]) >= width:
                break
            end = word.end()
        if not end:
            while end < len(text) and self._width(text[: end + 1]) <= width:
                end += 1
        return end

    def _width(self, text: str) -> float:
        return fonts.text_width(text, self._face, self._size)
