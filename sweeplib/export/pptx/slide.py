"""Build the XML of a slide, from a scene or for a bitmap, and the XML of its speaker notes."""

import re

from sweeplib.export.document import Document
from sweeplib.export.pptx.markup import NAMESPACES, SLIDE, Placement, fill_xml
from sweeplib.export.pptx.master import (
    Master,
    PlaceholderFormat,
    find_group,
    has_slide_proportions,
    is_whole_slide,
    placeholder_format,
)
from sweeplib.export.pptx.objects import ObjectNamer, SlideObject
from sweeplib.export.pptx.package import PICTURE_RELATIONSHIP
from sweeplib.export.pptx.placement import preset_geometry
from sweeplib.export.pptx.shapes import ShapeWriter
from sweeplib.export.pptx.text import (
    ALIGN,
    RunStyle,
    paragraphs_xml,
    placeholder_body,
    run_properties,
)
from sweeplib.scene.caption import Caption
from sweeplib.scene.items import Box, Group, Item, Matrix, Scene, Shape, walk

_WHITE = 0xFFFFFFFF
_BELOW_TITLE = SLIDE.inset(50, 150, 50, 40)
_SMALLEST_ONE_LINE_TITLE = 40  # pixels
_SLIDE_NUMBER_FIELD = '<a:fld id="{C1FF6DA9-008F-8B48-92A6-B652298478BF}" type="slidenum">'


def scene_slide(scene: Scene, caption: Caption, number: int, lang: str, master: Master) -> str:
    """A scene that is a whole slide fills it. Any other is fitted below the caption's title."""
    if is_whole_slide(scene):
        return _filled_slide(scene, number, lang, master)
    return _titled_slide(scene, caption, number, lang, master)


def bitmap_slide(caption: Caption, document: Document, master: Master) -> str:
    """An opaque 16:9 picture covers the title, as it shows its own. Any other goes below it."""
    namer = ObjectNamer(document.lang)
    title = _title(caption.title, master.title, master, namer, document.lang)
    w, h = document.size
    covers_slide = has_slide_proportions(w, h) and not document.transparent
    placement = Placement(SLIDE if covers_slide else _fit_below_title(w, h))
    picture = (
        f"<p:pic><p:nvPicPr>{namer.next_name('picture', caption.alt)}"
        '<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr>'
        f'<p:blipFill><a:blip r:embed="{PICTURE_RELATIONSHIP}"/>'
        "<a:stretch><a:fillRect/></a:stretch></p:blipFill>"
        f"<p:spPr>{placement.xml()}{preset_geometry('rect')}</p:spPr></p:pic>"
    )
    return _part_xml("sld", title.xml + picture)


def notes_slide(notes: str, lang: str) -> str:
    """The page of speaker notes: a small picture of the slide, then the text."""
    namer = ObjectNamer(lang)
    picture = _placeholder(namer.next_name("picture"), 'type="sldImg" idx="2"')
    body = placeholder_body(paragraphs_xml(notes, None, lang))
    text = _placeholder(namer.next_name("text"), 'type="body" sz="quarter" idx="3"', body=body)
    return _part_xml("notes", picture + text)


def _filled_slide(scene: Scene, number: int, lang: str, master: Master) -> str:
    """The scene covers the slide, and its own title and page number become placeholders."""
    namer = ObjectNamer(lang)
    scale = SLIDE.w / scene.width
    replacements = {}
    if title := find_group(scene, "title"):
        title_format = placeholder_format(title, scale) or master.title
        replacements[id(title)] = [_title(title.text, title_format, master, namer, lang)]
    if page_number := _find_page_number(scene):
        number_format = placeholder_format(page_number, scale) or master.slide_number
        replacements[id(page_number)] = [_slide_number(number, number_format, master, namer, lang)]
    writer = ShapeWriter(scene, _scene_to_slide(scene, SLIDE), lang, namer, replacements)
    background = ""
    if _needs_background(scene):
        background = f"<p:bg><p:bgPr>{fill_xml(scene.background)}<a:effectLst/></p:bgPr></p:bg>"
    return _part_xml("sld", "".join(each.xml for each in writer.convert(scene.items)), background)


def _titled_slide(scene: Scene, caption: Caption, number: int, lang: str, master: Master) -> str:
    """The slide has the caption's title, and the scene is fitted below that."""
    namer = ObjectNamer(lang)
    title = _title(caption.title, master.title, master, namer, lang)
    replacements: dict[int, list[SlideObject]] = {}
    own_title = find_group(scene, "title")
    if own_title and own_title.text == caption.title:
        replacements[id(own_title)] = []  # or else it would show twice
    if page_number := _find_page_number(scene):
        slide_number = _slide_number(number, master.slide_number, master, namer, lang)
        replacements[id(page_number)] = [slide_number]
    box = _fit_below_title(scene.width, scene.height)
    writer = ShapeWriter(scene, _scene_to_slide(scene, box), lang, namer, replacements)
    objects = list(writer.convert(_picture_items(scene, caption.alt)))
    if writer.overflows:
        # The mask must not hide the title, the slide number or a table.
        behind = [each for each in objects if each.can_be_grouped]
        in_front = [each for each in objects if not each.can_be_grouped]
        back_to_front = [*behind, writer.overflow_mask(), title, *in_front]
    else:
        back_to_front = [title, *objects]
    return _part_xml("sld", "".join(each.xml for each in back_to_front))


def _picture_items(scene: Scene, alt: str) -> tuple[Item, ...]:
    """The scene's background and items, in a group with the alt text unless there is a diagram."""
    items = scene.items
    if _needs_background(scene):
        background = Shape("rect", Box(0, 0, scene.width, scene.height), scene.background, None)
        items = (background, *items)
    if any(isinstance(item, Group) and item.is_diagram for item in walk(scene)):
        return items
    return (Group("picture", items, alt),)


def _needs_background(scene: Scene) -> bool:
    """White is left to the master, whose background a teacher may change."""
    return scene.background not in (None, _WHITE)


def _find_page_number(scene: Scene) -> Group | None:
    """The scene's "counter" group, if it has nothing but a number and a total, like "3 / 12"."""
    group = find_group(scene, "counter")
    if group and re.fullmatch(r"\d+ ?/ ?\d+", group.text):
        return group
    return None


def _title(
    text: str, own: PlaceholderFormat, master: Master, namer: ObjectNamer, lang: str
) -> SlideObject:
    """The title's placeholder, which states only what differs from the master."""
    text = text.replace("\n", " ")
    style = _title_style(text, own)
    own_style = style if style != master.title.style else None
    own_align = own.align if own.align != master.title.align else None
    body = placeholder_body(paragraphs_xml(text, own_style, lang, own_align))
    transform = Placement(own.box).xml() if own.box != master.title.box else ""
    xml = _placeholder(namer.next_name("title"), 'type="title"', transform, body)
    return SlideObject(xml, own.box, can_be_grouped=False)


def _title_style(text: str, title: PlaceholderFormat) -> RunStyle:
    """A long title shrinks, and a very long one takes two lines."""
    one_line = title.style.shrunk_to_fit(text, title.box.w)
    if one_line.size < min(_SMALLEST_ONE_LINE_TITLE, title.style.size * 0.8):
        two_lines = title.style._replace(size=title.box.h / 2.5)
        return two_lines.shrunk_to_fit(text, 1.8 * title.box.w)  # wrapping wastes some width
    return one_line


def _slide_number(
    number: int, own: PlaceholderFormat, master: Master, namer: ObjectNamer, lang: str
) -> SlideObject:
    """The slide number's placeholder, which states only what differs from the master.

    It has no total: PowerPoint has no field for that, and a typed one would go stale.
    """
    inherited = master.slide_number
    style = run_properties("", own.style if own.style != inherited.style else None, lang)
    align = f'<a:pPr algn="{ALIGN[own.align]}"/>' if own.align != inherited.align else ""
    field = f"{_SLIDE_NUMBER_FIELD}{style}<a:t>{number}</a:t></a:fld>"
    body = placeholder_body(f"<a:p>{align}{field}</a:p>")
    transform = Placement(own.box).xml() if own.box != inherited.box else ""
    attributes = 'type="sldNum" sz="quarter" idx="12"'
    xml = _placeholder(namer.next_name("counter"), attributes, transform, body)
    return SlideObject(xml, own.box, can_be_grouped=False)


def _placeholder(name: str, attributes: str, transform: str = "", body: str = "") -> str:
    """A shape that inherits from the layout's placeholder with these `attributes`."""
    return (
        f'<p:sp><p:nvSpPr>{name}<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>'
        f"<p:nvPr><p:ph {attributes}/></p:nvPr></p:nvSpPr><p:spPr>{transform}</p:spPr>{body}</p:sp>"
    )


def _fit_below_title(width: float, height: float) -> Box:
    """The largest box of these proportions that fits below the title, centred there."""
    scale = min(_BELOW_TITLE.w / width, _BELOW_TITLE.h / height)
    x, y = _BELOW_TITLE.middle
    return Box(x - width * scale / 2, y - height * scale / 2, width * scale, height * scale)


def _scene_to_slide(scene: Scene, box: Box) -> Matrix:
    """The matrix that puts the scene into this box of the slide."""
    scale = box.w / scene.width
    return scale, 0, 0, scale, box.x, box.y


def _part_xml(tag: str, objects: str, background: str = "") -> str:
    """The whole XML file of a slide ("sld") or of its notes ("notes")."""
    return (
        f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<p:{tag} {NAMESPACES}>'
        f"<p:cSld>{background}<p:spTree>"
        '<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>'
        f"{objects}</p:spTree></p:cSld><p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:{tag}>"
    )
