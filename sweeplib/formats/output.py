"""Take frames one at a time and turn them into an export, which appears only once it is whole."""

import importlib
import os
import shutil
import threading
import uuid
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from PIL import Image

from sweeplib.errors import InputError
from sweeplib.formats import png
from sweeplib.formats.pages import Document, Page
from sweeplib.formats.replace import frame_name, replace_frames, replace_still
from sweeplib.language import plural, printable, translator
from sweeplib.player import Caption

MAX_FRAMES = 10_000
MAX_DOCUMENT_FRAMES = 1000  # these writers hold every compressed picture in memory
MAX_GIF_PIXELS = 500_000_000  # and this one a byte for every pixel
_ENCODERS = 2


def check_frame_count(count: int, file_format: str = "png", pixels: int = 1) -> None:
    limit = MAX_FRAMES if file_format == "png" else MAX_DOCUMENT_FRAMES
    if file_format == "gif":
        limit = min(limit, MAX_GIF_PIXELS // pixels)
    if count > limit:
        raise InputError(
            f"{count:,} frames are more than the {limit:,} that this {file_format} export holds: "
            "choose some with --frames, like --frames 1-60,last."
        )


class Output:
    """Frames gather in a hidden folder inside `folder`, until `finish` or `discard`."""

    def __init__(self, folder: Path, name: str, lang: str = "en") -> None:
        self.folder, self.name, self._t = folder, name, translator(lang)
        self.pages: list[Page] = []
        self._made = [path for path in (folder, *folder.parents) if not os.path.exists(path)]
        with self._plain_errors():
            folder.mkdir(parents=True, exist_ok=True)
            self._staging = folder / f".unfinished-{uuid.uuid4().hex[:8]}"
            self._staging.mkdir()  # not mkdtemp, whose private rights the files would keep
        self._swapping = threading.Lock()  # the old frames wait in the staging folder meanwhile
        self._pool = ThreadPoolExecutor(_ENCODERS)
        self._pending: deque[Future[int]] = deque()

    def add(self, number: int, image: Image.Image, dpi: int, caption: Caption, group: int) -> None:
        """Encoding runs behind the drawing, but never far, so memory stays flat."""
        path = self._staging / frame_name(self.name, number)
        words = map(printable, (caption.title, caption.alt, caption.notes))
        self.pages.append(Page(path, Caption(*words), group))
        job = self._pool.submit(lambda: path.write_bytes(png.encode(image, number, dpi)))
        self._pending.append(job)
        self._wait(until=_ENCODERS)

    def finish_frames(self, keep_others: bool = False) -> str:
        """Numbered PNGs in a folder of their own. Returns a sentence on where they are."""
        self._wait(until=0)
        folder, files = self.folder / self.name, [page.png for page in self.pages]
        with self._swapping, self._plain_errors():
            renamed, stale = replace_frames(files, folder, self._staging, keep_others)
        gone = self._t(
            f"Removed {plural(stale, 'other frame')} of the earlier export.\n",
            f"前回書き出したほかの {stale} 枚は削除しました。\n",
        )
        if len(files) == 1:
            return gone * bool(stale) + self._saved(folder / files[0].name, renamed)
        return gone * bool(stale) + self._saved(folder, renamed, len(files))

    def finish_file(self, file_format: str, document: Document) -> str:
        self._wait(until=0)
        target, renamed = self.folder / f"{self.name}.{file_format}", []
        made = self._staging / target.name
        with self._plain_errors():
            if file_format != "png":
                importlib.import_module(f"sweeplib.formats.{file_format}").write(document, made)
            try:
                if file_format == "png":
                    renamed = replace_still(self.pages[0].png, target)
                else:
                    os.replace(made, target)
            except PermissionError:
                raise InputError(
                    f"cannot replace {target}: if it is open in PowerPoint or another program, "
                    "close it and export again."
                ) from None
        return self._saved(target, renamed)

    def discard(self) -> None:
        """Remove what is unfinished, and any folder that was made only for it. Any thread may."""
        self._pool.shutdown(cancel_futures=True)
        with self._swapping:
            shutil.rmtree(self._staging, ignore_errors=True)
        for folder in self._made:
            with suppress(OSError):
                folder.rmdir()

    def _saved(self, path: Path, renamed: list[Path], frames: int = 0) -> str:
        t = self._t
        kept = t("Kept your own file as ", "編集されたファイルを残しました: ")
        lines = [f"{kept}{name}" for name in renamed]
        what = t(f"Saved {frames} frames in ", f"{frames} 枚を保存しました: ")
        return "\n".join([*lines, (what if frames else t("Saved ", "保存しました: ")) + str(path)])

    def _wait(self, until: int) -> None:
        with self._plain_errors():
            while len(self._pending) > until:
                self._pending.popleft().result()

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            in_the_way = isinstance(error, FileExistsError | NotADirectoryError)
            cause = "a file is in the way" if in_the_way else error.strerror or error
            raise InputError(
                f"cannot write to {self.folder} ({cause}): choose another folder with --out."
            ) from None
