"""Turn python-pptx's template into ours: 16:9, with our fonts, title and slide number."""

import re
from typing import Any

from sweeplib.export.pptx.markup import (
    CENTIPOINTS_PER_PIXEL,
    NAMESPACES,
    SLIDE,
    emu,
    font_size,
    language_tag,
)
from sweeplib.export.pptx.master import Master, PlaceholderFormat
from sweeplib.export.pptx.text import ALIGN, EAST_ASIAN_FONT, LATIN_FONT

_THEME = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/theme"
_THEME_FONTS = {"latin": LATIN_FONT, "ea": EAST_ASIAN_FONT, 'font script="Jpan"': EAST_ASIAN_FONT}
_BODY_TEXT_SCALE = 0.75  # the template's sizes were made for a title of 44 points


def restyle(deck: Any, master: Master, lang: str) -> None:
    """Change a new `pptx.Presentation` in place."""
    _widen(deck)
    slide_master = deck.slide_master
    for shape in slide_master.placeholders:
        kind = shape.element.ph.get("type")
        if kind == "title":
            list_style = slide_master.element.xpath("//p:titleStyle")[0]
            _format_placeholder(shape, list_style, master.title)
        elif kind == "sldNum":
            list_style = shape.element.xpath(".//a:lstStyle")[0]
            _format_placeholder(shape, list_style, master.slide_number)
    for properties in slide_master.element.xpath("//p:bodyStyle//a:defRPr"):
        pixels = int(properties.get("sz")) / CENTIPOINTS_PER_PIXEL
        properties.set("sz", str(font_size(pixels * _BODY_TEXT_SCALE)))
    for properties in deck.element.xpath("//a:defPPr/a:defRPr"):
        properties.set("lang", language_tag(lang))
    for owner in slide_master, deck.notes_master:
        _restyle_theme(owner.part.part_related_by(_THEME))


def _widen(deck: Any) -> None:
    """Make the 4:3 template 16:9. Its layouts stretch too, for the slides that a teacher adds."""
    stretch = emu(SLIDE.w) / deck.slide_width
    deck.slide_width, deck.slide_height = emu(SLIDE.w), emu(SLIDE.h)
    del deck.element.sldSz.attrib["type"]
    for layout in [deck.slide_master, *deck.slide_layouts]:
        for shape in layout.placeholders:
            if shape.element.xpath("p:spPr/a:xfrm"):  # the others inherit their position
                shape.left, shape.width = int(shape.left * stretch), int(shape.width * stretch)
    for shape in deck.notes_master.placeholders:
        if shape.element.ph.get("type") == "sldImg":
            extra_width = int(shape.width * (stretch - 1))
            shape.left -= extra_width // 2
            shape.width += extra_width


def _format_placeholder(shape: Any, list_style: Any, wanted: PlaceholderFormat) -> None:
    """Move a placeholder of the master, and set the alignment, size, weight and colour of its text.

    `list_style` is the element that holds those. Its references to the theme's fonts stay.
    """
    from pptx.oxml import parse_xml

    shape.left, shape.top, shape.width, shape.height = map(emu, wanted.box)
    frame = shape.text_frame
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    first_level = list_style[0]
    first_level.set("algn", ALIGN[wanted.align])
    run_defaults = first_level[-1]
    new_defaults = parse_xml(wanted.style.xml("defRPr", f" {NAMESPACES}"))
    run_defaults.attrib.update(new_defaults.attrib)
    run_defaults[0] = new_defaults[0]  # the fill, which is the text's colour


def _restyle_theme(theme: Any) -> None:
    """Set the theme's fonts, and remove the shadows and gradients that it gives to new shapes."""
    from pptx.oxml import parse_xml

    xml = theme.blob.decode()
    for tag, font in _THEME_FONTS.items():
        xml = re.sub(f'<a:{tag} typeface="[^"]*"', f'<a:{tag} typeface="{font}"', xml)
    xml = re.sub("(?s)<a:objectDefaults>.*</a:objectDefaults>", "<a:objectDefaults/>", xml)
    xml = re.sub("(?s)<a:effectLst>.*?</a:effectLst>", "<a:effectLst/>", xml)
    solid_fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'
    xml = re.sub("(?s)<a:gradFill.*?</a:gradFill>", solid_fill, xml)
    if hasattr(theme, "_element"):  # python-pptx keeps one theme parsed, and the other as bytes
        theme._element = parse_xml(xml.encode())
    else:
        theme.blob = xml.encode()
