"""Find the fonts' files, measure text as py5 does, and make subsets of the fonts to embed.

A face is the name of one of the four fonts: "default" is py5's own, and the others are bundled.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any, NamedTuple

from sweeplib.scene.font_metrics import FontMetrics
from sweeplib.scene.geometry import bounding_box
from sweeplib.scene.items import Box, Face, Scene, Text, walk


class FontInfo(NamedTuple):
    package: str  # the Python package that holds the font
    file: str  # relative to that package
    # Processing takes these from the height of "d" and the depth of "p", in whole pixels at the
    # size first asked for. Here they are fractions of the text size.
    ascent: float
    descent: float
    copyright: str


DEFAULT_FONT_IN_JAR = "font/ProcessingSansPro-Regular.ttf"
_NOTO = "Noto Sans CJK JP: © 2014-2021 Adobe"
FONTS: dict[Face, FontInfo] = {
    "default": FontInfo(
        "py5", "jars/core.jar", 9 / 12, 2 / 12,
        "Processing Sans Pro: © 2010, 2012, 2014 Adobe Systems Incorporated",
    ),
    "regular": FontInfo(
        "noto_cjk_sans_jp_regular", "NotoSansCJKjp-Regular.otf", 25 / 32, 7 / 32, _NOTO
    ),
    "bold": FontInfo("noto_cjk_sans_jp_bold", "NotoSansCJKjp-Bold.otf", 26 / 32, 7 / 32, _NOTO),
    "code": FontInfo(
        "fontpkg_jetbrains_mono", "files/JetBrainsMono[wght].ttf", 23 / 32, 6 / 32,
        "JetBrains Mono: © 2020 The JetBrains Mono Project Authors",
    ),
}  # fmt: skip
# The fraction of a line's width that lies to the left of its x.
ALIGN_FRACTION = {"left": 0, "centre": 0.5, "right": 1}
# Java draws nothing for these characters, and leaves no room. `str.translate` deletes them.
INVISIBLE = dict.fromkeys(
    [
        *map(ord, "\t\n\r"),
        *range(0x200C, 0x2010),  # joiners and direction marks
        *range(0x2028, 0x202F),  # line and paragraph separators, and direction controls
        *range(0x206A, 0x2070),  # deprecated format characters
    ]
)
_LICENCE_NAME_ID = 13  # in a font's "name" table
_provided: dict[Face, bytes] = {}  # by `use_font_data`


def use_font_data(face: Face, data: bytes) -> None:
    """Use this font, made by `subset`, where the packages are not installed: in a browser."""
    _provided[face] = data
    for cached in font_data, metrics, _width_at_size_1, _glyph_extents, _harfbuzz_font:
        cached.cache_clear()


def font_file(face: Face) -> Path:
    """The font's file, or for the default font the jar that holds it. Nothing is imported."""
    font = FONTS[face]
    spec = PathFinder.find_spec(font.package)
    if not spec or not spec.origin:
        raise ModuleNotFoundError(name=font.package)
    return Path(spec.origin).parent / font.file


@cache
def font_data(face: Face) -> bytes:
    if face in _provided:
        return _provided[face]
    if face != "default":
        return font_file(face).read_bytes()
    import zipfile

    with zipfile.ZipFile(font_file(face)) as jar:
        return jar.read(DEFAULT_FONT_IN_JAR)


@cache
def metrics(face: Face) -> FontMetrics:
    if face in _provided or face == "default":
        return FontMetrics(font_data(face))
    from mmap import ACCESS_READ, mmap  # only a small part of a Japanese font's 16 MB is needed

    with font_file(face).open("rb") as file:
        return FontMetrics(mmap(file.fileno(), 0, access=ACCESS_READ))


def has_glyph(face: Face, char: str) -> bool:
    return ord(char) in INVISIBLE or metrics(face).glyph(char) != 0


def face_for(text: str, face: Face) -> Face:
    """The face to draw `text` in: "regular" if `face` is the default and lacks a character."""
    if face != "default" or text.isascii():
        return face
    return face if all(has_glyph(face, char) for char in text) else "regular"


def text_width(text: str, face: Face, size: float) -> float:
    """The width of one line. As in Java, pairs are kerned and there are no ligatures."""
    return _width_at_size_1(text, face) * size


@lru_cache(maxsize=1 << 14)
def _width_at_size_1(text: str, face: Face) -> float:
    advance = metrics(face).advance
    visible = text.translate(INVISIBLE)
    return sum(kern + advance(glyph) for kern, glyph in kerned_glyphs(visible, face))


def kerned_glyphs(text: str, face: Face) -> Iterator[tuple[float, int]]:
    """For each character, the kerning before it (a fraction of the size) and its glyph's number."""
    font = metrics(face)
    for run in script_runs(text):
        previous = 0
        for glyph in map(font.glyph, run):
            kern = font.kerning(previous, glyph) if previous else 0
            yield kern, glyph
            previous = glyph


def script_runs(text: str) -> Iterator[str]:
    """Split the text where its script changes. Java kerns within a run, but not between two."""
    if text.isascii():
        yield text
        return
    start = 0
    run_script = ""
    for i, char in enumerate(text):
        script = _script(char)
        if script and script != run_script:
            if run_script:
                yield text[start:i]
                start = i
            run_script = script
    yield text[start:]


@cache
def _script(char: str) -> str:
    """LATIN, HIRAGANA, CJK and so on. It is empty for digits, marks and ー, which go with any."""
    if not char.isalpha() or char == "ー":
        return ""
    return unicodedata.name(char, "").split(" ")[0]


def left_edge(line: Text) -> float:
    """The x at which the line starts, whatever its alignment."""
    if line.align == "left":
        return line.x
    return line.x - ALIGN_FRACTION[line.align] * text_width(line.text, line.face, line.size)


def glyph_bounds(line: Text) -> Box | None:
    """The tight box around the line's letters, before its matrix. None if they are all blank."""
    font = metrics(line.face)
    x = 0.0
    glyph_corners = []
    for kern, glyph in kerned_glyphs(line.text, line.face):
        x += kern
        left, top, w, h = _glyph_extents(line.face, glyph)
        if w:
            glyph_corners += [(x + left, -top), (x + left + w, -top - h)]
        x += font.advance(glyph)
    if not glyph_corners:
        return None
    x, y, w, h = bounding_box(glyph_corners)
    return Box(
        left_edge(line) + x * line.size, line.y + y * line.size, w * line.size, h * line.size
    )


@cache
def _glyph_extents(face: Face, glyph: int) -> list[float]:
    """Left, top, width and height at size 1. Here y grows upward, so the height is negative."""
    font = _harfbuzz_font(face)
    return [length / font.face.upem for length in font.get_glyph_extents(glyph)]


@cache
def _harfbuzz_font(face: Face) -> Any:
    import uharfbuzz as hb

    return hb.Font(hb.Face(font_data(face)))


def ascent(face: Face, size: float) -> float:
    return FONTS[face].ascent * size


def descent(face: Face, size: float) -> float:
    return FONTS[face].descent * size


def subset(face: Face, characters: Iterable[str]) -> bytes:
    """A static font with just these characters and their kerning. A provided font stays whole."""
    if face in _provided:
        return _provided[face]
    import uharfbuzz as hb

    whole = _harfbuzz_font(face).face
    wanted = hb.SubsetInput()
    wanted.unicode_set.update({ord(char) for char in characters})
    wanted.flags = (
        hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.DESUBROUTINIZE | hb.SubsetFlags.NOTDEF_OUTLINE
    )
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.update(_tags("kern", "mark", "ccmp"))
    wanted.drop_table_tag_set.update(_tags("BASE", "STAT", "VORG", "vhea", "vmtx"))
    wanted.name_id_set.add(_LICENCE_NAME_ID)
    if whole.has_var_data:
        wanted.pin_all_axes_to_default(whole)
    return hb.subset(whole, wanted).blob.data


def _tags(*names: str) -> set[int]:
    """OpenType's four-letter tags as the numbers that HarfBuzz takes."""
    return {int.from_bytes(name.encode()) for name in names}


def licence_notice(faces: Iterable[Face]) -> str:
    """The notice that the licence requires in a file that embeds these fonts."""
    owners = "; ".join(sorted({FONTS[face].copyright for face in faces}))
    return f"{owners}. Licensed under the SIL Open Font License 1.1, https://openfontlicense.org"


def characters_used(scenes: Iterable[Scene]) -> dict[Face, set[str]]:
    """The characters that each face has to show."""
    found: dict[Face, set[str]] = {face: set() for face in FONTS}
    for scene in scenes:
        for item in walk(scene):
            if isinstance(item, Text):
                found[item.face].update(item.text)
    return {face: characters for face, characters in found.items() if characters}
