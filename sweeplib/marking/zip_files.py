"""Unpack the zips that school systems make, within limits of size, count and depth."""

import os
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from pathlib import Path

from sweeplib.marking.submitted_file import (
    NOT_CODE,
    Submission,
    is_system_file,
    make_submission,
    may_hold_code,
)
from sweeplib.student_code.submission import MAX_BYTES
from sweeplib.support.errors import InputError

ZIP_FILES = 5000
ZIP_MB = 500
ZIP_DEPTH = 3

_ENCRYPTED_FLAG = 0x1
_UTF8_NAME_FLAG = 0x800
_CHUNK_BYTES = 1 << 20
# Windows keeps names such as con.py for devices.
_SAFE_MODULE_NAME = r"(?!(con|prn|aux|nul|com.|lpt.)\.)\w{1,60}\.py"
_KEPT_NAME_LENGTH = 40

_DAMAGED = InputError(
    "the zip is damaged, or packed in an unusual way: unpack it yourself, or download it again.",
    "zip が壊れているか、特殊な形式です。展開してから調べるか、ダウンロードし直してください。",
)
_ENCRYPTED = InputError(
    "the zip needs a password: unpack it yourself, and check the folder.",
    "zip にパスワードがかかっています。展開してから、フォルダを調べてください。",
)
_TOO_LARGE = InputError(
    f"the zip is over the limit of {ZIP_FILES} files, {ZIP_MB} MB or {ZIP_DEPTH} zips deep: "
    "unpack it yourself, and check the folder.",
    f"zip が上限（{ZIP_FILES} ファイル、{ZIP_MB} MB、{ZIP_DEPTH} 重）を超えています。"
    "展開してから、フォルダを調べてください。",
)
_EMPTY = InputError("the zip is empty.", "zip の中身がありません。")


def unpack_if_zip(submission: Submission, folder: Path) -> list[Submission]:
    """The files in a zip, unpacked into `folder`. Any other file is returned as it is."""
    return list(_Unpacker(folder).unpack(submission))


class _Unpacker:
    """Unpacks one zip and the zips inside it, which share its limits.

    The folders on disk are numbered, so no name in a zip decides which folder is written to.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        self._file_count = 0
        self._byte_count = 0
        self._folders: dict[str, Path] = {}  # the folder on disk for each folder in a zip

    def unpack(self, submission: Submission, depth: int = 1) -> Iterator[Submission]:
        if submission.error or not submission.name.lower().endswith(".zip"):
            yield submission
            return
        try:
            archive = zipfile.ZipFile(submission.path)
        except Exception:  # a damaged zip raises many kinds
            yield submission._replace(error=_DAMAGED)
            return
        with archive:
            members = _files_by_name(archive)
            self._file_count += len(members)
            if self._file_count > ZIP_FILES or depth > ZIP_DEPTH:
                yield submission._replace(error=_TOO_LARGE)
            elif not members:
                yield submission._replace(error=_EMPTY)
            else:
                for name, member in members:
                    inner = self._extract(archive, member, f"{submission.name}/{name}")
                    yield from self.unpack(inner, depth + 1)

    def _extract(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Submission:
        """Write one file to disk, or return a submission that says why it was not written."""

        def refused(error: InputError) -> Submission:
            return Submission(name, self._root, error)

        if not may_hold_code(name):
            return refused(NOT_CODE)
        if member.flag_bits & _ENCRYPTED_FLAG:
            return refused(_ENCRYPTED)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return refused(_DAMAGED)  # the other kinds cannot be unpacked a little at a time
        size = member.file_size  # zipfile gives no more than this, whatever is really there
        if not name.lower().endswith(".zip"):
            size = min(size, MAX_BYTES + 1)  # enough for the file to be refused as too large
        if self._byte_count + size > ZIP_MB * 10**6:
            return refused(_TOO_LARGE)
        self._byte_count += size
        try:
            with archive.open(member) as packed:
                path = self._choose_path(name)
                with path.open("xb") as file:
                    while chunk := packed.read(min(size - file.tell(), _CHUNK_BYTES)):
                        file.write(chunk)
            return make_submission(name, path)
        except Exception:
            return refused(_DAMAGED)

    def _choose_path(self, name: str) -> Path:
        """Where to write a file. A module keeps its name and its neighbours, to be importable."""
        parent, _, filename = name.rpartition("/")
        folder = self._folders.setdefault(parent, self._root / str(len(self._folders)))
        folder.mkdir(parents=True, exist_ok=True)
        is_safe = re.fullmatch(_SAFE_MODULE_NAME, filename, re.IGNORECASE)
        if is_safe and not (folder / filename).exists():
            return folder / filename
        safe_ending = re.sub(r"[^\w.]|\.$", "_", filename[-_KEPT_NAME_LENGTH:])
        return folder / f"{len(os.listdir(folder))}-{safe_ending}"


def _files_by_name(archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo]]:
    """Each file with its name, in order of name. Folders and system files are left out."""
    files = []
    for member in sorted(archive.infolist(), key=_decoded_name):
        name = _decoded_name(member)
        if not name.endswith("/") and not any(map(is_system_file, name.split("/"))):
            files.append((name, member))
    return files


def _decoded_name(member: zipfile.ZipInfo) -> str:
    """The name of a file in a zip, with / between its folders."""
    name = member.orig_filename
    if not member.flag_bits & _UTF8_NAME_FLAG:
        # zipfile has assumed cp437. But macOS writes UTF-8 and Japanese Windows cp932, and
        # neither says so.
        for encoding in "utf-8", "cp932":
            try:
                name = name.encode("cp437").decode(encoding)
                break
            except UnicodeError:
                continue
    return unicodedata.normalize("NFC", name.replace("\\", "/"))
