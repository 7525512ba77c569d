"""Runs, paragraphs and text bodies, in fonts that teachers' machines have."""

import re
from typing import NamedTuple

from sweeplib.export.pptx.markup import emu, fill, hundredths, language_tag, quoted
from sweeplib.scene.fonts import text_width
from sweeplib.scene.items import Align, Color, Face, Text

LATIN, EAST_ASIAN, CODE = "Arial", "Yu Gothic", "Courier New"
MIDDLE = 0.36  # from the middle of a line down to its baseline, as a share of its size
BLACK = 0xFF000000
ALIGN = {"left": "l", "centre": "ctr", "right": "r"}
_JAPANESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")
_SCRIPT_CHANGE = re.compile("[ -~](?=[^ -~])|[^ -~](?=[ -~])")
_THEMES_INK = '<a:solidFill><a:schemeClr val="tx1"/></a:solidFill>'


def slack(words: str, face: Face) -> float:
    """How many times wider than drawn the words may come out.

    Arial is at most a little wider, and LibreOffice leaves a gap between Latin and Japanese.
    """
    gaps = len(_SCRIPT_CHANGE.findall(words)) if _JAPANESE.search(words) else 0
    return 1.04 + 0.3 * gaps / max(1, text_width(words, face, 1))


class Look(NamedTuple):
    """How text looks. A `fixed` look owes nothing to the theme, so it survives in another deck."""

    size: float
    face: Face = "regular"
    color: Color = BLACK
    fixed: bool = False

    @staticmethod
    def of(text: Text, scale: float, fixed: bool = False) -> "Look":
        if text.face == "default":  # its letters are smaller than Arial's
            return Look(text.size * scale * 0.9, "regular", text.fill, fixed)
        return Look(text.size * scale, text.face, text.fill, fixed)

    def fitted(self, words: str, width: float) -> "Look":
        """Smaller, if the words might not fit on one line of that width."""
        needed = text_width(words, self.face, self.size) * slack(words, self.face)
        return self._replace(size=self.size * width / needed) if needed > width > 0 else self

    def xml(self, tag: str, attributes: str = "") -> str:
        is_code = self.face == "code"
        is_bold = self.face == "bold" or is_code  # plain Courier New is too thin for a projector
        ink = _THEMES_INK if self.color == BLACK and not self.fixed else fill(self.color)
        fonts = f'<a:latin typeface="{CODE if is_code else LATIN}"/>' * (is_code or self.fixed)
        fonts += f'<a:ea typeface="{EAST_ASIAN}"/>' * self.fixed
        attributes += f' sz="{hundredths(self.size)}" b="{is_bold:d}"' + ' noProof="1"' * is_code
        return f"<a:{tag}{attributes}>{ink}{fonts}</a:{tag}>"


def properties(words: str, look: Look | None, lang: str, tag: str = "rPr") -> str:
    """With no look, text takes its placeholder's."""
    language = f' lang="{language_tag("ja" if _JAPANESE.search(words) else lang)}"'
    return look.xml(tag, language) if look else f"<a:{tag}{language}/>"


def run(words: str, look: Look | None, lang: str) -> str:
    return f"<a:r>{properties(words, look, lang)}<a:t>{quoted(words)}</a:t></a:r>" * bool(words)


def paragraphs(
    words: str, look: Look | None, lang: str, align: Align | None = None, spacing: str = ""
) -> str:
    """One for each line of `words`."""
    start = f'<a:pPr algn="{ALIGN[align]}">{spacing}</a:pPr>' if align else ""
    return "".join(
        f"<a:p>{start}{run(line, look, lang) or properties('', look, lang, 'endParaRPr')}</a:p>"
        for line in words.split("\n")
    )


def body(
    content: str,
    anchor: str = "ctr",
    wraps: bool = False,
    grows: bool = False,
    shift: tuple[float, float] = (0, 0),
) -> str:
    """Text with no margins, but for those that `shift` it from the middle of its shape."""
    dx, dy = shift
    insets = zip("ltrb", (dx, dy, -dx, -dy), strict=True)
    margins = " ".join(f'{side}Ins="{emu(max(0, 2 * inset))}"' for side, inset in insets)
    return (
        f'<p:txBody><a:bodyPr wrap="{"square" if wraps else "none"}" {margins} anchor="{anchor}">'
        f"<a:{'spAutoFit' if grows else 'noAutofit'}/></a:bodyPr><a:lstStyle/>{content}</p:txBody>"
    )


def inherited_body(content: str) -> str:
    return f"<p:txBody><a:bodyPr/><a:lstStyle/>{content}</p:txBody>"
