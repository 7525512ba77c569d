"""What the page carries besides the lesson: Python, the editor, the library, fonts, licences."""

import base64
import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sweeplib.export import svg
from sweeplib.playground.npm_packages import Package
from sweeplib.scene import fonts
from sweeplib.scene.items import Face

_LIBRARY = Path(__file__).parents[1]
_DESKTOP_ONLY = _LIBRARY / "desktop", _LIBRARY / "sketches"
_THIRD_PARTY_FILES = {
    "py5": ["py5_tools/parsing.py", "py5_tools/reference.py", "py5_tools/split_setup.py"],
    "beautifulsoup4": ["bs4/dammit.py", "bs4/_typing.py"],
}


def packed(data: bytes) -> str:
    """As page/unpack.js reads it."""
    return base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()


def library() -> dict[str, bytes]:
    paths = (p for p in _LIBRARY.rglob("*.py") if not any(map(p.is_relative_to, _DESKTOP_ONLY)))
    return {p.relative_to(_LIBRARY.parent).as_posix(): p.read_bytes() for p in sorted(paths)}


def _third_party_modules() -> dict[str, bytes]:
    """The few files of other packages that the page needs, by their paths.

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


def python(pyodide: Package, lesson: dict[str, bytes]) -> dict[str, str]:
    """Pyodide's files, and ours by their paths in its file system."""
    ours = {f"/library/{name}": data for name, data in (library() | _third_party_modules()).items()}
    ours |= {f"/lesson/{name}": data for name, data in lesson.items()}
    listing = json.dumps({path: data.decode("latin-1") for path, data in ours.items()})
    return {name: packed(data) for name, data in (pyodide | {"ours": listing.encode()}).items()}


def editor(packages: dict[str, Package]) -> dict[str, str]:
    """Each module by the name that the others import it by."""
    return {
        spec.rpartition("@")[0]: packed(next(iter(files.values())))
        for spec, files in packages.items()
    }


def font_sets(texts: Iterable[str]) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Small fonts with all that the lesson writes, and large ones with the other common kanji.

    Anything rarer comes from the device's own fonts.
    """
    basic = {chr(code) for code in [*range(32, 127), *range(0xA0, 0x180)]}
    basic |= _jis_rows(range(1, 6)) | set("①②③④⑤⑥⑦⑧⑨⑩（）～")
    basic |= {*"".join(texts), *b"".join(library().values()).decode()}
    kanji = _jis_rows(range(16, 48)) - basic
    with_kanji: list[Face] = ["regular", "bold"]
    return [_font(face, basic) for face in fonts.FONTS], [_font(f, kanji) for f in with_kanji]


def slim_fonts() -> list[dict[str, Any]]:
    """For saved pictures, as the page cannot cut a font: a figure's characters, then English."""
    figure = set("-0123456789①②③④⑤⑥⑦⑧⑨ABCDEアイウエオ")
    english = figure | {*map(chr, range(32, 127)), *"×→←↑↓…–’·✓"}
    return [_font(face, wanted) for wanted in (figure, english) for face in fonts.FONTS]


def _jis_rows(rows: range) -> set[str]:
    """Of JIS X 0208: 1 to 5 hold signs and kana, and 16 to 47 the first level of kanji."""
    pairs = (bytes([0xA0 + row, 0xA0 + cell]) for row in rows for cell in range(1, 95))
    return {pair.decode("euc_jp", "replace")[0] for pair in pairs} - {"\ufffd"}


def _font(face: Face, wanted: set[str]) -> dict[str, Any]:
    characters = "".join(sorted(c for c in wanted if c >= " " and fonts.has_glyph(face, c)))
    return {
        "face": face,
        "family": svg.FAMILY[face],
        "weight": "700" if face == "bold" else "400",
        "characters": characters,
        "packed": packed(fonts.subset(face, characters)),
    }


def _beautiful_soup_licence() -> str:
    from importlib.metadata import distribution

    return (distribution("beautifulsoup4").read_text("licenses/LICENSE") or "").strip()


def notices(pyodide: str, editor: dict[str, Package]) -> str:
    version = pyodide.rpartition("@")[2]
    parts = [
        f"Pyodide {version}\nCopyright the Pyodide contributors and Mozilla. It is included "
        "unchanged, under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/. Its "
        f"source code is at https://github.com/pyodide/pyodide/tree/{version}.",
        "Pyodide contains Python, Copyright © 2001 Python Software Foundation, All Rights "
        "Reserved, under the PSF License, https://docs.python.org/3/license.html, which also "
        "lists the software inside Python; and Emscripten's runtime, Copyright © the Emscripten "
        "authors, under the MIT License, https://github.com/emscripten-core/emscripten.",
        "Three files of py5\nCopyright © Jim Schmitz. They are included unchanged, as source, "
        "under the GNU Lesser General Public License 2.1 or later, https://www.gnu.org/licenses/. "
        "The whole library is at https://github.com/py5coding/py5.",
        f"Two files of Beautiful Soup\n{_beautiful_soup_licence()}",
        f"Fonts, as subsets\n{fonts.licence_notice(fonts.FONTS)}",
    ]
    sharing: dict[bytes, list[str]] = {}
    for spec, files in editor.items():
        sharing.setdefault(files["LICENSE"].strip(), []).append(spec)
    parts += [f"{', '.join(specs)}\n{text.decode()}" for text, specs in sharing.items()]
    return "\n\n\n".join(parts)
