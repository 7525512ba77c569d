"""Fetch files of npm packages: with npm, which knows the school's mirror, or else from a CDN."""

import http.client
import shutil
import ssl
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from pathlib import Path

import certifi

from sweeplib.support.errors import InputError
from sweeplib.support.language import translator

CDN = "https://cdn.jsdelivr.net/npm"  # Pyodide's own CDN, which has each package's files unchanged
SILENCE_SECONDS, NPM_SECONDS = 30, 600
_MAX_BYTES = 32_000_000  # of one file

Wanted = dict[str, list[str]]  # name@version, and the names of its files
Fetched = dict[str, dict[str, bytes]]


def fetch(wanted: Wanted, lang: str) -> Fetched:
    """The files as they came. Checking them is the caller's task."""
    doing = translator(lang)(
        "Fetching Python and the editor for the page, this once",
        "ページに入れる Python とエディターを取得しています（初回のみ）",
    )
    npm = shutil.which("npm")
    try:
        return _with_npm(npm, wanted, doing) if npm else _from_cdn(wanted, doing)
    except (OSError, EOFError, KeyError, tarfile.TarError, http.client.HTTPException) as error:
        why = str(getattr(error, "reason", error))[:200]
        raise InputError(
            f"the download failed ({why}), and nothing was kept: check the network and try again, "
            "or give --runtime a copy from another computer.",
            f"ダウンロードに失敗しました（{why}）。何も保存していません。ネットワークを確かめて"
            "やり直すか、ほかの PC からのコピーを --runtime で指定してください。",
        ) from None


def _with_npm(npm: str, wanted: Wanted, doing: str) -> Fetched:
    print(f"{doing} (npm pack) …", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(
                [npm, "pack", "--ignore-scripts", "--loglevel=error", "--fetch-retries=0", *wanted],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=NPM_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise TimeoutError(f"npm pack: {NPM_SECONDS} s") from None
        if done.returncode:
            raise OSError(done.stderr.decode(errors="replace").strip().split("\n")[0] or "npm pack")
        return {spec: _unpacked(Path(folder), spec, names) for spec, names in wanted.items()}


def _unpacked(folder: Path, spec: str, names: list[str]) -> dict[str, bytes]:
    stem = spec.lstrip("@").replace("/", "-").replace("@", "-")
    with tarfile.open(folder / f"{stem}.tgz") as archive:
        files = {name: archive.extractfile(f"package/{name}") for name in names}
        return {name: file.read(_MAX_BYTES) for name, file in files.items() if file}


def _from_cdn(wanted: Wanted, doing: str) -> Fetched:
    trusted = ssl.create_default_context()  # the system's, which may hold a school's proxy
    trusted.load_verify_locations(certifi.where())  # python.org's Python on a Mac has none
    files = [(spec, name) for spec, names in wanted.items() for name in names]
    fetched: Fetched = {spec: {} for spec in wanted}
    size = 0
    print(f"{doing} …", file=sys.stderr)
    try:
        for number, (spec, name) in enumerate(files, 1):
            address, data = f"{CDN}/{spec}/{name}", b""
            with urllib.request.urlopen(address, timeout=SILENCE_SECONDS, context=trusted) as reply:
                while len(data) < _MAX_BYTES and (piece := reply.read(500_000)):
                    data, size = data + piece, size + len(piece)
                    progress = f"\r{number} / {len(files)}  {size / 1e6:.1f} MB"
                    print(progress, end="", file=sys.stderr, flush=True)
            fetched[spec][name] = data
    finally:
        if size:
            print(file=sys.stderr)
    return fetched
