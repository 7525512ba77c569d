"""Take frames one at a time and write them as an export, which appears only once it is whole."""

import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from sweeplib.export.bitmap import Bitmap
from sweeplib.export.checksums import add_checksum, command_id, command_id_of
from sweeplib.export.crop import Edges, drawn_area, union
from sweeplib.export.document import Document, Page, frame_name, frame_number
from sweeplib.export.formats import FORMATS
from sweeplib.export.replace import Replacement, replace_file, replace_frames
from sweeplib.scene.caption import Caption
from sweeplib.scene.items import Scene
from sweeplib.support.errors import InputError, in_japanese
from sweeplib.support.files import move_file
from sweeplib.support.language import plural, printable, translator
from sweeplib.support.temporary import cannot_write_temporary_files

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

_THREADS = 2
_MOST_PIXELS_WAITING = 17_000_000  # two frames of 3840×2160


class ExportWriter:
    """Call `add` for each frame, then `finish`.

    The export is drafted in a temporary folder, inside `scratch` if that is given. Use the writer
    in a `with` block, whose end removes the drafts.

    `command` is a text that is the same for exports that may replace each other.
    """

    def __init__(
        self,
        folder: Path,
        name: str,
        file_format: str = "png",
        lang: str = "en",
        crop: bool = False,
        *,
        command: str = "",
        scratch: Path | None = None,
    ) -> None:
        self._folder = folder
        self._name = name
        self._format = FORMATS[file_format]
        # A document's bitmaps wait as PNG files until all of them are drawn.
        self._frame_format = self._format if self._format.has_file_per_frame else FORMATS["png"]
        self._lang = lang
        self._crop = crop
        self._command = command
        self._pages: list[Page] = []
        self._drawn_areas: list[Edges] = []  # of the frames, if they are to be cropped
        self._threads: ThreadPoolExecutor | None = None
        self._background_jobs: deque[Future[object]] = deque()
        with _writing_drafts():
            self._temporary = tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True)
        self._drafts = Path(self._temporary.name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._threads:
            self._threads.shutdown(cancel_futures=True)
        self._temporary.cleanup()

    def add(
        self, number: int, picture: Scene | Bitmap, dpi: int, caption: Caption, group: int
    ) -> None:
        """A bitmap must not change afterwards, as another thread encodes it."""
        caption = Caption(
            printable(caption.title), printable(caption.alt), printable(caption.notes)
        )
        self._size = picture.width, picture.height
        self._dpi = dpi
        path = self._drafts / frame_name(self._name, number, self._frame_format.name)
        if not isinstance(picture, Scene):
            self._run_in_background(partial(self._write_frame, path, picture, caption))
            self._pages.append(Page(number, path, caption, group))
        elif self._format.has_file_per_frame:
            with _writing_drafts():
                self._write_frame(path, picture, caption)
            self._pages.append(Page(number, path, caption, group))
        else:
            self._pages.append(Page(number, picture, caption, group))

    def finish(
        self,
        *,
        numbered: bool,
        speed: float = 2,
        is_deck: bool = False,
        key_hints: str = "",
        transparent: bool = False,
        keep_others: bool = False,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> str:
        """Put the export in its place. Returns the message that says what was saved.

        Frame files that are `numbered` get a folder. With `keep_others`, they join the frames that
        the same command has put there. A frame that is not `numbered` is saved as NAME.png.
        """
        self._wait_for_background(jobs_left=0)
        files = {p.number: p.picture for p in self._pages if isinstance(p.picture, Path)}
        self._crop_frames(list(files.values()), progress)
        if numbered and self._format.has_file_per_frame:
            return self._save_frames(files, keep_others)

        path = self._drafts / f"{self._name}.{self._format.name}"
        with _writing_drafts():
            if self._format.has_file_per_frame:
                move_file(files[self._pages[0].number], path)
            else:
                document = Document(
                    name=self._name,
                    pages=self._pages,
                    size=self._size,
                    dpi=self._dpi,
                    speed=speed,
                    lang=self._lang,
                    transparent=transparent,
                    is_deck=is_deck,
                    progress=progress,
                    key_hints=key_hints,
                )
                self._format.module.write(document, path)
        return self._save_file(path)

    def finish_text(self, text: str) -> str:
        """In place of `add` and `finish`, for a file whose whole text is ready."""
        path = self._drafts / f"{self._name}.{self._format.name}"
        with _writing_drafts():
            path.write_text(text, encoding="utf-8", newline="\n")
        return self._save_file(path)

    def _write_frame(self, path: Path, picture: Scene | Bitmap, caption: Caption) -> None:
        if self._crop and (area := drawn_area(picture)):
            self._drawn_areas.append(area)
        self._frame_format.module.write_frame(path, picture, caption, self._dpi, self._lang)

    def _crop_frames(self, paths: list[Path], progress: Callable[[int, int], None]) -> None:
        """All frames are cropped alike, so that nothing moves from one to the next."""
        area = union(self._drawn_areas)
        if not area:
            return
        for done, path in enumerate(paths, 1):
            self._run_in_background(
                partial(self._frame_format.module.crop_file, path, area, self._dpi)
            )
            progress(done, len(paths))
        self._wait_for_background(jobs_left=0)
        self._size = area.width, area.height

    def _save_file(self, draft: Path) -> str:
        with _writing_drafts():
            add_checksum(draft, command=self._command)
        path = self._folder / draft.name
        ours = command_id(self._command)
        with self._saving_in(self._folder):
            replacement = replace_file(path, draft, lambda old: command_id_of(old) == ours)
        return self._summary([path], replacement)

    def _save_frames(self, drafts: dict[int, Path], keep_others: bool) -> str:
        """`drafts` gives the file for each frame's number."""
        with _writing_drafts():
            for number, draft in drafts.items():
                add_checksum(draft, number, self._command)
        folder = self._folder / self._name
        with self._saving_in(folder):
            replacement = replace_frames(folder, list(drafts.values()), self._command, keep_others)
        summary = self._summary([folder / draft.name for draft in drafts.values()], replacement)
        others = [path for path in replacement.earlier if frame_number(path) not in drafts]
        if replacement.kept_as or not others:
            return summary
        removed = translator(self._lang)(
            f"Removed {plural(len(others), 'other frame')} of the earlier export.",
            f"前回書き出したほかの {len(others)} 枚は削除しました。",
        )
        return f"{removed}\n{summary}"

    def _summary(self, saved: list[Path], replacement: Replacement) -> str:
        t = translator(self._lang)
        lines = []
        earlier, kept = replacement
        if kept and kept.is_dir():
            lines.append(
                t(
                    f"Kept {plural(len(earlier), 'earlier frame')} in {kept}",
                    f"前からあった {len(earlier)} 枚は、別のフォルダに残しました: {kept}",
                )
            )
        elif kept:
            lines.append(
                t(
                    f"Kept the earlier {earlier[0].name} as {kept}",
                    f"前からあった {earlier[0].name} は、別の名前で残しました: {kept}",
                )
            )
        count, folder = len(saved), saved[0].parent
        if count == 1:
            lines.append(t(f"Saved {saved[0]}", f"保存しました: {saved[0]}"))
        else:
            lines.append(
                t(f"Saved {count} frames in {folder}", f"{count} 枚を保存しました: {folder}")
            )
        return "\n".join(lines)

    def _run_in_background(self, job: Callable[[], object]) -> None:
        """The next frame is drawn meanwhile. Only a few jobs may wait, so memory does not grow."""
        from concurrent.futures import ThreadPoolExecutor

        if not self._threads:
            self._threads = ThreadPoolExecutor(_THREADS)
        self._background_jobs.append(self._threads.submit(job))
        width, height = self._size
        self._wait_for_background(jobs_left=min(_THREADS, _MOST_PIXELS_WAITING // (width * height)))

    def _wait_for_background(self, jobs_left: int) -> None:
        with _writing_drafts():
            while len(self._background_jobs) > jobs_left:
                self._background_jobs.popleft().result()

    @contextmanager
    def _saving_in(self, folder_of_files: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # A failed move names two files, of which one is in the hidden staging folder.
            for path in [Path(name) for name in (error.filename, error.filename2) if name]:
                is_export = path.parent == folder_of_files and path.suffix[1:] == self._format.name
                if is_export and isinstance(error, PermissionError):
                    raise _file_in_use(path) from None
            if isinstance(error, FileExistsError | NotADirectoryError):
                en = "a file is in the way"
            elif isinstance(error, IsADirectoryError):
                en = "a folder is in the way"
            else:
                en = error.strerror or str(error)
            folder, ja = self._folder, in_japanese(error)
            raise InputError(
                f"cannot write to {folder} ({en}): choose another folder with --out.",
                f"{folder} に書き込めません（{ja}）。--out で別のフォルダを指定してください。",
            ) from None


@contextmanager
def _writing_drafts() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot_write_temporary_files(error) from None


def _file_in_use(path: Path) -> InputError:
    return InputError(
        f"cannot replace {path}: if it is open in PowerPoint or another program, "
        "close it and export again.",
        f"{path} を置き換えられません。PowerPoint などで開いている場合は、"
        "閉じてからもう一度書き出してください。",
    )
