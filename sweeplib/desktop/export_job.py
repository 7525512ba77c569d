"""`sweeplib export`, in a worker: run a sketch without a screen and save its frames."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path

from sweeplib.export.formats import check_frame_count
from sweeplib.player import SLIDE_DPI, key_hints
from sweeplib.runtime.frame_selection import FrameSelection
from sweeplib.runtime.loaded_sketch import LoadedSketch
from sweeplib.runtime.render_loop import RenderLoop, Surface
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.support.errors import InputError
from sweeplib.support.language import printable, translator
from sweeplib.support.terminal import print_error, show_progress
from sweeplib.support.workers import send_status, time_limit

_News = tuple[int, int] | str


def reload_and_report(file: SketchFile) -> None:
    """Read the sketch afresh, and print its new notices and what its board file was taken for."""
    before, known = file.reading and file.reading.board, set(map(str, file.notices))
    file.read()
    for notice in file.notices:
        if str(notice) not in known:
            print_error(notice.sentence(file.language))
    if file.board and file.reading and file.reading.board != before:
        for notice in file.reading.notices:
            print_error(notice.sentence(file.language))
        print(printable(f"{file.board.name}: {file.reading.summary(file.language)}"))


@dataclass
class ExportJob:
    file: SketchFile
    out: Path
    frames: FrameSelection | None = None
    file_format: str = "png"
    scale: int = 1
    transparent: bool = False
    timeout: int = 20
    crop: bool = False
    pictures: bool = False

    @property
    def needs_java(self) -> bool:
        return self.pictures or self.file_format in ("png", "gif")

    def run(self) -> None:
        self._check_options()
        reload_and_report(self.file)
        surface, limit = self._surface(), partial(time_limit, self.timeout)
        surface.seed()
        with limit():
            render_loop = RenderLoop(LoadedSketch(self.file), surface, self.file.name, limit)
        if bridge := getattr(surface, "bridge", None):
            bridge._functions = (
                render_loop.sketch.hooks.functions
            )  # where py5's profiler looks for them
        self._check_size(render_loop)
        render_loop.setup(self.transparent)
        progress = partial(show_progress, lang=self.file.language)
        for said in self.save(render_loop):
            print(said) if isinstance(said, str) else progress(*said)
        send_status(saved=True)
        if (player := render_loop.sketch.player) and player.fault:
            raise player.fault

    def save(
        self, render_loop: RenderLoop, keep_others: bool = False
    ) -> Generator[_News, None, None]:
        """Yields how many frames are done, of how many; and at last, where the files are."""
        from sweeplib.export.output import ExportWriter

        player, lang = render_loop.sketch.player, self.file.language
        scale = self.scale if self.needs_java else 1
        width, height = render_loop.sketch.hooks.size[:2]
        done, total = 0, len(render_loop.numbers(self.frames) or ())
        dpi = (player.dpi if player else SLIDE_DPI) * scale
        words = player.lang if player else lang
        with ExportWriter(self.out, render_loop.name, self.file_format, words, self.crop) as output:
            for frame in render_loop.frames(self.frames):
                done += 1  # not enumerate, which would hold on to the picture
                check_frame_count(max(done, total), self.file_format, width * height * scale**2)
                output.add(frame.number, frame.picture, dpi, frame.caption, frame.group)
                del frame  # a large picture goes before the next is drawn
                yield done, total
            numbered = bool(player or self.frames)
            said = output.finish(
                speed=player.speed if player else render_loop.sketch.hooks.frame_rate,
                is_deck=bool(player and player.is_deck),
                key_hints=key_hints(words, bool(player and player.is_deck)),
                transparent=self.transparent,
                numbered=numbered,
                keep_others=keep_others,
                progress=partial(show_progress, lang=lang, writing=True),
            )
        if self.file_format not in ("png", "svg") and not (numbered or render_loop.has_stopped):
            yield translator(lang)(
                "This is frame 1 alone: for more, add --frames 1-60.",
                "最初のコマだけです。続きも書き出すには --frames 1-60 のように指定します。",
            )
        yield said

    def _surface(self) -> Surface:
        if not self.needs_java:
            from sweeplib.recorder.recorder import install_recorder

            for path in self.file.path, *self.file.path.parent.glob("*.py"):
                with suppress(OSError):
                    if b"numpy" in path.read_bytes():  # too slow to import for every sketch
                        import_module("numpy").random.seed(0)
            return install_recorder()
        from sweeplib.desktop import java

        self.file.compile()  # what can be refused without Java is refused at once
        java.start(headless=True)
        from sweeplib.desktop.canvas import Windowless

        return Windowless(self.file.path.parent, self.scale, self.transparent)

    def _check_options(self) -> None:
        misfits = {
            "--transparent": self.transparent and self.file_format == "gif",
            "--crop": self.crop and self.file_format not in ("png", "svg", "gif"),
            "--pictures": self.pictures and self.file_format == "svg",
        }
        for option in filter(misfits.get, misfits):
            raise InputError(
                f"{option} does not go with --format {self.file_format}: drop it, or export PNGs.",
                f"{option} は --format {self.file_format} では使えません。外してください。",
            )

    def _check_size(self, render_loop: RenderLoop) -> None:
        size = render_loop.sketch.hooks.size
        size.check(self.scale if self.needs_java else 1)
        if size.is_opengl:
            raise InputError(
                "exports are drawn without a screen, where OpenGL cannot run: "
                "remove P2D or P3D from size(), or call py5.save_frame() under `sweeplib run`.",
                "書き出しでは OpenGL を使えません。size() から P2D や P3D を消すか、"
                "`sweeplib run` で動かして py5.save_frame() で保存してください。",
            )
