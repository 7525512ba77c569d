"""Draw chosen frames of a sketch on any surface, for exports, the S and E keys and the playground.

A sketch with a player has a list of steps, and its frame n shows step n, so any frame can be drawn
at once. A sketch without one must draw every frame in order.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple, Protocol

from sweeplib.player import Caption
from sweeplib.runtime.frame_selection import LAST, FrameSelection
from sweeplib.runtime.loaded_sketch import LoadedSketch
from sweeplib.scene.items import Scene
from sweeplib.scene.visible_text import visible_text
from sweeplib.support.errors import InputError
from sweeplib.support.language import translator

_MAX_DRAWS = 100_000
_ALL_FRAMES = FrameSelection([(1, LAST)])
_FIRST_FRAME = FrameSelection([(1, 1)])


class Surface(Protocol):
    """What py5 draws on: a recorder, or a canvas of real py5."""

    def open(
        self, width: int, height: int, transparent: bool = False, own_pixels: bool = False
    ) -> None:
        """With `own_pixels`, the sketch must get exactly `width` × `height` pixels."""

    def drawing(self, frame_count: int) -> AbstractContextManager[None]: ...
    def picture(self) -> Any: ...
    def seed(self) -> None: ...


class Frame(NamedTuple):
    number: int  # counted from 1
    picture: Any
    caption: Caption
    group: int  # the first frame of those that the ↑ and ↓ keys pass together


class RenderLoop:
    """Calls a sketch's setup() and draw(), and collects the frames.

    Each call of the sketch's code is made inside `limit()`, which may stop one that runs too long.
    """

    def __init__(
        self,
        sketch: LoadedSketch,
        surface: Surface,
        name: str,
        limit: Callable[[], AbstractContextManager[Any]] = nullcontext,
    ) -> None:
        self.sketch = sketch
        self.surface = surface
        self.name = name
        self.last_drawn = 0  # the number of the frame that was drawn last
        self.wants_captions = True  # a caller that has no use for them saves their time
        self._limit = limit
        self._group: object = object()  # of the last frame collected; at first, equal to no group
        self._group_start = 0

    @property
    def has_stopped(self) -> bool:
        """Whether a sketch with no steps would, in a window, draw no further frame."""
        if self.last_drawn <= 0:
            return False
        hooks = self.sketch.hooks
        if hooks.ended or not self.sketch.has_function("draw"):
            return True
        return not (hooks.looping or hooks.redraw)

    def setup(self, transparent: bool = False) -> None:
        size = self.sketch.hooks.size
        self.surface.open(size.width, size.height, transparent, self.sketch.needs_own_pixels)
        with self._limit(), self.surface.drawing(0):
            self.sketch.setup()

    def draw(self, number: int) -> None:
        """Call draw once. A sketch with steps goes straight to that frame, and back afterwards."""
        self.last_drawn = number
        player = self.sketch.player
        at_step = player.at(number - 1) if player else nullcontext()
        with self._limit(), self.surface.drawing(number), at_step:
            self.sketch.draw()

    def frame(self, number: int) -> Frame:
        """The picture that has just been drawn, as that frame, with its caption."""
        player = self.sketch.player
        picture = self.surface.picture()
        caption = self._caption(number, picture) if self.wants_captions else Caption("")
        group = player.group(number - 1) if player else number
        if group != self._group:
            self._group = group
            self._group_start = number
        return Frame(number, picture, caption, self._group_start)

    def numbers(self, frames: FrameSelection | None) -> list[int] | None:
        """The numbers of the frames selected, or None if only drawing can tell which is last."""
        if player := self.sketch.player:
            return (frames or _ALL_FRAMES).numbers(len(player.steps))
        frames = frames or _FIRST_FRAME
        return None if frames.needs_last else frames.numbers(None)

    def frames(self, frames: FrameSelection | None) -> Iterator[Frame]:
        """Draw and yield the frames: by default every step, or frame 1 if there are no steps."""
        if self.sketch.player:
            for number in self.numbers(frames) or []:
                self.draw(number)
                yield self.frame(number)
        else:
            for number in self._draw_in_order(frames or _FIRST_FRAME):
                yield self.frame(number)

    def _caption(self, number: int, picture: Any) -> Caption:
        """The step's caption or a default one, with any empty alt text and notes filled in."""
        player = self.sketch.player
        t = translator(player.lang if player else self.sketch.language)
        caption = player.caption(number - 1) if player else None
        if not caption:
            caption = Caption(t(f"{self.name}, frame {number}", f"{self.name}（{number}）"))
        alt = caption.alt
        if not alt and isinstance(picture, Scene):
            lines = visible_text(picture).splitlines()
            alt = "\n".join(line for line in lines if line != caption.title)
        notes = caption.notes or caption.alt or caption.title
        return Caption(caption.title, alt or caption.title, notes)

    def _draw_in_order(self, frames: FrameSelection) -> Iterator[int]:
        """Draw every frame of a sketch with no steps, and yield after each that is selected.

        Its last frame is the one at which it stops.
        """
        if frames.highest > _MAX_DRAWS:
            raise InputError(
                f"this sketch must draw each frame: keep --frames within {_MAX_DRAWS:,}.",
                f"このスケッチは全フレームを順に描きます。--frames は {_MAX_DRAWS:,} までです。",
            )
        may_stop = not self.sketch.has_function("draw") or self.sketch.uses_name(
            "no_loop", "exit_sketch"
        )
        if frames.needs_last and not may_stop:
            raise _no_last_frame_error()
        for number in range(1, _MAX_DRAWS + 1):
            if not self.has_stopped:
                self.draw(number)
            if frames.includes(number, is_last=self.has_stopped and self.last_drawn == number):
                yield number
            if number >= frames.highest and (self.has_stopped or not frames.needs_last):
                # This raises if a frame beyond the last was asked for.
                frames.numbers(self.last_drawn if frames.needs_last else None)
                return
        raise _no_last_frame_error()


def _no_last_frame_error() -> InputError:
    return InputError(
        "this sketch does not stop, so it has no last frame: give --frames numbers.",
        "止まらないスケッチには最後のフレームがありません。--frames は数で指定してください。",
    )
