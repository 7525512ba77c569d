"""Find every file that was handed in: in folders, and in the zips that school systems make."""

import glob
import os
import re
import tempfile
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sweeplib.marking.result import Words
from sweeplib.student_code.submission import MAX_BYTES
from sweeplib.support.errors import InputError, in_japanese
from sweeplib.support.workers import TEMPORARY_PREFIX

ZIP_FILES, ZIP_MB, ZIP_DEPTH = 5000, 500, 3
_CODE = (".py", ".pyw", ".py.txt", ".ipynb")
_LITTER = {"__pycache__", "__macosx", "site-packages", "thumbs.db", "desktop.ini"}
_NO_CODE = (
    "this is no Python file or notebook: open it yourself.",
    "Python のファイルでもノートブックでもありません。開いて確認してください。",
)
_BROKEN = (
    "the zip is damaged, or packed in an unusual way: unpack it yourself, or download it again.",
    "zip が壊れているか、特殊な形式です。展開してから調べるか、ダウンロードし直してください。",
)
_ENCRYPTED = (
    "the zip needs a password: unpack it yourself, and check the folder.",
    "zip にパスワードがかかっています。展開してから、フォルダを調べてください。",
)
_TOO_LARGE = (
    f"the zip is over the limit of {ZIP_FILES} files, {ZIP_MB} MB or {ZIP_DEPTH} zips deep: "
    "unpack it yourself, and check the folder.",
    f"zip が上限（{ZIP_FILES} ファイル、{ZIP_MB} MB、{ZIP_DEPTH} 重）を超えています。"
    "展開してから、フォルダを調べてください。",
)


class Submission(NamedTuple):
    name: str  # as the teacher knows it
    path: Path
    unchecked: Words | None = None  # why it is not to be run


def find_submissions(paths: Sequence[Path], scratch: Path) -> list[Submission]:
    """The files named, and all that is in the folders and zips named. Zips unpack to `scratch`.

    A path may lead into a zip, as the name of a row does.
    """
    found: dict[tuple[str, Path | None], Submission] = {}
    for path in paths:
        named = _on_the_way(path)
        part = path if named != path else None
        # Windows leaves *.py for the program to expand.
        matches = [named] if os.path.exists(named) else sorted(map(Path, glob.glob(str(path))))
        entries = [entry for match in matches for entry in _on_disk(match, match == named)]
        for entry in _some(entries, path):
            found.setdefault((os.path.abspath(entry.path), part), entry)
    unpacked: list[Submission] = []
    for number, ((_, part), entry) in enumerate(found.items()):
        entries = list(_Unpacking(scratch / str(number)).entries(entry))
        unpacked += _some([e for e in entries if _concerns(e, part)], part) if part else entries
    return unpacked


@contextmanager
def single_submission(path: Path) -> Iterator[Path]:
    """The file itself, or the one file of code that a folder or a zip has there."""
    if not path.is_dir() and _on_the_way(path).suffix.lower() != ".zip":
        yield path
        return
    with tempfile.TemporaryDirectory(prefix=TEMPORARY_PREFIX) as scratch:
        entries = find_submissions([path], Path(scratch))
        first, *others = [entry for entry in entries if not entry.unchecked] or entries[:1]
        if first.unchecked:
            raise InputError(*(f"{first.name}: {words}" for words in first.unchecked))
        if others:
            raise InputError(
                f"{path} holds {len(others) + 1} files of code: name one, such as {first.name}.",
                f"{path} にはコードが {len(others) + 1} 個あります。"
                f"{first.name} のように 1 つ指定してください。",
            )
        yield first.path


def _on_the_way(path: Path) -> Path:
    """The file that `path` leads into, or else `path`."""
    return next(filter(os.path.isfile, path.parents), path)


def _concerns(entry: Submission, part: Path) -> bool:
    """It lies in that part of a zip, or is the zip around it that could not be opened."""
    name, part = Path(entry.name), Path(unicodedata.normalize("NFC", str(part)))
    return name.is_relative_to(part) or (bool(entry.unchecked) and part.is_relative_to(name))


def _some(entries: list[Submission], path: Path) -> list[Submission]:
    if not entries:
        raise InputError(
            f"there is no solution at {path}: name a .py file, a folder or a zip.",
            f"{path} に提出物がありません。.py かフォルダか zip を指定してください。",
        )
    return entries


def _on_disk(
    path: Path, is_named: bool = False, above: tuple[str, ...] = ()
) -> Iterator[Submission]:
    try:
        if not path.is_dir():
            path.stat()
            yield _entry(str(path), path, is_named)
        elif (real := os.path.realpath(path)) not in above:  # a link may lead back up
            for child in sorted(path.iterdir()):
                if not _is_litter(child.name) and not os.path.exists(child / "pyvenv.cfg"):
                    yield from _on_disk(child, above=(*above, real))
    except OSError as error:
        words = f"cannot read this ({error.strerror}).", f"読み込めません（{in_japanese(error)}）。"
        yield Submission(str(path), path, words)


def _entry(name: str, path: Path, is_named: bool = False) -> Submission:
    """Code goes by its suffix, or for plain text and a file named outright, by what it holds."""
    is_wanted = path.is_file() and name.lower().endswith((*_CODE, ".zip"))
    if path.is_file() and not is_wanted and (is_named or _may_be_code(name)):
        with path.open("rb") as file:
            start = file.read(100_000).replace(b"\0", b"")
        is_wanted = bool(re.search(rb'(^|[\r\n])\W{0,3}def \w+ *\(|"cell_type"', start))
    return Submission(unicodedata.normalize("NFC", name), path, None if is_wanted else _NO_CODE)


def _may_be_code(name: str) -> bool:
    return os.path.splitext(name.lower())[1] in ("", ".txt", ".json", ".zip", *_CODE)


def _is_litter(name: str) -> bool:
    return name.lower() in _LITTER or (name.startswith((".", "~$")) and name not in (".", ".."))


class _Unpacking:
    """One zip, with the zips inside it. No name in it decides which folder is written to."""

    def __init__(self, scratch: Path) -> None:
        self.scratch, self.files, self.bytes = scratch, 0, 0
        self.folders: dict[str, Path] = {}

    def entries(self, entry: Submission, depth: int = 1) -> Iterator[Submission]:
        if entry.unchecked or not entry.name.lower().endswith(".zip"):
            yield entry
            return
        try:
            archive = zipfile.ZipFile(entry.path)
        except Exception:  # a damaged one raises many kinds
            yield entry._replace(unchecked=_BROKEN)
            return
        with archive:
            members = [(_name_of(member), member) for member in archive.infolist()]
            members = [
                (name, member)
                for name, member in sorted(members, key=lambda pair: pair[0])
                if not name.endswith("/") and not any(map(_is_litter, name.split("/")))
            ]
            self.files += len(members)
            if self.files > ZIP_FILES or depth > ZIP_DEPTH:
                yield entry._replace(unchecked=_TOO_LARGE)
            elif not members:
                yield entry._replace(unchecked=("the zip is empty.", "zip の中身がありません。"))
            else:
                for name, member in members:
                    inner = self._unpack(archive, member, f"{entry.name}/{name}")
                    yield from self.entries(inner, depth + 1)

    def _unpack(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Submission:
        def unchecked(why: Words) -> Submission:
            return Submission(name, self.scratch, why)

        if not _may_be_code(name):
            return unchecked(_NO_CODE)
        if member.flag_bits & 1:
            return unchecked(_ENCRYPTED)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return unchecked(_BROKEN)  # the other kinds cannot be unpacked a little at a time
        size = member.file_size  # zipfile gives no more than this, whatever is really there
        size = size if name.lower().endswith(".zip") else min(size, MAX_BYTES + 1)
        if self.bytes + size > ZIP_MB * 10**6:
            return unchecked(_TOO_LARGE)
        self.bytes += size
        try:
            with archive.open(member) as packed, (path := self._place(name)).open("xb") as file:
                while piece := packed.read(min(size - file.tell(), 1 << 20)):
                    file.write(piece)
            return _entry(name, path)
        except Exception:
            return unchecked(_BROKEN)

    def _place(self, name: str) -> Path:
        """A module keeps its name and its neighbours, so that it can be imported."""
        parent, _, base = name.rpartition("/")
        folder = self.folders.setdefault(parent, self.scratch / str(len(self.folders)))
        folder.mkdir(parents=True, exist_ok=True)
        is_plain = re.fullmatch(r"(?!(con|prn|aux|nul|com.|lpt.)\.)\w{1,60}\.py", base, re.I)
        if not is_plain or (folder / base).exists():
            base = f"{len(os.listdir(folder))}-" + re.sub(r"[^\w.]|\.$", "_", base[-40:])
        return folder / base


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 and Japanese Windows cp932, and neither says so."""
    name = member.orig_filename
    for encoding in () if member.flag_bits & 0x800 else ("utf-8", "cp932"):
        try:
            name = name.encode("cp437").decode(encoding)
            break
        except UnicodeError:
            continue
    return unicodedata.normalize("NFC", name.replace("\\", "/"))
