"""A scene as SVG: shapes as shapes, text as text, and just the letters that it needs inside."""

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
from sweeplib.scene.geometry import decimal_places, format_number, segments_of
from sweeplib.scene.items import IDENTITY, Color, Face, Group, Item, Outline, Scene, Shape, Text
from sweeplib.support.language import printable

CHECKSUM = ChecksumComment(lambda text: b"<!-- %b -->\n" % text)
FAMILY: dict[Face, str] = {face: f"sweeplib {face}" for face in fonts.FONTS}
_JAPANESE = "'Noto Sans CJK JP','Noto Sans JP','Hiragino Sans','Yu Gothic',Meiryo"
# For programs that ignore the fonts inside, and for characters that those lack.
_FALLBACKS: dict[Face, str] = {
    "default": "'Source Sans Pro',Calibri,sans-serif",
    "regular": f"{_JAPANESE},sans-serif",
    "bold": f"{_JAPANESE},sans-serif;font-weight:700",
    "code": "'JetBrains Mono',Menlo,Consolas,'DejaVu Sans Mono',monospace",
}
# What `markup` counts on: STYLE once in the page, and INHERITED on the <svg> around it.
STYLE = "".join(
    f"text.f{face[0]}{{font-family:'{FAMILY[face]}',{_FALLBACKS[face]}}}" for face in FAMILY
) + (
    "text{white-space:pre;font-synthesis:none;font-variant-ligatures:none;"
    "font-kerning:normal;text-autospace:no-autospace;text-rendering:geometricPrecision}"
    "tspan{unicode-bidi:isolate}"
)
INHERITED = f'stroke-linecap="round" stroke-miterlimit="{MITER_LIMIT}" xml:space="preserve"'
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
    """A whole file. Its groups have ids, which drawing programs show as their names."""
    head = f"<title>{_escaped(caption.title)}</title>" if caption else ""
    if caption and caption.alt not in ("", caption.title):
        head += f"<desc>{_escaped(caption.alt)}</desc>"
    head += f"\n<style>{font_css([scene])}\n{STYLE}</style>\n"
    counts: Counter[str] = Counter()

    def named(group: re.Match[str]) -> str:
        name = re.sub("[^a-z]+", "-", group[1]).strip("-") or "group"
        counts[name] += 1
        return f'<g id="{name}-{counts[name]}"{group[0][2:]}'

    body = re.sub('<g data-name="([^"]*)"', named, _body(scene))
    root = _root(scene, f' width="{scene.width}" height="{scene.height}" xml:lang="{lang}"')
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{root}{head}{body}</svg>\n'


def inline_svg(scene: Scene) -> str:
    """An <svg> for a page that has STYLE and the fonts already."""
    return f"{_root(scene)}{_body(scene)}</svg>"


def font_css(scenes: Iterable[Scene]) -> str:
    """The fonts that these scenes need, with their notice."""
    letters = fonts.characters_used(scenes)
    rules = [f"/* {fonts.licence_notice(letters)} */"] if letters else []
    for face, characters in letters.items():
        data = fonts.subset(face, characters)
        kind = "otf" if data.startswith(b"OTTO") else "ttf"
        weight = 700 if face == "bold" else 400
        rules.append(
            f"@font-face{{font-family:'{FAMILY[face]}';font-weight:{weight};"
            f"src:url(data:font/{kind};base64,{b64encode(data).decode()})}}"
        )
    return "\n".join(rules)


def markup(items: Iterable[Item]) -> str:
    return "".join([_group(item) if isinstance(item, Group) else _leaf(item) for item in items])


def backdrop(scene: Scene) -> str:
    if scene.background is None:
        return ""
    return (
        f'<rect width="{scene.width}" height="{scene.height}"{_paint("fill", scene.background)}/>'
    )


def _root(scene: Scene, more: str = "") -> str:
    box = f'viewBox="0 0 {scene.width} {scene.height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {box}{more} {INHERITED}>'


def _body(scene: Scene) -> str:
    return backdrop(scene) + markup(scene.items)


def _group(group: Group) -> str:
    has_alt = group.is_diagram and group.text
    alt = f' role="img" aria-label="{_escaped(group.text)}"' if has_alt else ""
    return f'<g data-name="{_escaped(group.name)}"{alt}>{markup(group.items)}</g>'


@lru_cache(maxsize=1 << 13)  # most of a frame is the same as in the one before
def _leaf(item: Shape | Outline | Text) -> str:
    places = decimal_places(item.matrix)

    def lengths(**values: float) -> str:
        return "".join(
            [f' {name}="{format_number(value, places)}"' for name, value in values.items()]
        )

    look = _paint("fill", item.fill)
    if item.matrix != IDENTITY:
        look += f' transform="matrix({" ".join(f"{value + 0:.7g}" for value in item.matrix)})"'
    if isinstance(item, Text):
        look += f' font-size="{format_number(item.size, places)}"{_ANCHORS[item.align]}'
        place = lengths(x=item.x, y=item.y)
        return f'<text class="f{item.face[0]}"{place}{look}>{_words(item)}</text>'
    if stroke := item.stroke:
        look += _paint("stroke", stroke.color)
        look += (
            f' stroke-width="{format_number(stroke.weight, places)}"' if stroke.weight != 1 else ""
        )
        look += f' stroke-linecap="{stroke.cap}"' if stroke.cap != "round" else ""
        look += f' stroke-linejoin="{stroke.join}"' if stroke.join != "miter" else ""
    if isinstance(item, Shape) and item.box.w and item.box.h:  # SVG would leave out a flat one
        x, y, w, h = item.box
        if item.kind == "rect":
            return f"<rect{lengths(x=x, y=y, width=w, height=h)}{look}/>"
        return f"<ellipse{lengths(cx=x + w / 2, cy=y + h / 2, rx=w / 2, ry=h / 2)}{look}/>"
    steps = [
        kind + " ".join([format_number(value, places) for point in points for value in point])
        for kind, points in segments_of(item)
    ]
    return f'<path d="{"".join(steps)}"{look}/>'


def _words(line: Text) -> str:
    """A browser would kern hiragana with katakana, as py5 does not. A <tspan> parts them."""
    font, runs = fonts.metrics(line.face), list(fonts.script_runs(line.text))
    words = _escaped(runs[0])
    for before, run in pairwise(runs):
        is_pair = font.kerning(font.glyph(before[-1]), font.glyph(run[0]))
        words += f"<tspan>{_escaped(run)}</tspan>" if is_pair else _escaped(run)
    return words


def _paint(name: str, color: Color | None) -> str:
    if color is None:
        return f' {name}="none"'
    opacity = f' {name}-opacity="{(color >> 24) / 255:.3f}"' if color >> 24 != 255 else ""
    return f' {name}="#{color & 0xFFFFFF:06x}"{opacity}'


def _escaped(text: str) -> str:
    return escape(printable(text))
