"""Text in the bundled fonts. `y` is the middle of a line, and text shrinks rather than overflow."""

import re
from functools import cache
from importlib.resources import files
from typing import Literal

import py5

from sweeplib.drawing.colors import INK
from sweeplib.drawing.geometry import Box
from sweeplib.language import printable

Align = Literal["left", "centre", "right"]
PITCH = 0.6  # the width of a character of code, as a share of its size
_LEFT_SHARE = {"left": 0, "centre": 0.5, "right": 1}
_FONT_FILES = {
    "regular": ("noto_cjk_sans_jp_regular", "NotoSansCJKjp-Regular.otf"),
    "bold": ("noto_cjk_sans_jp_bold", "NotoSansCJKjp-Bold.otf"),
    "code": ("fontpkg_jetbrains_mono", "files/JetBrainsMono[wght].ttf"),
}
# Symbols are drawn one at a time, or the code font would join <= into ≤ and != into ≠.
_CODE_RUNS = re.compile(r"(?P<other>[^ -~→…]+)|[A-Za-z0-9]+|\S")
# A line may break after a space or between Japanese characters, but not before closing marks.
_WORDS = re.compile(r"[「（]*(?:[!-~×]+|.)[、。，）」！？：ーっゃゅょ]* *")


@cache
def _font(face: str) -> py5.Py5Font:
    package, name = _FONT_FILES[face]
    return py5.create_font(str(files(package).joinpath(name)), 32)


def _put(string: str, x: float, y: float, size: float, face: str) -> None:
    py5.text_font(_font(face), size)
    py5.text_align(py5.LEFT, py5.BASELINE)
    py5.text(string, x, y + 0.37 * size)


def text_width(string: str, size: float, bold: bool = False) -> float:
    py5.text_font(_font("bold" if bold else "regular"), size)
    return py5.text_width(string)


def text(
    string: str,
    x: float,
    y: float,
    size: float,
    color: int = INK,
    *,
    align: Align = "left",
    bold: bool = False,
    width: float = float("inf"),
) -> float:
    """Draw one line, and return how wide it came out."""
    string = printable(string)
    needed = text_width(string, size, bold)
    if needed > width:
        size, needed = size * width / needed, width
    py5.fill(color)
    _put(string, x - needed * _LEFT_SHARE[align], y, size, "bold" if bold else "regular")
    return needed


def code_columns(string: str) -> int:
    """Characters that the code font lacks come from the text font, and take two columns."""
    return len(string) + sum(len(run["other"] or "") for run in _CODE_RUNS.finditer(string))


def code(
    string: str,
    x: float,
    y: float,
    size: float,
    color: int = INK,
    *,
    align: Align = "left",
    width: float = float("inf"),
) -> None:
    """Draw one line in the fixed-width font."""
    string = printable(string)
    columns = max(1, code_columns(string))
    size = min(size, width / columns / PITCH)
    x -= columns * size * PITCH * _LEFT_SHARE[align]
    py5.fill(color)
    for run in _CODE_RUNS.finditer(string):
        left = x + code_columns(string[: run.start()]) * size * PITCH
        _put(run[0], left, y, size, "regular" if run["other"] else "code")


def paragraph(
    string: str,
    box: Box,
    size: float,
    color: int = INK,
    *,
    align: Align = "left",
    bold: bool = False,
    middle: bool = False,
) -> float:
    """Draw wrapped text at the top or the `middle` of `box`. Returns the y at which it ends."""
    lines = _wrapped(string, box.w, size, bold)
    while len(lines) * size * 1.4 > box.h and size > 6:
        size *= 0.95
        lines = _wrapped(string, box.w, size, bold)
    if middle:
        box = box.inset(top=(box.h - len(lines) * size * 1.4) / 2)
    x = box.x + box.w * _LEFT_SHARE[align]
    for k, line in enumerate(lines):
        y = box.y + (k + 0.5) * size * 1.4
        text(line, x, y, size, color, align=align, bold=bold, width=box.w)
    return box.y + len(lines) * size * 1.4


def _wrapped(string: str, width: float, size: float, bold: bool) -> list[str]:
    lines = []
    for part in string.split("\n"):
        line = ""
        for word in _WORDS.findall(part):
            for piece in word if text_width(word, size, bold) > width else [word]:
                if line and text_width((line + piece).rstrip(), size, bold) > width:
                    lines.append(line.rstrip())
                    line = ""
                line += piece
        lines.append(line.rstrip())
    return lines
