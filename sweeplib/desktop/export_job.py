"""`sweeplib export`, in a worker process: run a sketch without a screen and save its frames."""

import re
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from sweeplib.desktop import missing_glyphs
from sweeplib.desktop.reload import reload_and_report
from sweeplib.export.formats import FORMATS, check_frame_count
from sweeplib.player import SLIDE_DPI, Player, key_hints
from sweeplib.runtime.frame_selection import FrameSelection
from sweeplib.runtime.loaded_sketch import LoadedSketch
from sweeplib.runtime.py5_hooks import SketchSize
from sweeplib.runtime.render_loop import RenderLoop, Surface
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.scene.items import Scene
from sweeplib.support.errors import InputError
from sweeplib.support.language import translator
from sweeplib.support.terminal import WRITING, print_error, show_progress
from sweeplib.support.workers import send_status, time_limit, worker_folder


class Progress(NamedTuple):
    done: int  # frames
    total: int  # 0 if only drawing can tell


@dataclass
class ExportJob:
    """The fields are the command's options."""

    file: SketchFile
    out: Path
    command: str  # the text by which a later export knows that it may replace this one
    frames: FrameSelection | None = None
    file_format: str = "png"
    scale: int = 1
    transparent: bool = False
    timeout: int = 20
    crop: bool = False
    pictures: bool = False

    @property
    def needs_java(self) -> bool:
        return self.pictures or not FORMATS[self.file_format].takes_scenes

    def run(self) -> None:
        self._check_options()
        reload_and_report(self.file)
        loop = self._load_sketch()
        self._check_size(loop.sketch.hooks.size)
        loop.setup(self.transparent)
        for event in self.save(loop):
            if isinstance(event, Progress):
                show_progress(event.done, event.total, self.file.language)
            else:
                print(event)
        send_status(saved=True)
        if notice := missing_glyphs.notice():
            print_error(notice.at(str(self.file.path)).sentence(self.file.language))
        player = loop.sketch.player
        if player and player.fault:  # the steps up to it have been saved
            raise player.fault

    def save(
        self, loop: RenderLoop, keep_others: bool = False
    ) -> Generator[Progress | str, None, None]:
        """Draw and write the frames. Yields the progress after each, then the messages to print."""
        from sweeplib.export.output import ExportWriter

        loop.wants_captions = FORMATS[self.file_format].has_captions
        player, hooks = loop.sketch.player, loop.sketch.hooks
        lang = player.lang if player else self.file.language
        dpi = (player.dpi if player else SLIDE_DPI) * self._bitmap_scale
        pixels = hooks.size.width * hooks.size.height * self._bitmap_scale**2
        total = len(loop.numbers(self.frames) or [])
        is_numbered = bool(player or self.frames)
        done = 0
        with ExportWriter(
            self.out,
            loop.name + _ending_of_name(player),
            self.file_format,
            lang,
            self.crop,
            command=self.command,
            scratch=worker_folder(),  # which is removed even if the worker is killed
        ) as writer:
            for frame in loop.frames(self.frames):
                done += 1  # not enumerate, which would keep the picture in memory
                check_frame_count(max(done, total), self.file_format, pixels)
                writer.add(frame.number, frame.picture, dpi, frame.caption, frame.group)
                if self.file_format == "pdf" and isinstance(frame.picture, Scene):
                    missing_glyphs.add_from_scene(frame.picture)
                del frame  # free a large picture before the next is drawn
                yield Progress(done, total)
            is_deck = bool(player and player.is_deck)
            summary = writer.finish(
                speed=player.speed if player else hooks.frame_rate,
                is_deck=is_deck,
                key_hints=key_hints(lang, is_deck),
                transparent=self.transparent,
                numbered=is_numbered,
                keep_others=keep_others,
                progress=partial(show_progress, lang=self.file.language, doing=WRITING),
            )
        has_more_frames = not is_numbered and not loop.has_stopped
        if has_more_frames and not FORMATS[self.file_format].has_file_per_frame:
            yield translator(self.file.language)(
                "This is frame 1 alone: for more, add --frames 1-60.",
                "最初のフレームだけです。続きも書き出すには --frames 1-60 のように指定します。",
            )
        yield summary

    @property
    def _bitmap_scale(self) -> int:
        return self.scale if self.needs_java else 1

    def _load_sketch(self) -> RenderLoop:
        """Run the sketch's top level, with real py5 or with the recorder."""
        if not self.needs_java:
            from sweeplib.recorder.recorder import install_recorder

            self._seed_numpy_if_used()
            return self._load_on(install_recorder())
        from sweeplib.desktop import java

        self.file.compile()  # a syntax error is reported at once, without the wait for Java
        java.start(headless=True)
        from sweeplib.desktop.canvas import HeadlessCanvas  # this imports py5, which needs Java

        canvas = HeadlessCanvas(self.file.path.parent, self.scale, self.transparent)
        loop = self._load_on(canvas)
        canvas.register_functions(loop.sketch.hooks.functions)
        return loop

    def _load_on(self, surface: Surface) -> RenderLoop:
        limit = partial(time_limit, self.timeout)
        surface.seed()
        with limit():
            return RenderLoop(LoadedSketch(self.file), surface, self.file.name, limit)

    def _seed_numpy_if_used(self) -> None:
        """NumPy takes too long to import for every sketch."""
        for path in self.file.path, *self.file.path.parent.glob("*.py"):
            with suppress(OSError):
                if re.search(rb"numpy|\bnp\.", path.read_bytes()):
                    import_module("numpy").random.seed(0)

    def _check_options(self) -> None:
        file_format = FORMATS[self.file_format]
        if self.transparent and not file_format.can_be_transparent:
            raise self._unsuitable("--transparent")
        if self.crop and not file_format.can_be_cropped:
            raise self._unsuitable("--crop")
        if self.pictures and not file_format.takes_bitmaps:
            raise self._unsuitable("--pictures")

    def _unsuitable(self, option: str) -> InputError:
        return InputError(
            f"{option} does not go with --format {self.file_format}: drop it, or export PNGs.",
            f"{option} は --format {self.file_format} では使えません。外してください。",
        )

    def _check_size(self, size: SketchSize) -> None:
        size.check(self._bitmap_scale)
        if size.is_opengl:
            raise InputError(
                "exports are drawn without a screen, where OpenGL cannot run: "
                "remove P2D or P3D from size(), or call py5.save_frame() under “sweeplib run”.",
                "書き出しでは OpenGL を使えません。size() から P2D や P3D を消すか、"
                "「sweeplib run」で動かして py5.save_frame() で保存してください。",
            )


def _ending_of_name(player: Player[Any] | None) -> str:
    """Answer keys get a name of their own, so that they are not handed out for the sheets."""
    if not player or not player.is_deck:
        return ""
    from sweeplib.views.worksheet import WorksheetPage

    only_keys = all(isinstance(step, WorksheetPage) and step.is_key for step in player.steps)
    return "-keys" if only_keys else ""
