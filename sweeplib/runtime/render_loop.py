"""Frame n of a sketch, on any surface: the one loop behind exports, the S and E keys, and pages."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple, Protocol

from sweeplib.player import Caption
from sweeplib.runtime.frame_selection import LAST, FrameSelection
from sweeplib.runtime.loaded_sketch import LoadedSketch
from sweeplib.support.errors import InputError
from sweeplib.support.language import translator

_MAX_DRAWS = 100_000


class Surface(Protocol):
    """What py5 draws on: a recorder, or a canvas of real py5."""

    def open(self, width: int, height: int, transparent: bool = False) -> None: ...
    def drawing(self, frame_count: int) -> AbstractContextManager[None]: ...
    def picture(self) -> Any: ...
    def seed(self) -> None: ...


class Frame(NamedTuple):
    number: int
    picture: Any
    caption: Caption
    group: int  # the first frame of those that the ↑ and ↓ keys pass together


class RenderLoop:
    """`limit` surrounds each call of the sketch's code: it is where a host stops a runaway."""

    def __init__(
        self,
        sketch: LoadedSketch,
        surface: Surface,
        name: str,
        limit: Callable[[], AbstractContextManager[Any]] = nullcontext,
    ) -> None:
        self.sketch, self.surface, self.name, self._limit = sketch, surface, name, limit
        self.drawn = 0
        self._group: tuple[int, object] = 0, object()

    @property
    def has_stopped(self) -> bool:
        """Whether a sketch with no steps would, in a window, draw no further frame."""
        stage = self.sketch.hooks
        going = self.sketch.has("draw") and not stage.ended and (stage.looping or stage.redraw)
        return self.drawn > 0 and not going

    def setup(self, transparent: bool = False) -> None:
        self.surface.open(*self.sketch.hooks.size[:2], transparent)
        with self._limit(), self.surface.drawing(0):
            self.sketch.setup()

    def draw(self, number: int) -> None:
        """Call draw once. A stepped sketch goes straight to that frame, and back afterwards."""
        self.drawn, player = number, self.sketch.player
        at_step = player.at(number - 1) if player else nullcontext()
        with self._limit(), self.surface.drawing(number), at_step:
            self.sketch.draw()

    def frame(self, number: int) -> Frame:
        """What has been drawn, with its words."""
        player = self.sketch.player
        t = translator(player.lang if player else "en")
        caption = player.caption(number - 1) if player else None
        caption = caption or Caption(t(f"{self.name}, frame {number}", f"{self.name}（{number}）"))
        alt = caption.alt or caption.title
        group = player.group(number - 1) if player else number
        if group != self._group[1]:
            self._group = number, group
        caption = Caption(caption.title, alt, caption.notes or alt)
        return Frame(number, self.surface.picture(), caption, self._group[0])

    def numbers(self, frames: FrameSelection | None) -> list[int] | None:
        """The frames that are meant, or None if only drawing can tell which is the last."""
        if player := self.sketch.player:
            return (frames or FrameSelection([(1, LAST)])).numbers(len(player.steps))
        frames = frames or FrameSelection([(1, 1)])
        return None if frames.needs_last else frames.numbers(None)

    def frames(self, frames: FrameSelection | None) -> Iterator[Frame]:
        """By default every step, or frame 1 of a sketch that has none."""
        if not self.sketch.player:
            yield from map(self.frame, self._draw_in_order(frames or FrameSelection([(1, 1)])))
            return
        for number in self.numbers(frames) or ():
            self.draw(number)
            yield self.frame(number)

    def _draw_in_order(self, frames: FrameSelection) -> Iterator[int]:
        """A sketch with no steps has to draw every frame. Its last is the one at which it stops."""
        if frames.highest > _MAX_DRAWS:
            raise InputError(
                f"this sketch must draw each frame: keep --frames within {_MAX_DRAWS:,}.",
                f"このスケッチは全部のコマを順に描きます。--frames は {_MAX_DRAWS:,} までです。",
            )
        may_stop = not self.sketch.has("draw") or self.sketch.mentions("no_loop", "exit_sketch")
        for number in range(1, _MAX_DRAWS + 1) if may_stop or not frames.needs_last else ():
            if not self.has_stopped:
                self.draw(number)
            if frames.includes(number, is_last=self.has_stopped and self.drawn == number):
                yield number
            if number >= frames.highest and (self.has_stopped or not frames.needs_last):
                frames.numbers(self.drawn if frames.needs_last else None)  # none beyond it
                return
        raise InputError(
            "this sketch does not stop, so it has no last frame: give --frames numbers.",
            "止まらないスケッチには最後のコマがありません。--frames は数で指定してください。",
        )
