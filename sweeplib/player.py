"""`Player`, which keeps the current position in the steps of an animation or a slide deck.

A step is the data for one picture. A sketch draws ``player.step``, while the keys, the clock or an
export move the player from step to step.
"""

from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from itertools import islice
from typing import Generic, TypeVar

from sweeplib.scene.caption import Caption as Caption
from sweeplib.support.errors import InputError, brief, one_of, whole_number
from sweeplib.support.language import translator

T = TypeVar("T")
MOST_STEPS = 250_000  # the most that are taken from a generator, which may be endless
MAX_SPEED = 1000  # steps a second
SLIDE_DPI = 144  # 1920 px make the 13⅓ inches of a 16:9 slide


class Player(Generic[T]):
    """A list of steps and the index of the current one.

    Steps may be any objects. These optional attributes of a step are used if it has them:

    - `caption`: a `Caption`, which goes into PowerPoint and HTML exports. A step that is a str is
      its own title.
    - `group`: the ↑ and ↓ keys pass neighbouring steps with an equal group together.
    - `is_slide`: if it is true of the first step, the steps are a slide deck.
    - `fault`: on the last step, the `InputError` that ended the steps early.

    `lang` is the language of the key hints and of an export's own words.
    """

    default_lang = "en"  # whoever runs a sketch sets this to the language of the run

    def __init__(
        self,
        steps: Iterable[T],
        speed: float = 2,
        autoplay: bool = False,
        lang: str | None = None,
        dpi: int = SLIDE_DPI,
    ) -> None:
        is_number = isinstance(speed, int | float) and not isinstance(speed, bool)
        if not is_number or not 0 < speed <= MAX_SPEED:
            raise InputError(
                f"speed is in steps a second: give a number above 0 and up to {MAX_SPEED}, "
                f"not {brief(speed)}.",
                f"speed は 1 秒あたりのステップ数です。0 より大きく {MAX_SPEED} 以下にしてください"
                f"（今は {brief(speed)}）。",
                star="speed",
            )
        one_of("autoplay", autoplay, True, False)
        self.lang = self.default_lang if lang is None else lang
        translator(self.lang)  # refuses an unknown language
        self.speed = speed
        self.autoplay = autoplay
        self.dpi = whole_number("dpi", dpi, 10, 2400)
        self.load(steps)

    def load(self, steps: Iterable[T]) -> None:
        """Start again with other steps."""
        may_be_endless = not isinstance(steps, Sized)
        loaded = list(islice(steps, MOST_STEPS + 1) if may_be_endless else steps)
        if not loaded:
            raise InputError(
                "a Player needs at least one step, but its list is empty.",
                "Player に渡すリストが空です。ステップを 1 つ以上入れてください。",
            )
        if may_be_endless and len(loaded) > MOST_STEPS:
            raise InputError(
                f"the steps do not end: they were stopped after {MOST_STEPS}. "
                "Give their loop an end.",
                f"ステップが終わらないため、{MOST_STEPS} 個で止めました。"
                "ループが終わるようにしてください。",
            )
        fault = getattr(loaded[-1], "fault", None)
        self.steps = loaded
        self.fault = fault if isinstance(fault, InputError) else None
        self.index = 0
        self.playing = self.autoplay
        self._step_fraction = 0.0  # how much of the current step's time has passed

    @property
    def step(self) -> T:
        return self.steps[self.index]

    @property
    def is_deck(self) -> bool:
        """Whether the steps are slides or worksheet pages, which never play by themselves."""
        return getattr(self.steps[0], "is_slide", False)

    @property
    def number(self) -> int:
        """The current step, counted from 1 like the frames of an export."""
        return self.index + 1

    @property
    def counter(self) -> str:
        """The position as text, such as "3 / 63"."""
        return f"{self.number} / {len(self.steps)}"

    @contextmanager
    def at(self, index: int) -> Iterator[None]:
        """Move to that step inside a `with` block, and move back afterwards."""
        before = self.index
        self.index = index
        try:
            yield
        finally:
            self.index = before

    def group(self, index: int) -> object:
        """The `group` of that step. A step without one is a group by itself."""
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
        if group is None:
            return
        for index, step in enumerate(self.steps):
            if getattr(step, "group", None) == group:
                self.go(index)
                return

    def next_group(self) -> None:
        """Pause at the first step of the next group."""
        self.go(self._group_boundary(self.index, +1) + 1)

    def previous_group(self) -> None:
        """Pause at the first step of the previous group."""
        start_of_current = self._group_boundary(self.index, -1)
        end_of_previous = max(0, start_of_current - 1)
        self.go(self._group_boundary(end_of_previous, -1))

    def toggle(self) -> None:
        """Pause or play. Playing from the last step starts over."""
        self.playing = not self.playing
        self._step_fraction = 0.0
        if self.playing and self.index == len(self.steps) - 1:
            self.index = 0

    def tick(self, seconds: float) -> None:
        """If playing, advance by the steps that are due after `seconds`. Pause at the last step."""
        if self.playing:
            due, self._step_fraction = divmod(self._step_fraction + seconds * self.speed, 1)
            self.index += int(due)
            if self.index >= len(self.steps) - 1:
                self.go(self.index)

    def _group_boundary(self, index: int, direction: int) -> int:
        """The index of the first (`direction` -1) or last (+1) step of the group at `index`."""
        group = self.group(index)
        while 0 <= index + direction < len(self.steps) and self.group(index + direction) == group:
            index += direction
        return index


def key_hints(lang: str, is_deck: bool = False) -> str:
    """One line of help on the keys that move a player, for the window and for an HTML export."""
    t = translator(lang)
    if is_deck:
        return t(
            "Space, click or → next · ← back · Home/End · S save · E save all · H hide",
            "Space・クリック・→ 次へ  ← 戻る  Home/End  S 保存  E 全保存  H 隠す",
        )
    return t(
        "Space play · ←→ step · ↑↓ cell · Home/End · S save · E save all · H hide",
        "Space 再生  ←→ ステップ  ↑↓ マス  Home/End  S 保存  E 全保存  H 隠す",
    )
