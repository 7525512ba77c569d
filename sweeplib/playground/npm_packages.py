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
    packages = _read_packages(copy or cache_folder())
    if missing := _missing_files(packages):
        if copy:
            path = copy.joinpath(*missing[0])
            raise InputError(
                f"--runtime: {path} is missing or changed. Build a playground on a computer "
                'with a network, and copy the whole "runtime" folder that it names.',
                f"--runtime: {path} がないか、内容が違います。ネットワークにつながる PC で "
                "playground を一度作り、表示された runtime フォルダを丸ごとコピーしてください。",
            )
        _download_into(packages, lang)
    return {spec: {name: packages[spec][name] for name in PINS[spec]} for spec in PINS}


def _download_into(packages: dict[str, Package], lang: str) -> None:
    """Add the missing files. Each goes into the cache as soon as it is verified."""
    from sweeplib.playground.download import PackageFile, fetch

    def accept(file: PackageFile, data: bytes) -> bool:
        if not _is_intact(file.spec, file.name, data):
            return False
        packages[file.spec][file.name] = data
        # A cache that cannot be written only means that the next build downloads again.
        with suppress(OSError):
            write_whole(cache_folder() / file.spec / file.name, data)
        return True

    wanted = [PackageFile(spec, name) for spec, name in _missing_files(packages)]
    if failed := fetch(wanted, accept, lang):
        total = sum(map(len, PINS.values()))
        kept = sum(map(len, _read_packages(cache_folder()).values()))
        raise InputError(
            f"the download failed ({failed.reason.en}) for {failed.file}. {kept} of {total} files "
            "are kept. To fetch the rest, check the network or use another, and try again; or "
            "give --runtime a copy from another computer.",
            f"{failed.file} のダウンロードに失敗しました（{failed.reason.ja}）。{total} 個のうち "
            f"{kept} 個は保存済みです。残りは、ネットワークを確かめるか変えてからやり直すと"
            "取得します。ほかの PC からのコピーを --runtime で指定することもできます。",
        )


def _read_packages(folder: Path) -> dict[str, Package]:
    """Return every package, leaving out each file that cannot be read or has another checksum."""
    packages: dict[str, Package] = {spec: {} for spec in PINS}
    for spec, name in _missing_files(packages):
        with suppress(OSError):
            data = (folder / spec / name).read_bytes()
            if _is_intact(spec, name, data):
                packages[spec][name] = data
    return packages


def _missing_files(packages: dict[str, Package]) -> list[tuple[str, str]]:
    """Return the spec and the name of each pinned file that `packages` lacks."""
    return [(spec, name) for spec in PINS for name in PINS[spec] if name not in packages[spec]]


def _is_intact(spec: str, name: str, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == PINS[spec][name]
