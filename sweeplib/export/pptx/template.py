"""Turn python-pptx's template into ours: 16:9, with our fonts, title and slide number."""

import re
from typing import Any

from sweeplib.export.pptx.markup import NAMESPACES, SLIDE, emu, hundredths, language_tag
from sweeplib.export.pptx.master import Master, Slot
from sweeplib.export.pptx.text import ALIGN, EAST_ASIAN, LATIN

_THEME = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/theme"


def restyle(deck: Any, look: Master, lang: str) -> None:
    _widen(deck)
    master = deck.slide_master
    for shape in master.placeholders:
        kind = shape.element.ph.get("type")
        if slot := {"title": look.title, "sldNum": look.counter}.get(kind):
            shape.left, shape.top, shape.width, shape.height = map(emu, slot.box)
            frame = shape.text_frame
            frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
            owner = master.element.xpath("//p:titleStyle") if kind == "title" else []
            _set_style((owner or shape.element.xpath(".//a:lstStyle"))[0], slot)
    for size in master.element.xpath("//p:bodyStyle//a:defRPr"):  # they were made for 44 pt
        size.set("sz", str(hundredths(int(size.get("sz")) / 50 * 0.75)))
    for default in deck.element.xpath("//a:defPPr/a:defRPr"):
        default.set("lang", language_tag(lang))
    for owner in master, deck.notes_master:
        theme = owner.part.part_related_by(_THEME)
        _set_fonts(theme)


def _widen(deck: Any) -> None:
    """The template is 4:3. Stretch its layouts too, for the slides that a teacher adds."""
    stretch = emu(SLIDE.w) / deck.slide_width
    deck.slide_width, deck.slide_height = emu(SLIDE.w), emu(SLIDE.h)
    del deck.element.sldSz.attrib["type"]
    for layout in [deck.slide_master, *deck.slide_layouts]:
        for shape in layout.placeholders:
            if shape.element.xpath("p:spPr/a:xfrm"):  # the others inherit their place
                shape.left, shape.width = int(shape.left * stretch), int(shape.width * stretch)
    for shape in deck.notes_master.placeholders:
        if shape.element.ph.get("type") == "sldImg":
            wider = int(shape.width * (stretch - 1))
            shape.left, shape.width = shape.left - wider // 2, shape.width + wider


def _set_style(style: Any, slot: Slot) -> None:
    """Size, weight and colour change. The references to the theme's fonts stay."""
    from pptx.oxml import parse_xml

    level = style[0]
    level.set("algn", ALIGN[slot.align])
    old, new = level[-1], parse_xml(slot.look.xml("defRPr", f" {NAMESPACES}"))
    old.attrib.update(new.attrib)
    old[0] = new[0]


def _set_fonts(theme: Any) -> None:
    """The template's shadows and gradients for new shapes go too."""
    from pptx.oxml import parse_xml

    xml = theme.blob.decode()
    for tag, font in ("latin", LATIN), ("ea", EAST_ASIAN), ('font script="Jpan"', EAST_ASIAN):
        xml = re.sub(f'<a:{tag} typeface="[^"]*"', f'<a:{tag} typeface="{font}"', xml)
    xml = re.sub("(?s)<a:objectDefaults>.*</a:objectDefaults>", "<a:objectDefaults/>", xml)
    xml = re.sub("(?s)<a:effectLst>.*?</a:effectLst>", "<a:effectLst/>", xml)
    plain = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'
    xml = re.sub("(?s)<a:gradFill.*?</a:gradFill>", plain, xml)
    if hasattr(theme, "_element"):
        theme._element = parse_xml(xml.encode())
    else:
        theme.blob = xml.encode()
