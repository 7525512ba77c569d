"""Loads the npm packages that the playground embeds: Pyodide and the editor.

npm_packages.toml pins each file by its checksum. The files are downloaded once, and kept in the
user's cache. A spec is a package's name@version.
"""

import hashlib
import tomllib
from contextlib import suppress
from pathlib import Path

from sweeplib.support.errors import InputError
from sweeplib.support.files import write_whole

Package = dict[str, bytes]  # its files, by name

# For each spec, the SHA-256 of each file.
PINS: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
)


def cache_folder() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("sweeplib", appauthor=False) / "runtime"


def load_packages(copy: Path | None, lang: str) -> dict[str, Package]:
    """Return every package by its spec, in the order of the pins.

    With a `copy` of the cache folder, only that is read. Otherwise whatever the cache lacks is
    downloaded.
    """
    packages = {spec: _read_package(copy or cache_folder(), spec) for spec in PINS}
    incomplete_specs = [spec for spec in PINS if _first_bad_file(spec, packages[spec])]
    if not incomplete_specs:
        return packages
    if copy:
        spec = incomplete_specs[0]
        path = copy / _first_bad_file(spec, packages[spec])
        raise InputError(
            f"--runtime: {path} is missing or changed. Build a playground on a computer "
            'with a network, and copy the whole "runtime" folder that it names.',
            f"--runtime: {path} がないか、内容が違います。ネットワークにつながる PC で "
            "playground を一度作り、表示された runtime フォルダを丸ごとコピーしてください。",
        )
    downloaded = _download_and_verify(incomplete_specs, lang)
    _write_to_cache(downloaded)
    return packages | downloaded


def _download_and_verify(specs: list[str], lang: str) -> dict[str, Package]:
    from sweeplib.playground.download import fetch

    packages = fetch({spec: list(PINS[spec]) for spec in specs}, lang)
    for spec in specs:
        if name := _first_bad_file(spec, packages[spec]):
            raise InputError(
                f"the download of {name} does not match its checksum, so nothing was kept: "
                "try another network, or give --runtime a copy from another computer.",
                f"ダウンロードした {name} のチェックサムが合わないため、何も保存していません。"
                "別のネットワークで試すか、ほかの PC からのコピーを --runtime で指定してください。",
            )
    return packages


def _read_package(folder: Path, spec: str) -> Package:
    """Return the package's files, leaving out any that cannot be read."""
    files = {}
    for name in PINS[spec]:
        with suppress(OSError):
            files[name] = (folder / spec / name).read_bytes()
    return files


def _first_bad_file(spec: str, files: Package) -> str:
    """Return "spec/name" for the first file that is missing or has another checksum, or ""."""
    for name, checksum in PINS[spec].items():
        if hashlib.sha256(files.get(name, b"")).hexdigest() != checksum:
            return f"{spec}/{name}"
    return ""


def _write_to_cache(packages: dict[str, Package]) -> None:
    # A cache that cannot be written only means that the next build downloads again.
    with suppress(OSError):
        for spec, files in packages.items():
            for name, data in files.items():
                write_whole(cache_folder() / spec / name, data)
