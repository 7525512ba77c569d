"""The temporary folders of workers and of unpacked zips."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sweeplib.support.errors import InputError, in_japanese

_PREFIX = "sweeplib-scratch-"
_SECONDS_IN_A_WEEK = 7 * 24 * 3600


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """A new folder, which is removed when the block ends."""
    try:
        _remove_old_folders()
        folder = tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True)
    except OSError as error:
        raise cannot_write_temporary_files(error) from None
    with folder as name:
        yield Path(name)


def cannot_write_temporary_files(error: OSError) -> InputError:
    return InputError(
        f"cannot write temporary files ({error.strerror}): "
        "check that the disk has free space and that the temporary folder is writable.",
        f"一時ファイルを書き込めません（{in_japanese(error)}）。"
        "ディスクの空きと、一時フォルダに書き込めるかを確かめてください。",
    )


def _remove_old_folders() -> None:
    """A run that was killed together with its worker leaves its folder behind."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _SECONDS_IN_A_WEEK:
                shutil.rmtree(folder, ignore_errors=True)
