"""py5's functions for fonts and text, which lay text out as Processing does."""

import re
from collections.abc import Iterator
from math import floor
from typing import Any, NamedTuple

from sweeplib.recorder.calls.argument_checks import argument_error, check_constant, takes_numbers
from sweeplib.recorder.calls.shapes import box_for_mode
from sweeplib.recorder.constants import BASELINE, BOTTOM, CENTER, RIGHT, TOP
from sweeplib.recorder.drawing_state import CallGroup, DrawingState
from sweeplib.recorder.unsupported import Unsupported
from sweeplib.scene import fonts
from sweeplib.scene.items import Box, Face, Text

_LEADING = 1.275  # the default line spacing, as a multiple of ascent plus descent
_CHARACTERS_PER_PIECE = 100  # a long line counts as several pieces toward MAX_PIECES
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Py5Font(NamedTuple):
    face: Face
    size: float


class TextCalls(CallGroup):
    def create_font(self, name: str, size: float, /, *_: object) -> Py5Font:
        """Find one of the bundled fonts by its file name. Any other font is unsupported."""
        file = re.split(r"[/\\]", str(name))[-1]
        for face, font in fonts.FONTS.items():
            path = fonts.DEFAULT_FONT_IN_JAR if face == "default" else f"/{font.file}"
            if path.endswith(f"/{file}"):
                return Py5Font(face, size)
        raise Unsupported(f"create_font({file[:40]!r})")

    def text_font(self, font: Py5Font, size: float | None = None, /) -> None:
        if not isinstance(font, Py5Font):
            raise argument_error("text_font", "a font made by create_font()", [font])
        self._state.style.face = font.face
        self.text_size(font.size if size is None else size)

    @takes_numbers(1)
    def text_size(self, size: float) -> None:
        style = self._state.style
        font = fonts.FONTS[style.face]
        style.text_size = size if size > 0 else 0.001
        style.text_leading = (font.ascent + font.descent) * style.text_size * _LEADING

    @takes_numbers(1)
    def text_leading(self, leading: float) -> None:
        self._state.style.text_leading = leading

    def text_align(self, x: int, y: int = BASELINE, /) -> None:
        style = self._state.style
        x = check_constant("text_align", x)
        if x == CENTER:
            style.align = "centre"
        elif x == RIGHT:
            style.align = "right"
        else:
            style.align = "left"
        style.align_y = check_constant("text_align", y)

    def text_ascent(self) -> float:
        return fonts.ascent(self._state.style.face, self._state.style.text_size)

    def text_descent(self) -> float:
        return fonts.descent(self._state.style.face, self._state.style.text_size)

    def text_width(self, text: str, /) -> float:
        if not isinstance(text, str):
            raise argument_error("text_width", "a string", [text])
        style = self._state.style
        face = fonts.face_for(text, style.face)
        return max(fonts.text_width(line, face, style.text_size) for line in text.split("\n"))

    def text(self, value: Any, /, *position: Any) -> None:
        if isinstance(value, list) and value and all(isinstance(char, str) for char in value):
            raise Unsupported("text() with a list")
        value = plain_value(value)
        string = _format_value(value)
        is_number_in_box = len(position) == 4 and not isinstance(value, str)
        if string is None or not 2 <= len(position) <= 4 or is_number_in_box:
            raise argument_error("text", "a string or a number, then x and y", [value, *position])
        _TextLayout(self._state, string).text(*position)


def plain_value(value: Any) -> Any:
    """Python's own number, bool or string for one of NumPy's. Any other value stays as it is."""
    return value.item() if getattr(value, "shape", None) == () else value


def _format_value(value: Any) -> str | None:
    """A string or a number as Processing writes it. None for anything else."""
    if isinstance(value, str):
        return value
    if hasattr(value, "__index__"):
        return str(int(value))
    if hasattr(value, "__float__"):
        return f"{float(value): .3f}"
    return None


def _snap_to_whole_coordinates(line: Text) -> Text:
    """Start a line at whole coordinates, as Processing does, if that can move it visibly.

    It can move by over half a pixel only where a coordinate is negative or the line is magnified.
    """
    left = fonts.left_edge(line)
    if min(left, line.y) >= 0 and max(map(abs, line.matrix[:4])) <= 1:
        return line
    return line._replace(x=line.x - left + int(left + 0.5), y=int(line.y + 0.5))


class _TextLayout:
    """Breaks the string of one call of `text` into lines, and adds them to the picture."""

    def __init__(self, state: DrawingState, string: str) -> None:
        self._state = state
        self._face = fonts.face_for(string, state.style.face)
        self._string = string if string.isprintable() else _CONTROL_CHARACTERS.sub("\ufffd", string)
        self._size = state.style.text_size
        self._ascent = fonts.ascent(self._face, self._size)
        self._descent = fonts.descent(self._face, self._size)

    # It is named `text` because `takes_numbers` puts the method's name in its messages.
    @takes_numbers(2, 4, in_3d=(3,))
    def text(self, x: float, y: float, *size: float) -> None:
        """Draw at a point, or wrapped in a box if `size` gives a width and a height."""
        style = self._state.style
        if size:
            self._add_paragraph(box_for_mode(style.rect_mode, x, y, *size))
        else:
            self._add_lines(self._string.split("\n"), x, y, y, style.align_y)

    def _add_paragraph(self, box: Box) -> None:
        """Wrap the string to the box, and leave out the lines for which it is too short."""
        style = self._state.style
        leading = style.text_leading or 1e-9  # not 0, which cannot be divided by
        max_lines = 1 + floor((box.h - self._ascent - self._descent) / leading)
        # Not islice, which refuses a count that is negative or huge.
        lines = [line for _, line in zip(range(max_lines), self._wrap(box.w), strict=False)]
        x = box.x + box.w * fonts.ALIGN_FRACTION[style.align]
        align_y = TOP if style.align_y == BASELINE else style.align_y
        with self._state.group("paragraph", self._string, box):
            self._add_lines(lines, x, box.y, box.bottom, align_y)

    def _add_lines(
        self, lines: list[str], x: float, top: float, bottom: float, align_y: int
    ) -> None:
        state = self._state
        style = state.style
        first_to_last_baseline = style.text_leading * (len(lines) - 1)
        if align_y == TOP:
            y = top + self._ascent
        elif align_y == CENTER:
            y = (top + bottom + self._ascent - first_to_last_baseline) / 2
        elif align_y == BOTTOM:
            y = bottom - self._descent - first_to_last_baseline
        else:
            y = top
        for line in lines:
            visible = line if line.isprintable() else line.translate(fonts.INVISIBLE)
            if visible:
                item = Text(
                    visible,
                    x,
                    y,
                    self._size,
                    self._face,
                    style.text_fill,
                    style.align,
                    state.matrix,
                )
                pieces = 1 + len(visible) // _CHARACTERS_PER_PIECE
                state.add(_snap_to_whole_coordinates(item), pieces)
            y += style.text_leading

    def _wrap(self, width: float) -> Iterator[str]:
        """Yield the lines, broken at spaces or inside a word that fills a line by itself."""
        for rest in self._string.split("\n"):
            end = self._first_line_length(rest, width)
            while end < len(rest):
                if end == 0:  # not even one character fits
                    return
                yield rest[:end]
                rest = rest[end:].lstrip(" ")
                end = self._first_line_length(rest, width)
            yield rest

    def _first_line_length(self, text: str, width: float) -> int:
        """How many characters of `text` go on a line of that width."""
        end = 0
        for word in re.finditer(" ?[^ ]*", text):
            if self._width(text[: word.end()]) >= width:
                break
            end = word.end()
        if end == 0:  # the first word is too wide, so it is cut
            while end < len(text) and self._width(text[: end + 1]) <= width:
                end += 1
        return end

    def _width(self, text: str) -> float:
        return fonts.text_width(text, self._face, self._size)
