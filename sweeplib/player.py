"""A cursor into a list of steps. The runner moves it; a sketch draws ``player.step``."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from itertools import islice
from typing import Generic, TypeVar

from sweeplib.scene.caption import Caption as Caption
from sweeplib.support.errors import InputError, brief, one_of, whole_number
from sweeplib.support.language import translator

T = TypeVar("T")
MOST_STEPS = 250_000  # of a generator, which may be endless
SLIDE_DPI = 144  # 1920 px make the 13⅓ inches of a 16:9 slide


class Player(Generic[T]):
    """Steps may be any objects. Optional attributes add to what the runner can do:

    `caption`, a `Caption`, goes into PowerPoint and HTML exports (a str step is its own title);
    neighbouring steps with an equal `group` are passed together by the ↑ and ↓ keys;
    `is_slide` makes a deck; the last step's `fault`, an `InputError`, is what ended them early.
    """

    def __init__(
        self,
        steps: Iterable[T],
        speed: float = 2,
        autoplay: bool = False,
        lang: str = "en",
        dpi: int = SLIDE_DPI,
    ) -> None:
        if isinstance(speed, bool) or not isinstance(speed, int | float) or not 0 < speed <= 1000:
            raise InputError(
                f"speed is in steps a second: give a number above 0 and up to 1000, "
                f"not {brief(speed)}.",
                f"speed は 1 秒あたりのステップ数です。0 より大きく 1000 以下にしてください"
                f"（今は {brief(speed)}）。",
                star="speed",
            )
        one_of("autoplay", autoplay, True, False)
        translator(lang)
        self.speed, self.autoplay, self.lang = speed, autoplay, lang
        self.dpi = whole_number("dpi", dpi, 10, 2400)
        self.load(steps)

    def load(self, steps: Iterable[T]) -> None:
        """Start again with other steps."""
        taken = list(steps if isinstance(steps, Sized) else islice(steps, MOST_STEPS + 1))
        if not taken:
            raise InputError(
                "a Player needs at least one step, but its list is empty.",
                "Player に渡すリストが空です。ステップを 1 つ以上入れてください。",
            )
        if len(taken) > MOST_STEPS and not isinstance(steps, Sized):
            raise InputError(
                f"the steps do not end: they were stopped after {MOST_STEPS}. "
                "Give their loop an end.",
                f"ステップが終わらないため、{MOST_STEPS} 個で止めました。"
                "ループが終わるようにしてください。",
            )
        self.steps, fault = taken, getattr(taken[-1], "fault", None)
        self.fault = fault if isinstance(fault, InputError) else None
        self.index = 0
        self.playing = self.autoplay
        self._waited = 0.0

    @property
    def step(self) -> T:
        return self.steps[self.index]

    @property
    def is_deck(self) -> bool:
        """Slides and sheets go on one at a time, and never play by themselves."""
        return getattr(self.steps[0], "is_slide", False)

    @property
    def number(self) -> int:
        """The current step, counted from 1 like the frames of an export."""
        return self.index + 1

    @property
    def counter(self) -> str:
        return f"{self.number} / {len(self.steps)}"

    @contextmanager
    def at(self, index: int) -> Iterator[None]:
        """Be at that step for the length of the block."""
        before, self.index = self.index, index
        try:
            yield
        finally:
            self.index = before

    def group(self, index: int) -> object:
        return getattr(self.steps[index], "group", index)

    def caption(self, index: int) -> Caption | None:
        step = self.steps[index]
        caption = step if isinstance(step, str | Caption) else getattr(step, "caption", None)
        return Caption(caption) if isinstance(caption, str) else caption

    def go(self, index: int) -> None:
        """Pause at that step, or at the nearest one there is."""
        self.index = max(0, min(index, len(self.steps) - 1))
        self.playing = False

    def go_to_group(self, group: object) -> None:
        """Pause at the first step of that group, if there is one."""
        for index, step in enumerate(self.steps):
            if group is not None and getattr(step, "group", None) == group:
                return self.go(index)

    def next_group(self) -> None:
        self.go(self._edge(self.index, +1) + 1)

    def previous_group(self) -> None:
        self.go(self._edge(max(0, self._edge(self.index, -1) - 1), -1))

    def toggle(self) -> None:
        """Pause or play. Playing from the last step starts over."""
        self.playing = not self.playing
        self._waited = 0.0
        if self.playing and self.index == len(self.steps) - 1:
            self.index = 0

    def tick(self, seconds: float) -> None:
        """Let time pass."""
        if self.playing:
            due, self._waited = divmod(self._waited + seconds * self.speed, 1)
            self.index += int(due)
            if self.index >= len(self.steps) - 1:
                self.go(self.index)

    def _edge(self, index: int, way: int) -> int:
        """The last step, going that way, of the group that `index` is in."""
        group = self.group(index)
        while 0 <= index + way < len(self.steps) and self.group(index + way) == group:
            index += way
        return index


def key_hints(lang: str, is_deck: bool = False) -> str:
    """The keys that move a player, in the window and in an HTML export alike."""
    t = translator(lang)
    if is_deck:
        return t(
            "Space, click or → next · ← back · Home/End · S save · E save all · H hide",
            "Space・クリック・→ 次へ  ← 戻る  Home/End  S 保存  E 全保存  H 隠す",
        )
    return t(
        "Space play · ←→ step · ↑↓ cell · Home/End · S save · E save all · H hide",
        "Space 再生  ←→ 1 つ  ↑↓ マス  Home/End  S 保存  E 全保存  H 隠す",
    )
