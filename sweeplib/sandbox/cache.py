"""Keep the compiled sandbox in the user's cache folder, and have it built if it is not there.

Its file is named KEY-CHECKSUM.cwasm. The key stands for all that it is made from. The checksum is
of its contents, as wasmtime would run a damaged file.
"""

import errno
import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import platformdirs
from zlib_ng import zlib_ng

from sweeplib.support import workers
from sweeplib.support.errors import InputError, in_japanese
from sweeplib.support.files import write_whole
from sweeplib.support.language import translator
from sweeplib.support.portable import portable_modules

Loaded = TypeVar("Loaded")

_LOCK_NAME = "lock"


def cache_folder() -> Path:
    return platformdirs.user_cache_path("sweeplib", appauthor=False) / "sandbox"


def load_or_build(load: Callable[[bytes], Loaded], lang: str) -> Loaded:
    """`load` raises `InputError` if a build does not suit this computer. It is then made again."""
    key = _key()
    with suppress(OSError, InputError):
        return load(_read_build(key))

    import filelock  # slow to import

    t = translator(lang)
    print(
        t(
            "Preparing the Python in which students' code runs. "
            "This is done once, and may take a minute.",
            "生徒のコードを動かす Python を準備しています。初回だけ、1 分ほどかかります。",
        ),
        file=sys.stderr,
    )
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(cache_folder() / _LOCK_NAME):
            with suppress(OSError, InputError):  # another process may just have built it
                return load(_read_build(key))
            _remove_other_builds()
            _build(key)
            return load(_read_build(key))
    except OSError as error:
        raise _cannot_build(error) from None


def is_being_built() -> bool:
    """Whether any process is building the sandbox at this moment."""
    import filelock

    try:
        with filelock.FileLock(cache_folder() / _LOCK_NAME, timeout=0):
            return False
    except OSError as error:
        return isinstance(error, filelock.Timeout)


def _key() -> str:
    digest = hashlib.sha256(Path(__file__).with_name("world.wit").read_bytes())
    for package in "wasmtime", "componentize-py":
        digest.update(version(package).encode())
    for data in portable_modules().values():
        digest.update(data)
    return digest.hexdigest()[:16]


def _read_build(key: str) -> bytes:
    for path in cache_folder().glob(f"{key}-*.cwasm"):
        data = path.read_bytes()
        if path.name == _filename(key, data):
            return data
    raise FileNotFoundError(errno.ENOENT, "the build is missing or damaged")


def _filename(key: str, data: bytes) -> str:
    return f"{key}-{zlib_ng.crc32(data):08x}.cwasm"


def _remove_other_builds() -> None:
    """Those of other versions, damaged ones, and what a killed build had begun to write."""
    for path in cache_folder().glob("*.cwasm*"):
        with suppress(OSError):  # Windows keeps a file that is being read
            path.unlink()


def _build(key: str) -> None:
    outcome = workers.run_in_worker(partial(_build_in_worker, cache_folder(), key))
    if "error" in outcome.status:
        raise outcome.status["error"]
    if outcome.exit_code:
        raise OSError(f"Python ended with status {outcome.exit_code}")


def _build_in_worker(folder: Path, key: str) -> None:
    from sweeplib.sandbox.build import compile_sandbox

    try:
        data = bytes(compile_sandbox())
        write_whole(folder / _filename(key, data), data)
    except OSError as error:
        workers.send_status(error=error)


def _cannot_build(error: OSError) -> InputError:
    return InputError(
        f"cannot prepare the Python for students' code ({error.strerror or error}): it needs "
        f"200 MB of free space, and the right to write to {cache_folder()}.",
        f"生徒のコードを動かす Python を準備できません（{in_japanese(error)}）。"
        f"200 MB の空きと、{cache_folder()} に書き込む権限が必要です。",
    )
