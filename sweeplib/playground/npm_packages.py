"""Pyodide and the editor: pinned in runtime.toml, and kept in the user's cache."""

import hashlib
import os
import tomllib
from contextlib import suppress
from pathlib import Path

from sweeplib.support.errors import InputError

Package = dict[str, bytes]  # its files, by name

PINS: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
)


def cache() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("sweeplib", appauthor=False) / "runtime"


def packages(copy: Path | None, lang: str) -> dict[str, Package]:
    """Every package by its name@version: from a `copy` of the cache, else fetched as needed."""
    found = {spec: _read(copy or cache(), spec) for spec in PINS}
    missing = {spec: list(PINS[spec]) for spec in PINS if _flaw(spec, found[spec])}
    if missing and copy:
        name = next(_flaw(spec, found[spec]) for spec in missing)
        raise InputError(
            f"--runtime: {copy / name} is missing or changed. Build a playground on a computer "
            'with a network, and copy the whole "runtime" folder that it names.',
            f"--runtime: {copy / name} がないか、内容が違います。ネットワークにつながる PC で "
            "playground を一度作り、表示された runtime フォルダを丸ごとコピーしてください。",
        )
    if missing:
        from sweeplib.playground.download import fetch

        fetched = fetch(missing, lang)
        if name := next(filter(None, (_flaw(spec, fetched[spec]) for spec in missing)), ""):
            raise InputError(
                f"the download of {name} does not match its checksum, so nothing was kept: "
                "try another network, or give --runtime a copy from another computer.",
                f"ダウンロードした {name} のチェックサムが合わないため、何も保存していません。"
                "別のネットワークで試すか、ほかの PC からのコピーを --runtime で指定してください。",
            )
        _keep(fetched)
        found |= fetched
    return found


def _read(folder: Path, spec: str) -> Package:
    files = {}
    for name in PINS[spec]:
        with suppress(OSError):
            files[name] = (folder / spec / name).read_bytes()
    return files


def _flaw(spec: str, files: Package) -> str:
    """The first file that is not as pinned, if there is one."""
    for name, checksum in PINS[spec].items():
        if hashlib.sha256(files.get(name, b"")).hexdigest() != checksum:
            return f"{spec}/{name}"
    return ""


def _keep(fetched: dict[str, Package]) -> None:
    """A cache that cannot be written only means that the next build fetches again."""
    with suppress(OSError):
        for spec, files in fetched.items():
            for name, data in files.items():
                path = cache() / spec / name
                path.parent.mkdir(parents=True, exist_ok=True)
                part = path.with_name(f"{path.name}.{os.getpid()}.part")
                part.write_bytes(data)
                part.replace(path)
