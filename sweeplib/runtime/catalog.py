"""The sketches that come with sweeplib: find one by name, translate it, and list them all."""

import ast
import os
import re
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from sweeplib.runtime.faults import explain_error
from sweeplib.runtime.hints.java_syntax import refuse_pde
from sweeplib.runtime.star_parameters import find_stars, with_star_values
from sweeplib.support.errors import InputError
from sweeplib.support.language import LANGUAGES, printable, translator
from sweeplib.support.source import Source, read_source

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the sketches inside the package; a checkout has them beside it.
PACKAGED = (
    _PACKAGE / "sketches" if (_PACKAGE / "sketches").is_dir() else _PACKAGE.parent / "sketches"
)
COMMENT_TEXT = (
    r'(?<=# ★ ).+|(?<=# )(?!★).+|(?<=""")\w.*(?=""")'  # of a comment or a one-line docstring
)
# The CRC-32 of each sketch that an earlier release handed out.
_EARLIER = (
    "b7669bce 8ef69b2e ac7747c3 b395dc9a f42c5231 58a43c67 16f58570 ee41973f 70c77ed3 "  # 0.1
    "19dad6ef 98ce594a a3fd8321 ef5a41ae 1f66f4cd "  # those that changed in 0.2
    "92927461 565ab4ad 96df3021 f0ae2f7f 618cfa56 "  # 0.2 in Japanese
    "86144465 0b327948 dd162486 44483951 ef4dc09f"
)


def sketches() -> dict[str, Path]:
    """By name. One in ./sketches takes the place of the packaged one."""
    folders = PACKAGED, Path("sketches").absolute()
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.py"))}


def find_sketch(name: str) -> Path:
    known = sketches()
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


@cache  # `check` holds each student's sketch against them all
def sketch_text(name: str, lang: str) -> str:
    """A packaged sketch's text. In Japanese it starts in that language, and so do its comments."""
    text = read_source(PACKAGED / f"{name}.py").text
    if lang == "en":
        return text
    text = re.sub(COMMENT_TEXT, lambda words: _translated(words[0]), text)
    return with_star_values(Source(text, name), {"lang": lang})


@cache
def translations() -> dict[str, str]:
    import tomllib

    return tomllib.loads((_PACKAGE / "runtime" / "translations.toml").read_text(encoding="utf-8"))


def _translated(words: str) -> str:
    return translations().get(words, words)


def is_unedited_sketch(text: str) -> bool:
    """Whether this is one of our own sketches, unedited."""
    text = text.replace("\r\n", "\n")
    ours = (sketch_text(path.stem, lang) for lang in LANGUAGES for path in PACKAGED.glob("*.py"))
    checksum = f"{zlib.crc32(text.encode(errors='replace')):08x}"
    return "py5" in text and (checksum in _EARLIER or text in ours)


def descriptions(lang: str) -> Iterator[str]:
    """For each sketch, its purpose and its ★ parameters."""
    t = translator(lang)
    for name, path in sketches().items():
        try:
            source = read_source(path)
            purpose = (ast.get_docstring(source.parse()) or "").split("\n")[0]
            stars = find_stars(source).values()
        except (InputError, SyntaxError) as error:
            cause = explain_error(error, bool).words(lang)
            yield printable(f"{name}: {t('cannot be read', '読めません')}: {cause}")
            continue
        lines = [f"{name}: {t(purpose, _translated(purpose))}".removesuffix(": ")]
        for star in stars:
            setting = f"{star.name} = {'…' if chr(10) in star.value else star.value}"
            comment = t(star.comment, _translated(star.comment))
            lines.append(f"  ★ {setting:<26}  {comment}".rstrip())
        yield printable("\n".join(lines))
