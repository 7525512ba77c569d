"""Take frames one at a time and turn them into an export, which appears only once it is whole."""

import importlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from sweeplib.export import png, svg
from sweeplib.export.checksums import add_checksum
from sweeplib.export.crop import Edges, cut, inked, union
from sweeplib.export.document import Document, Page, frame_name
from sweeplib.export.staging import Staging
from sweeplib.player import Caption
from sweeplib.scene.items import Scene
from sweeplib.support.errors import InputError, in_japanese
from sweeplib.support.language import plural, printable, translator

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

    from PIL.Image import Image

_ENCODERS = 2
_WAITING_PIXELS = 17_000_000  # two frames of 3840×2160, at four bytes a pixel


class ExportWriter:
    """Use it in a `with` block: whatever is unfinished at the block's end is removed."""

    def __init__(
        self,
        folder: Path,
        name: str,
        file_format: str = "png",
        lang: str = "en",
        crop: bool = False,
    ) -> None:
        self.folder, self.name, self.file_format, self.lang = folder, name, file_format, lang
        self.pages: list[Page] = []
        self._t, self._crop = translator(lang), crop
        self._kind = "svg" if file_format == "svg" else "png"  # of the files that frames go into
        self._inked: list[Edges] = []
        self._pool: ThreadPoolExecutor | None = None
        self._pending: deque[Future[object]] = deque()
        with self._plain_errors():
            self._staging = Staging(folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._staging.close()

    def add(
        self, number: int, picture: "Scene | Image", dpi: int, caption: Caption, group: int
    ) -> None:
        """A bitmap must not change afterwards, as it is encoded behind the drawing."""
        caption = Caption(*map(printable, (caption.title, caption.alt, caption.notes)))
        self._size, self._dpi = (picture.width, picture.height), dpi
        page = Page(
            number, self._staging.file(frame_name(self.name, number, self._kind)), caption, group
        )
        if not isinstance(picture, Scene):
            self._behind(partial(self._save, picture, page))
        elif self.file_format == "svg":
            with self._plain_errors():
                self._save(picture, page)
        else:
            page = page._replace(picture=picture)
        self.pages.append(page)

    def finish(
        self,
        *,
        numbered: bool,
        speed: float = 2,
        is_deck: bool = False,
        transparent: bool = False,
        keep_others: bool = False,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> str:
        """Put the export in its place. Returns the sentences that say what was done.

        PNG and SVG frames that are `numbered` get a folder; otherwise the one frame is a still.
        """
        self._wait(until=0)
        files = {p.number: p.picture for p in self.pages if isinstance(p.picture, Path)}
        if edges := union(self._inked):
            for done, path in enumerate(files.values(), 1):
                self._behind(partial(cut, path, edges, self._dpi))
                progress(done, len(files))
            self._wait(until=0)
            self._size = edges[2] - edges[0], edges[3] - edges[1]
        if numbered and self.file_format == self._kind:
            return self._put(files, self.folder / self.name, drop_others=not keep_others)
        path = self._staging.file(f"{self.name}.{self.file_format}")
        with self._plain_errors():
            if self.file_format == self._kind:
                files[self.pages[0].number].replace(path)
            else:
                look = self._size, self._dpi, speed, self.lang, transparent, is_deck
                writer = importlib.import_module(f"sweeplib.export.{self.file_format}")
                writer.write(Document(self.name, self.pages, *look, progress), path)
        return self._put({1: path}, self.folder)

    def finish_text(self, text: str) -> str:
        """The same, for an export that is one finished text."""
        path = self._staging.file(f"{self.name}.{self.file_format}")
        with self._plain_errors():
            path.write_text(text, encoding="utf-8", newline="\n")
        return self._put({1: path}, self.folder)

    def _put(self, new: dict[int, Path], folder: Path, drop_others: bool = False) -> str:
        with self._plain_errors():
            for number, path in new.items():
                add_checksum(path, number)
            try:
                kept, removed = self._staging.swap(new, folder, drop_others)
            except PermissionError as error:
                raise _in_use(error, folder, self._staging.path) from None
        return self._report([folder / path.name for path in new.values()], kept, removed)

    def _save(self, picture: "Scene | Image", page: Page) -> None:
        assert isinstance(page.picture, Path)
        if self._crop and (edges := inked(picture)):
            self._inked.append(edges)
        if isinstance(picture, Scene):
            page.picture.write_bytes(svg.svg_file(picture, page.caption, self.lang).encode())
        else:
            page.picture.write_bytes(png.encode(picture, self._dpi))

    def _report(self, saved: list[Path], kept: list[Path], removed: int) -> str:
        t, count, folder = self._t, len(saved), saved[0].parent
        gone = t(
            f"Removed {plural(removed, 'other frame')} of the earlier export.",
            f"前回書き出したほかの {removed} 枚は削除しました。",
        )
        lines = [gone] if removed else []
        lines += [
            t(f"Kept your own file as {path}", f"元のファイルは名前を変えて残しました: {path}")
            for path in kept
        ]
        if count == 1:
            return "\n".join([*lines, t(f"Saved {saved[0]}", f"保存しました: {saved[0]}")])
        many = t(f"Saved {count} frames in {folder}", f"{count} 枚を保存しました: {folder}")
        return "\n".join([*lines, many])

    def _behind(self, job: Callable[[], object]) -> None:
        """Work runs behind the drawing, but never far, so memory stays flat."""
        from concurrent.futures import ThreadPoolExecutor

        self._pool = self._pool or ThreadPoolExecutor(_ENCODERS)
        self._pending.append(self._pool.submit(job))
        self._wait(until=min(_ENCODERS, _WAITING_PIXELS // (self._size[0] * self._size[1])))

    def _wait(self, until: int) -> None:
        with self._plain_errors():
            while len(self._pending) > until:
                self._pending.popleft().result()

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            en, ja = error.strerror or str(error), in_japanese(error)
            if isinstance(error, FileExistsError | NotADirectoryError):
                en = "a file is in the way"
            elif isinstance(error, IsADirectoryError):
                en = "a folder is in the way"
            raise InputError(
                f"cannot write to {self.folder} ({en}): choose another folder with --out.",
                f"{self.folder} に書き込めません（{ja}）。--out で別のフォルダを指定してください。",
            ) from None


def _in_use(error: PermissionError, folder: Path, staging: Path) -> InputError:
    names = (Path(name) for name in (error.filename, error.filename2) if name)
    path = next((name for name in names if name.parent != staging), folder)
    return InputError(
        f"cannot replace {path}: if it is open in PowerPoint or another program, "
        "close it and export again.",
        f"{path} を置き換えられません。PowerPoint などで開いている場合は、"
        "閉じてからもう一度書き出してください。",
    )
