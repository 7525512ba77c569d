"""What only the window shows: key hints, a status line and errors. Sizes are screen pixels."""

from sweeplib.drawing import colors, marks
from sweeplib.drawing.grid import Box
from sweeplib.drawing.layer import layer
from sweeplib.drawing.text import code, paragraph, text, text_width
from sweeplib.support.language import translator

STRIP_HEIGHT = 22


@layer()
def draw_strip(window: Box, message: str) -> None:
    """A line along the bottom, or two for a long path."""
    tall = text_width(message, 13) > window.w - 12
    height = STRIP_HEIGHT * (2 if tall else 1)
    strip = window.inset(top=window.h - height)
    marks.block(strip, colors.INK)
    if tall:
        paragraph(message, strip.inset(8, 1, 8), 15, colors.PAPER, align="centre")
    else:
        text(message, *strip.middle, 14, colors.PAPER, align="centre", width=window.w - 12)


@layer()
def draw_error(window: Box, place: str, source_line: str, message: str, lang: str) -> None:
    t = translator(lang)
    unit = min(window.w / 22, window.h / 16, 44)
    marks.block(window, colors.PAPER)
    marks.block(window._replace(h=unit * 2.4), colors.WRONG)
    box = window.inset(unit, unit * 3, unit, unit * 2 + 2 * STRIP_HEIGHT)
    text(place, box.x, unit * 1.2, unit * 1.1, colors.PAPER, bold=True, width=box.w)
    if source_line:
        marks.block(box._replace(h=unit * 1.8), colors.WRONG_TINT)
        shown = source_line if len(source_line) <= 48 else source_line[:47] + "…"
        code(shown, box.x + unit / 3, box.y + unit * 0.9, unit * 0.9, width=box.w - unit)
        box = box.inset(top=unit * 2.4)
    paragraph(message, box, unit)
    advice = t("Mend it and save: the picture comes back.", "直して保存すると、画面が戻ります。")
    text(advice, box.x, box.bottom + unit, unit * 0.9, colors.GREY, width=box.w)
