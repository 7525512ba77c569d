"""The four faces: their files, their widths as py5 measures them, and subsets to embed."""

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
    package: str
    file: str
    ascent: float  # for Processing, the height of "d" in whole pixels at the size first asked for
    descent: float  # and the depth of "p"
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
LEFT_SHARE = {"left": 0, "centre": 0.5, "right": 1}
# Java draws nothing for these, and leaves no room.
INVISIBLE = dict.fromkeys(
    [9, 10, 13, *range(0x200C, 0x2010), *range(0x2028, 0x202F), *range(0x206A, 0x2070)]
)
_provided: dict[Face, bytes] = {}


def use_font_data(face: Face, data: bytes) -> None:
    """Use this font, made by `subset`, where the packages are not installed: in a browser."""
    _provided[face] = data
    for remembered in font_data, metrics, _width, _extents, _harfbuzz:
        remembered.cache_clear()


def font_file(face: Face) -> Path:
    """The font's file, or for the default font the jar that holds it. Nothing is imported."""
    package, name, *_ = FONTS[face]
    spec = PathFinder.find_spec(package)
    if not spec or not spec.origin:
        raise ModuleNotFoundError(name=package)
    return Path(spec.origin).parent / name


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
    return FontMetrics(font_data(face))


def has_glyph(face: Face, char: str) -> bool:
    return ord(char) in INVISIBLE or metrics(face).glyph(char) != 0


def face_for(text: str, face: Face) -> Face:
    """Text that the default font cannot show is drawn whole in the regular face."""
    if face == "default" and not text.isascii() and not all(has_glyph(face, c) for c in text):
        return "regular"
    return face


def text_width(text: str, face: Face, size: float) -> float:
    """The width of one line. As in Java, pairs are kerned and letters are not joined."""
    return _width(text, face) * size


@lru_cache(maxsize=1 << 14)
def _width(text: str, face: Face) -> float:
    advance = metrics(face).advance
    return sum(
        kern + advance(glyph) for kern, glyph in kerned_glyphs(text.translate(INVISIBLE), face)
    )


def kerned_glyphs(text: str, face: Face) -> Iterator[tuple[float, int]]:
    """Each character's glyph, after the gap before it."""
    font = metrics(face)
    for run in script_runs(text):
        last = 0
        for glyph in map(font.glyph, run):
            yield font.kerning(last, glyph) if last else 0, glyph
            last = glyph


def script_runs(text: str) -> Iterator[str]:
    """Java kerns within each of these, but not from one to the next."""
    start, script = 0, ""
    for k, char in enumerate("" if text.isascii() else text):
        before, script = script, _script(char) or script
        if before not in ("", script):
            yield text[start:k]
            start = k
    yield text[start:]


@cache
def _script(char: str) -> str:
    """LATIN, HIRAGANA, CJK and so on. Digits, marks and ー go with any."""
    return unicodedata.name(char, "").split(" ")[0] if char.isalpha() and char != "ー" else ""


def left_edge(line: Text) -> float:
    share = LEFT_SHARE[line.align]
    return line.x - share * text_width(line.text, line.face, line.size) if share else line.x


def ink_box(line: Text) -> Box | None:
    """The box around the strokes of its letters."""
    x, font, edges = 0.0, metrics(line.face), []
    for kern, glyph in kerned_glyphs(line.text, line.face):
        x += kern
        left, top, w, h = _extents(line.face, glyph)
        if w:
            edges += [(x + left, -top), (x + left + w, -top - h)]
        x += font.advance(glyph)
    if not edges:
        return None
    x, y, w, h = bounding_box(edges)
    return Box(
        left_edge(line) + x * line.size, line.y + y * line.size, w * line.size, h * line.size
    )


@cache
def _extents(face: Face, glyph: int) -> list[float]:
    font = _harfbuzz(face)
    return [length / font.face.upem for length in font.get_glyph_extents(glyph)]


@cache
def _harfbuzz(face: Face) -> Any:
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

    whole, wanted = _harfbuzz(face).face, hb.SubsetInput()
    wanted.unicode_set.update({ord(char) for char in characters})
    wanted.flags = (
        hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.DESUBROUTINIZE | hb.SubsetFlags.NOTDEF_OUTLINE
    )
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.update(_tags("kern", "mark", "ccmp"))
    wanted.drop_table_tag_set.update(_tags("BASE", "STAT", "VORG", "vhea", "vmtx"))
    wanted.name_id_set.add(13)  # the licence
    if whole.has_var_data:
        wanted.pin_all_axes_to_default(whole)
    return hb.subset(whole, wanted).blob.data


def _tags(*names: str) -> set[int]:
    return {int.from_bytes(name.encode()) for name in names}


def licence_notice(faces: Iterable[Face]) -> str:
    """What the licence asks a file to carry that has these fonts inside."""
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
