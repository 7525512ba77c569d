"""Unpack the zips that school systems make, within limits of size, count and depth."""

import io
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from sweeplib.hand_ins.submitted_file import (
    EMPTY_FOLDER,
    NOT_CODE,
    Submission,
    is_zip,
    left_by_a_tool,
    may_be_a_students,
    may_hold_code,
    with_error_unless_code,
)
from sweeplib.student_code.submission import MAX_BYTES
from sweeplib.support.errors import InputError

ZIP_FILES = 5000
ZIP_MB = 500
ZIP_DEPTH = 3

_ENCRYPTED_FLAG = 0x1
_UTF8_NAME_FLAG = 0x800
_MOST_FOLDERS_DEEP = 30  # the rest of a longer path counts as the file's name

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


def unpack_if_zip(submission: Submission) -> list[Submission]:
    """The files in a zip. Any other file is returned as it is."""
    files = list(_Unpacker().unpack(submission))
    for file in files:
        file.in_same_zip = files
    return files


class _Unpacker:
    """Unpacks one zip and the zips inside it, which share its limits."""

    def __init__(self) -> None:
        self._file_count = 0
        self._byte_count = 0

    def unpack(self, file: Submission, depth: int = 1) -> Iterator[Submission]:
        if file.error or not is_zip(file.name):
            yield file
            return
        try:
            archive = zipfile.ZipFile(
                file.path if file.unpacked is None else io.BytesIO(file.unpacked)
            )
        except Exception:  # a damaged zip raises many kinds
            yield replace(file, error=_DAMAGED)
            return
        with archive:
            members = _members_by_name(archive)
            self._file_count += len(members)
            if self._file_count > ZIP_FILES or depth > ZIP_DEPTH:
                yield replace(file, error=_TOO_LARGE)
            elif not members:
                yield replace(file, error=_EMPTY)
            else:
                for name, member in members:
                    inner = Submission(f"{file.name}/{name}", file.path, unpacked=b"")
                    yield from self.unpack(self._extract(archive, member, inner), depth + 1)

    def _extract(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo | None, file: Submission
    ) -> Submission:
        """`file` with its contents, or with the reason why they were not read."""
        if member is None:
            return replace(file, error=EMPTY_FOLDER)
        if not may_hold_code(file.name):
            return replace(file, error=NOT_CODE)
        if member.flag_bits & _ENCRYPTED_FLAG:
            return replace(file, error=_ENCRYPTED)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return replace(file, error=_DAMAGED)  # the others cannot be unpacked a part at a time
        size = member.file_size  # zipfile gives no more than this, whatever is really there
        if not is_zip(file.name):
            size = min(size, MAX_BYTES + 1)  # enough for the file to be refused as too large
        if self._byte_count + size > ZIP_MB * 10**6:
            return replace(file, error=_TOO_LARGE)
        self._byte_count += size
        try:
            with archive.open(member) as packed:
                return with_error_unless_code(replace(file, unpacked=packed.read(size)))
        except Exception:
            return replace(file, error=_DAMAGED)


def _members_by_name(archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo | None]]:
    """Each file with its name, in order of name, and each empty folder with None.

    What a system or a tool left is not among them.
    """
    named = [
        (_decoded_name(each).split("/", _MOST_FOLDERS_DEEP), each) for each in archive.infolist()
    ]
    contents: dict[tuple[str, ...], set[str]] = defaultdict(set)  # of each folder
    for parts, _ in named:
        for depth, part in enumerate(parts):
            contents[tuple(parts[:depth])].add(part)  # a folder's own entry ends in ""
    unwanted = {folder: left_by_a_tool(names) for folder, names in contents.items()}

    def is_wanted(parts: list[str]) -> bool:
        return not any(part in unwanted[tuple(parts[:depth])] for depth, part in enumerate(parts))

    members: list[tuple[str, zipfile.ZipInfo | None]] = []
    members += [("/".join(parts), each) for parts, each in named if parts[-1] and is_wanted(parts)]
    with_rows = {folder for name, _ in members for folder in PurePosixPath(name).parents}
    for folder in sorted(filter(None, contents), key=len, reverse=True):  # the deepest first
        path = PurePosixPath("/".join(folder))
        if path not in with_rows and is_wanted(list(folder)):
            if may_be_a_students(folder[-1], contents[folder]):
                members.append((str(path), None))
                with_rows.update(path.parents)
    return sorted(members, key=lambda member: member[0])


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
