"""Build the XML of text, in fonts that teachers' machines have.

A shape's text body holds paragraphs, and a paragraph holds runs: stretches of text in one style.
"""

import re
from typing import NamedTuple

from sweeplib.export.pptx.markup import emu, escaped, fill_xml, font_size, language_tag
from sweeplib.scene.fonts import left_edge, text_width
from sweeplib.scene.items import Align, Box, Color, Face, Group, Text

LATIN_FONT = "Arial"
EAST_ASIAN_FONT = "Yu Gothic"
_CODE_FONT = "Courier New"
ALIGN = {"left": "l", "centre": "ctr", "right": "r"}
# As fractions of the text size:
MIDDLE_TO_BASELINE = 0.36  # from the middle of a line down to its baseline
SINGLE_SPACING = 1.2  # PowerPoint's single line spacing
_GAP_BETWEEN_SCRIPTS = 0.3

_ARIAL_WIDTH_RATIO = 1.04
_BLACK = 0xFF000000
_JAPANESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")
_SCRIPT_CHANGE = re.compile("[ -~](?=[^ -~])|[^ -~](?=[ -~])")  # into or out of ASCII
_THEME_TEXT_COLOR = '<a:solidFill><a:schemeClr val="tx1"/></a:solidFill>'


def texts_in(group: Group) -> list[Text]:
    return [item for item in group.items if isinstance(item, Text)]


def letter_bounds(line: Text) -> Box:
    """Roughly the box that the line's letters take, before its matrix."""
    height = 2 * MIDDLE_TO_BASELINE * line.size
    width = text_width(line.text, line.face, line.size)
    return Box(left_edge(line), line.y - height, width, height)


def width_allowance(text: str, face: Face) -> float:
    """How many times wider than in the scene the text may be on a slide.

    Arial is at most a little wider, and LibreOffice leaves a gap between Latin and Japanese.
    """
    gaps = len(_SCRIPT_CHANGE.findall(text)) if _JAPANESE.search(text) else 0
    return _ARIAL_WIDTH_RATIO + _GAP_BETWEEN_SCRIPTS * gaps / max(1, text_width(text, face, 1))


class RunStyle(NamedTuple):
    """The size, font and colour of a run of text."""

    size: float
    face: Face = "regular"
    color: Color = _BLACK
    ignores_theme: bool = False  # so that it looks the same when it is copied to another deck

    @staticmethod
    def from_text(line: Text, scale: float, ignores_theme: bool = False) -> "RunStyle":
        if line.face == "default":  # its letters are smaller than Arial's
            return RunStyle(line.size * scale * 0.9, "regular", line.fill, ignores_theme)
        return RunStyle(line.size * scale, line.face, line.fill, ignores_theme)

    def shrunk_to_fit(self, text: str, width: float) -> "RunStyle":
        """This style, made smaller if the text might not fit on one line of that width."""
        needed = text_width(text, self.face, self.size) * width_allowance(text, self.face)
        if needed > width > 0:
            return self._replace(size=self.size * width / needed)
        return self

    def xml(self, tag: str, attributes: str = "") -> str:
        is_code = self.face == "code"
        is_bold = self.face == "bold" or is_code  # plain Courier New is too thin for a projector
        attributes += f' sz="{font_size(self.size)}" b="{"1" if is_bold else "0"}"'
        if is_code:
            attributes += ' noProof="1"'  # no spelling check

        if self.color == _BLACK and not self.ignores_theme:
            content = _THEME_TEXT_COLOR
        else:
            content = fill_xml(self.color)
        if is_code or self.ignores_theme:
            content += f'<a:latin typeface="{_CODE_FONT if is_code else LATIN_FONT}"/>'
        if self.ignores_theme:
            content += f'<a:ea typeface="{EAST_ASIAN_FONT}"/>'
        return f"<a:{tag}{attributes}>{content}</a:{tag}>"


def run_properties(text: str, style: RunStyle | None, lang: str, tag: str = "rPr") -> str:
    """The element with a run's language and style. With no style, it inherits its placeholder's."""
    language = f' lang="{language_tag("ja" if _JAPANESE.search(text) else lang)}"'
    return style.xml(tag, language) if style else f"<a:{tag}{language}/>"


def run_xml(text: str, style: RunStyle | None, lang: str) -> str:
    if not text:
        return ""
    return f"<a:r>{run_properties(text, style, lang)}<a:t>{escaped(text)}</a:t></a:r>"


def empty_paragraph_properties(style: RunStyle | None, lang: str) -> str:
    """The element that gives an empty paragraph its height, and styles what is typed in it."""
    return run_properties("", style, lang, "endParaRPr")


def paragraphs_xml(
    text: str, style: RunStyle | None, lang: str, align: Align | None = None, spacing: str = ""
) -> str:
    """A paragraph for each line of `text`. `spacing` is XML, and applies only with `align`."""
    properties = f'<a:pPr algn="{ALIGN[align]}">{spacing}</a:pPr>' if align else ""
    paragraphs = []
    for line in text.split("\n"):
        content = run_xml(line, style, lang) if line else empty_paragraph_properties(style, lang)
        paragraphs.append(f"<a:p>{properties}{content}</a:p>")
    return "".join(paragraphs)


def text_body(
    paragraphs: str,
    anchor: str = "ctr",
    wraps: bool = False,
    grows: bool = False,
    shift: tuple[float, float] = (0, 0),
) -> str:
    """A shape's text body, at its middle ("ctr") or its top ("t").

    It has no margins, except those that `shift` the text away from the middle of the shape.
    """
    dx, dy = shift
    shifts = {"lIns": dx, "tIns": dy, "rIns": -dx, "bIns": -dy}
    # A margin on one side moves the middle by half its width.
    margins = " ".join(f'{name}="{emu(max(0, 2 * length))}"' for name, length in shifts.items())
    wrap = "square" if wraps else "none"
    autofit = "<a:spAutoFit/>" if grows else "<a:noAutofit/>"
    return (
        f'<p:txBody><a:bodyPr wrap="{wrap}" {margins} anchor="{anchor}">{autofit}</a:bodyPr>'
        f"<a:lstStyle/>{paragraphs}</p:txBody>"
    )


def placeholder_body(paragraphs: str) -> str:
    """A text body that inherits its margins and its anchor from the slide's layout."""
    return f"<p:txBody><a:bodyPr/><a:lstStyle/>{paragraphs}</p:txBody>"
