"""Download files of npm packages: with npm, and from a CDN if npm is missing or fails.

npm comes first because it knows a school's mirror.
"""

import errno
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from sweeplib.support.language import Message, translator

CDN = "https://cdn.jsdelivr.net/npm"  # Pyodide's own CDN, which has each package's files unchanged
READ_TIMEOUT_SECONDS = 30
NPM_TIMEOUT_SECONDS = 600
_MAX_BYTES = 32_000_000  # of one file
_CHUNK_BYTES = 65_536
_MAX_REASON_CHARACTERS = 200
_MOST_FAILURES_IN_A_ROW = 2  # then the network is at fault, and each further file would only wait
_WRONG_CHECKSUM = Message("it does not match its checksum", "チェックサムが合いません")


class PackageFile(NamedTuple):
    spec: str  # the package's name@version
    name: str

    def __str__(self) -> str:
        return f"{self.spec}/{self.name}"


class FailedDownload(NamedTuple):
    file: PackageFile
    reason: Message


# Is given each file as it arrives. It returns False for one with the wrong checksum.
Accept = Callable[[PackageFile, bytes], bool]


def fetch(wanted: list[PackageFile], accept: Accept, lang: str) -> FailedDownload | None:
    """Download as many of the files as can be had. Returns the first that failed, if any did."""
    t = translator(lang)
    announcement = t(
        "Fetching Python and the editor for the page, this once",
        "ページに入れる Python とエディターを取得しています（初回のみ）",
    )
    if npm := shutil.which("npm"):
        print(f"{announcement} (npm pack) …", file=sys.stderr, flush=True)
        wanted, complaint = _with_npm(npm, wanted, accept)
        if not wanted:
            return None
        reason = complaint or t(f"no intact {wanted[0]}", f"正しい {wanted[0]} がありません")
        announcement = t(
            f"npm failed ({reason}), so trying the CDN",
            f"npm が失敗したため（{reason}）、CDN から取得します",
        )
    print(f"{announcement} …", file=sys.stderr)
    return _from_cdn(wanted, accept)


def _reason(error: BaseException) -> str:
    """The system's own error, such as "Connection refused". pooch wraps it in several others."""
    root = error
    while error.__context__:
        error = error.__context__
        if isinstance(error, OSError):
            root = error
    return str(root)[:_MAX_REASON_CHARACTERS]


def _with_npm(npm: str, wanted: list[PackageFile], accept: Accept) -> tuple[list[PackageFile], str]:
    """Returns the files that are still wanted, and npm's own complaint if it has one."""
    specs = list(dict.fromkeys(file.spec for file in wanted))
    with tempfile.TemporaryDirectory() as folder:
        complaint = _run_npm_pack(npm, specs, folder)
        still_wanted = []
        for file in wanted:
            data = _read_from_tarball(Path(folder), file)
            if data is None or not accept(file, data):
                still_wanted.append(file)
    return still_wanted, complaint


def _run_npm_pack(npm: str, specs: list[str], folder: str) -> str:
    """Returns "", or why it failed. It may have left some archives in the folder even then."""
    try:
        process = subprocess.run(
            [npm, "pack", "--ignore-scripts", "--loglevel=error", "--fetch-retries=0", *specs],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=NPM_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"npm pack: {NPM_TIMEOUT_SECONDS} s"
    except OSError as error:
        return _reason(error)
    if process.returncode == 0:
        return ""
    first_line, *_ = process.stderr.decode(errors="replace").strip().split("\n")
    return first_line[:_MAX_REASON_CHARACTERS]


def _read_from_tarball(folder: Path, file: PackageFile) -> bytes | None:
    """The file from the archive that `npm pack` has left in the folder, or None."""
    stem = file.spec.lstrip("@").replace("/", "-").replace("@", "-")
    try:
        with tarfile.open(folder / f"{stem}.tgz") as archive:
            packed = archive.extractfile(f"package/{file.name}")
            # A longer file is cut, and then fails its checksum.
            return packed.read(_MAX_BYTES) if packed else None
    except (OSError, EOFError, KeyError, tarfile.TarError):
        return None


def _from_cdn(wanted: list[PackageFile], accept: Accept) -> FailedDownload | None:
    import pooch

    _trust_what_a_browser_trusts()
    download = pooch.HTTPDownloader(chunk_size=_CHUNK_BYTES, timeout=READ_TIMEOUT_SECONDS)
    failures = []
    failures_in_a_row = 0
    bytes_so_far = 0
    try:
        for number, file in enumerate(wanted, 1):
            arriving = _ArrivingFile(f"{number} / {len(wanted)}", bytes_so_far)
            try:
                download(f"{CDN}/{file}", arriving, None)
                reason = None if accept(file, arriving.getvalue()) else _WRONG_CHECKSUM
            except OSError as error:
                reason = Message(_reason(error), _reason(error))
            bytes_so_far += arriving.tell()
            if reason:
                failures.append(FailedDownload(file, reason))
            failures_in_a_row = failures_in_a_row + 1 if reason else 0
            if failures_in_a_row == _MOST_FAILURES_IN_A_ROW:
                break
    finally:
        if bytes_so_far:
            print(file=sys.stderr)  # ends the line of progress
    return failures[0] if failures else None


def _trust_what_a_browser_trusts() -> None:
    """A school's web filter signs every site with a certificate that only the system knows."""
    import truststore
    import urllib3.util.ssl_

    truststore.inject_into_ssl()
    # From Python 3.13, urllib3 adds this check of a certificate's form, which many filters fail.
    # The signatures and the host's name are verified without it.
    vars(urllib3.util.ssl_)["VERIFY_X509_STRICT"] = 0


class _ArrivingFile(io.BytesIO):
    """Takes one download, shows "2 / 15  3.4 MB", and refuses to grow without end.

    pooch's own progress will not do: it counts each piece as a full chunk, however small it is.
    """

    def __init__(self, counter: str, bytes_before: int) -> None:
        super().__init__()
        self._counter = counter
        self._bytes_before = bytes_before

    def write(self, piece: Any) -> int:
        if self.tell() + len(piece) > _MAX_BYTES:
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
        written = super().write(piece)
        megabytes = (self._bytes_before + self.tell()) / 1e6
        print(f"\r{self._counter}  {megabytes:.1f} MB", end="", file=sys.stderr, flush=True)
        return written
