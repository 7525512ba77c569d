"""The XML of a slide and of its notes."""

import re

from sweeplib.export.document import Document
from sweeplib.export.pptx.markup import NAMESPACES, SLIDE, Placement, fill
from sweeplib.export.pptx.master import Master, Slot, is_slide, named
from sweeplib.export.pptx.package import PICTURE
from sweeplib.export.pptx.placement import preset
from sweeplib.export.pptx.shapes import Drawn, Names, ShapeWriter
from sweeplib.export.pptx.text import ALIGN, inherited_body, paragraphs, properties
from sweeplib.scene.caption import Caption
from sweeplib.scene.items import Box, Group, Scene, Shape, walk

_WHITE = 0xFFFFFFFF
_BELOW_TITLE = SLIDE.inset(50, 150, 50, 40)
_SMALLEST_ON_ONE_LINE = 40
_FIELD = '<a:fld id="{C1FF6DA9-008F-8B48-92A6-B652298478BF}" type="slidenum">'


def of_scene(scene: Scene, caption: Caption, number: int, lang: str, master: Master) -> str:
    """A scene that is a slide already fills it. Any other is fitted below the caption's title."""
    names, fills = Names(lang), is_slide(scene)
    box = SLIDE if fills else _fitted(scene.width, scene.height, _BELOW_TITLE)
    scale, title, counter = box.w / scene.width, named(scene, "title"), named(scene, "counter")
    items, first, background = scene.items, "", ""
    taken: dict[int, list[Drawn]] = {}
    if fills and title:
        slot = Slot.of(title, scale) or master.title
        taken[id(title)] = [_title(title.text, slot, master, names, lang)]
        if scene.background not in (None, _WHITE):  # white is the master's, which may change
            background = f"<p:bg><p:bgPr>{fill(scene.background)}<a:effectLst/></p:bgPr></p:bg>"
    else:
        first = _title(caption.title, master.title, master, names, lang).xml
        if title and title.text == caption.title:
            taken[id(title)] = []
        if scene.background not in (None, _WHITE):
            items = (
                Shape("rect", Box(0, 0, scene.width, scene.height), scene.background, None),
                *items,
            )
        if not any(isinstance(item, Group) and item.is_diagram for item in walk(scene)):
            items = (Group("picture", items, caption.alt),)
    if counter and re.fullmatch(r"\d+ ?/ ?\d+", counter.text):
        slot = (fills and Slot.of(counter, scale)) or master.counter
        taken[id(counter)] = [_slide_number(number, slot, master, names, lang)]
    shapes = ShapeWriter(scene, (scale, 0, 0, scale, box.x, box.y), lang, names, taken)
    drawn = list(shapes.of(items))
    order = [first, *(one.xml for one in drawn)]
    if shapes.spills and not fills:
        below, above = ([d.xml for d in drawn if d.stands_alone == top] for top in (False, True))
        order = [*below, shapes.mat(), first, *above]
    return _part("sld", "".join(order), background)


def of_bitmap(caption: Caption, document: Document, master: Master) -> str:
    """An opaque 16:9 picture covers the title, as it shows its own. Any other goes below it."""
    names, (w, h) = Names(document.lang), document.size
    covers = w * 9 == h * 16 and not document.transparent
    place = Placement(SLIDE if covers else _fitted(w, h, _BELOW_TITLE))
    return _part(
        "sld",
        _title(caption.title, master.title, master, names, document.lang).xml
        + f"<p:pic><p:nvPicPr>{names('picture', caption.alt)}"
        '<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr>'
        f'<p:blipFill><a:blip r:embed="{PICTURE}"/><a:stretch><a:fillRect/></a:stretch>'
        f"</p:blipFill><p:spPr>{place.xml()}{preset('rect')}</p:spPr></p:pic>",
    )


def notes(words: str, lang: str) -> str:
    names, text = Names(lang), inherited_body(paragraphs(words, None, lang))
    return _part(
        "notes",
        _placeholder(names("picture"), 'type="sldImg" idx="2"')
        + _placeholder(names("text"), 'type="body" sz="quarter" idx="3"', "", text),
    )


def _title(words: str, slot: Slot, master: Master, names: Names, lang: str) -> Drawn:
    """A long title shrinks, and a very long one takes two lines."""
    words, width = " ".join(words.split("\n")), slot.box.w
    look = slot.look.fitted(words, width)
    if look.size < min(_SMALLEST_ON_ONE_LINE, slot.look.size * 0.8):
        look = slot.look._replace(size=slot.box.h / 2.5).fitted(words, 1.8 * width)
    align = slot.align if slot.align != master.title.align else None
    text = inherited_body(
        paragraphs(words, look if look != master.title.look else None, lang, align)
    )
    place = Placement(slot.box).xml() * (slot.box != master.title.box)
    return Drawn(_placeholder(names("title"), 'type="title"', place, text), slot.box, True)


def _slide_number(number: int, slot: Slot, master: Master, names: Names, lang: str) -> Drawn:
    """PowerPoint has no field for the number of slides, and a typed one would go stale."""
    look = properties("", slot.look if slot.look != master.counter.look else None, lang)
    start = f'<a:pPr algn="{ALIGN[slot.align]}"/>' * (slot.align != master.counter.align)
    text = inherited_body(f"<a:p>{start}{_FIELD}{look}<a:t>{number}</a:t></a:fld></a:p>")
    place = Placement(slot.box).xml() * (slot.box != master.counter.box)
    kind = 'type="sldNum" sz="quarter" idx="12"'
    return Drawn(_placeholder(names("counter"), kind, place, text), slot.box, True)


def _placeholder(name: str, kind: str, place: str = "", text: str = "") -> str:
    return (
        f'<p:sp><p:nvSpPr>{name}<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>'
        f"<p:nvPr><p:ph {kind}/></p:nvPr></p:nvSpPr><p:spPr>{place}</p:spPr>{text}</p:sp>"
    )


def _fitted(width: float, height: float, room: Box) -> Box:
    scale, (x, y) = min(room.w / width, room.h / height), room.middle
    return Box(x - width * scale / 2, y - height * scale / 2, width * scale, height * scale)


def _part(tag: str, shapes: str, background: str = "") -> str:
    return (
        f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<p:{tag} {NAMESPACES}>'
        f"<p:cSld>{background}<p:spTree>"
        '<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>'
        f"{shapes}</p:spTree></p:cSld><p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:{tag}>"
    )
