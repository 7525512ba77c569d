"""Lay out a line, a paragraph or a block of code as one text box, which a teacher can type in.

Each public function returns the box, in the coordinates before the item's matrix, and the XML of
its text body. `Group` in sweeplib/scene/items.py says what a paragraph and a code line hold.
"""

from itertools import groupby, pairwise

from sweeplib.export.pptx.markup import CENTIPOINTS_PER_PIXEL
from sweeplib.export.pptx.text import (
    MIDDLE_TO_BASELINE,
    SINGLE_SPACING,
    RunStyle,
    empty_paragraph_properties,
    letter_bounds,
    paragraphs_xml,
    run_xml,
    text_body,
    texts_in,
    width_allowance,
)
from sweeplib.scene.fonts import ALIGN_FRACTION, left_edge, text_width
from sweeplib.scene.items import Box, Group, Text
from sweeplib.scene.wrapping import wrap_text

_SPARE_WIDTH = 1.1  # a box is this many times as wide as its text needs
_CODE_SPACING = 1.4  # at most, as a fraction of the text size
_ABOVE_BASELINE = 0.8  # the fraction of a line's height, when its spacing is given in points
_WIDEST_SPACING_PERCENT = 999
_WIDEST_SPACING_CENTIPOINTS = 158_400  # the limit of the file format


def single_line(line: Text, style: RunStyle, lang: str) -> tuple[Box, str]:
    """The box has spare width on the side that the text is not aligned to."""
    letters = letter_bounds(line)
    _, middle_y = letters.middle
    width = letters.w * width_allowance(line.text, line.face) * _SPARE_WIDTH + line.size / 2
    height = line.size * SINGLE_SPACING
    box = Box(line.x - width * ALIGN_FRACTION[line.align], middle_y - height / 2, width, height)
    return box, text_body(paragraphs_xml(line.text, style, lang, line.align), wraps=True)


def paragraph(group: Group, box: Box, style: RunStyle, lang: str) -> tuple[Box, str]:
    """The text is sized to wrap into no more lines than the scene has, even in a wider font."""
    lines = texts_in(group)
    first, last = lines[0], lines[-1]
    allowance = width_allowance(max((line.text for line in lines), key=len), first.face)
    if len(wrap_text(group.text, box.w / allowance, first.face, first.size)) > len(lines):
        style = style._replace(size=style.size / allowance)

    line_height = _line_height(lines)
    percent = min(round(line_height / first.size / SINGLE_SPACING * 100), _WIDEST_SPACING_PERCENT)
    spacing = f'<a:lnSpc><a:spcPct val="{percent * 1000}"/></a:lnSpc>'
    content = paragraphs_xml(group.text, style, lang, first.align, spacing)

    top = first.y - MIDDLE_TO_BASELINE * first.size - line_height / 2
    bottom = last.y - MIDDLE_TO_BASELINE * last.size + line_height / 2
    _, middle_y = box.middle
    is_centred = abs((top + bottom) / 2 - middle_y) < 1
    if is_centred:
        return box, text_body(content, wraps=True)
    return box._replace(y=top, h=bottom - top), text_body(content, "t", wraps=True, grows=True)


def code_block(lines: list[Group], scale: float, ignores_theme: bool) -> tuple[Box, str]:
    """Each line stays level with its band: the strip of the scene that has its tint and marks."""
    nonblank = [line for line in lines if texts_in(line)]
    left = min(_left_of_indent(line) for line in nonblank)
    right = max(letter_bounds(texts_in(line)[-1]).right for line in nonblank)
    size = texts_in(nonblank[0])[0].size
    bands = [line.box for line in lines if line.box]
    line_height = min(size * _CODE_SPACING, min(band.h for band in bands))
    middles = [band.y + band.h / 2 for band in bands]
    blank = empty_paragraph_properties(
        RunStyle(size * scale, "code", ignores_theme=ignores_theme), "en"
    )

    top = bottom = middles[0] - line_height / 2
    content = ""
    for line, middle in zip(lines, middles, strict=True):
        gap_above = middle - line_height / 2 - bottom
        bottom = middle + line_height / 2
        spacing = _spacing("lnSpc", line_height * scale) + _spacing("spcBef", gap_above * scale)
        runs = _code_runs(line, scale, ignores_theme)
        content += f'<a:p><a:pPr algn="l">{spacing}</a:pPr>{runs or blank}</a:p>'

    # The box moves so that PowerPoint's baselines fall on the scene's.
    shift_up = line_height * (_ABOVE_BASELINE - 0.5) - size * MIDDLE_TO_BASELINE
    box = Box(left, top - shift_up, (right - left) * _SPARE_WIDTH + size, bottom - top)
    return box, text_body(content, "t", wraps=True)


def _line_height(lines: list[Text]) -> float:
    """The distance from one baseline to the next."""
    size = lines[0].size
    distance = min((below.y - above.y for above, below in pairwise(lines)), default=0)
    if not distance:
        return size * SINGLE_SPACING
    return max(distance, size / 2)


def _left_of_indent(code_line: Group) -> float:
    """The x at which the line's indent starts."""
    first = texts_in(code_line)[0]
    indent = code_line.text.removesuffix(code_line.text.lstrip())
    return left_edge(first) - text_width(indent, "code", first.size)


def _code_runs(code_line: Group, scale: float, ignores_theme: bool) -> str:
    """One run for each stretch of one colour, with the spaces that come before it."""
    runs = ""
    start = 0
    for color, pieces in groupby(texts_in(code_line), lambda piece: piece.fill):
        end = start
        for piece in pieces:
            end = code_line.text.find(piece.text, end) + len(piece.text)
        style = RunStyle(piece.size * scale, "code", color, ignores_theme)
        runs += run_xml(code_line.text[start:end], style, "en")
        start = end
    return runs


def _spacing(tag: str, pixels: float) -> str:
    """An element that gives a paragraph's spacing in points."""
    centipoints = max(0, min(round(pixels * CENTIPOINTS_PER_PIXEL), _WIDEST_SPACING_CENTIPOINTS))
    return f'<a:{tag}><a:spcPts val="{centipoints}"/></a:{tag}>'
