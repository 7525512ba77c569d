"""Write a scene as SVG. Text stays text, and the fonts are embedded with just the glyphs used."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from itertools import pairwise
from pathlib import Path

from sweeplib.export.checksum_comment import ChecksumComment
from sweeplib.export.crop import Edges
from sweeplib.scene import fonts
from sweeplib.scene.bounds import MITER_LIMIT
from sweeplib.scene.caption import Caption
from sweeplib.scene.geometry import decimal_places, format_number, format_points, segments_of
from sweeplib.scene.items import (
    IDENTITY,
    Color,
    Face,
    Group,
    Item,
    Outline,
    Scene,
    Shape,
    Stroke,
    Text,
)
from sweeplib.support.language import printable

CHECKSUM = ChecksumComment(lambda text: b"<!-- %b -->\n" % text)
FONT_FAMILIES: dict[Face, str] = {face: f"sweeplib {face}" for face in fonts.FONTS}
_JAPANESE = "'Noto Sans CJK JP','Noto Sans JP','Hiragino Sans','Yu Gothic',Meiryo"
# For programs that ignore embedded fonts, and for characters that those lack.
_FALLBACKS: dict[Face, str] = {
    "default": "'Source Sans Pro',Calibri,sans-serif",
    "regular": f"{_JAPANESE},sans-serif",
    "bold": f"{_JAPANESE},sans-serif",
    "code": "'JetBrains Mono',Menlo,Consolas,'DejaVu Sans Mono',monospace",
}
# Office programs use neither embedded fonts nor most CSS. They get attributes that name fonts of
# Windows, macOS or Office. Courier New has the same widths as our code font.
_FONT_ATTRIBUTES: dict[Face, list[str]] = {
    "default": ['font-family="Calibri"'],
    "regular": ['font-family="Arial"'],
    "bold": ['font-family="Arial"', 'font-weight="bold"'],
    "code": ['font-family="Courier New"'],
}


def _font_rule(face: Face) -> str:
    """CSS that makes a browser use the embedded font instead.

    It selects by attribute, which LibreOffice does not understand. It would follow a rule for a
    class, look for the embedded font among the system's, and fall back to its default.
    """
    selector = "".join(f"[{attribute}]" for attribute in _FONT_ATTRIBUTES[face])
    return f"text{selector}{{font-family:'{FONT_FAMILIES[face]}',{_FALLBACKS[face]}}}"


# The output of `markup` needs STYLE once in the page, and ROOT_ATTRIBUTES on the <svg> around it.
STYLE = "".join(map(_font_rule, FONT_FAMILIES)) + (
    "text{white-space:pre;font-synthesis:none;font-variant-ligatures:none;"
    "font-kerning:normal;text-autospace:no-autospace;text-rendering:geometricPrecision}"
    "tspan{unicode-bidi:isolate}"
)
ROOT_ATTRIBUTES = f'stroke-linecap="round" stroke-miterlimit="{MITER_LIMIT}" xml:space="preserve"'
_ANCHORS = {"left": "", "centre": ' text-anchor="middle"', "right": ' text-anchor="end"'}


def write_frame(path: Path, picture: Scene, caption: Caption, dpi: int, lang: str) -> None:
    """Save one frame as an SVG file."""
    path.write_bytes(svg_file(picture, caption, lang).encode())


def crop_file(path: Path, edges: Edges, dpi: int) -> None:
    """Crop a file from `write_frame`, by changing the attributes of its <svg> element."""
    attributes = {
        "viewBox": f"{edges.left} {edges.top} {edges.width} {edges.height}",
        "width": edges.width,
        "height": edges.height,
    }
    data = path.read_bytes()
    for name, value in attributes.items():
        pattern = rf'(<svg\b[^>]*? {name}=")[^"]*'.encode()
        data = re.sub(pattern, rf"\g<1>{value}".encode(), data, count=1)
    path.write_bytes(data)


def svg_file(scene: Scene, caption: Caption | None = None, lang: str = "en") -> str:
    """The text of a whole SVG file."""
    size = f' width="{scene.width}" height="{scene.height}"'
    start_tag = _start_tag(scene, f'{size} xml:lang="{lang}"')
    description = _title_and_description(caption) if caption else ""
    style = f"<style>{font_css([scene])}\n{STYLE}</style>"
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f"{start_tag}{description}\n{style}\n{_add_group_ids(_body(scene))}</svg>\n"
    )


def inline_svg(scene: Scene) -> str:
    """An <svg> element for an HTML page that has STYLE and the fonts already."""
    return f"{_start_tag(scene)}{_body(scene)}</svg>"


def font_css(scenes: Iterable[Scene]) -> str:
    """CSS that embeds the glyphs which these scenes use, with the fonts' licence notice."""
    used = fonts.characters_used(scenes)
    rules = [f"/* {fonts.licence_notice(used)} */"] if used else []
    for face, characters in used.items():
        data = fonts.subset(face, characters)
        kind = "otf" if data.startswith(b"OTTO") else "ttf"
        weight = 700 if face == "bold" else 400
        rules.append(
            f"@font-face{{font-family:'{FONT_FAMILIES[face]}';font-weight:{weight};"
            f"src:url(data:font/{kind};base64,{b64encode(data).decode()})}}"
        )
    return "\n".join(rules)


def markup(items: Iterable[Item]) -> str:
    """The SVG elements that draw these items."""
    return "".join([_group(item) if isinstance(item, Group) else _element(item) for item in items])


def background_rect(scene: Scene) -> str:
    """The <rect> that paints the scene's background, or "" if that is transparent."""
    if scene.background is None:
        return ""
    fill = _color_attributes("fill", scene.background)
    return f'<rect width="{scene.width}" height="{scene.height}"{fill}/>'


def _start_tag(scene: Scene, attributes: str = "") -> str:
    view_box = f'viewBox="0 0 {scene.width} {scene.height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {view_box}{attributes} {ROOT_ATTRIBUTES}>'


def _title_and_description(caption: Caption) -> str:
    title = f"<title>{_escaped(caption.title)}</title>"
    if caption.alt in ("", caption.title):
        return title
    return f"{title}<desc>{_escaped(caption.alt)}</desc>"


def _body(scene: Scene) -> str:
    return background_rect(scene) + markup(scene.items)


def _add_group_ids(body: str) -> str:
    """Give each <g> an id like "table-2", which drawing programs show as its name."""
    counts: Counter[str] = Counter()

    def with_id(match: re.Match[str]) -> str:
        name = re.sub("[^a-z]+", "-", match["name"]).strip("-") or "group"
        counts[name] += 1
        return f'<g id="{name}-{counts[name]}" data-name="{match["name"]}"'

    return re.sub('<g data-name="(?P<name>[^"]*)"', with_id, body)


def _group(group: Group) -> str:
    has_alt = group.is_diagram and group.text != ""
    alt = f' role="img" aria-label="{_escaped(group.text)}"' if has_alt else ""
    return f'<g data-name="{_escaped(group.name)}"{alt}>{markup(group.items)}</g>'


@lru_cache(maxsize=1 << 13)  # most of a frame is the same as in the one before
def _element(item: Shape | Outline | Text) -> str:
    places = decimal_places(item.matrix)
    attributes = _color_attributes("fill", item.fill)
    if item.matrix != IDENTITY:
        numbers = " ".join(f"{value:z.7g}" for value in item.matrix)
        attributes += f' transform="matrix({numbers})"'
    if isinstance(item, Text):
        return _text_element(item, attributes, places)
    if item.stroke:
        attributes += _stroke_attributes(item.stroke, places)
    return _figure_element(item, attributes, places)


def _figure_element(item: Shape | Outline, attributes: str, places: int) -> str:
    # SVG does not draw a <rect> or <ellipse> that has no width or height, so that becomes a path.
    if isinstance(item, Shape) and item.box.w and item.box.h:
        x, y, w, h = item.box
        if item.kind == "rect":
            return f"<rect{_length_attributes(places, x=x, y=y, width=w, height=h)}{attributes}/>"
        lengths = _length_attributes(places, cx=x + w / 2, cy=y + h / 2, rx=w / 2, ry=h / 2)
        return f"<ellipse{lengths}{attributes}/>"
    commands = [kind + format_points(points, places) for kind, points in segments_of(item)]
    return f'<path d="{"".join(commands)}"{attributes}/>'


def _text_element(line: Text, attributes: str, places: int) -> str:
    position = _length_attributes(places, x=line.x, y=line.y)
    attributes += f' font-size="{format_number(line.size, places)}"{_ANCHORS[line.align]}'
    content = _text_content(line)
    font = " ".join(_FONT_ATTRIBUTES[line.face])
    return f"<text {font}{position}{attributes}>{content}</text>"


def _text_content(line: Text) -> str:
    """The escaped text, with a <tspan> to separate two scripts that a browser would kern.

    A browser kerns hiragana with katakana, and py5 does not.
    """
    font = fonts.metrics(line.face)
    runs = list(fonts.script_runs(line.text))
    content = _escaped(runs[0])
    for previous, run in pairwise(runs):
        if font.kerning(font.glyph(previous[-1]), font.glyph(run[0])):
            content += f"<tspan>{_escaped(run)}</tspan>"
        else:
            content += _escaped(run)
    return content


def _stroke_attributes(stroke: Stroke, places: int) -> str:
    """The stroke's colour, and whatever else differs from the values that are inherited."""
    attributes = _color_attributes("stroke", stroke.color)
    if stroke.weight != 1:
        attributes += f' stroke-width="{format_number(stroke.weight, places)}"'
    if stroke.cap != "round":
        attributes += f' stroke-linecap="{stroke.cap}"'
    if stroke.join != "miter":
        attributes += f' stroke-linejoin="{stroke.join}"'
    return attributes


def _length_attributes(places: int, **lengths: float) -> str:
    return "".join([f' {name}="{format_number(value, places)}"' for name, value in lengths.items()])


def _color_attributes(name: str, color: Color | None) -> str:
    """The attributes for the "fill" or the "stroke" in this colour."""
    if color is None:
        return f' {name}="none"'
    alpha = color >> 24
    opacity = f' {name}-opacity="{alpha / 255:.3f}"' if alpha != 255 else ""
    return f' {name}="#{color & 0xFFFFFF:06x}"{opacity}'


def _escaped(text: str) -> str:
    return escape(printable(text))
