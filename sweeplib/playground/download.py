"""Download files of npm packages: with npm, and from a CDN if npm is missing or fails.

npm comes first because it knows a school's mirror.
"""

import errno
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from sweeplib.support.errors import InputError
from sweeplib.support.language import translator

CDN = "https://cdn.jsdelivr.net/npm"  # Pyodide's own CDN, which has each package's files unchanged
READ_TIMEOUT_SECONDS = 30
NPM_TIMEOUT_SECONDS = 600
_MAX_BYTES = 32_000_000  # of one file
_CHUNK_BYTES = 65_536
_MAX_REASON_CHARACTERS = 200

Wanted = dict[str, list[str]]  # name@version, and the names of its files
Fetched = dict[str, dict[str, bytes]]


def fetch(wanted: Wanted, lang: str) -> Fetched:
    """Download the files and return them. The caller has to verify their checksums."""
    t = translator(lang)
    announcement = t(
        "Fetching Python and the editor for the page, this once",
        "ページに入れる Python とエディターを取得しています（初回のみ）",
    )
    if npm := shutil.which("npm"):
        try:
            return _with_npm(npm, wanted, announcement)
        except (OSError, EOFError, KeyError, tarfile.TarError) as error:
            announcement = t(
                f"npm failed ({_reason(error)}), so trying the CDN",
                f"npm が失敗したため（{_reason(error)}）、CDN から取得します",
            )
    try:
        return _from_cdn(wanted, announcement)
    except OSError as error:
        reason = _reason(error)
        raise InputError(
            f"the download failed ({reason}), and nothing was kept: check the network and "
            "try again, or give --runtime a copy from another computer.",
            f"ダウンロードに失敗しました（{reason}）。何も保存していません。ネットワークを確かめて"
            "やり直すか、ほかの PC からのコピーを --runtime で指定してください。",
        ) from None


def _reason(error: BaseException) -> str:
    """The system's own error, such as "Connection refused". pooch wraps it in several others."""
    root = error
    while error.__context__:
        error = error.__context__
        if isinstance(error, OSError):
            root = error
    return str(root)[:_MAX_REASON_CHARACTERS]


def _with_npm(npm: str, wanted: Wanted, announcement: str) -> Fetched:
    print(f"{announcement} (npm pack) …", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        try:
            process = subprocess.run(
                [npm, "pack", "--ignore-scripts", "--loglevel=error", "--fetch-retries=0", *wanted],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=NPM_TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise TimeoutError(f"npm pack: {NPM_TIMEOUT_SECONDS} s") from None
        if process.returncode != 0:
            first_line, *_ = process.stderr.decode(errors="replace").strip().split("\n")
            raise OSError(first_line or "npm pack")
        return {spec: _read_tarball(Path(folder), spec, names) for spec, names in wanted.items()}


def _read_tarball(folder: Path, spec: str, names: list[str]) -> dict[str, bytes]:
    """Return the named files from the archive that `npm pack` has left in the folder."""
    stem = spec.lstrip("@").replace("/", "-").replace("@", "-")
    with tarfile.open(folder / f"{stem}.tgz") as archive:
        files = {name: archive.extractfile(f"package/{name}") for name in names}
        # A longer file is cut, and then fails its checksum.
        return {name: file.read(_MAX_BYTES) for name, file in files.items() if file}


def _from_cdn(wanted: Wanted, announcement: str) -> Fetched:
    import pooch

    _trust_what_a_browser_trusts()
    pooch.get_logger().disabled = True
    files = [(spec, name) for spec, names in wanted.items() for name in names]
    fetched: Fetched = {spec: {} for spec in wanted}
    print(f"{announcement} …", file=sys.stderr)
    progress = _ProgressLine(len(files))
    download = pooch.HTTPDownloader(progress, _CHUNK_BYTES, timeout=READ_TIMEOUT_SECONDS)
    try:
        with tempfile.TemporaryDirectory() as folder:
            for spec, name in files:
                url = f"{CDN}/{spec}/{name}"
                path = pooch.retrieve(url, known_hash=None, path=folder, downloader=download)
                fetched[spec][name] = Path(path).read_bytes()
    finally:
        progress.end_line()
    return fetched


def _trust_what_a_browser_trusts() -> None:
    """A school's web filter signs every site with a certificate that only the system knows."""
    import truststore
    import urllib3.util.ssl_

    truststore.inject_into_ssl()
    # From Python 3.13, urllib3 adds this check of a certificate's form, which many filters fail.
    # The signatures and the host's name are verified without it.
    vars(urllib3.util.ssl_)["VERIFY_X509_STRICT"] = 0


class _ProgressLine:
    """Shows "2 / 15  3.4 MB". For each file, pooch calls `update`, `reset` and `close`."""

    total = 0  # pooch sets this

    def __init__(self, file_count: int) -> None:
        self._file_count = file_count
        self._finished_sizes: list[int] = []
        self._size = 0  # of the current file, so far

    def update(self, more_bytes: int) -> None:
        self._size += more_bytes
        if self._size > _MAX_BYTES:
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
        megabytes = (sum(self._finished_sizes) + self._size) / 1e6
        text = f"{len(self._finished_sizes) + 1} / {self._file_count}  {megabytes:.1f} MB"
        print(f"\r{text}", end="", file=sys.stderr, flush=True)

    def reset(self) -> None:
        self._size = 0

    def close(self) -> None:
        self._finished_sizes.append(self._size)
        self._size = 0

    def end_line(self) -> None:
        if self._finished_sizes or self._size:
            print(file=sys.stderr)
