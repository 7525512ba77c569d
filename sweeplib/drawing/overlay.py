"""Draw what the window shows but exports do not: key hints, a status line and errors.

Sizes are in screen pixels.
"""

from sweeplib.drawing import colors, marks
from sweeplib.drawing.grid import Box
from sweeplib.drawing.layer import layer
from sweeplib.drawing.text import draw_code_line, draw_paragraph, text, text_width
from sweeplib.support.language import translator

STRIP_HEIGHT = 22
_LONGEST_SOURCE_LINE = 48


@layer()
def draw_strip(window: Box, message: str) -> None:
    """Draw a message along the bottom of the window. A long one, such as a path, gets two lines."""
    needs_two_lines = text_width(message, 13) > window.w - 12
    height = STRIP_HEIGHT * (2 if needs_two_lines else 1)
    strip = window.inset(top=window.h - height)
    marks.fill_box(strip, colors.BLACK)
    if needs_two_lines:
        draw_paragraph(message, strip.inset(8, 1, 8), 15, colors.WHITE, align="centre")
    else:
        text(message, *strip.middle, 14, colors.WHITE, align="centre", width=window.w - 12)


@layer()
def draw_error(window: Box, place: str, source_line: str, message: str, lang: str) -> None:
    """Cover the window with an error: where it is, the line of code if known, and the message."""
    t = translator(lang)
    unit = min(window.w / 22, window.h / 16, 44)
    marks.fill_box(window, colors.WHITE)
    marks.fill_box(window._replace(h=unit * 2.4), colors.WRONG)
    box = window.inset(unit, unit * 3, unit, unit * 2 + 2 * STRIP_HEIGHT)
    text(place, box.x, unit * 1.2, unit * 1.1, colors.WHITE, bold=True, width=box.w)
    if source_line:
        marks.fill_box(box._replace(h=unit * 1.8), colors.WRONG_TINT)
        if len(source_line) > _LONGEST_SOURCE_LINE:
            source_line = source_line[: _LONGEST_SOURCE_LINE - 1] + "…"
        draw_code_line(
            source_line, box.x + unit / 3, box.y + unit * 0.9, unit * 0.9, width=box.w - unit
        )
        box = box.inset(top=unit * 2.4)
    draw_paragraph(message, box, unit)
    advice = t("Mend it and save: the picture comes back.", "直して保存すると、画面が戻ります。")
    text(advice, box.x, box.bottom + unit, unit * 0.9, colors.GREY, width=box.w)
