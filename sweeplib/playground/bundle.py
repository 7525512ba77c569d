"""Packs what is embedded in the playground: Python, the library, the editor, fonts, licences."""

import base64
import gzip
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from sweeplib.export import svg
from sweeplib.playground.npm_packages import Package
from sweeplib.scene import fonts
from sweeplib.scene.items import Face
from sweeplib.support.portable import portable_modules

_THIRD_PARTY_FILES = {
    "py5": ["py5_tools/parsing.py", "py5_tools/reference.py", "py5_tools/split_setup.py"],
    "beautifulsoup4": ["bs4/dammit.py", "bs4/_typing.py"],
}
_GZIP_LEVEL = 6

_ASCII = {chr(code) for code in range(0x20, 0x7F)}
_ACCENTED_LATIN = {chr(code) for code in range(0xA0, 0x180)}  # with Latin-1's signs
# JIS X 0208, the basic Japanese character set, has 94 rows of 94 characters.
_JIS_CELLS = range(1, 95)
_JIS_SIGN_AND_KANA_ROWS = range(1, 6)
_JIS_COMMON_KANJI_ROWS = range(16, 48)  # its first level of kanji
_EUC_JP_OFFSET = 0xA0  # added to a row and a cell, it gives the character's two bytes


def pack(data: bytes) -> str:
    """Return the data gzipped and in base64, as page/unpack.js reads it."""
    return base64.b64encode(gzip.compress(data, _GZIP_LEVEL, mtime=0)).decode()


def _third_party_modules() -> dict[str, bytes]:
    """Return the few files of other packages that the page needs, by their paths.

    They are py5's transformation for imported mode, and Beautiful Soup's UnicodeDammit.
    Empty modules take the place of what those import but do not use here.
    """
    from importlib.metadata import distribution

    files = {
        "py5_tools/__init__.py": b"",
        "stackprinter.py": b"",
        "bs4/__init__.py": b"",
        "typing_extensions.py": b"from typing import *",
    }
    for package, names in _THIRD_PARTY_FILES.items():
        for name in names:
            files[name] = Path(str(distribution(package).locate_file(name))).read_bytes()
    return files


def worker_files(pyodide: Package, lesson_files: dict[str, bytes]) -> dict[str, str]:
    """Return the packed files for page/worker.js: Pyodide's own, and "fileSystem".

    That one is a JSON object with each file to write into Pyodide's file system, by its path.
    """
    modules = portable_modules() | _third_party_modules()
    by_path = {f"/library/{name}": data for name, data in modules.items()}
    by_path |= {f"/lesson/{name}": data for name, data in lesson_files.items()}
    # Latin-1 gives one character for each byte, so any file fits in JSON.
    file_system = json.dumps({path: data.decode("latin-1") for path, data in by_path.items()})
    files = pyodide | {"fileSystem": file_system.encode()}
    return {name: pack(data) for name, data in files.items()}


def editor_modules(packages: dict[str, Package]) -> dict[str, str]:
    """Return each package's module, packed, under the name that the others import it by."""
    modules = {}
    for spec, files in packages.items():
        name, _, _version = spec.rpartition("@")
        module, *_ = files.values()  # npm_packages.toml lists the module first
        modules[name] = pack(module)
    return modules


def page_fonts(texts: Iterable[str]) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Return small fonts with all that the lesson writes, and large ones with more kanji.

    `texts` are those of the tabs. The large fonts have the rest of the common kanji, and anything
    rarer comes from the device's own fonts.
    """
    basic = _ASCII | _ACCENTED_LATIN | _jis_characters(_JIS_SIGN_AND_KANA_ROWS)
    basic.update("①②③④⑤⑥⑦⑧⑨⑩（）～")
    for text in texts:
        basic.update(text)
    for module in portable_modules().values():
        basic.update(module.decode())
    kanji = _jis_characters(_JIS_COMMON_KANJI_ROWS) - basic
    basic_fonts = [_font_subset(face, basic) for face in fonts.FONTS]
    kanji_fonts = [_font_subset("regular", kanji), _font_subset("bold", kanji)]
    return basic_fonts, kanji_fonts


def fonts_for_saving() -> list[dict[str, Any]]:
    """Return very small fonts to embed in a saved picture, as the page cannot subset a font itself.

    The first ones have only a figure's characters. The later ones add English.
    """
    figure = set("-0123456789①②③④⑤⑥⑦⑧⑨ABCDEアイウエオ")
    english = figure | _ASCII | set("×→←↑↓…–’·✓")
    figure_fonts = [_font_subset(face, figure) for face in fonts.FONTS]
    english_fonts = [_font_subset(face, english) for face in fonts.FONTS]
    return figure_fonts + english_fonts


def _jis_characters(rows: range) -> set[str]:
    """Return the characters in those rows of JIS X 0208."""
    characters = set()
    for row in rows:
        for cell in _JIS_CELLS:
            encoded = bytes([_EUC_JP_OFFSET + row, _EUC_JP_OFFSET + cell])
            with suppress(UnicodeDecodeError):  # some cells are empty
                characters.add(encoded.decode("euc_jp"))
    return characters


def _font_subset(face: Face, wanted: set[str]) -> dict[str, Any]:
    """Return a font with those of the characters that it has, as page/fonts.js takes it."""
    available = [char for char in wanted if char >= " " and fonts.has_glyph(face, char)]
    characters = "".join(sorted(available))
    return {
        "face": face,
        "family": svg.FONT_FAMILIES[face],
        "weight": "700" if face == "bold" else "400",
        "characters": characters,
        "packed": pack(fonts.subset(face, characters)),
    }


def _licence_of(package: str) -> str:
    from importlib.metadata import distribution

    return (distribution(package).read_text("licenses/LICENSE") or "").strip()


def licence_notices(pyodide_spec: str, editor_packages: dict[str, Package]) -> str:
    """Return the text of the page's Licences dialog."""
    _name, _, version = pyodide_spec.rpartition("@")
    parts = [
        f"Pyodide {version}\nCopyright the Pyodide contributors and Mozilla. It is included "
        "unchanged, under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/. Its "
        f"source code is at https://github.com/pyodide/pyodide/tree/{version}.",
        "Pyodide contains Python, Copyright © 2001 Python Software Foundation, All Rights "
        "Reserved, under the PSF License, https://docs.python.org/3/license.html, which also "
        "lists the software inside Python; and Emscripten's runtime, Copyright © the Emscripten "
        "authors, under the MIT License, https://github.com/emscripten-core/emscripten.",
        "Three files of py5\nCopyright © Jim Schmitz. They are included unchanged, as source, "
        "under the GNU Lesser General Public License 2.1 or later, which follows. "
        f"The whole library is at https://github.com/py5coding/py5.\n\n{_licence_of('py5')}",
        f"Two files of Beautiful Soup\n{_licence_of('beautifulsoup4')}",
        f"Fonts, as subsets\n{fonts.licence_notice(fonts.FONTS)}",
    ]
    specs_by_licence: dict[bytes, list[str]] = {}
    for spec, files in editor_packages.items():
        specs_by_licence.setdefault(files["LICENSE"].strip(), []).append(spec)
    for licence, specs in specs_by_licence.items():
        parts.append(f"{', '.join(specs)}\n{licence.decode()}")
    return "\n\n\n".join(parts)
