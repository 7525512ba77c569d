"""What a window's process tells the command that started it.

If the sketch gets stuck, the command ends that process and opens a new window from this state.
"""

from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from sweeplib.desktop.file_watcher import FileWatcher
from sweeplib.runtime.py5_hooks import SketchSize
from sweeplib.support.errors import InputError
from sweeplib.support.workers import send_status

FRAME_SECONDS = 10  # the time limit for loading the sketch, for a frame, and for an event
OPENING_SECONDS = 20
CANNOT_OPEN = InputError(
    "the window could not open: use “sweeplib export” to get pictures.",
    "ウィンドウを開けません。画像は「sweeplib export」で書き出せます。",
)


class WindowSettings(NamedTuple):
    """What py5 needs to know before it opens a window."""

    width: int
    height: int
    renderer: str
    full_screen: bool
    pixel_density: int | None


@dataclass
class WindowState:
    is_reopened: bool = False
    is_opening: bool | None = None  # None before py5 is asked to open it, and False once it has
    is_closing: bool = False
    settings: WindowSettings | None = None
    position: tuple[int, int] | None = None  # on the screen; None until the first picture is drawn
    sketch_size: SketchSize | None = None
    step: int | None = None  # the index of the player's step
    watcher: FileWatcher = field(default_factory=FileWatcher)
    fault: InputError | None = None  # for a reopened window to show

    def update(self, **values: Any) -> None:
        """In the window's process: set these fields, and tell the command if one has changed."""
        if any(getattr(self, name) != value for name, value in values.items()):
            vars(self).update(values)
            send_status(**values)

    def after(self, status: dict[str, Any]) -> "WindowState":
        """In the command's process: this state with the updates that a window has sent."""
        names = {each.name for each in fields(self)}
        return replace(self, **{name: status[name] for name in status if name in names})
