"""The sketches that come with sweeplib: find one by name, translate it, and list them all."""

import ast
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from sweeplib.runtime.faults import explain_error
from sweeplib.runtime.hints.java_syntax import refuse_pde
from sweeplib.runtime.star_parameters import find_stars, with_star_values
from sweeplib.support.errors import InputError
from sweeplib.support.language import LANGUAGES, Translate, printable, translator
from sweeplib.support.source import Source, read_source

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the sketches inside the package; a checkout has them beside it.
PACKAGED_FOLDER = (
    _PACKAGE / "sketches" if (_PACKAGE / "sketches").is_dir() else _PACKAGE.parent / "sketches"
)
PROGRAM_FOLDER = "loops"  # among the sketches; it has the plain programs that `animate` shows
# Matches the text of a comment or of a one-line docstring.
COMMENT_TEXT = r'(?<=# ★ ).+|(?<=# )(?!★).+|(?<=""")\w.*(?=""")'


def sketch_paths() -> dict[str, Path]:
    """Each sketch's path by its name. One in ./sketches takes the place of the packaged one."""
    paths = {}
    for folder in PACKAGED_FOLDER, Path("sketches").absolute():
        for path in sorted(folder.glob("*.py")):
            paths[path.stem] = path
    return paths


def packaged_sketches() -> list[str]:
    return sorted(path.stem for path in PACKAGED_FOLDER.glob("*.py"))


def packaged_programs() -> list[str]:
    """Their names as `sketch_text` takes them, such as "loops/maze"."""
    paths = (PACKAGED_FOLDER / PROGRAM_FOLDER).glob("*.py")
    return sorted(f"{PROGRAM_FOLDER}/{path.stem}" for path in paths)


def find_sketch(name: str) -> Path:
    """The absolute path for a sketch's name, or for a file's path with or without its .py."""
    known = sketch_paths()
    if name in known:
        return known[name]
    for path in name, f"{name}.py":
        if os.path.isfile(path):
            refuse_pde(path)
            return Path(os.path.abspath(path))
    raise InputError(
        f"there is no sketch {name!r}: give the path of a .py file, or one of {', '.join(known)}.",
        f"{name!r} というスケッチはありません。.py ファイルのパスか、"
        f"次の名前を指定してください: {', '.join(known)}",
    )


@cache  # `check` compares each student's sketch with them all
def sketch_text(name: str, lang: str) -> str:
    """The text of a packaged sketch or program. Japanese changes its comments and its `lang`."""
    text = read_source(PACKAGED_FOLDER / f"{name}.py").text
    if lang == "en":
        return text
    text = re.sub(COMMENT_TEXT, lambda found: _in_japanese(found[0]), text)
    return with_star_values(Source(text, name), {"lang": lang})


@cache
def translations() -> dict[str, str]:
    """The Japanese for each comment and docstring of the packaged sketches."""
    import tomllib

    return tomllib.loads((_PACKAGE / "runtime" / "translations.toml").read_text(encoding="utf-8"))


def _in_japanese(english: str) -> str:
    return translations().get(english, english)


def is_unedited_sketch(text: str) -> bool:
    """Whether `text` is one of our own sketches or programs, unedited."""
    text = text.replace("\r\n", "\n")
    names = packaged_sketches() if "py5" in text else packaged_programs()
    return any(text == sketch_text(name, lang) for name in names for lang in LANGUAGES)


def descriptions(lang: str) -> Iterator[str]:
    """For each sketch, the text that `sweeplib list` prints: its purpose and its ★ parameters."""
    for name, path in sketch_paths().items():
        yield printable(_describe(name, path, translator(lang)))


def _describe(name: str, path: Path, t: Translate) -> str:
    try:
        source = read_source(path)
        docstring = ast.get_docstring(source.parse()) or ""
        stars = find_stars(source)
    except (InputError, SyntaxError) as error:
        fault = explain_error(error, is_users_file=bool)  # any file that has a name
        return f"{name}: {t('cannot be read', '読めません')}: {t(fault.en, fault.ja)}"
    purpose = docstring.split("\n")[0]
    lines = [f"{name}: {t(purpose, _in_japanese(purpose))}".removesuffix(": ")]
    for star in stars.values():
        value = "…" if "\n" in star.value else star.value
        setting = f"{star.name} = {value}"
        comment = t(star.comment, _in_japanese(star.comment))
        lines.append(f"  ★ {setting:<26}  {comment}".rstrip())
    return "\n".join(lines)
